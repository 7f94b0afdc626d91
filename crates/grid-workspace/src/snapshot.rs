//! Snapshots: what a problem's own solver printed for each case, kept so that a change is reviewed.

mod check;
mod format;

pub use self::check::SnapshotMode;
pub(crate) use self::check::{pending, rests_on_snapshot};
pub(crate) use self::format::{fingerprint, without_header, Snapshot, Stdout};
