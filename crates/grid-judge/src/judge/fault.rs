//! What a solver did wrong.

use crate::problem::{Mismatch, Role, Verdict};
use crate::process::Ending;

/// What a solver did wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fault {
    /// It broke a limit, crashed or exited with a status other than 0.
    Ended(Ending),
    /// It and the interactor each waited for the other.
    Deadlock,
    /// It did not write the output file of this name.
    NoOutputFile(String),
    /// Its output is not the right answer.
    Differs(Mismatch),
    /// A tool rejected what it printed.
    Rejected {
        /// The checker or the interactor.
        by: Role,
        /// What the tool said.
        message: Vec<u8>,
    },
    /// It accepted an invalid input.
    NotRefused,
    /// It refused an invalid input, but printed on stdout.
    RefusedWithOutput,
    /// It refused an invalid input without saying why.
    RefusedSilently,
}

impl Fault {
    /// The verdict that it earns.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Ended(Ending::Exited(_) | Ending::Crashed(_)) => Verdict::RuntimeError,
            Self::Ended(Ending::OutOfTime | Ending::Stalled | Ending::Stopped) | Self::Deadlock => {
                Verdict::TimeLimit
            }
            Self::Ended(Ending::OutOfMemory) => Verdict::MemoryLimit,
            Self::Ended(Ending::TooMuchOutput) => Verdict::OutputLimit,
            Self::Differs(_)
            | Self::NoOutputFile(_)
            | Self::Rejected { .. }
            | Self::NotRefused
            | Self::RefusedWithOutput
            | Self::RefusedSilently => Verdict::WrongAnswer,
        }
    }
}
