//! One call to the library: its memory, threads, progress, cancellation, ranks and checkpoint.

pub(crate) mod checkpoint;
pub(crate) mod memory;
pub(crate) mod ranks;
pub(crate) mod run;
pub(crate) mod run_error;
pub(crate) mod subproblem;
pub(crate) mod threads;
pub(crate) mod trial;
