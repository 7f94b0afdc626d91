//! Says which bit of a bitboard stands for what.
//!
//! The low bits are the cells, and one more that stays clear. Above those is a counter for each
//! limited tile. It starts so high that the last copy carries into its top bit, the *spent* bit.
//! A placement needs that bit clear, just as it needs its cells clear:
//!
//! ```text
//! copies used       0     1     2     3
//! at most 1         0     1
//! at most 3       001   010   011   100
//! ```

use std::ops::{Range, RangeInclusive};

use super::board::WORD;
use crate::puzzle::{Id, Limit, Puzzle};

pub(super) struct BitLayout {
    pub(super) counters: Vec<SupplyCounter>,
    /// The bits of the counters, which are the highest in use.
    pub(super) counter_bits: Range<usize>,
}

/// It lies within one word, so no carry crosses from a word to the next.
pub(in super::super) struct SupplyCounter {
    limit: Limit,
    shift: usize,
    /// The bits below the spent bit.
    width: usize,
}

impl SupplyCounter {
    pub(in super::super) fn bits(&self) -> Range<usize> {
        self.shift..self.shift + self.width + 1
    }

    /// Whether it is one bit that says if the tile is used.
    pub(in super::super) fn is_single(&self) -> bool {
        self.limit.most == 1 && self.limit.least <= 1
    }

    pub(in super::super) fn is_needed(&self) -> bool {
        self.limit.least > 0
    }

    /// What it may hold in a tiling.
    pub(in super::super) fn allowed(&self) -> RangeInclusive<u64> {
        self.bias() + self.limit.least..=self.bias() + self.limit.most
    }

    /// The counter before any copy is used.
    fn bias(&self) -> u64 {
        (1 << self.width) - self.limit.most
    }

    fn copies_used(&self, board: &[u64]) -> u64 {
        let word = board[self.shift / WORD];
        let all_bits = (2 << self.width) - 1;
        ((word >> (self.shift % WORD)) & all_bits) - self.bias()
    }
}

impl BitLayout {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let mut counters = Vec::with_capacity(puzzle.limits.len());
        let start = puzzle.area() + 1;
        let mut end = start;
        for &limit in &puzzle.limits {
            let width = limit.most.next_power_of_two().ilog2() as usize;
            if end % WORD + width >= WORD {
                end = end.next_multiple_of(WORD);
            }
            counters.push(SupplyCounter { limit, shift: end, width });
            end += width + 1;
        }
        Self { counters, counter_bits: start..end }
    }

    /// Makes a bitboard of zeros into what a placement adds, and shows `needs` the spent bits that
    /// must be clear. Gives `false`, and adds nothing, if it is more than a supply all by itself.
    pub(super) fn write_placement(
        &self,
        puzzle: &Puzzle,
        placement: Id,
        board: &mut [u64],
        mut needs: impl FnMut(usize),
    ) -> bool {
        for &cell in puzzle.cells(placement) {
            set(board, cell as usize, 1);
        }
        let tiles = puzzle.tiles(placement);
        for counter in self.counters.iter().filter(|counter| tiles.contains(&counter.limit.tile)) {
            let copies = puzzle.copies(placement, &counter.limit);
            if copies > counter.limit.most {
                board.fill(0);
                return false;
            }
            set(board, counter.shift, copies);
            needs(counter.shift + counter.width);
        }
        true
    }

    /// The copies of each limited tile that `board` has used, unless it has used too many.
    pub(super) fn copies(&self, board: &[u64]) -> Option<Vec<u64>> {
        let within_supply = |counter: &SupplyCounter| {
            Some(counter.copies_used(board)).filter(|&copies| copies <= counter.limit.most)
        };
        self.counters.iter().map(within_supply).collect()
    }

    /// Sets the counters in a bitboard of zeros to such `copies`. Gives `false` if they are too many.
    pub(super) fn write_copies(
        &self,
        copies: impl Iterator<Item = u64>,
        board: &mut [u64],
    ) -> bool {
        for (counter, copies) in self.counters.iter().zip(copies) {
            if copies > counter.limit.most {
                return false;
            }
            set(board, counter.shift, counter.bias() + copies);
        }
        true
    }

    /// A placement of several copies can take a counter past its supply, so both ends are checked.
    pub(super) fn meets_supplies(&self, board: &[u64]) -> bool {
        self.counters.iter().all(|counter| {
            (counter.limit.least..=counter.limit.most).contains(&counter.copies_used(board))
        })
    }
}

/// Sets the bits of `value << shift`, which must lie within one word.
fn set(board: &mut [u64], shift: usize, value: u64) {
    board[shift / WORD] |= value << (shift % WORD);
}
