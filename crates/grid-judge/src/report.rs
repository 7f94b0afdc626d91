//! Results in words, for terminals, GitHub Actions and other programs. Every form is made from the
//! same entries, so that no two can disagree about a verdict.

mod account;
mod conversation;
mod entry;
pub mod github;
mod json;
mod junit;
pub(crate) mod stress;
mod terminal;

pub use self::account::{Account, Exhibit, Objection};
pub use self::entry::{Entry, GroupEntry};
pub(crate) use self::json::json;
pub(crate) use self::junit::junit;
pub use self::terminal::Terminal;
pub(crate) use self::terminal::{Manner, Printer};
