//! Writing a new problem: its solution, its settings and its folder of cases.

mod draft;
mod manifest;
pub(crate) mod name;
mod starter;

pub(crate) use self::draft::Draft;
pub(crate) use self::starter::Language;
