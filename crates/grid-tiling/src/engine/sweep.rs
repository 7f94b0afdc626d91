//! The frontier sweep: counts tilings without visiting them.
//!
//! Take the cells in order, and at each open one place every tile that begins there. All that a
//! partial tiling means for the rest of the board is which cells ahead it covers, its *state*:
//!
//! ```text
//! a a b c c      a b b c c      From `*` on, these two cover the same cells,
//! a b b c *      a a b c *      so their counts add and they go on as one.
//! . . . . .      . . . . .
//! ```
//!
//! A *layer* is all states before one cell, with their counts, and a *step* leads from one layer to
//! the next. A layer is kept sorted. A placement adds the same bits to every state that it fits, so
//! it takes a sorted run to a sorted run, and the next layer is a merge of such runs: memory is
//! read and written in order, with no hashing.
//!
//! The cost is the sum of the layers' sizes: about 2^w per cell for L-trominoes on width `w`.
//!
//! A count may be any value of an [`Arithmetic`]. Only [`sums`] is compiled once for each.
//!
//! - [`layout`] and [`counters`] say how a state is held in an integer, its *key*.
//! - [`planner`] works out what each cell does to the keys, as a [`plan`].
//! - [`step`] carries a plan out. It cuts the work into a [`batch`] at a time, for any number of
//!   threads. [`merge`] finds and sorts the successors of a batch, and [`writer`] adds them up into
//!   a [`layer`].
//! - [`join`] stops halfway on a symmetric board, at a [`seam`](super::seam).
//! - [`saved`] writes a layer to a checkpoint, and reads it back.
//! - [`rank`] walks back through the layers, to find the tiling with a given number.

mod batch;
mod counters;
mod join;
mod layer;
mod layout;
mod merge;
mod plan;
mod planner;
pub(crate) mod rank;
mod saved;
mod step;
mod sums;
#[cfg(test)]
mod tests;
mod writer;

use super::goal::Goal;
use crate::math::arithmetic::{Arithmetic, Counting};
use crate::math::bits::Bits;
use crate::puzzle::parts::Part;
use crate::puzzle::Puzzle;
use crate::runtime::run::{Run, RunError};
use crate::runtime::subproblem::Pass;
use layout::{with_keys, Layout};
use plan::Plan;
use step::Sweep;

/// The value of all the tilings of one part.
pub(crate) fn evaluate<A: Arithmetic>(
    puzzle: &Puzzle,
    part: &Part,
    arithmetic: &A,
    run: &Run<'_>,
) -> Result<A::Value, RunError> {
    let mut total = arithmetic.zero();
    evaluate_prefixes(puzzle, part, part.cells.len(), arithmetic, run, &mut |value| {
        total = value;
        Ok(())
    })?;
    Ok(total)
}

/// Gives `pass` the counts that `goal` asks for.
pub(crate) fn count(
    puzzle: &Puzzle,
    part: &Part,
    goal: Goal,
    arithmetic: &impl Counting,
    pass: &Pass<'_>,
) -> Result<(), RunError> {
    let run = pass.subproblem.run;
    let layout = Layout::new(puzzle, part.cells.clone(), goal.period(part));
    with_keys!(layout, Key => {
        let sweep = Sweep::<Key>::new(puzzle, layout.into(), part, arithmetic, run);
        match goal {
            Goal::Halves(seam) => pass.record(0, arithmetic.reduce(join::count(&sweep, seam, pass)?)),
            Goal::Prefixes(period) => {
                visit_prefixes(&sweep, period, Some(pass), &mut |position, finished| {
                    pass.record(position, sum(arithmetic, finished))
                })
            }
        }
    })
}

/// Gives `record` the value of the tilings of the first `period` cells of a part, then that of the
/// first `2 * period`, and so on. Those tilings are the states that cover nothing ahead.
pub(crate) fn evaluate_prefixes<A: Arithmetic>(
    puzzle: &Puzzle,
    part: &Part,
    period: usize,
    arithmetic: &A,
    run: &Run<'_>,
    record: &mut (dyn FnMut(A::Value) -> Result<(), RunError> + Send),
) -> Result<(), RunError> {
    let layout = Layout::new(puzzle, part.cells.clone(), period);
    with_keys!(layout, Key => {
        let sweep = Sweep::<Key>::new(puzzle, layout.into(), part, arithmetic, run);
        visit_prefixes(&sweep, period, None, &mut |_, finished| record(sum(arithmetic, finished)))
    })
}

fn sum<A: Arithmetic>(arithmetic: &A, stored_values: &[&[u64]]) -> A::Value {
    let mut sum = arithmetic.zero();
    for stored in stored_values {
        sum = arithmetic.plus(sum, arithmetic.read(stored));
    }
    sum
}

/// Sees the number of a prefix, from 0, and the stored values of the states that are its tilings.
type PrefixVisitor<'v> = &'v mut (dyn FnMut(usize, &[&[u64]]) -> Result<(), RunError> + Send);

/// With a `pass`, the sweep starts from its saved layer, and pauses for it.
fn visit_prefixes<K: Bits>(
    sweep: &Sweep<'_, K>,
    period: usize,
    pass: Option<&Pass<'_>>,
    visit: PrefixVisitor<'_>,
) -> Result<(), RunError> {
    sweep.enter(|| {
        let (mut planner, mut layer) = sweep.resume(pass)?;
        let mut plan = Plan::default();
        // A part with no cells has one prefix, of length 0.
        let first = sweep.steps_done(&planner).checked_div(period).unwrap_or(0);
        let end = sweep.steps().checked_div(period).unwrap_or(1);
        for prefix in first..end {
            let steps = (prefix + 1) * period;
            layer = sweep.advance_to(steps, &mut planner, &mut plan, layer, pass)?;
            let finished: Vec<_> = planner.finished(&layer).map(|(_, stored)| stored).collect();
            visit(prefix, &finished)?;
        }
        Ok(())
    })
}
