//! Calling a checker or an interactor by its protocol, and reading its ruling.
//!
//! | Protocol | Arguments | A checker finds the output | Its message is |
//! |---|---|---|---|
//! | plain | `INPUT OUTPUT [ANSWER]` | in `OUTPUT` | on stderr |
//! | testlib | `INPUT OUTPUT ANSWER` | in `OUTPUT`, which an interactor writes | on stderr |
//! | Kattis | `INPUT ANSWER FEEDBACK/` | on stdin | in `FEEDBACK/judgemessage.txt` |

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use fs_err as fs;
use tempfile::TempDir;

use super::exit_status::{self, Meaning};
use super::streams::save_input;
use super::{Fault, Judge, Task};
use crate::files::{self, shown};
use crate::problem::{Protocol, Role, Source};
use crate::process::{Ending, Input, Limits, Outcome, Program, Run};
use crate::scratch::WorkFolder;
use crate::text;

/// Unless its problem says otherwise, a tool from outside gets this many times the solver's time,
/// and at least [`LEAST_TIME`].
const TIME_FACTOR: u32 = 10;
const LEAST_TIME: Duration = Duration::from_secs(2);

const MESSAGE_FILES: [&str; 3] = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];

/// Stands in for a missing answer, to see whether a checker reads it.
const ARBITRARY_ANSWER: &[u8] = b"987654321\n";

/// What a checker or an interactor says that a case is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// This many points.
    Points(f64),
    /// This part, from 0 to 1, of what the case can be worth.
    Share(f64),
}

/// A checker or an interactor, with the files for one case.
pub(super) struct Referee<'a> {
    judge: &'a Judge<'a>,
    role: Role,
    program: &'a Program,
    pub(super) protocol: Protocol,
    arguments: Vec<OsString>,
    /// Whether the tool gets an empty file in place of the answer.
    lacks_answer: bool,
    /// For the files that the tool is given, and those that it answers in.
    folder: PathBuf,
    _temporary: Option<TempDir>,
    work_folder: WorkFolder<'a>,
}

pub(super) struct Ruling {
    pub(super) fault: Option<Fault>,
    pub(super) score: Option<Score>,
    pub(super) message: Vec<u8>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(judge: &'a Judge, role: Role, task: Task) -> Result<Self> {
        let program = judge.tools.require(role)?;
        let protocol = judge.problem.protocol_of(role);
        let mut temporary = None;
        let folder = match task.feedback {
            Some(folder) => folder.to_owned(),
            None => temporary.insert(judge.scratch.temporary_folder()?).path().to_owned(),
        };
        let place = |name: &str| folder.join(name);

        let input = match task.input {
            Input::File(file) | Input::Pipe(file) => path::absolute(file)?,
            Input::Empty | Input::Bytes(_) => {
                save_input(task.input, &place("input"))?;
                place("input")
            }
        };
        fs::write(place("answer"), task.answer.unwrap_or_default())?;
        let paths = match protocol {
            Protocol::Plain if task.answer.is_none() => vec![input, place("output")],
            Protocol::Plain | Protocol::Testlib => vec![input, place("output"), place("answer")],
            // Joining nothing leaves the separator at the end that the format asks for.
            Protocol::Kattis => vec![input, place("answer"), place("")],
        };
        let mut arguments = Vec::from_iter(paths.into_iter().map(PathBuf::into_os_string));
        let flags = judge.problem.checker_arguments.iter().chain(task.checker_arguments);
        arguments.extend(flags.map(OsString::from));
        Ok(Self {
            judge,
            role,
            program,
            protocol,
            arguments,
            lacks_answer: task.answer.is_none()
                && protocol != Protocol::Plain
                && task.feedback.is_none(),
            folder,
            _temporary: temporary,
            work_folder: judge.scratch.work_folder()?,
        })
    }

