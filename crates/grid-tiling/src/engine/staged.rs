//! The staged sweep: plans a few cells once, and then adds for many states in vector lanes.
//!
//! It counts as the merging [`sweep`](super::sweep) does, but that one spends most of its time on
//! keys. A *stage* is a few consecutive cells. Their placements touch only the cells near them, the
//! *local* part of a state. The rest is its *context*, which the stage neither reads nor changes:
//!
//! ```text
//!          context | local | context
//! state 1    0 1 1 | 0 0 1 | 1 0       Two contexts with the same local states go through the
//! state 2    0 1 1 | 1 1 1 | 1 0       stage by the same additions, on different counts.
//! state 3    1 0 1 | 0 0 1 | 0 1
//! state 4    1 0 1 | 1 1 1 | 0 1
//! ```
//!
//! Such contexts form a *class*. The additions are worked out once for each class, and then done
//! for sixteen contexts at a time. No key is stored for a state, and a count travels to memory and
//! back once for each stage, not once for each cell.
//!
//! The cost is a few nanoseconds for each state and stage, plus that of a merging sweep over one
//! context of each class. So it pays when the board is much wider than a tile.
//!
//! - [`spans`] cuts the cells into stages, which make a [`schedule`]. [`driver`] takes a [`layer`]
//!   through them, and adds up its [`work`].
//! - A [`shape`] says which states a layer has. [`counts`] holds their [`numbers`], in a [`plane`]
//!   for each digit.
//! - A [`plan`] is made from a [`stage`]'s [`graph`]. It has a [`program`] for each class, and the
//!   next shape, which [`regroup`] finds.
//! - [`kernel`] runs the programs.
//! - [`join`] stops halfway on a symmetric board. The [`front`] may leave cells to the back.
//! - [`remainders`] trades time for memory when the planes do not fit.
//! - [`saved`] writes a layer to a checkpoint, and reads it back.
//! - [`spread`] shares a layer among the ranks of a job, and a [`delivery`] moves counts between
//!   them along [`routes`].

mod counts;
mod delivery;
mod driver;
mod executor;
#[cfg(test)]
pub(crate) mod forced;
mod front;
mod graph;
mod interner;
mod join;
mod kernel;
mod key;
mod layer;
mod numbers;
mod plan;
mod plane;
mod program;
mod regroup;
mod remainders;
mod routes;
mod saved;
mod schedule;
mod shape;
mod spans;
mod spread;
mod stage;
mod work;

use fearless_simd::Level;

use super::goal::Goal;
use crate::puzzle::{Part, Puzzle};
use crate::runtime::ranks::Parting;
use crate::runtime::{OutOfMemory, Pass, Result, RunError};
use executor::Executor;
use schedule::Schedule;
use spans::Footprints;
pub(crate) use work::Work;

/// What the footprints and the spans take for each cell, at most.
const BYTES_PER_CELL: usize = 64;
/// A sweep with fewer estimated states than this is over before threads would have started.
const WORTH_THREADS: f64 = 2e6;

/// Whether the placements of `part` are short enough for stages.
pub(crate) fn fits(puzzle: &Puzzle, part: &Part) -> bool {
    Footprints::new(puzzle, part.cells.clone(), None).is_some()
}

/// Looks at the work before each stage, and says whether to give up.
pub(crate) type GivesUp<'a> = &'a (dyn Fn(&Work) -> bool + Sync);

/// Gives `pass` the counts that `goal` asks for. Returns `false` if the part does not suit stages,
/// or if the caller `gives_up`. Some counts may have been given by then. No supply may be limited.
pub(crate) fn count(
    puzzle: &Puzzle,
    part: &Part,
    goal: Goal,
    gives_up: GivesUp<'_>,
    pass: &Pass<'_>,
) -> Result<bool> {
    debug_assert!(puzzle.limits.is_empty(), "a stage has no counters");
    let run = pass.subproblem.run;
    let is_job = run.ranks().is_job();
    let claim = run.memory.reserve(part.cells.len() * BYTES_PER_CELL)?;
    let Some(footprints) = Footprints::new(puzzle, part.cells.clone(), goal.pivot()) else {
        return Ok(false);
    };
    let local_share = footprints.local_share(part.layer_bits());
    let mut schedule = Schedule::new(puzzle, footprints, goal, local_share, gives_up);
    let uses_threads = part.cost.states() > WORTH_THREADS;
    let executor = Executor { run, level: Level::new(), uses_threads };

    let sweep = || {
        if !pass.subproblem.has_turned_to_remainders() {
            match driver::sweep(&mut schedule, pass, executor) {
                Err(StagedError::CountsTooLong) => {}
                // The merging sweep may have saved it, and may have room for it.
                Err(StagedError::Run(RunError::LayerTooLarge)) if !is_job => {
                    return Err(StagedError::Unsuited)
                }
                outcome => return outcome,
            }
        }
        log::debug!("exact counts do not fit the memory, so they are found from remainders");
        remainders::count(&mut schedule, pass, executor)
    };
    let outcome = run.threads().enter_if(uses_threads, sweep);
    match outcome {
        Ok(()) => Ok(true),
        Err(StagedError::PivotTooWide) => {
            log::debug!("the layers at the pivot are too large, so the whole board is swept");
            drop((schedule, claim));
            count(puzzle, part, Goal::whole(part), gives_up, pass)
        }
        Err(StagedError::Unsuited | StagedError::StageTooLong) => Ok(false),
        Err(StagedError::OutOfMemory | StagedError::CountsTooLong) => Err(RunError::OutOfMemory),
        Err(StagedError::Run(stop)) => Err(stop),
    }
}

/// Why a staged sweep ended early.
#[derive(Debug)]
enum StagedError {
    /// The merging sweep may do better.
    Unsuited,
    /// A stage has too many slots, or could overflow a digit.
    StageTooLong,
    /// A stage near the pivot is too long, or does not fit the memory. A whole sweep has none such.
    PivotTooWide,
    /// The memory ran out, and the counts had more than one plane.
    CountsTooLong,
    OutOfMemory,
    Run(RunError),
}

impl From<RunError> for StagedError {
    fn from(stop: RunError) -> Self {
        match stop {
            RunError::OutOfMemory => Self::OutOfMemory,
            RunError::Parted(Parting::StartAgain) => Self::CountsTooLong,
            stop => Self::Run(stop),
        }
    }
}

impl From<Parting> for StagedError {
    fn from(parting: Parting) -> Self {
        RunError::from(parting).into()
    }
}

impl From<OutOfMemory> for StagedError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
