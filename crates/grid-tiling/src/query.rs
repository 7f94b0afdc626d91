//! The questions that a caller can put, with their settings and their answers.

pub(crate) mod by_copies;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod pack;
pub(crate) mod pattern;
pub(crate) mod position;
pub(crate) mod question;
pub(crate) mod reason;
pub(crate) mod recurrence;
pub(crate) mod sequence;
pub(crate) mod show;
pub(crate) mod terms;
pub(crate) mod tiler;
pub(crate) mod tiling;
