//! Gives a part of a puzzle to the sweep that suits it, from where the checkpoint left off.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::stages;
use crate::engine::goal::Goal;
use crate::engine::{staged, sweep};
use crate::error::NotSpread;
use crate::math::arithmetic::Counting;
use crate::puzzle::parts::Part;
use crate::puzzle::Id;
use crate::query::question;
use crate::runtime::checkpoint::index::Label;
use crate::runtime::run::{Run, RunError};
use crate::runtime::subproblem::{only_count, Record, Subproblem};
use crate::space::BoardPuzzle;

/// In a job, each rank makes a sweep of fewer estimated states than this on its own.
const WORTH_SPREADING: f64 = 1e5;
/// And one of fewer than this, if it cannot be spread.
const BEARABLE_ALONE: f64 = 1e9;

/// The one count that `goal` asks for.
pub(crate) fn count(
    on_board: &BoardPuzzle,
    part: &Part,
    goal: Goal,
    arithmetic: &impl Counting,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    only_count(|record| record_counts(on_board, part, goal, arithmetic, run, record))
}

/// Gives `record` each count that `goal` asks for, as soon as it is known.
pub(crate) fn record_counts(
    on_board: &BoardPuzzle,
    part: &Part,
    mut goal: Goal,
    arithmetic: &impl Counting,
    run: &Run<'_>,
    record: Record<'_>,
) -> Result<(), RunError> {
    let puzzle = &on_board.puzzle;
    if run.ranks().is_job() && !is_spread(on_board, part)? {
        return Subproblem::unsaved(run).pass(arithmetic.numbers(), record, |pass| {
            sweep::count(puzzle, part, goal, arithmetic, pass)
        });
    }

    let period = goal.period(part);
    let task = question::task(on_board, part.cells.clone(), period, run)?;
    // Only a release that is tuned in another way saves another order, or goes past the seam.
    if let Some(order) = task.other_order() {
        let cells = numbered(&order, on_board, part).ok_or_else(|| task.damaged())?;
        let reordered = on_board.renumbered(&cells)?;
        return record_counts(&reordered, part, Goal::Prefixes(period), arithmetic, run, record);
    }
    if task.cells_done().is_some_and(|cells| !goal.can_pause_after(cells)) {
        goal = Goal::Prefixes(period);
    }

    task.pass(arithmetic.numbers(), record, |pass| {
        // The merging sweep cannot be spread, so a job keeps to stages however slow they are.
        let is_job = run.ranks().is_job();
        if is_job || stages::are_worth_trying(puzzle, part) {
            let is_losing = stages::losing(puzzle, part);
            if staged::count(puzzle, part, goal, &|work| !is_job && is_losing(work), pass)? {
                return Ok(());
            }
        }
        run.need_one_process(NotSpread::NoStages)?;
        sweep::count(puzzle, part, goal, arithmetic, pass)
    })
}

/// Whether the ranks of a job share the sweep of `part`. If not, each makes all of it.
fn is_spread(on_board: &BoardPuzzle, part: &Part) -> Result<bool, RunError> {
    let puzzle = &on_board.puzzle;
    if !puzzle.limits.is_empty() {
        return Err(RunError::NotSpread(NotSpread::LimitedSupply));
    }
    let states = part.cost.states();
    // A folded board is small beside the whole one, however high its estimate is.
    let must_spread = states >= BEARABLE_ALONE && !on_board.is_folded();
    Ok(must_spread || (states >= WORTH_SPREADING && staged::fits(puzzle, part)))
}

/// All the puzzle's cells, with those of `part` in the `order` of their labels. `None` if the
/// labels are not those of the part.
fn numbered(order: &[Label], on_board: &BoardPuzzle, part: &Part) -> Option<Vec<Id>> {
    let labelled = |cell| (question::label(&on_board.lasting_place(cell)), cell);
    let mut unused: FxHashMap<Label, Id> = part.cells.clone().map(labelled).collect();
    let mut cells = (0..part.cells.start).collect_vec();
    for label in order {
        cells.push(unused.remove(label)?);
    }
    cells.extend(part.cells.end..on_board.puzzle.area() as Id);
    unused.is_empty().then_some(cells)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

    use grid_core::board::{Board, Square};
    use grid_core::tiles::TileSet;
    use grid_core::{Size, Turns};

    use super::*;
    use crate::engine::seam::Seam;
    use crate::math::arithmetic::Exact;
    use crate::puzzle::cost::Cost;
    use crate::space::order::Order;
    use crate::{Checkpoint, Error, Progress, Tiler};

    /// How a release might be tuned.
    #[derive(Clone, Copy, Debug)]
    enum Tuning {
        Merging(Order),
        Staged(Order),
        StagedHalves,
    }

    /// Counts L3 on 12x12 until so many cells are done. Also gives the first cell that it reported.
    fn sweep_until(
        last_cell: u64,
        tuning: Tuning,
        checkpoint: &Checkpoint,
    ) -> (Result<BigUint, Error>, u64) {
        let tiles = TileSet::parse("L3", Turns::Free).unwrap();
        let board = Board::filled(Size::new(12, 12), Square::Open);
        let (flag, first_cell) = (AtomicBool::new(false), AtomicU64::new(u64::MAX));
        let watch = |progress: Progress| {
            first_cell.fetch_min(progress.done, Relaxed);
            flag.store(progress.done >= last_cell, Relaxed);
        };
        let tiler = Tiler::new(&tiles).checkpoint(checkpoint).on_progress(&watch).cancel_on(&flag);
        let question = || tiler.board_question(&board, None);
        let outcome = tiler.run_count(board.size(), question, |run| {
            let order = match tuning {
                Tuning::Merging(order) | Tuning::Staged(order) => order,
                Tuning::StagedHalves => Order::Rows,
            };
            let on_board = order.apply(&BoardPuzzle::new(&board, &tiles, &run.memory)?)?;
            let mut part = Part::whole(&on_board.puzzle);
            let mut goal = Goal::whole(&part);
            // The estimated cost decides between the two sweeps.
            part.cost = match tuning {
                Tuning::Merging(_) => Cost::NONE,
                _ => (0..40).fold(Cost::NONE, |cost, _| cost.plus(cost)),
            };
            if let Tuning::StagedHalves = tuning {
                let symmetries = on_board.symmetries(&tiles)?;
                goal = Seam::find(&on_board.puzzle, &symmetries).map_or(goal, Goal::Halves);
            }
            count(&on_board, &part, goal, &Exact, run)
        });
        (outcome, first_cell.into_inner())
    }

    #[test]
    fn a_layer_is_taken_up_whatever_order_and_sweep_saved_it() {
        let tunings = [
            Tuning::Merging(Order::Rows),
            Tuning::Merging(Order::Diagonals),
            Tuning::Staged(Order::Columns),
            Tuning::StagedHalves,
        ];
        for (saver, reader) in tunings.into_iter().cartesian_product(tunings) {
            for cells in [31, 100] {
                let folder = tempfile::tempdir().unwrap();
                let checkpoint = Checkpoint::new(&folder);
                let (stopped, _) = sweep_until(cells, saver, &checkpoint);
                let (count, first_cell) = sweep_until(u64::MAX, reader, &checkpoint);
                // OEIS A351322.
                assert_eq!(count, Ok(2033502499954u64.into()), "{saver:?}, then {reader:?}");
                assert!(stopped.is_err() || cells > 72, "{saver:?} did not stop");
                assert!(first_cell >= cells, "{reader:?} started again after {saver:?}");
            }
        }
    }
}