    /// A checker's ruling on `output`. An error is the checker's own failure, or its need of an
    /// answer that is missing.
    pub(super) fn check(&self, output: &[u8]) -> Result<Ruling> {
        fs::write(self.output_file(), output)?;
        if !self.lacks_answer {
            return self.ask();
        }
        let missing = "the right answer is missing";
        let ruling = self.ask().with_context(|| format!("{missing}, and may be needed"))?;
        // A ruling that does not rest on the answer is the same whatever that is.
        let complaint = |ruling: &Ruling| ruling.fault.is_some().then(|| ruling.message.clone());
        let own_output = ruling.fault.is_some().then_some(output);
        for answer in own_output.into_iter().chain([ARBITRARY_ANSWER]) {
            fs::write(self.folder.join("answer"), answer)?;
            for name in MESSAGE_FILES {
                files::remove(&self.folder.join(name))?;
            }
            let is_same = self.ask().is_ok_and(|other| complaint(&other) == complaint(&ruling));
            ensure!(
                is_same,
                "{missing}, and {} reads it; add an answer or a reference",
                self.title()
            );
        }
        Ok(ruling)
    }

    fn ask(&self) -> Result<Ruling> {
        let output_file = self.output_file();
        let stdin = match self.protocol {
            Protocol::Kattis => Input::File(&output_file),
            Protocol::Plain | Protocol::Testlib => Input::Empty,
        };
        self.ruling(self.run().input(stdin).finish()?)
    }

    pub(super) fn output_file(&self) -> PathBuf {
        self.folder.join("output")
    }

    /// A run of the tool, not yet started.
    pub(super) fn run(&self) -> Run<'_> {
        let run = Run::new(self.program).arguments(&self.arguments);
        if self.protocol == Protocol::Plain {
            return run;
        }
        let usual = LEAST_TIME.max(self.judge.limits.time * TIME_FACTOR);
        let time = self.judge.problem.checker_time.unwrap_or(usual);
        run.folder(self.work_folder.path()).limits(Limits { time, ..Limits::TOOL })
    }

    /// What the tool meant by ending as it did. An error is its own failure.
    pub(super) fn ruling(&self, outcome: Outcome) -> Result<Ruling> {
        let meaning = exit_status::meaning(self.protocol, &outcome);
        let ending = outcome.ending;
        let message = self.message(outcome);
        match meaning {
            Meaning::Accepts => {
                let score = self.score().with_context(|| self.title())?;
                Ok(Ruling { fault: None, score, message })
            }
            Meaning::Rejects => {
                let fault = Fault::Rejected { by: self.role, message: message.clone() };
                Ok(Ruling { fault: Some(fault), score: None, message })
            }
            Meaning::Crashed => bail!("{} crashed\n{}", self.title(), text::tail(&message, 10)),
            Meaning::Unclear(why) => {
                bail!("{} {ending}{why}\n{}", self.title(), text::head(&message, 10))
            }
        }
    }

    /// Such as "the checker tools/check.cpp".
    fn title(&self) -> String {
        match self.judge.problem.sources.get(&self.role) {
            Some(Source::Path(path)) => format!("the {} {}", self.role, shown(path)),
            Some(Source::Typed(words)) => format!("the {} {words}", self.role),
            None => format!("the {}", self.role),
        }
    }

    fn message(&self, outcome: Outcome) -> Vec<u8> {
        let mut message = Vec::new();
        for name in MESSAGE_FILES {
            message.extend(std::fs::read(self.folder.join(name)).unwrap_or_default());
        }
        message.extend(outcome.stderr);
        if message.is_empty() && self.role == Role::Checker {
            return outcome.stdout;
        }
        message
    }

    fn score(&self) -> Result<Option<Score>> {
        if let Some(points) = self.number_in("score.txt")? {
            return Ok(Some(Score::Points(points)));
        }
        match self.number_in("score_multiplier.txt")? {
            Some(share) if !(0.0..=1.0).contains(&share) => {
                bail!("score_multiplier.txt holds {share}, expected 0 to 1")
            }
            share => Ok(share.map(Score::Share)),
        }
    }

    fn number_in(&self, name: &str) -> Result<Option<f64>> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(None);
        }
        match files::read_text(&path)?.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => bail!("{name} does not hold a number"),
        }
    }
}

/// Runs a validator on an input. If it says no, the error starts with `complaint`.
pub(super) fn validate(
    validator: &Program,
    protocol: Protocol,
    arguments: &[String],
    input: Input,
    complaint: &str,
) -> Result<()> {
    let outcome = Run::new(validator).arguments(arguments).input(input).finish()?;
    if outcome.ending != Ending::Exited(protocol.accepting_status()) {
        let said = [outcome.stdout, outcome.stderr].concat();
        bail!("{complaint} {}\n{}", outcome.ending, text::tail(&said, 10));
    }
    Ok(())
}
