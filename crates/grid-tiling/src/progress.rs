//! What a caller is told about a run while it goes on.

use web_time::Instant;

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

/// Does `work`, and logs the time that it took under this `name`.
pub(crate) fn phase<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let started = log::log_enabled!(log::Level::Debug).then(Instant::now);
    let result = work();
    if let Some(started) = started {
        log::debug!("{name} took {:.3} s", started.elapsed().as_secs_f64());
    }
    result
}
