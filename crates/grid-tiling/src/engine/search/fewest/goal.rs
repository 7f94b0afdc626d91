//! What the bits of a partial tiling mean to the search: what it still wants, and what is blocked.

use std::ops::RangeInclusive;
use std::{array, iter};

/// The most words of items.
pub(super) const MOST_WORDS: usize = 4;

/// A bit for each item, the lowest word first.
pub(super) type Bits<const WORDS: usize = MOST_WORDS> = [u64; WORDS];

/// A list is filled up to whole blocks with this. It takes only the top bit, which is always blocked.
pub(super) const fn filler<const WORDS: usize>() -> Bits<WORDS> {
    let mut bits = [0; WORDS];
    bits[WORDS - 1] = 1 << (u64::BITS - 1);
    bits
}

#[derive(Clone, Default)]
pub(super) struct Goal {
    /// The cells, and the tiles that must be used exactly once.
    pub(super) required: Bits,
    pub(super) counters: Vec<Counter>,
}

/// The copies of a tile that may have several. It lies in the first word, and counts as a bitboard's does.
#[derive(Clone)]
pub(super) struct Counter {
    pub(super) field: u64,
    /// The top bit of the field, which the last copy sets.
    pub(super) spent: u64,
    /// What the field may hold in a tiling.
    pub(super) allowed: RangeInclusive<u64>,
}

impl Goal {
    /// The items that a placement has yet to take.
    #[inline(always)]
    pub(super) fn wanted<const WORDS: usize>(&self, taken: Bits<WORDS>) -> Bits<WORDS> {
        array::from_fn(|word| self.required[word] & !taken[word])
    }

    /// The bits that a placement must not have.
    #[inline(always)]
    pub(super) fn blocked<const WORDS: usize>(&self, mut taken: Bits<WORDS>) -> Bits<WORDS> {
        for &Counter { field, spent, .. } in &self.counters {
            taken[0] = if taken[0] & spent == 0 { taken[0] & !field } else { taken[0] | field };
        }
        taken[WORDS - 1] |= filler::<WORDS>()[WORDS - 1];
        taken
    }

    #[inline(always)]
    pub(super) fn meets_supplies<const WORDS: usize>(&self, taken: Bits<WORDS>) -> bool {
        self.counters.iter().all(|counter| counter.allowed.contains(&(taken[0] & counter.field)))
    }
}

/// The positions of the bits that are set, rising.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        (word != 0).then(|| {
            word &= word - 1;
            bit
        })
    })
}
