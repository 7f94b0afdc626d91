//! The two rules by which a count may branch, behind one face.

use std::fmt;

use super::batch::Stack;
use super::Search;
use crate::engine::search::fewest;
use crate::engine::search::table::Bitboard;
use crate::runtime::OutOfMemory;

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

/// The search below one partial tiling.
pub(super) enum Subtree<'a, const WORDS: usize> {
    FirstCell(Stack<'a, WORDS>),
    RarestItem(fewest::Subtree),
}

impl<'a, const WORDS: usize> Subtree<'a, WORDS> {
    pub(super) fn new(
        search: &'a Search<'_>,
        branching: Branching,
        board: Bitboard<WORDS>,
    ) -> Result<Self, OutOfMemory> {
        let Search { table, level, run, .. } = search;
        Ok(match branching {
            Branching::FirstCell => Self::FirstCell(Stack::new(table, board, &run.memory)),
            Branching::RarestItem => {
                Self::RarestItem(fewest::Subtree::new(table, &board, *level, &run.memory)?)
            }
        })
    }

    /// The whole tree, for asking it for [`children`](Self::children).
    pub(super) fn whole(search: &'a Search<'_>, branching: Branching) -> Result<Self, OutOfMemory> {
        Self::new(search, branching, search.table.follow(&[]))
    }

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
