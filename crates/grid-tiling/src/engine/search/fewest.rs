//! A search that always branches on the *item* that the fewest placements can still take.
//!
//! An item is an open cell, or a piece that is still to be used. This is the rule of Knuth's
//! Algorithm X. It sees a dead end as soon as any item has no placement, wherever that is. In a
//! solid, the first open cell shows few of those, and its tree is some hundred times as large.
//!
//! In place of linked lists, each partial tiling has a plain list of the placements that fit it,
//! each as a set of bits. A child filters its parent's list, and sums the columns of what is left:
//!
//! ```text
//! items          a b c d
//! placements     1 1 . .
//!                . 1 1 .
//!                . 1 . 1
//!                1 . . 1
//! sums           2 3 1 2      so the one branch is the placement that takes `c`
//! ```
//!
//! The lists halve with each piece, so most are a few vectors long. The cost of a partial tiling is
//! in proportion to its parent's list.
//!
//! - [`items`] numbers what is in play, and [`goal`] says what those bits mean.
//! - [`stack`] is the search. Its lists lie in an [`arena`], and a [`kernel`] runs its loops.

mod arena;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod goal;
mod items;
mod kernel;
mod stack;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vectors;

use fearless_simd::Level;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::table::{Bitboard, Table};
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Memory, OutOfMemory};
use goal::{Bits, MOST_WORDS};
pub(super) use items::takes;
use items::Items;
use stack::{AnyStack, Stack};

/// The partial tilings in one call of [`Subtree::advance`].
const STRIDE: usize = 4096;

/// The search below one partial tiling.
pub(super) struct Subtree {
    items: Items,
    stack: Box<dyn AnyStack>,
    /// The placement that takes each set of items, if the tilings are kept.
    placements: FxHashMap<Bits, Id>,
}

impl Subtree {
    /// The `table` must be one that this search [`takes`].
    pub(super) fn new(
        table: &Table,
        board: &[u64],
        level: Level,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let items = Items::new(table, board);
        let fitting = table.additions().filter(|(_, addition)| items.admit(addition));
        let _claim = memory.reserve(2 * bytes_of::<Bits>(fitting.clone().count()))?;
        let placements = fitting.map(|(_, addition)| items.of_board(addition)).collect_vec();
        let goal = items.goal.clone();
        let mut stack: Box<dyn AnyStack> = match items.words() {
            1 => Box::new(Stack::<1>::new(goal, &placements, level, memory)?),
            2 => Box::new(Stack::<2>::new(goal, &placements, level, memory)?),
            _ => Box::new(Stack::<MOST_WORDS>::new(goal, &placements, level, memory)?),
        };
        stack.restart(items.of_board(board));
        Ok(Self { items, stack, placements: FxHashMap::default() })
    }

    /// Keeps the tilings that it finds from now on. No two placements may take the same items.
    pub(super) fn keep_tilings(&mut self, table: &Table) {
        let fitting = table.additions().filter(|(_, addition)| self.items.admit(addition));
        self.placements =
            fitting.map(|(id, addition)| (self.items.of_board(addition), id)).collect();
        self.stack.keep_tilings();
    }

    /// The placements that complete each tiling which has been kept since the last call.
    pub(super) fn take_tilings(&mut self) -> Vec<Vec<Id>> {
        let named = |tiling: Vec<Bits>| tiling.iter().map(|items| self.placements[items]).collect();
        self.stack.take_tilings().into_iter().map(named).collect()
    }

    /// Visits some partial tilings, and returns their number. That is 0 at the end.
    pub(super) fn advance(&mut self) -> Result<usize, OutOfMemory> {
        self.stack.advance(STRIDE)
    }

    /// The tilings that have been found.
    pub(super) fn tilings(&self) -> u64 {
        self.stack.tilings()
    }

    /// The bitboards whose completions are still to be counted, the deepest first.
    pub(super) fn unvisited<const WORDS: usize>(&mut self) -> Vec<Bitboard<WORDS>> {
        self.stack.unvisited().into_iter().map(|taken| self.items.to_board(taken)).collect()
    }

    /// Forgets the search so far, and gives the children of any `board` of the subtree.
    pub(super) fn children<const WORDS: usize>(
        &mut self,
        board: &Bitboard<WORDS>,
    ) -> Result<Vec<Bitboard<WORDS>>, OutOfMemory> {
        self.stack.restart(self.items.of_board(board));
        self.stack.advance(1)?;
        Ok(self.unvisited())
    }

    /// The words in the list that each of those children reads.
    pub(super) fn words_read(&self) -> usize {
        self.stack.newest_list_words()
    }
}
