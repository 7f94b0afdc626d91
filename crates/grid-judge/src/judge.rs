//! Judging one program on one input: first how it ended, then what it printed.
//!
//! The result is a [`Judgement`], which is data. Every command reaches its verdicts through
//! one method of [`Judge`].

mod exit_status;
mod fault;
mod interaction;
mod passes;
mod referee;
mod scoring;
mod sharing;
mod shipped;
mod streams;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::fault::Fault;
pub use self::referee::Score;
use self::referee::{validate, Referee, Ruling};
pub use self::scoring::{score, CaseResult, GroupScore, Results};
pub use self::shipped::{build_solution, check_solution, infer_time_limit, validate_inputs};
use self::streams::FileUse;
pub use self::tools::Tools;
pub use crate::problem::Verdict;
use crate::problem::{Case, CaseInput, Comparison, Kind, Problem, Role};
use crate::process::{Ending, Input, Limits, Outcome, Program, Utterance};
use crate::{files, Scratch};

/// Cases outside the statement's limits get this many times the time and the memory.
const BEYOND_FACTOR: u32 = 10;

/// A reference is written to be plainly right, so it gets this many times the time and memory.
pub(crate) const REFERENCE_FACTOR: u32 = 10;

/// Why a program is run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// For a verdict.
    Judging,
    /// To see its output, which is held to nothing.
    Showing,
    /// It is the reference. Its output stands in for a missing answer, and it may use the problem's
    /// files or the streams, as it likes.
    Answering,
}

/// A solver, and all that is needed to judge it.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) tools: &'a Tools,
    pub(crate) scratch: &'a Scratch,
    pub(crate) limits: Limits,
    solver: &'a Program,
    purpose: Purpose,
}

/// What came of one run of a solver.
#[derive(Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// What the solver did wrong, if anything.
    pub fault: Option<Fault>,
    /// True if the solver ended well, but there was no answer or checker to judge its output by.
    pub is_unchecked: bool,
    /// The score that a checker or an interactor gave.
    pub score: Option<Score>,
    /// What that tool said, whatever it ruled.
    pub message: Vec<u8>,
    /// Which pass came last, from 1, if the problem has several.
    pub pass: Option<u32>,
    /// How it ended, what it used and what it printed. An output file counts as stdout.
    pub outcome: Outcome,
    /// What it and the interactor said.
    pub conversation: Vec<Utterance>,
    /// The name of its language, if that is known.
    pub language: Option<&'static str>,
    /// The limits that it ran under.
    pub limits: Limits,
    /// The arguments that it got.
    pub arguments: Vec<String>,
    /// The file that holds the input.
    pub input_file: Option<PathBuf>,
    /// A file named like an output that it wrote, though stdout is what counts and was left empty.
    pub stray_file: Option<String>,
}

/// What a solver is given, and what is expected of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Task<'a> {
    pub(crate) kind: Kind,
    pub(crate) input: Input<'a>,
    pub(crate) arguments: Option<&'a [String]>,
    pub(crate) folder: Option<&'a Path>,
    pub(crate) files: Option<&'a Path>,
    /// The folder for the tool's files, where those must last from one pass to the next.
    pub(crate) feedback: Option<&'a Path>,
    pub(crate) answer: Option<&'a [u8]>,
    pub(crate) comparison: Option<Comparison>,
    pub(crate) checker_arguments: &'a [String],
}

impl<'a> Judge<'a> {
    /// A judge that holds `solver` to the problem's limits for its language.
    pub fn new(
        problem: &'a Problem,
        tools: &'a Tools,
        solver: &'a Program,
        scratch: &'a Scratch,
    ) -> Self {
        let limits = problem.limits_for(solver);
        Self { problem, tools, scratch, limits, solver, purpose: Purpose::Judging }
    }

