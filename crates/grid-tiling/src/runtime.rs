//! One call to the library: its memory, threads, progress, cancellation, ranks and checkpoint.

pub(crate) mod checkpoint;
pub(crate) mod memory;
pub(crate) mod progress;
pub(crate) mod ranks;
pub(crate) mod run;
pub(crate) mod stop;
pub(crate) mod task;
pub(crate) mod threads;
