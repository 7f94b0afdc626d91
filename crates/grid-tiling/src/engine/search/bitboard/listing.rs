//! Gives the tilings of a puzzle in turn, opening by opening.

use fearless_simd::Level;
use itertools::Itertools;

use super::walk::{self, Walk};
use super::{with_bitboard, Branching, Plan, Search, REPORT_INTERVAL};
use crate::engine::search::fewest::Subtree;
use crate::engine::search::table::{self, Table};
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{Result, Run};

/// The tilings of a puzzle, each found when it is asked for.
pub(crate) struct Listing {
    table: Table,
    level: Level,
    branching: Branching,
    /// The first placements whose completions are to come, the next one last.
    openings: Vec<Option<Id>>,
    walk: Option<Box<dyn Walk>>,
    path: Vec<Id>,
}

impl Listing {
    /// Every tiling, in the order of their lists of placements. Each list is in rising order.
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self::plain(Table::new(puzzle)?))
    }

    fn plain(table: Table) -> Self {
        let (level, branching) = (Level::new(), Branching::FirstCell);
        Self { table, level, branching, openings: vec![None], walk: None, path: Vec::new() }
    }

    /// The completions of each opening of `plan`. The search must [tell](Search::tells_placements)
    /// its placements apart.
    pub(crate) fn planned(search: Search<'_>, plan: &Plan) -> Self {
        let openings = plan.openings.iter().rev().map(|&(first, _)| first).collect();
        Self {
            branching: plan.branching,
            openings,
            level: search.level,
            ..Self::plain(search.table)
        }
    }

    /// The placements of the next tiling. That of its opening comes first.
    pub(crate) fn next(&mut self, run: &Run<'_>) -> Result<Option<&[Id]>> {
        loop {
            if let Some(walk) = &mut self.walk {
                if let Some(path) = walk.next(&self.table, run)? {
                    path.clone_into(&mut self.path);
                    return Ok(Some(&self.path));
                }
            }
            let Some(first) = self.openings.pop() else { return Ok(None) };
            self.walk = Some(self.start(first, run)?);
        }
    }

    fn start(&self, first: Option<Id>, run: &Run<'_>) -> Result<Box<dyn Walk>> {
        let table = &self.table;
        if self.branching == Branching::FirstCell {
            return Ok(with_bitboard!(table, WORDS => walk::start::<WORDS>(table, first)));
        }
        let board =
            with_bitboard!(table, WORDS => table.follow::<WORDS>(first.as_slice()).to_vec());
        let mut subtree = Subtree::new(table, &board, self.level, &run.memory)?;
        subtree.keep_tilings(table);
        Ok(Box::new(ByRarest { subtree, first, found: Vec::new(), path: Vec::new(), visited: 0 }))
    }
}

impl Search<'_> {
    /// Whether no two placements take the same cells and the same limited tiles.
    pub(crate) fn tells_placements(&self) -> bool {
        self.table.additions().map(|(_, addition)| addition).all_unique()
    }
}

struct ByRarest {
    subtree: Subtree,
    first: Option<Id>,
    /// The completions that have been found and not given, the next one last.
    found: Vec<Vec<Id>>,
    path: Vec<Id>,
    visited: u64,
}

impl Walk for ByRarest {
    fn next(&mut self, table: &Table, run: &Run<'_>) -> Result<Option<&[Id]>> {
        loop {
            if let Some(completion) = self.found.pop() {
                self.path = self.first.into_iter().chain(completion).collect();
                return Ok(Some(&self.path));
            }
            let visited = self.subtree.advance()? as u64;
            if visited == 0 {
                return Ok(None);
            }
            if self.visited % REPORT_INTERVAL + visited >= REPORT_INTERVAL {
                run.report(0, table.cells(), self.visited)?;
            }
            self.visited += visited;
            self.found = self.subtree.take_tilings();
            self.found.reverse();
        }
    }
}
