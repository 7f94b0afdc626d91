//! Sets of placements, and the loop that narrows them down to those that fit.

use super::board::{word_at, Bitboard, BYTE};
use super::sieves::Sieve;
use crate::puzzle::Id;

/// The most sieves in one pass over some forks.
pub(super) const SIEVES_PER_PASS: usize = 4;

/// Some of up to 64 consecutive placements that begin at one cell.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Group {
    pub(super) first: Id,
    pub(super) first_sieve: u32,
    /// Bit `i` is placement `first + i`.
    pub(super) members: u64,
}

/// A bitboard, and some of the placements that begin at its first open cell.
#[derive(Clone, Copy)]
pub(in super::super) struct Fork<const WORDS: usize> {
    pub(in super::super) board: Bitboard<WORDS>,
    pub(in super::super) group: Group,
}

impl<const WORDS: usize> Default for Fork<WORDS> {
    fn default() -> Self {
        Self { board: [0; WORDS], group: Group::default() }
    }
}

impl Group {
    #[inline(always)]
    pub(in super::super) fn is_empty(&self) -> bool {
        self.members == 0
    }

    /// Removes the lowest placement. There must be one.
    #[inline(always)]
    pub(in super::super) fn take(&mut self) -> Id {
        let placement = self.first + self.members.trailing_zeros();
        // Clear the lowest bit: `0110 & 0101` is `0100`.
        self.members &= self.members - 1;
        placement
    }
}

/// Takes each fork through `count` of its sieves, or through a pass of them if that is fewer. They
/// are for the bytes of its bitboard from bit `start` on.
#[inline(always)]
pub(super) fn pass<const WORDS: usize>(
    forks: &mut [Fork<WORDS>],
    sieves: &[Sieve],
    count: usize,
    start: impl Fn(&Bitboard<WORDS>) -> usize,
) {
    match count {
        1 => unrolled_pass::<WORDS, 1>(forks, sieves, start),
        2 => unrolled_pass::<WORDS, 2>(forks, sieves, start),
        3 => unrolled_pass::<WORDS, 3>(forks, sieves, start),
        _ => unrolled_pass::<WORDS, SIEVES_PER_PASS>(forks, sieves, start),
    }
}

#[inline(never)]
fn unrolled_pass<const WORDS: usize, const COUNT: usize>(
    forks: &mut [Fork<WORDS>],
    sieves: &[Sieve],
    start: impl Fn(&Bitboard<WORDS>) -> usize,
) {
    for Fork { board, group } in forks {
        let mut word = word_at(board, start(board));
        let first = group.first_sieve as usize;
        for sieve in &sieves[first..first + COUNT] {
            group.members &= sieve[usize::from(word as u8)];
            word >>= BYTE;
        }
    }
}
