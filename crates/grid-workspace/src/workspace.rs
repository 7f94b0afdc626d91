//! The problems of a workspace, their cases, and the ways to choose among them.

mod filter;
mod member;
mod problems;
mod spelling;

pub use self::filter::Pattern;
pub(crate) use self::filter::{Chosen, Filter};
pub(crate) use self::member::{folder_of, identifier, PENDING, SNAPSHOT};
pub use self::member::{Broken, Member, SnapshotScope};
pub use self::problems::Workspace;
pub(crate) use self::problems::GRID_CORE;
