//! The runner from end to end: the real binary, temporary workspaces and real child processes.

mod bench;
mod cases;
mod limits;
mod reports;
mod review;
mod snapshots;
mod solvers;
#[path = "../support/mod.rs"]
mod support;
