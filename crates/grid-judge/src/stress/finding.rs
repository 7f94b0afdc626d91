//! What a search finds.

use super::trial::Failure;

/// A counterexample.
pub struct Finding {
    /// The input, and what the solver made of it.
    pub(crate) failure: Failure,
    /// Which case failed, from 1.
    pub(crate) case: u64,
    /// How the input came to be what it is.
    pub(crate) history: History,
    /// Whether the generator printed the same input again when it was given the same seed.
    pub(crate) is_repeatable: bool,
}

/// How a counterexample came to be what it is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum History {
    /// Nothing simpler failed.
    AsGenerated,
    /// It was shrunk.
    Shrunk {
        /// The length of the input that failed first.
        from_bytes: usize,
    },
    /// It could not be shrunk, since the generator does not replay its choices.
    NotReplayable,
    /// It is the shortest of those that failed.
    Smallest {
        /// What the generator was given.
        seed: u64,
    },
}
