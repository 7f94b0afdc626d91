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

use anyhow::{bail, Context, Result};
use fs_err as fs;
use tempfile::TempDir;

use super::streams::save_input;
use super::{Fault, Judge, Task};
use crate::files::{self, shown};
use crate::problem::{Protocol, Role, Source};
use crate::process::{Ending, Input, Limits, Outcome, Program, Run};
use crate::text;

/// Unless its problem says otherwise, a tool from outside gets this many times the solver's time,
/// and at least [`LEAST_TIME`].
const TIME_FACTOR: u32 = 10;
const LEAST_TIME: Duration = Duration::from_secs(2);

/// Python, Java, Node and Go die of an uncaught error with status 1 or 2, which is also how a
/// checker rejects. A line of their stderr then starts with one of these.
const CRASH_REPORTS: [&str; 8] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    "Exception in thread \"",
    "Error: Could not find or load main class",
    "Node.js v",
    "goroutine ",
];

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
    has_answer: bool,
    folder: TempDir,
}

pub(super) struct Ruling {
    pub(super) fault: Option<Fault>,
    pub(super) score: Option<Score>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(judge: &'a Judge, role: Role, task: Task) -> Result<Self> {
        let program = judge.tools.require(role)?;
        let protocol = judge.problem.protocol_of(role);
        let folder = judge.scratch.temporary_folder()?;
        let place = |name: &str| folder.path().join(name);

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
        let has_answer = task.answer.is_some();
        Ok(Self { judge, role, program, protocol, arguments, has_answer, folder })
    }

    /// A checker's ruling on `output`. An error is the checker's own failure.
    pub(super) fn check(&self, output: &[u8]) -> Result<Ruling> {
        let output_file = self.output_file();
        fs::write(&output_file, output)?;
        let stdin = match self.protocol {
            Protocol::Kattis => Input::File(&output_file),
            Protocol::Plain | Protocol::Testlib => Input::Empty,
        };
        self.ruling(self.run().input(stdin).finish()?)
    }

    pub(super) fn output_file(&self) -> PathBuf {
        self.folder.path().join("output")
    }

    /// A run of the tool, not yet started.
    pub(super) fn run(&self) -> Run<'_> {
        let run = Run::new(self.program).arguments(&self.arguments);
        if self.protocol == Protocol::Plain {
            return run;
        }
        let usual = LEAST_TIME.max(self.judge.limits.time * TIME_FACTOR);
        let time = self.judge.problem.checker_time.unwrap_or(usual);
        run.folder(self.folder.path()).limits(Limits { time, ..Limits::TOOL })
    }

    /// What the tool meant by ending as it did. An error is its own failure.
    pub(super) fn ruling(&self, outcome: Outcome) -> Result<Ruling> {
        let has_crashed = has_crashed(&outcome.stderr);
        let ending = outcome.ending;
        let message = self.message(outcome);
        match ending {
            Ending::Exited(status) if status == self.protocol.accepting_status() => {
                let score = self.score().with_context(|| self.title())?;
                Ok(Ruling { fault: None, score })
            }
            Ending::Exited(status) if self.protocol.rejects_with(status) && !has_crashed => {
                let lacked_answer = self.role == Role::Checker
                    && self.protocol != Protocol::Plain
                    && !self.has_answer;
                let fault = Fault::Rejected { by: self.role, message, lacked_answer };
                Ok(Ruling { fault: Some(fault), score: None })
            }
            _ if has_crashed => bail!("{} crashed\n{}", self.title(), text::tail(&message, 10)),
            _ => {
                let meaning = self.meaning(ending);
                bail!("{} {ending}{meaning}\n{}", self.title(), text::head(&message, 10))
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

    /// The end of a sentence on an ending that is no ruling.
    fn meaning(&self, ending: Ending) -> &'static str {
        match (self.protocol, ending) {
            (Protocol::Testlib, Ending::Exited(3)) => {
                ", which says that it or the answer is at fault"
            }
            (Protocol::Testlib, Ending::Exited(7)) => {
                ", which gives points; they are not supported"
            }
            (Protocol::Testlib, Ending::Exited(42 | 43)) => "; is its protocol \"kattis\"?",
            (Protocol::Kattis, Ending::Exited(_)) => ", but its protocol has only 42 and 43",
            _ => "",
        }
    }

    fn message(&self, outcome: Outcome) -> Vec<u8> {
        let mut message = Vec::new();
        for name in ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"] {
            message.extend(std::fs::read(self.folder.path().join(name)).unwrap_or_default());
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
        let path = self.folder.path().join(name);
        if !path.exists() {
            return Ok(None);
        }
        match files::read_text(&path)?.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => bail!("{name} does not hold a number"),
        }
    }
}

fn has_crashed(stderr: &[u8]) -> bool {
    let mut lines = stderr.split(|&byte| byte == b'\n');
    lines.any(|line| CRASH_REPORTS.iter().any(|start| line.starts_with(start.as_bytes())))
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
