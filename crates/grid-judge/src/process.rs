//! Running a program under limits, and measuring it.
//!
//! Each platform has a module that starts the program, carries its output and samples its use of
//! the machine; `monitor` decides from those samples when to stop it. When a run is over,
//! or the runner dies, the program and everything it started are gone. This is not a sandbox.

mod dialogue;
mod head_and_tail;
mod monitor;
mod program;
mod runtime;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{bail, Context, Result};
use serde::{Deserialize, Serialize};

use self::dialogue::Pipes;
pub use self::dialogue::{converse, Dialogue};
pub use self::dialogue::{Party, Utterance};
pub use self::program::Program;
pub(crate) use self::program::{DataFile, Invocation};
pub(crate) use self::runtime::Runtime;
#[cfg(unix)]
use self::unix as platform;
#[cfg(windows)]
use self::windows as platform;
use crate::text;
use crate::units::MIB;

/// The most that a program may print on stdout, unless its run says otherwise.
pub(crate) const OUTPUT_LIMIT: u64 = 64 * MIB;

/// Variables that change what a program prints, and so would make outputs differ by machine.
/// The last would hide a missing flush.
const UNSET: [&str; 4] = ["RUST_BACKTRACE", "CLICOLOR_FORCE", "COLUMNS", "PYTHONUNBUFFERED"];

/// Must be called at the start of `main`. On Unix, programs are started by small copies of the
/// calling executable; in such a copy this function does that work, and does not return.
pub fn init() {
    #[cfg(unix)]
    unix::serve_if_launcher();
}

/// One run of a program, to be set up and then finished. Any thread may make one.
#[must_use]
pub struct Run<'a> {
    program: &'a Program,
    arguments: Vec<OsString>,
    folder: Option<&'a Path>,
    input: Input<'a>,
    stdout_file: Option<&'a Path>,
    limits: Limits,
    output_limit: u64,
}

/// What a program finds on stdin.
#[derive(Clone, Copy, Default)]
pub enum Input<'a> {
    /// Nothing.
    #[default]
    Empty,
    /// These bytes, as a file.
    Bytes(&'a [u8]),
    /// This file.
    File(&'a Path),
    /// The contents of a file, through a pipe.
    Pipe(&'a Path),
}

/// What a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, summed over threads and child processes.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

/// What came of a run.
#[derive(Debug)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// What it used.
    pub usage: Usage,
    /// What it printed, up to the limit.
    pub stdout: Vec<u8>,
    /// Without its middle, if it was long.
    pub stderr: Vec<u8>,
}

/// Why a program is no longer running. A broken limit counts before the way it died.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// By a signal, or on Windows an exception, of this number.
    Crashed(i32),
    /// It used too much CPU time.
    OutOfTime,
    /// It slept or waited for too long.
    Stalled,
    /// It used too much memory, or died saying that it was refused more.
    OutOfMemory,
    /// It printed more than the limit on output.
    TooMuchOutput,
    /// It was cut short because the other side of a conversation had settled the result.
    Stopped,
}

/// What a program and its descendants used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// CPU time.
    pub cpu: Duration,
    /// The time from its start to its end.
    pub wall: Duration,
    /// The most resident memory at any moment.
    pub peak_bytes: u64,
}

impl<'a> Run<'a> {
    /// A run with no input, in the current folder, under [`Limits::TOOL`].
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            arguments: program.invocation.arguments.clone(),
            folder: program.folder.as_deref(),
            input: Input::Empty,
            stdout_file: None,
            limits: Limits::TOOL,
            output_limit: OUTPUT_LIMIT,
        }
    }

    /// Adds to the program's own arguments.
    pub fn arguments(mut self, more: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(more.into_iter().map(Into::into));
        self
    }

    /// A working folder for this run alone, unless the program must run in another.
    pub(crate) fn folder(self, folder: &'a Path) -> Self {
        Self { folder: self.folder.or(Some(folder)), ..self }
    }

    /// What the program finds on stdin.
    pub fn input(self, input: Input<'a>) -> Self {
        Self { input, ..self }
    }

    /// Sends stdout to a file, where the limit on output does not apply.
    pub(crate) fn stdout_to(self, file: &'a Path) -> Self {
        Self { stdout_file: Some(file), ..self }
    }

    /// When to stop the program.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The most that the program may print on stdout, in place of 64 MiB.
    pub fn output_limit(self, bytes: u64) -> Self {
        Self { output_limit: bytes, ..self }
    }

    /// Runs the program to its end. An error means that it could not be started.
    pub fn finish(self) -> Result<Outcome> {
        self.finish_with(None)
    }

    /// A conversation's pipes take the place of the run's own stdin and stdout.
    fn finish_with(mut self, pipes: Option<Pipes>) -> Result<Outcome> {
        let program = self.program;
        if let Some((runtime, place)) = program.invocation.runtime {
            let options = runtime.options(self.limits);
            self.arguments.splice(place..place, options.into_iter().map(OsString::from));
            self.limits = runtime.outer_limits(self.limits);
        }
        let temporary;
        let mut run = self;
        if program.folder.is_none() && !program.data_files.is_empty() {
            let folder = match run.folder {
                Some(folder) => folder,
                None => {
                    temporary = tempfile::tempdir()?;
                    temporary.path()
                }
            };
            program.data_files.iter().try_for_each(|file| file.copy_into(folder))?;
            run.folder = Some(folder);
        }
        let mut outcome = platform::run(&run, pipes)
            .with_context(|| format!("cannot run {}", program.executable().display()))?;

        let runtime = program.invocation.runtime.map(|(runtime, _)| runtime);
        if program.language().is_some() && runtime::was_refused_memory(&outcome, runtime) {
            outcome.ending = Ending::OutOfMemory;
        }
        Ok(outcome)
    }
}

impl Limits {
    /// For generators and checkers: roomy, but a runaway is still stopped.
    pub const TOOL: Self = Self { time: Duration::from_secs(120), memory: 4096 * MIB };

    pub(crate) fn times(self, factor: u32) -> Self {
        Self { time: self.time * factor, memory: self.memory * u64::from(factor) }
    }

    /// The stack is as large as the memory limit, as on judges. New threads reserve a stack of the
    /// same size, so it must not be absurd.
    fn stack(self) -> u64 {
        self.memory.clamp(8 * MIB, 1024 * MIB)
    }
}

impl Outcome {
    /// Whether the program exited with status 0.
    pub fn is_success(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    /// Makes an error of any ending but exit status 0. `role` names the program in it.
    pub fn require_success(self, role: &str) -> Result<Self> {
        if !self.is_success() {
            bail!("{role} {}\n{}", self.ending, text::tail(&self.stderr, 10));
        }
        Ok(self)
    }
}

/// Completes the sentence "The program …".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Crashed(code) => write!(f, "crashed with {}", platform::crash_name(code)),
            Self::OutOfTime => write!(f, "ran out of time"),
            Self::Stalled => write!(f, "slept or waited for too long"),
            Self::OutOfMemory => write!(f, "ran out of memory"),
            Self::TooMuchOutput => write!(f, "printed too much"),
            Self::Stopped => write!(f, "was stopped"),
        }
    }
}
