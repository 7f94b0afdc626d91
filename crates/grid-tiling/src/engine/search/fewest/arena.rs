//! The memory for the lists of a search: a growing plane for each word of a placement.

use std::array;

use super::kernel::{List, BLOCK};
use crate::runtime::{Buffer, Memory, OutOfMemory};

/// The bytes in a line of the cache. A vector that lies across two takes twice as long to read.
const LINE: usize = 64;

/// In each buffer, the words before the first whole line are left unused.
pub(super) struct Arena<const WORDS: usize>([Buffer<u64>; WORDS]);

impl<const WORDS: usize> Default for Arena<WORDS> {
    fn default() -> Self {
        Self(array::from_fn(|_| Buffer::default()))
    }
}

impl<const WORDS: usize> Arena<WORDS> {
    /// They are equally long, and each begins with a line.
    #[inline(always)]
    pub(super) fn planes(&mut self) -> [&mut [u64]; WORDS] {
        self.0.each_mut().map(|buffer| {
            let length = buffer.len().saturating_sub(BLOCK);
            let skipped = buffer.as_ptr().align_offset(LINE).min(buffer.len() - length);
            &mut buffer[skipped..][..length]
        })
    }

    /// Makes the planes at least `length` long, and keeps their words.
    pub(super) fn fit(&mut self, length: usize, memory: &Memory) -> Result<(), OutOfMemory> {
        if length <= self.planes()[0].len() {
            return Ok(());
        }
        let mut larger = Self::default();
        for buffer in &mut larger.0 {
            buffer.fit(length + length / 2 + BLOCK, 0, memory)?;
        }
        for (new, old) in larger.planes().into_iter().zip(self.planes()) {
            new[..old.len()].copy_from_slice(old);
        }
        *self = larger;
        Ok(())
    }
}

/// The list from `start` to `end`, and the arena from `free` on.
#[inline(always)]
pub(super) fn split<'a, const WORDS: usize>(
    planes: &'a mut [&mut [u64]; WORDS],
    start: usize,
    end: usize,
    free: usize,
) -> (List<'a, WORDS>, [&'a mut [u64]; WORDS]) {
    let mut list = [&[][..]; WORDS];
    let mut rest = array::from_fn(|_| &mut [][..]);
    for (word, plane) in planes.iter_mut().enumerate() {
        let (used, unused) = plane.split_at_mut(free);
        (list[word], rest[word]) = (used[start..end].as_chunks().0, unused);
    }
    (list, rest)
}
