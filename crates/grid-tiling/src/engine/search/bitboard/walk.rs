//! The plain depth-first search, which meets the tilings in order and knows the path to each.
//!
//! It keeps its own stack, so that it can stop at a tiling and go on later.

use super::REPORT_INTERVAL;
use crate::engine::search::table::{Bitboard, Fork, Table};
use crate::puzzle::Id;
use crate::runtime::{Result, Run};

/// A search under way, whatever the length of its bitboards.
pub(super) trait Walk: Send {
    /// The path to the next tiling.
    fn next(&mut self, table: &Table, run: &Run<'_>) -> Result<Option<&[Id]>>;
}

/// A walk through the completions of a `first` placement, or of none.
pub(super) fn start<const WORDS: usize>(table: &Table, first: Option<Id>) -> Box<dyn Walk> {
    let path = Vec::from_iter(first);
    let root = Some(table.follow::<WORDS>(&path));
    Box::new(DepthFirst { root, untried: Vec::new(), path, visited: 0 })
}

struct DepthFirst<const WORDS: usize> {
    /// The first partial tiling, until it is visited.
    root: Option<Bitboard<WORDS>>,
    /// The placements that fit and are still to be tried, each fork with its depth. None is empty.
    untried: Vec<(Fork<WORDS>, usize)>,
    path: Vec<Id>,
    /// The partial tilings so far.
    visited: u64,
}

impl<const WORDS: usize> DepthFirst<WORDS> {
    /// Goes on to the next partial tiling, by the first placement of the deepest fork.
    fn advance(&mut self, table: &Table) -> Option<Bitboard<WORDS>> {
        let Some((fork, depth)) = self.untried.last_mut() else { return self.root.take() };
        let placement = fork.group.take();
        let board = table.place(fork.board, placement);
        self.path.truncate(*depth);
        self.path.push(placement);
        if fork.group.is_empty() {
            self.untried.pop();
        }
        Some(board)
    }
}

impl<const WORDS: usize> Walk for DepthFirst<WORDS> {
    fn next(&mut self, table: &Table, run: &Run<'_>) -> Result<Option<&[Id]>> {
        while let Some(board) = self.advance(table) {
            if table.is_tiling(&board) {
                return Ok(Some(&self.path));
            }
            for &group in table.groups(&board).unwrap_or_default().iter().rev() {
                let mut fork = [Fork { board, group }];
                table.sift(&mut fork);
                if !fork[0].group.is_empty() {
                    self.untried.push((fork[0], self.path.len()));
                }
            }
            self.visited += 1;
            if self.visited.is_multiple_of(REPORT_INTERVAL) {
                run.report(0, table.cells(), self.visited)?;
            }
        }
        Ok(None)
    }
}