    /// The problem that it judges.
    pub fn problem(&self) -> &'a Problem {
        self.problem
    }

    /// What the solver may use on a case within the statement's limits.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Replaces the limits.
    pub(crate) fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub(crate) fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    /// For a reference that is to give the answers, with the limits that a reference gets.
    pub(crate) fn for_answers(self) -> Self {
        self.with_limits(self.limits.times(REFERENCE_FACTOR)).with_purpose(Purpose::Answering)
    }

    /// Whether an output is held to an answer or a checker. One that leads to another pass must be.
    fn checks_output(&self) -> bool {
        self.purpose != Purpose::Showing || self.problem.passes > 1
    }

    /// Runs the solver on a case. An error is a fault of the case or of a tool.
    pub fn judge(&self, case: &Case) -> Result<Judgement> {
        let input_file = self.input_file(case)?;
        let answer = case.read_answer()?;
        // No judge's input has a byte order mark. Other kinds of case may be there to test one.
        let unmarked = match &input_file {
            Some(file) if case.kind == Kind::Judge => files::read_if_marked(file)?,
            _ => None,
        };
        let input = match &unmarked {
            Some(text) => Input::Bytes(text.as_bytes()),
            None => input_file.as_deref().map_or(Input::Empty, Input::File),
        };
        let task = Task {
            kind: case.kind,
            arguments: case.arguments.as_deref(),
            folder: case.folder.as_deref(),
            files: case.files.as_deref(),
            comparison: case.comparison,
            checker_arguments: &case.checker_arguments,
            input,
            answer: answer.as_deref(),
            feedback: None,
        };
        let is_pass = |judgement: &Judgement| judgement.fault.is_none();
        let judgement = self.undisturbed(task.folder, || self.judge_input(task), is_pass)?;
        Ok(Judgement { input_file, ..judgement })
    }

    /// The file that holds a case's input, if it has one. A generated input is made afresh, and
    /// stays in the scratch folder for whoever wants to look at it.
    pub fn input_file(&self, case: &Case) -> Result<Option<PathBuf>> {
        match &case.input {
            CaseInput::Empty => Ok(None),
            CaseInput::File(file) => Ok(Some(file.clone())),
            CaseInput::Generated(arguments) => {
                // Another run may have a case of the same name, from another folder.
                let origin = files::tag((&case.file, arguments));
                let name = format!("inputs/{}/{}.{origin}.in", self.problem.name, case.name);
                let file = self.scratch.join(name);
                self.tools.generate(arguments, &file)?;
                Ok(Some(file))
            }
        }
    }

    /// Puts an input through the problem's validator, if it has one. A refusal is an error.
    pub fn validate(&self, input: Input) -> Result<()> {
        let Some(validator) = self.tools.get(Role::Validator) else { return Ok(()) };
        let complaint = "the input is outside the statement's limits: the validator";
        validate(validator, self.problem.protocol_of(Role::Validator), &[], input, complaint)
    }

    pub(crate) fn judge_input(&self, task: Task) -> Result<Judgement> {
        match self.problem.passes {
            1 => self.judge_pass(task),
            _ => self.judge_passes(task),
        }
    }

    /// Runs the solver once.
    fn judge_pass(&self, task: Task) -> Result<Judgement> {
        let limits = match task.kind {
            Kind::Judge => self.limits,
            Kind::Beyond | Kind::Invalid => self.limits.times(BEYOND_FACTOR),
        };
        if self.problem.is_interactive && task.kind != Kind::Invalid {
            return self.judge_conversation(task, limits);
        }
        let (outcome, file_use) = self.run_solver(task, limits)?;
        let mut judgement = self.judgement(task, outcome, limits);
        if let FileUse::Stray(name) = &file_use {
            judgement.stray_file = Some(name.clone());
        }
        judgement.fault = ending_fault(task, &judgement.outcome);
        if judgement.fault.is_some() || task.kind == Kind::Invalid {
            return Ok(judgement);
        }

        let output = &judgement.outcome.stdout;
        let is_reference = self.purpose == Purpose::Answering;
        let task = Task { answer: task.answer.or(is_reference.then_some(output)), ..task };
        if let (FileUse::Missing(name), false) = (file_use, is_reference) {
            judgement.fault = Some(Fault::NoOutputFile(name));
        } else if !self.checks_output() {
            judgement.is_unchecked = true;
        } else if self.asks_checker(task, &judgement.outcome) {
            let ruling = Referee::new(self, Role::Checker, task)?.check(output)?;
            judgement.adopt(ruling);
        } else if let Some(answer) = task.answer {
            let comparison = task.comparison.unwrap_or(self.problem.comparison);
            judgement.fault = comparison.mismatch(answer, output).map(Fault::Differs);
        } else {
            judgement.is_unchecked = true;
        }
        Ok(judgement)
    }

    /// A judgement that finds no fault yet.
    fn judgement(&self, task: Task, outcome: Outcome, limits: Limits) -> Judgement {
        Judgement {
            fault: None,
            is_unchecked: false,
            score: None,
            message: Vec::new(),
            pass: None,
            outcome,
            conversation: Vec::new(),
            limits,
            language: self.solver.language(),
            arguments: task.arguments.unwrap_or_default().to_vec(),
            input_file: None,
            stray_file: None,
        }
    }

    /// A checker knows the judge's format only, and arguments may ask for another.
    fn asks_checker(&self, task: Task, outcome: &Outcome) -> bool {
        let is_judges_format = task.kind == Kind::Judge || task.arguments.is_none();
        self.problem.comparison == Comparison::Checker
            && is_judges_format
            && outcome.ending == Ending::Exited(0)
    }
}

impl Judgement {
    /// The verdict that the fault, or the lack of one, comes to.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, Fault::verdict)
    }

    fn adopt(&mut self, ruling: Ruling) {
        self.fault = ruling.fault;
        self.score = ruling.score;
        self.message = ruling.message;
    }
}

/// The fault, if the solver did not end as this kind of case requires.
fn ending_fault(task: Task, outcome: &Outcome) -> Option<Fault> {
    let is_success = outcome.ending == Ending::Exited(0);
    // Status 1 is for bad input and 2 for wrong usage. A panic gives neither.
    let is_refusal = matches!(outcome.ending, Ending::Exited(1 | 2));
    match task.kind {
        Kind::Invalid if is_success => Some(Fault::NotRefused),
        Kind::Invalid if is_refusal && !outcome.stdout.is_empty() => Some(Fault::RefusedWithOutput),
        Kind::Invalid if is_refusal && outcome.stderr.is_empty() => Some(Fault::RefusedSilently),
        Kind::Invalid if is_refusal => None,
        Kind::Beyond if is_refusal && task.answer.is_none() => None,
        _ if is_success => None,
        _ => Some(Fault::Ended(outcome.ending)),
    }
}
