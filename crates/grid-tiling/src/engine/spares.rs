//! Fresh memory costs more than a step does, so blocks and buffers are used again.

use std::sync::Mutex;

use crate::runtime::threads::lock;

/// Things to use again, shared between threads.
#[derive(Default)]
pub(super) struct Spares<T>(Mutex<Vec<T>>);

impl<T: Default> Spares<T> {
    /// A spare one, or else a new one.
    pub(super) fn take(&self) -> T {
        lock(&self.0).pop().unwrap_or_default()
    }

    pub(super) fn give(&self, things: impl IntoIterator<Item = T>) {
        lock(&self.0).extend(things);
    }
}
