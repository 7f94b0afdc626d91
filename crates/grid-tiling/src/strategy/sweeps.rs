//! Takes a puzzle through its sweeps, each from where the checkpoint left off.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{choose_sweep, costs, fingerprint, stages, SweepKind};
use crate::engine::goal::Goal;
use crate::engine::pivot::Pivot;
use crate::engine::seam::Seam;
use crate::engine::staged::{self, Work};
use crate::engine::sweep;
use crate::math::arithmetic::{Exact, Modulus};
use crate::puzzle::{Id, Part, Symmetry};
use crate::runtime::checkpoint::index::{Label, Numbers};
use crate::runtime::{only_count, Pass, Record, Result, Run, Subproblem};
use crate::space::{Arranged, BoardPuzzle};

const NO_STAGES: &str =
    "it does not suit stages, usually because a tile spans over 64 cells of the sweep";

/// `count`, or its remainder.
pub(crate) fn reduced(count: BigUint, modulus: Option<Modulus>) -> BigUint {
    numbers(modulus).reduce(count)
}

/// What a checkpoint calls such counts.
pub(crate) fn numbers(modulus: Option<Modulus>) -> Numbers {
    modulus.map_or(Numbers::Exact, |modulus| Numbers::Modulo(modulus.get()))
}

/// How a sweep of the whole puzzle can stop halfway, if it can.
pub(crate) fn halfway(arranged: &Arranged, symmetries: &[Symmetry]) -> Option<Goal> {
    let [_] = arranged.parts[..] else { return None };
    let puzzle = arranged.puzzle();
    if let Some(seam) = Seam::find(puzzle, symmetries) {
        return Some(Goal::Halves(seam));
    }
    let is_long = puzzle.area() >= costs::REACHES_FOR_PIVOT * puzzle.reach() as usize;
    is_long.then(|| Pivot::find(puzzle, symmetries))?.map(Goal::Turned)
}

/// The number of tilings, or its remainder.
pub(crate) fn count(
    arranged: &Arranged,
    symmetries: &[Symmetry],
    modulus: Option<Modulus>,
    run: &Run<'_>,
) -> Result<BigUint> {
    let count = |part: &Part, goal| {
        only_count(|record| record_counts(&arranged.on_board, part, goal, modulus, run, record))
    };
    if !arranged.puzzle().limits.is_empty() || arranged.puzzle().has_demands() {
        let whole = arranged.joined();
        return count(&whole, Goal::whole(&whole));
    }
    if let Some(goal) = halfway(arranged, symmetries) {
        match goal {
            Goal::Halves(_) => log::debug!("the board has a mirror, so half of it is swept"),
            _ => log::debug!("a half turn keeps the board, so stages would sweep half of it"),
        }
        return count(&arranged.parts[0], goal);
    }

    // No supply ties the parts together. If a cheap one has no tiling, the others need no sweep.
    let mut factors = Vec::new();
    for part in arranged.cheapest_first() {
        let factor = count(part, Goal::whole(part))?;
        if factor == BigUint::ZERO {
            return Ok(factor);
        }
        factors.push(factor);
    }
    // Multiplying in a tree keeps the factors of like size, which is quicker for long numbers.
    let product = factors.into_iter().tree_reduce(|one, other| reduced(one * other, modulus));
    Ok(product.unwrap_or_else(|| reduced(1u8.into(), modulus)))
}

