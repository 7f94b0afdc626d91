//! Depth-first search on a bitboard, for puzzles whose pieces all differ.
//!
//! There a sweep finds few states to merge, since they must agree on the pieces used. The search
//! costs some nanoseconds per partial tiling, and no memory but its [`table`].
//!
//! - A [`listing`] gives the tilings in turn, from a [`walk`] or from [`fewest`](super::fewest).
//! - A count is cut into independent [`subtrees`]. Its [`branching`] says whether [`batch`] or
//!   [`fewest`](super::fewest) counts each.
//! - [`draws`] counts in the same way, and keeps the counts to draw by.
//! - [`saved`] writes the subtrees that are left to a checkpoint, and reads them back.
//! - [`probe`] estimates how long that will take.

mod batch;
mod branching;
mod draws;
mod listing;
mod probe;
mod saved;
mod subtrees;
mod walk;

use fearless_simd::Level;
use num_bigint::BigUint;

use super::openings::Opening;
pub(crate) use super::table::check_width;
use super::table::{self, Bitboard, Table};
use crate::puzzle::Puzzle;
use crate::runtime::checkpoint::index::CounterForm;
use crate::runtime::{Pass, Result, Run};
pub(crate) use branching::Branching;
use branching::Tree;
pub(crate) use draws::Draws;
pub(crate) use listing::Listing;
pub(crate) use probe::Probe;

/// The partial tilings between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 18;

/// Evaluates `$work` with `$words` as a constant, the length of the bitboards of `$table`.
macro_rules! with_bitboard {
    ($table:expr, $words:ident => $work:expr) => {
        match $table.words {
            table::SMALL => {
                const $words: usize = table::SMALL;
                $work
            }
            table::MEDIUM => {
                const $words: usize = table::MEDIUM;
                $work
            }
            _ => {
                const $words: usize = table::LARGE;
                $work
            }
        }
    };
}
use with_bitboard;

/// Whether the puzzle fits a bitboard.
pub(crate) fn takes(puzzle: &Puzzle) -> bool {
    table::bitboard_words(puzzle).is_ok()
}

/// A partial tiling, whose completions each stand for `weight` tilings.
#[derive(Clone, Copy)]
struct Root<const WORDS: usize> {
    board: Bitboard<WORDS>,
    weight: u64,
}

/// The shape of a search's tree. Every plan gives the same count.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) branching: Branching,
    pub(crate) openings: Vec<Opening>,
}

/// A count that is ready to be probed or done.
pub(crate) struct Search<'a> {
    table: Table,
    counter_forms: Vec<CounterForm>,
    /// The instruction set.
    pub(crate) level: Level,
    pub(crate) run: &'a Run<'a>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(puzzle: &Puzzle, run: &'a Run<'a>) -> Result<Self> {
        let table = Table::new(puzzle)?;
        Ok(Self { table, counter_forms: puzzle.counter_forms(), level: Level::new(), run })
    }

    /// Whether a plan may branch on the rarest item.
    pub(crate) fn can_find_rarest(&self) -> bool {
        super::fewest::takes(&self.table)
    }

    /// The length of a bitboard, and the most look-ups in the table for a partial tiling.
    pub(crate) fn words_and_lookups(&self) -> (usize, usize) {
        (self.table.words, self.table.lookups())
    }

    /// Probes the tree of `plan` with a sample of at most `size` on each level, until that `is_enough`.
    pub(crate) fn probe(
        &self,
        plan: &Plan,
        size: usize,
        is_enough: &dyn Fn(&Probe) -> bool,
    ) -> Result<Probe> {
        with_bitboard!(self.table, WORDS => probe::probe::<WORDS>(self, plan, size, is_enough))
    }

    fn tree(&self, branching: Branching) -> Tree<'_> {
        Tree { table: &self.table, branching, level: self.level, memory: &self.run.memory }
    }

    /// The partial tilings that the search starts from.
    fn roots<const WORDS: usize>(&self, plan: &Plan) -> Vec<Root<WORDS>> {
        let root = |&(first, weight): &Opening| Root {
            board: self.table.follow(first.as_slice()),
            weight,
        };
        plan.openings.iter().map(root).collect()
    }

    /// The number of tilings. It goes on from the search that `pass` has saved, and pauses for it.
    /// The `probe` says into how many subtrees to cut it.
    pub(crate) fn count(&self, plan: &Plan, probe: Probe, pass: &Pass<'_>) -> Result<BigUint> {
        let nodes = if probe.is_sound { probe.nodes } else { f64::INFINITY };
        with_bitboard!(self.table, WORDS => subtrees::count::<WORDS>(self, plan, nodes, pass))
    }
}
