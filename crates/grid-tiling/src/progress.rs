//! What a caller is told about a run while it goes on.

/// How far a run has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The cells done in this pass; a search scales its work to match.
    pub done: u64,
    /// The cells in this pass. A run may make several passes.
    pub total: u64,
    /// The states that a sweep holds, or that a search has visited.
    pub states: u64,
    /// The most working memory so far.
    pub bytes: u64,
}