/// Gives `record` each count that `goal` asks for, as soon as it is known.
pub(crate) fn record_counts(
    on_board: &BoardPuzzle,
    part: &Part,
    mut goal: Goal,
    modulus: Option<Modulus>,
    run: &Run<'_>,
    record: Record<'_>,
) -> Result<()> {
    let puzzle = &on_board.puzzle;
    let merge = |goal, pass: &Pass<'_>| match modulus {
        Some(modulus) => sweep::count(puzzle, part, goal, &modulus, pass),
        None => sweep::count(puzzle, part, goal, &Exact, pass),
    };
    let kind = choose_sweep(on_board, part, run)?;
    if kind == SweepKind::MergingOnEachRank {
        return Subproblem::unsaved(run).pass(numbers(modulus), record, |pass| merge(goal, pass));
    }

    let period = goal.period(part);
    let subproblem = fingerprint::prefixes(on_board, part.cells.clone(), period, run)?;
    // Only a release that is tuned in another way saves another order, or goes past the middle.
    if let Some(order) = subproblem.other_order() {
        let cells = numbered(&order, on_board, part).ok_or_else(|| subproblem.damaged())?;
        let reordered = on_board.renumbered(&cells)?;
        return record_counts(&reordered, part, Goal::Prefixes(period), modulus, run, record);
    }
    if subproblem.cells_done().is_some_and(|cells| !goal.can_pause_after(cells)) {
        goal = Goal::Prefixes(period);
    }

    subproblem.pass(numbers(modulus), record, |pass| {
        if kind != SweepKind::Merging {
            let is_losing = stages::losing(puzzle, part);
            let gives_up = &|work: &Work| kind == SweepKind::Staged && is_losing(work);
            if staged::count(puzzle, part, goal, gives_up, pass)? {
                return Ok(());
            }
            log::debug!("sweep: the stages are given up");
        }
        run.need_one_process(NO_STAGES)?;
        merge(goal, pass)
    })
}

/// All the puzzle's cells, with those of `part` in the `order` of their labels. `None` if the
/// labels are not those of the part.
fn numbered(order: &[Label], on_board: &BoardPuzzle, part: &Part) -> Option<Vec<Id>> {
    let labelled = |cell| (fingerprint::label(&on_board.lasting_place(cell)), cell);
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

    use super::*;
    use crate::puzzle::cost::Cost;
    use crate::runtime::checkpoint::store::Store;
    use crate::runtime::Controls;
    use crate::space::testing::{open, puzzle, tiles};
    use crate::space::{Order, Space};
    use crate::strategy::{Engine, Rules};
    use crate::{Checkpoint, Error, Progress};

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
        let tiles = tiles("L3");
        let board = open(12, 12);
        let (flag, first_cell) = (AtomicBool::new(false), AtomicU64::new(u64::MAX));
        let watch = |progress: Progress| {
            first_cell.fetch_min(progress.done, Relaxed);
            flag.store(progress.done >= last_cell, Relaxed);
        };
        let controls = Controls { on_progress: &watch, cancel: Some(&flag), ..Controls::default() };
        let mut run = Run::new(&controls, 0, 0);
        let rules = Rules {
            tiles: &tiles,
            distinct: false,
            engine: Engine::Auto,
            modulus: None,
            fault_free: None,
        };
        let question = fingerprint::of_board(Space::flat(&board), rules);
        let store = Store::open(checkpoint, question, run.ranks(), &run.memory).unwrap();
        run.store = Some(&store);
        let sweep = |run: &Run<'_>| {
            let order = match tuning {
                Tuning::Merging(order) | Tuning::Staged(order) => order,
                Tuning::StagedHalves => Order::Rows,
            };
            let on_board = puzzle(&board, &tiles, order);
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
            only_count(|record| record_counts(&on_board, &part, goal, None, run, record))
        };
        let outcome = sweep(&run).map_err(|error| run.explain(error));
        store.commit().unwrap();
        (outcome, first_cell.load(Relaxed))
    }

    #[test]
    fn a_layer_is_taken_up_whatever_order_and_sweep_saved_it() {
        let tunings = [
            Tuning::Merging(Order::Rows),
            Tuning::Merging(Order::Diagonals),
            Tuning::Staged(Order::Columns),
            Tuning::StagedHalves,
        ];
        for (saver, cells) in tunings.into_iter().cartesian_product([31, 100]) {
            let saved = tempfile::tempdir().unwrap();
            let (stopped, _) = sweep_until(cells, saver, &Checkpoint::new(&saved));
            assert!(stopped.is_err() || cells > 72, "{saver:?} did not stop");
            for reader in tunings {
                let folder = tempfile::tempdir().unwrap();
                for file in saved.path().read_dir().unwrap().map(Result::unwrap) {
                    std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
                }
                let checkpoint = Checkpoint::new(&folder);
                let (count, first_cell) = sweep_until(u64::MAX, reader, &checkpoint);
                // OEIS A351322.
                assert_eq!(count, Ok(2033502499954u64.into()), "{saver:?}, then {reader:?}");
                assert!(first_cell >= cells, "{reader:?} started again after {saver:?}");
            }
        }
    }
}
