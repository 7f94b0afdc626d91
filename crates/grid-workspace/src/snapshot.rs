//! Snapshots: what a problem's own solver printed for each case, kept so that a change is reviewed.

mod check;
pub(crate) mod diff;
mod format;
mod pending;

pub(crate) use self::check::rests_on_snapshot;
pub use self::check::SnapshotMode;
pub(crate) use self::format::{recorded_input, without_header, Snapshot};
pub(crate) use self::pending::{confirm, pending};
