//! Chooses the method for a question.

pub(crate) mod sweeping;
