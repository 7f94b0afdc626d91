//! Chooses the method for a question.

mod stages;
pub(crate) mod sweeping;
