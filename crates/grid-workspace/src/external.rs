//! Running Cargo, git and compilers, with a line in the log for each command and each phase.

pub(crate) mod cargo;
pub(crate) mod git;
pub(crate) mod lock;
mod logged;

pub(crate) use self::logged::{output, phase, stdout};
