//! Lets a sweep go for as long as it is likely to beat a search.
//!
//! Random probes estimate the search, and the sweep is given that much work to beat:
//!
//! ```text
//! the layers so far    . : |             If layers like this one, from here to as far from the end,
//! and at the least         | | | | |     would take longer than the search, the search takes over.
//! ```
//!
//! Layers grow fast, so a sweep that loses is given up after a small part of the search's time.
//! A sweep that runs out of memory also hands over to the search, unless that would not end.

use std::ops::ControlFlow;

use super::{costs, Probed, Strategy};
use crate::progress::{phase, Progress};
use crate::puzzle::{Puzzle, Symmetry};
use crate::runtime::{trial, Result, Run, RunError};

/// One way to work out a value with each engine.
pub(crate) struct SweepOrSearch<'f, T> {
    pub(crate) sweep: &'f dyn Fn(&Run<'_>) -> Result<T>,
    pub(crate) search: &'f dyn Fn(&Probed<'_>) -> Result<T>,
}

impl<T> SweepOrSearch<'_, T> {
    /// The value that either method gives, by the `strategy` that was chosen for `puzzle`.
    pub(crate) fn follow(
        &self,
        strategy: Strategy<'_>,
        puzzle: &Puzzle,
        symmetries: &[Symmetry],
        run: &Run<'_>,
    ) -> Result<T> {
        let sweep = |run: &Run<'_>| phase("the sweep", || (self.sweep)(run));
        let search = |probed: &Probed<'_>| phase("the search", || (self.search)(probed));
        match strategy {
            Strategy::Search => {
                run.need_one_process("only a sweep can be, and a search needs little memory")?;
                search(&*Probed::new(f64::INFINITY, puzzle, symmetries, run)?)
            }
            Strategy::QuickSearch(probed) => search(&probed),
            Strategy::Race(probed) => {
                let mut race = Race::new(puzzle, probed.best.work);
                if let Some(value) = trial(run, &mut |layer| race.watch(layer), sweep)? {
                    return Ok(value);
                }
                log::debug!("the search takes over after {} layers", race.layers.len());
                search(&probed)
            }
            Strategy::SweepElseSearch => match sweep(run) {
                Err(RunError::OutOfMemory) => {
                    log::debug!("the sweep has run out of memory");
                    let probed = Probed::as_last_resort(puzzle, symmetries, run)?;
                    search(&*probed.ok_or(RunError::OutOfMemory)?)
                }
                outcome => outcome,
            },
            _ => sweep(run),
        }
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
        let work_per_state = costs::WORK_PER_STATE + costs::WORK_PER_PLACEMENT * placements;
        Self { search, work_per_state, layers: Vec::new() }
    }

    /// Sees each layer before its step, and breaks if the sweep has lost.
    fn watch(&mut self, layer: Progress) -> ControlFlow<()> {
        let states = layer.states as f64;
        self.layers.push(states);
        let halfway_here = self.layers[self.layers.len() / 2].max(1.0);
        let growth = (states / halfway_here).clamp(1.0, costs::MOST_GROWTH);
        let cells_left = layer.total.saturating_sub(layer.done);
        let steps_as_large = cells_left.saturating_sub(layer.done).max(cells_left / 4) as f64;
        // What is spent is gone either way, so only what is to come is weighed.
        if steps_as_large * growth * states * self.work_per_state > self.search {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
