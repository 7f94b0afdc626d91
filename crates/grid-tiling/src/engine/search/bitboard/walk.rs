//! The plain depth-first search, which meets the tilings in order and knows the path to each.

use std::ops::ControlFlow;

use super::REPORT_INTERVAL;
use crate::engine::search::table::{Bitboard, Table};
use crate::engine::Visitor;
use crate::puzzle::Id;
use crate::runtime::run::Run;

pub(super) struct Walk<'a, 'v> {
    pub(super) table: &'a Table,
    pub(super) run: &'a Run<'a>,
    pub(super) visit: Visitor<'v>,
    pub(super) path: Vec<Id>,
    /// The partial tilings so far.
    pub(super) visited: u64,
}

impl Walk<'_, '_> {
    /// Visits the completions of the path, which leads to `board`. It breaks if the visitor does,
    /// or if the run is cancelled.
    pub(super) fn explore<const WORDS: usize>(
        &mut self,
        board: &Bitboard<WORDS>,
    ) -> ControlFlow<()> {
        let table = self.table;
        if table.is_tiling(board) {
            return (self.visit)(&self.path);
        }
        self.visited += 1;
        if self.visited.is_multiple_of(REPORT_INTERVAL)
            && self.run.report(0, table.cells(), self.visited).is_err()
        {
            return ControlFlow::Break(());
        }
        for (placement, child) in table.children(board) {
            self.path.push(placement);
            self.explore(&child)?;
            self.path.pop();
        }
        ControlFlow::Continue(())
    }
}
