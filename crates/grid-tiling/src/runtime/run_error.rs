//! Why an engine stopped short, before the run adds how far it got.

use std::io;
use std::path::PathBuf;

use crate::error::{CheckpointFault, NoRecurrence};
use crate::runtime::memory::OutOfMemory;
use crate::runtime::ranks::Parting;

/// [`Run::explain`](crate::runtime::run::Run::explain) makes an [`Error`](crate::Error) of this.
#[derive(Debug)]
pub(crate) enum RunError {
    OutOfMemory,
    /// A saved layer does not fit. No other method may take over, since that would drop the layer.
    LayerTooLarge,
    TooWide {
        bits: usize,
        limit: usize,
    },
    TooLarge,
    Cancelled,
    /// The time limit of a packing has passed. Its scheduler then answers with what it has.
    OutOfTime,
    NoRecurrence(NoRecurrence),
    Io(io::Error),
    Checkpoint(PathBuf, CheckpointFault),
    /// Why the count cannot be spread over the ranks of a job. Only a sweep in stages can.
    NotSpread(&'static str),
    Parted(Parting),
}

impl RunError {
    /// The same failure, met while a saved layer was read.
    pub(crate) fn in_loading(self) -> Self {
        match self {
            Self::OutOfMemory => Self::LayerTooLarge,
            stop => stop,
        }
    }
}

impl From<OutOfMemory> for RunError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl From<Parting> for RunError {
    fn from(parting: Parting) -> Self {
        Self::Parted(parting)
    }
}
