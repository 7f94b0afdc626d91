//! One word for each state of a layer, in memory that suits being read out of order.

use std::ops::{Deref, DerefMut};

use super::executor::Executor;
use crate::runtime::memory::pages;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

/// The words that one job copies: a few huge pages, so that threads seldom wait for the same one.
const COPIED_WORDS: usize = 1 << 20;

pub(super) struct Plane {
    /// It may be longer than the layer.
    words: Vec<u64>,
    states: usize,
    /// No word is above this.
    pub(super) bound: u64,
    _claim: Claim,
}

impl Plane {
    /// A plane of zeros, which can be used again for up to so many states as it has `room` for.
    pub(super) fn zeros(states: usize, room: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let _claim = memory.reserve(bytes_of::<u64>(room))?;
        // The system gives zeroed pages when they are first written, so the threads share that work.
        let mut words = vec![0; room];
        pages::ask_for_huge(&mut words);
        Ok(Self { words, states, bound: 0, _claim })
    }

    /// The same memory for so many `states`, if it is large enough. The words are left as they are.
    pub(super) fn reused(mut self, states: usize) -> Option<Self> {
        self.states = states;
        (states <= self.words.len()).then_some(self)
    }

    pub(super) fn copy(&self, executor: Executor<'_>) -> Result<Self, OutOfMemory> {
        let mut copy = Self::zeros(self.states, self.states, &executor.run.memory)?;
        let pieces = copy.chunks_mut(COPIED_WORDS).zip(self.chunks(COPIED_WORDS)).collect();
        executor.map(pieces, |(new, old)| new.copy_from_slice(old)).for_each(drop);
        copy.bound = self.bound;
        Ok(copy)
    }
}

impl Deref for Plane {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.words[..self.states]
    }
}

impl DerefMut for Plane {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.states]
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        pages::free(std::mem::take(&mut self.words));
    }
}
