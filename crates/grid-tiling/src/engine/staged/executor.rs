//! What does the work of a stage: the run's threads, and the processor's vector instructions.

use fearless_simd::Level;

use crate::runtime::Run;

#[derive(Clone, Copy)]
pub(super) struct Executor<'a> {
    pub(super) run: &'a Run<'a>,
    pub(super) level: Level,
    pub(super) uses_threads: bool,
}

impl Executor<'_> {
    /// The results of `work` on all `items`, in their order.
    pub(super) fn map<T: Send, R: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> impl Iterator<Item = R> {
        self.run.threads().map_if(self.uses_threads, items, work)
    }
}
