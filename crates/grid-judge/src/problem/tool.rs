//! The programs that belong to a problem.

use std::fmt;
use std::path::PathBuf;

use serde::Deserialize;

/// What a program does for a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// The solution that is judged.
    Solver,
    /// Prints an input.
    Generator,
    /// Prints the right answer. It is written to be plainly right, and may be slow.
    Reference,
    /// Judges an output where many are right.
    Checker,
    /// Converses with the solver, and judges what it says.
    Interactor,
    /// Says whether an input is within the statement's limits.
    Validator,
    /// Gives a group of cases its verdict and its score, from theirs.
    Grader,
}

/// What a program is built from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A source file, a folder of them, or an executable.
    Path(PathBuf),
    /// What a user typed: one of those, or a command line.
    Typed(String),
}

/// A tool's arguments and the meaning of its exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Protocol {
    /// INPUT OUTPUT ANSWER; status 0 accepts, and 1 or 2 rejects
    #[default]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on stdin; status 42 accepts, and 43 rejects
    Kattis,
    /// INPUT OUTPUT, and ANSWER if there is one; status 0 accepts, and 1 rejects
    #[serde(skip)]
    #[value(skip)]
    Plain,
}

impl Role {
    /// The roles that a problem's settings can fill, apart from the solver's.
    pub const TOOLS: &[Self] =
        &[Self::Generator, Self::Reference, Self::Checker, Self::Interactor, Self::Validator];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Solver => "solver",
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
            Self::Grader => "grader",
        })
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::Path(path)
    }
}

impl Protocol {
    /// The exit status with which a tool says yes.
    pub(crate) fn accepting_status(self) -> i32 {
        match self {
            Self::Testlib | Self::Plain => 0,
            Self::Kattis => 42,
        }
    }
}
