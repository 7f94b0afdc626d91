//! What a case comes to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::process::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    /// Nothing is wrong but that there is no snapshot.
    #[serde(rename = "NEW")]
    New,
    /// Nothing is wrong but that the snapshot differs.
    #[serde(rename = "CHANGED")]
    Changed,
}

impl Verdict {
    /// The verdict that an ending decides by itself, which is any but exit status 0.
    pub(crate) fn of_ending(ending: Ending) -> Option<Self> {
        match ending {
            Ending::Exited(0) => None,
            Ending::Exited(_) | Ending::Crashed(_) => Some(Self::RuntimeError),
            Ending::OutOfTime | Ending::Stalled => Some(Self::TimeLimit),
            Ending::OutOfMemory => Some(Self::MemoryLimit),
            Ending::TooMuchOutput => Some(Self::OutputLimit),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
