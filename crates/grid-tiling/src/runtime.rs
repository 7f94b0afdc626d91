//! One call to the library: its memory, threads, progress, cancellation, ranks and checkpoint.

pub(crate) mod checkpoint;
pub(crate) mod memory;
pub(crate) mod ranks;
pub(crate) mod run;
pub(crate) mod run_error;
pub(crate) mod subproblem;
pub(crate) mod threads;
pub(crate) mod trial;

pub(crate) use memory::{bytes_of, Buffer, Claim, Memory, OutOfMemory};
pub(crate) use run::{Controls, Run};
pub(crate) use run_error::RunError;
pub(crate) use subproblem::{only_count, Pass, Record, Subproblem};
pub(crate) use trial::{trial, trial_until};

/// What most work within a run gives.
pub(crate) type Result<T, E = RunError> = std::result::Result<T, E>;
