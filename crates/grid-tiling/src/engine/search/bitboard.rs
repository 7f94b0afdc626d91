//! Depth-first search on a bitboard, for puzzles whose pieces all differ.
//!
//! There a sweep finds few states to merge, since they must agree on the pieces used. The search
//! costs some nanoseconds per partial tiling, and no memory but its [`table`].
//!
//! - [`walk`] lists the tilings in order.
//! - A count is cut into independent subtrees, and [`batch`] counts each.
//! - [`probe`] estimates how long that will take.

mod batch;
mod probe;
mod walk;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::openings::{openings, Subtree};
pub(crate) use super::table::check_width;
use super::table::{self, Table};
use crate::engine::Visitor;
use crate::memory::bytes_of;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Id, Puzzle};
use crate::run::{Run, Stop};
use batch::Stack;
pub(crate) use probe::Probe;
use walk::Walk;

/// A subtree should have about so many partial tilings, to fill the rounds of a [`Stack`].
const NODES_PER_SUBTREE: f64 = 20_000.0;
/// Enough subtrees to keep all threads busy to the end, and to make progress move.
const MOST_SUBTREES: usize = 8192;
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
pub(crate) fn takes(puzzle: &Puzzle<'_>) -> bool {
    table::bitboard_words(puzzle).is_ok()
}

/// Shows `visit` the placements of each tiling, in rising order, until it breaks.
pub(crate) fn for_each(puzzle: &Puzzle<'_>, run: &Run<'_>, visit: Visitor<'_>) -> Result<(), Stop> {
    run.stop_if_cancelled()?;
    let table = Table::new(puzzle)?;
    let mut walk = Walk { table: &table, run, visit, path: Vec::new(), visited: 0 };
    if with_bitboard!(table, WORDS => walk.explore(&table.follow::<WORDS>(&[]))).is_break() {
        // Either the visitor has seen enough, or the run is cancelled.
        run.stop_if_cancelled()?;
    }
    Ok(())
}

/// A count that is ready to be probed or done.
pub(crate) struct Search<'a> {
    table: Table<'a>,
    openings: Vec<Subtree>,
    run: &'a Run<'a>,
}

/// How far a count has got, on all threads together.
struct Tally {
    subtrees: usize,
    finished: AtomicUsize,
    visited: AtomicU64,
}

impl<'a> Search<'a> {
    /// `symmetries` are all of the puzzle's, or none.
    pub(crate) fn new(
        puzzle: &Puzzle<'a>,
        symmetries: &[Symmetry<'_>],
        run: &'a Run<'a>,
    ) -> Result<Self, Stop> {
        Ok(Self { table: Table::new(puzzle)?, openings: openings(puzzle, symmetries), run })
    }

    /// Estimates the count and its work, unless that is more than `most_work`. A longer search is
    /// worth a larger sample.
    pub(crate) fn probe(&self, most_work: f64) -> Result<Probe, Stop> {
        let rough = self.sample(ROUGH_SAMPLE, most_work)?;
        let size = ((rough.nodes / NODES_PER_SAMPLED) as usize).min(LARGEST_SAMPLE);
        if size <= ROUGH_SAMPLE || rough.work > most_work {
            return Ok(rough);
        }
        self.sample(size, most_work)
    }

    fn sample(&self, size: usize, most_work: f64) -> Result<Probe, Stop> {
        let Self { table, openings, run } = self;
        with_bitboard!(table, WORDS => probe::probe::<WORDS>(table, openings, size, most_work, run))
    }

    /// The number of tilings.
    pub(crate) fn count(&self) -> Result<u128, Stop> {
        let probe = self.sample(ROUGH_SAMPLE, f64::INFINITY)?;
        let wanted = if probe.is_sound { probe.nodes / NODES_PER_SUBTREE } else { f64::INFINITY };
        let wanted = (wanted as usize).min(MOST_SUBTREES);
        let subtrees = self.subtrees(wanted)?;
        let bytes = |subtree: &Subtree| size_of::<Subtree>() + bytes_of::<Id>(subtree.path.len());
        let _claim = self.run.memory.reserve(subtrees.iter().map(bytes).sum())?;

        let tally = Tally { subtrees: subtrees.len(), finished: 0.into(), visited: 0.into() };
        let count_subtree = |subtree| self.count_subtree(&subtree, &tally);
        if wanted <= 1 {
            // This is over before threads would have started.
            return subtrees.into_iter().map(count_subtree).sum();
        }
        self.run.threads().map(subtrees, count_subtree).sum()
    }

    /// Independent subtrees that together stand for every tiling. Some may be whole tilings.
    /// The shallowest are split until there are as many as are `wanted`.
    fn subtrees(&self, wanted: usize) -> Result<Vec<Subtree>, Stop> {
        let mut whole = Vec::new();
        let mut partial = VecDeque::from(self.openings.clone());
        while whole.len() + partial.len() < wanted {
            self.run.stop_if_cancelled()?;
            let Some(subtree) = partial.pop_front() else { break };
            let next = with_bitboard!(self.table, WORDS => self.next::<WORDS>(&subtree.path));
            let Some(next) = next else {
                whole.push(subtree);
                continue;
            };
            for placement in next {
                let path = [&subtree.path[..], &[placement]].concat();
                partial.push_back(Subtree { path, weight: subtree.weight });
            }
        }
        whole.extend(partial);
        Ok(whole)
    }

    /// The placements that can follow `path`, or `None` if it covers every cell.
    fn next<const WORDS: usize>(&self, path: &[Id]) -> Option<Vec<Id>> {
        let board = self.table.follow::<WORDS>(path);
        self.table.groups(&board)?;
        Some(self.table.children(&board).map(|(placement, _)| placement).collect())
    }

    /// The tilings that `subtree` stands for.
    fn count_subtree(&self, subtree: &Subtree, tally: &Tally) -> Result<u128, Stop> {
        with_bitboard!(self.table, WORDS => self.count_on::<WORDS>(subtree, tally))
    }

    fn count_on<const WORDS: usize>(&self, subtree: &Subtree, tally: &Tally) -> Result<u128, Stop> {
        self.run.stop_if_cancelled()?;
        let mut stack = Stack::<WORDS>::new(&self.table, &subtree.path, &self.run.memory);
        let mut unreported = 0;
        while let visited @ 1.. = stack.advance()? {
            unreported += visited as u64;
            if unreported >= REPORT_INTERVAL {
                self.report(tally, std::mem::take(&mut unreported))?;
            }
        }
        tally.finished.fetch_add(1, Relaxed);
        self.report(tally, unreported)?;
        Ok(u128::from(stack.tilings) * u128::from(subtree.weight))
    }

    fn report(&self, tally: &Tally, newly_visited: u64) -> Result<(), Stop> {
        let cells = self.table.cells();
        let visited = tally.visited.fetch_add(newly_visited, Relaxed) + newly_visited;
        self.run.report(cells * tally.finished.load(Relaxed) / tally.subtrees, cells, visited)
    }
}
