//! Renumbers the bits of a bitboard that are still in play below one partial tiling.
//!
//! Three pieces into the Bedlam cube, 77 bits have become 59, and a placement is one word.
//! The counters of several copies come first, then the open cells, then the unused single tiles.

use super::goal::{ones, Bits, Counter, Goal, MOST_WORDS};
use crate::engine::search::table::{Table, WORD};

pub(super) struct Items {
    pub(super) goal: Goal,
    /// For each item, its bit in a bitboard.
    bits: Vec<usize>,
    /// For each bit of a bitboard that is in play, its item.
    items: Vec<usize>,
    /// The covered cells and the used single tiles, in the words of a bitboard that have any bits.
    settled: Vec<u64>,
}

/// Whether every item of the puzzle has a bit, with one to spare for the filler.
pub(in super::super) fn takes(table: &Table) -> bool {
    let (mut single, mut counted) = (0, 0);
    for counter in table.counters() {
        *(if counter.is_single() { &mut single } else { &mut counted }) += counter.bits().len();
    }
    counted < WORD && counted + table.cells() + single < MOST_WORDS * WORD
}

impl Items {
    pub(super) fn new(table: &Table, board: &[u64]) -> Self {
        let mut goal = Goal::default();
        let mut bits = Vec::new();
        let mut settled = board[..table.bits().div_ceil(WORD)].to_vec();
        for counter in table.counters().iter().filter(|counter| !counter.is_single()) {
            let (shift, width) = (bits.len(), counter.bits().len());
            let (least, most) = counter.allowed().into_inner();
            goal.counters.push(Counter {
                field: ((1 << width) - 1) << shift,
                spent: 1 << (shift + width - 1),
                allowed: least << shift..=most << shift,
            });
            for bit in counter.bits() {
                settled[bit / WORD] &= !(1 << (bit % WORD));
                bits.push(bit);
            }
        }

        let cells = (0..table.cells()).map(|cell| (cell, true));
        let singles = table.counters().iter().filter(|counter| counter.is_single());
        let tiles = singles.map(|counter| (counter.bits().start, counter.is_needed()));
        for (bit, is_required) in cells.chain(tiles) {
            if board[bit / WORD] >> (bit % WORD) & 1 == 0 {
                goal.required[bits.len() / WORD] |= u64::from(is_required) << (bits.len() % WORD);
                bits.push(bit);
            }
        }

        let mut items = vec![0; table.bits()];
        for (item, &bit) in bits.iter().enumerate() {
            items[bit] = item;
        }
        Self { goal, bits, items, settled }
    }

    /// The words that the items and the filler take.
    pub(super) fn words(&self) -> usize {
        (self.bits.len() + 1).div_ceil(WORD)
    }

    /// Whether a placement, given by what it adds to a bitboard, takes nothing that is settled.
    pub(super) fn admit(&self, addition: &[u64]) -> bool {
        self.settled.iter().zip(addition).all(|(settled, added)| settled & added == 0)
    }

    /// The items of a bitboard, or of what a placement adds to one.
    pub(super) fn of_board(&self, board: &[u64]) -> Bits {
        let mut taken = Bits::default();
        for (word, (bits, settled)) in board.iter().zip(&self.settled).enumerate() {
            for bit in ones(bits & !settled) {
                let item = self.items[word * WORD + bit];
                taken[item / WORD] |= 1 << (item % WORD);
            }
        }
        taken
    }

    /// The bitboard of a partial tiling that has `taken` these items.
    pub(super) fn to_board<const WORDS: usize>(&self, taken: Bits) -> [u64; WORDS] {
        let mut board = [0; WORDS];
        board[..self.settled.len()].copy_from_slice(&self.settled);
        for (word, items) in taken.into_iter().enumerate() {
            for item in ones(items) {
                let bit = self.bits[word * WORD + item];
                board[bit / WORD] |= 1 << (bit % WORD);
            }
        }
        board
    }
}
