//! The two rules by which a count may branch, behind one face.

use std::fmt;

use fearless_simd::Level;

use super::batch::Stack;
use crate::engine::search::fewest;
use crate::engine::search::table::{Bitboard, Table};
use crate::runtime::{Memory, OutOfMemory};

/// What the children of a partial tiling have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branching {
    /// They cover its first open cell. Each costs little.
    FirstCell,
    /// They take the cell or the piece that has the fewest placements left. There are far fewer.
    RarestItem,
}

impl fmt::Display for Branching {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::FirstCell => "the first open cell",
            Self::RarestItem => "the cell or piece with the fewest placements",
        })
    }
}

/// All that a search needs to start from any partial tiling.
#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    pub(super) table: &'a Table,
    pub(super) branching: Branching,
    pub(super) level: Level,
    pub(super) memory: &'a Memory,
}

impl<'a> Tree<'a> {
    pub(super) fn below<const WORDS: usize>(
        self,
        board: Bitboard<WORDS>,
    ) -> Result<Subtree<'a, WORDS>, OutOfMemory> {
        let Self { table, level, memory, .. } = self;
        Ok(match self.branching {
            Branching::FirstCell => Subtree::FirstCell(Stack::new(table, board, memory)),
            Branching::RarestItem => {
                Subtree::RarestItem(fewest::Subtree::new(table, &board, level, memory)?)
            }
        })
    }

    /// For asking it for [`children`](Subtree::children).
    pub(super) fn whole<const WORDS: usize>(self) -> Result<Subtree<'a, WORDS>, OutOfMemory> {
        self.below(self.table.follow(&[]))
    }
}

/// The search below one partial tiling.
pub(super) enum Subtree<'a, const WORDS: usize> {
    FirstCell(Stack<'a, WORDS>),
    RarestItem(fewest::Subtree),
}

impl<const WORDS: usize> Subtree<'_, WORDS> {
    /// Visits some partial tilings, and returns their number. That is 0 at the end.
    pub(super) fn advance(&mut self) -> Result<usize, OutOfMemory> {
        match self {
            Self::FirstCell(stack) => stack.advance(),
            Self::RarestItem(subtree) => subtree.advance(),
        }
    }

    /// The tilings that have been found, and the bitboards whose completions are still to be counted.
    pub(super) fn finish(self) -> (u64, Vec<Bitboard<WORDS>>) {
        match self {
            Self::FirstCell(stack) => (stack.tilings, stack.unvisited()),
            Self::RarestItem(mut subtree) => (subtree.tilings(), subtree.unvisited()),
        }
    }

    /// Shows `visit` each child of `board`. Returns the words in the list that each would read.
    pub(super) fn children(
        &mut self,
        board: &Bitboard<WORDS>,
        visit: impl FnMut(Bitboard<WORDS>),
    ) -> Result<usize, OutOfMemory> {
        match self {
            Self::FirstCell(stack) => {
                stack.table.children(board).for_each(visit);
                Ok(0)
            }
            Self::RarestItem(subtree) => {
                subtree.children(board)?.into_iter().for_each(visit);
                Ok(subtree.words_read())
            }
        }
    }
}
