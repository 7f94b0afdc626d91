//! Writing a new problem, with its solution, settings and cases, or a new workspace.

mod draft;
mod manifest;
pub(crate) mod name;
mod origin;
mod starter;
pub(crate) mod workspace;

pub(crate) use self::draft::Draft;
pub(crate) use self::origin::Origin;
pub(crate) use self::starter::Language;
