//! Depth-first search on a bitboard, for puzzles whose pieces all differ.
//!
//! There a sweep finds few states to merge, since they must agree on the pieces used. The search
//! costs some nanoseconds per partial tiling, and no memory but its [`table`].
//!
//! - [`walk`] lists the tilings in order.
//! - A count is cut into independent [`subtrees`], and [`batch`] counts each.
//! - [`saved`] writes the subtrees that are left to a checkpoint, and reads them back.
//! - [`probe`] estimates how long that will take.

mod batch;
mod probe;
mod saved;
mod subtrees;
mod walk;

use num_bigint::BigUint;

use super::openings::{openings, Opening};
pub(crate) use super::table::check_width;
use super::table::{self, Bitboard, Table};
use crate::puzzle::{Id, Puzzle, Symmetry};
use crate::runtime::checkpoint::index::CounterForm;
use crate::runtime::{Pass, Result, Run};
pub(crate) use probe::Probe;
use walk::Walk;

/// The sizes of a probe's sample. Between the two, it grows by one for so many partial tilings.
const ROUGH_SAMPLE: usize = 128;
const LARGEST_SAMPLE: usize = 4096;
const NODES_PER_SAMPLED: f64 = 10_000.0;
/// The partial tilings between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 20;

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

/// Whether the puzzle fits a bitboard.
pub(crate) fn takes(puzzle: &Puzzle) -> bool {
    table::bitboard_words(puzzle).is_ok()
}

/// The tilings of a puzzle, each found when it is asked for.
pub(crate) struct Listing {
    table: Table,
    walk: Box<dyn Walk>,
}

impl Listing {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self> {
        let table = Table::new(puzzle)?;
        let walk = with_bitboard!(table, WORDS => walk::start::<WORDS>(&table));
        Ok(Self { table, walk })
    }

    /// The placements of the next tiling, in rising order.
    pub(crate) fn next(&mut self, run: &Run<'_>) -> Result<Option<&[Id]>> {
        self.walk.next(&self.table, run)
    }
}

/// A partial tiling, whose completions each stand for `weight` tilings.
#[derive(Clone, Copy)]
struct Root<const WORDS: usize> {
    board: Bitboard<WORDS>,
    weight: u64,
}

/// A count that is ready to be probed or done.
pub(crate) struct Search<'a> {
    table: Table,
    openings: Vec<Opening>,
    counter_forms: Vec<CounterForm>,
    run: &'a Run<'a>,
}

impl<'a> Search<'a> {
    /// `symmetries` are all of the puzzle's, or none.
    pub(crate) fn new(puzzle: &Puzzle, symmetries: &[Symmetry], run: &'a Run<'a>) -> Result<Self> {
        Ok(Self {
            table: Table::new(puzzle)?,
            openings: openings(puzzle, symmetries),
            counter_forms: puzzle.counter_forms(),
            run,
        })
    }

    /// Estimates the count and its work, unless that is more than `most_work`. A longer search is
    /// worth a larger sample. `price` gives the work of a partial tiling, from the words of its
    /// bitboard and its look-ups in the table.
    pub(crate) fn probe(&self, most_work: f64, price: fn(usize, usize) -> f64) -> Result<Probe> {
        let price = price(self.table.words, self.table.lookups());
        let most_nodes = most_work / price;
        let mut probe = self.sample(ROUGH_SAMPLE, most_nodes)?;
        let size = ((probe.nodes / NODES_PER_SAMPLED) as usize).min(LARGEST_SAMPLE);
        if size > ROUGH_SAMPLE && probe.nodes <= most_nodes {
            probe = self.sample(size, most_nodes)?;
        }
        Ok(Probe { work: probe.nodes * price, ..probe })
    }

    fn sample(&self, size: usize, most_nodes: f64) -> Result<Probe> {
        with_bitboard!(self.table, WORDS => probe::probe::<WORDS>(self, size, most_nodes))
    }

    /// The partial tilings that the search starts from.
    fn roots<const WORDS: usize>(&self) -> Vec<Root<WORDS>> {
        let root = |&(first, weight): &Opening| Root {
            board: self.table.follow(first.as_slice()),
            weight,
        };
        self.openings.iter().map(root).collect()
    }

    /// The number of tilings. It goes on from the search that `pass` has saved, and pauses for it.
    pub(crate) fn count(&self, pass: &Pass<'_>) -> Result<BigUint> {
        let probe = self.sample(ROUGH_SAMPLE, f64::INFINITY)?;
        let nodes = if probe.is_sound { probe.nodes } else { f64::INFINITY };
        with_bitboard!(self.table, WORDS => subtrees::count::<WORDS>(self, nodes, pass))
    }
}
