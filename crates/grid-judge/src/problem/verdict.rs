//! What a case comes to.

use std::fmt;

use serde::{Serialize, Serializer};

/// What a case comes to. It is displayed and serialised as judges abbreviate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// `AC`: right, and within the limits.
    Accepted,
    /// `WA`: a wrong answer, or an invalid input that was not refused.
    WrongAnswer,
    /// `TLE`: too much time.
    TimeLimit,
    /// `MLE`: too much memory.
    MemoryLimit,
    /// `OLE`: too much output.
    OutputLimit,
    /// `RE`: a crash, or an exit status other than 0.
    RuntimeError,
}

impl Verdict {
    /// All but `AC`.
    pub(crate) const FAILURES: [Self; 5] = [
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
    ];
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
