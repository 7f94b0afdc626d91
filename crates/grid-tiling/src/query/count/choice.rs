//! Chooses between the search and the sweep.
//!
//! Without limited supplies the sweep wins, since it merges partial tilings. With them, states must
//! also agree on the copies used, and whether enough still merge shows only as a sweep goes. So
//! random probes estimate the search, and the sweep is given that much work to beat:
//!
//! ```text
//! the layers so far    . : |             If layers like this one, from here to as far from the end,
//! and at the least         | | | | |     would take longer than the search, the search takes over.
//! ```
//!
//! Layers grow fast, so a sweep that loses is given up after a small part of the search's time.
//! Work is counted in steps at fixed prices, never by the clock. A sweep that runs out of memory
//! also hands over to the search, unless that would not end.

use std::ops::ControlFlow;

use crate::engine::search::bitboard::{self, Probe, Search};
use crate::error::NotSpread;
use crate::progress::Progress;
use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::Puzzle;
use crate::query::question;
use crate::query::tiler::{Engine, Tiler};
use crate::runtime::run::{Run, RunError};
use crate::runtime::trial::trial;
use crate::space::arrange::Arranged;

/// So many tiles, each with at most so many copies, leave a sweep few states to merge.
const MANY_TILES: usize = 6;
const FEW_COPIES: u64 = 2;
/// With fewer estimated states than this, a sweep is over before a search would have been probed.
const QUICK_SWEEP: f64 = 20_000.0;

// Work is in nanoseconds on one core, as measured on a range of puzzles. Only the ratios matter.
/// A search this quick is over before a sweep would have got going.
const QUICK_SEARCH: f64 = 1e6;
/// Against a longer search the sweep goes unwatched: it will end or fill the memory about as soon.
pub(crate) const LONG_SEARCH: f64 = 2e11;
/// A longer search is no remedy for a lack of memory. This is about a day.
pub(crate) const ENDLESS_SEARCH: f64 = 1e14;
/// The work of a sweep for each state and cell, and for each placement that begins there.
const WORK_PER_STATE: f64 = 8.0;
const WORK_PER_PLACEMENT: f64 = 0.6;
/// Layers that have been growing are expected to go on, but by no more than this factor.
const MOST_GROWTH: f64 = 2.5;

/// One way to work out a value with each engine.
pub(crate) struct Methods<'f, T> {
    pub(crate) sweep: &'f dyn Fn(&Run<'_>) -> Result<T, RunError>,
    pub(crate) search: &'f dyn Fn(&Search<'_>) -> Result<T, RunError>,
}

impl Tiler<'_> {
    /// Whether the tilings of `puzzle` are listed by the search rather than by the sweep. That
    /// decides their order, so it is a plain rule that owes nothing to tuning.
    pub(crate) fn searches(&self, puzzle: &Puzzle) -> bool {
        match self.engine {
            Engine::Auto => has_scarce_tiles(puzzle) && bitboard::takes(puzzle),
            Engine::Sweep => false,
            Engine::Search => true,
        }
    }

    /// The value that either of the `methods` gives. The search may use the `symmetries`.
    pub(crate) fn by_better_engine<T>(
        &self,
        arranged: &Arranged,
        symmetries: &[Symmetry],
        methods: &Methods<'_, T>,
        run: &Run<'_>,
    ) -> Result<T, RunError> {
        let puzzle = arranged.puzzle();
        // A checkpoint with a search in it shows that the choice has been made.
        let searches = self.engine == Engine::Search
            || (self.engine == Engine::Auto
                && question::whole_task(&arranged.on_board, run)?.has_saved_search());
        if searches {
            run.need_one_process(NotSpread::Search)?;
            return (methods.search)(&Search::new(puzzle, symmetries, run)?);
        }
        if self.engine == Engine::Sweep || run.ranks().is_job() {
            return (methods.sweep)(run);
        }

        if !puzzle.limits.is_empty() && arranged.joined().cost.states() > QUICK_SWEEP {
            if let Some((search, probe)) = probed(puzzle, symmetries, LONG_SEARCH, run)? {
                let mut swept = None;
                if probe.work > QUICK_SEARCH {
                    let mut race = Race::new(puzzle, probe.work);
                    swept = trial(run, &mut |layer| race.watch(layer), methods.sweep)?;
                }
                return match swept {
                    Some(value) => Ok(value),
                    None => (methods.search)(&search),
                };
            }
        }

        match (methods.sweep)(run) {
            Err(RunError::OutOfMemory) => match probed(puzzle, symmetries, ENDLESS_SEARCH, run)? {
                Some((search, _)) => (methods.search)(&search),
                None => Err(RunError::OutOfMemory),
            },
            outcome => outcome,
        }
    }
}

/// The search and its probe, if it fits a bitboard and the memory, and can be trusted to take at
/// most `most_work`.
pub(crate) fn probed<'a>(
    puzzle: &Puzzle,
    symmetries: &[Symmetry],
    most_work: f64,
    run: &'a Run<'a>,
) -> Result<Option<(Search<'a>, Probe)>, RunError> {
    let search = Search::new(puzzle, symmetries, run);
    match search.and_then(|search| Ok((search.probe(most_work)?, search))) {
        Ok((probe, search)) => {
            let is_trusted = probe.is_sound || has_scarce_tiles(puzzle);
            Ok((is_trusted && probe.work <= most_work).then_some((search, probe)))
        }
        Err(RunError::OutOfMemory | RunError::TooWide { .. }) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// A sweep's account against the work of a search.
struct Race {
    search: f64,
    work_per_state: f64,
    /// The states in each layer so far.
    layers: Vec<f64>,
}

impl Race {
    fn new(puzzle: &Puzzle, search: f64) -> Self {
        let placements = puzzle.placements().len() as f64 / puzzle.area() as f64;
        let work_per_state = WORK_PER_STATE + WORK_PER_PLACEMENT * placements;
        Self { search, work_per_state, layers: Vec::new() }
    }

    /// Sees each layer before its step, and breaks if the sweep has lost.
    fn watch(&mut self, layer: Progress) -> ControlFlow<()> {
        let states = layer.states as f64;
        self.layers.push(states);
        let halfway_here = self.layers[self.layers.len() / 2].max(1.0);
        let growth = (states / halfway_here).clamp(1.0, MOST_GROWTH);
        let cells_left = layer.total.saturating_sub(layer.done);
        let steps_as_large = cells_left.saturating_sub(layer.done).max(cells_left / 4) as f64;
        // What is spent is gone either way, so only what is to come is weighed.
        if steps_as_large * growth * states * self.work_per_state > self.search {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

/// Whether there are many tiles, and few copies of each.
fn has_scarce_tiles(puzzle: &Puzzle) -> bool {
    let is_scarce = |&tile: &usize| {
        puzzle.limits.iter().any(|limit| limit.tile == tile && limit.most <= FEW_COPIES)
    };
    puzzle.limits.len() >= MANY_TILES
        && puzzle.placements().all(|placement| puzzle.tiles(placement).iter().all(is_scarce))
}
