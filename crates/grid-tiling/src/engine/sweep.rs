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

use num_bigint::BigUint;

use super::goal::Goal;
use crate::math::arithmetic::{limbs, Arithmetic};
use crate::math::bits::Bits;
use crate::puzzle::{Part, Puzzle};
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::{only_count, Pass, Record, Result, Run, Subproblem};
use layout::{with_keys, Layout};
use step::Sweep;
use sums::AnyAdder;

/// The value of all the tilings of one part. It is not saved, and a remainder is not yet reduced.
pub(crate) fn evaluate(
    puzzle: &Puzzle,
    part: &Part,
    arithmetic: &impl Arithmetic,
    run: &Run<'_>,
) -> Result<BigUint> {
    only_count(|record| evaluate_prefixes(puzzle, part, part.cells.len(), arithmetic, run, record))
}

/// Gives `record` the value of the tilings of the first `period` cells of a part, then that of the
/// first `2 * period`, and so on.
pub(crate) fn evaluate_prefixes(
    puzzle: &Puzzle,
    part: &Part,
    period: usize,
    arithmetic: &impl Arithmetic,
    run: &Run<'_>,
    record: Record<'_>,
) -> Result<()> {
    let sweep = |pass: &Pass<'_>| count(puzzle, part, Goal::Prefixes(period), arithmetic, pass);
    Subproblem::unsaved(run).pass(Numbers::Exact, record, sweep)
}

/// Gives `pass` the counts that `goal` asks for.
pub(crate) fn count(
    puzzle: &Puzzle,
    part: &Part,
    goal: Goal,
    arithmetic: &dyn AnyAdder,
    pass: &Pass<'_>,
) -> Result<()> {
    let layout = Layout::new(puzzle, part.cells.clone(), goal.period(part));
    let record = |position, count| pass.record(position, pass.numbers.reduce(count));
    with_keys!(layout, Key => {
        let sweep = Sweep::<Key>::new(puzzle, layout.into(), part, arithmetic, pass.subproblem.run);
        sweep.enter(|| match goal {
            Goal::Halves(seam) => record(0, join::count(&sweep, seam, pass)?),
            _ => count_prefixes(&sweep, goal.period(part), pass, &record),
        })
    })
}

/// The tilings of a prefix are the states that cover nothing ahead.
fn count_prefixes<K: Bits>(
    sweep: &Sweep<'_, K>,
    period: usize,
    pass: &Pass<'_>,
    record: &dyn Fn(usize, BigUint) -> Result<()>,
) -> Result<()> {
    let mut cursor = sweep.resume(pass)?;
    // A part with no cells has one prefix, of length 0.
    let first = sweep.steps_done(&cursor.planner).checked_div(period).unwrap_or(0);
    let end = sweep.steps().checked_div(period).unwrap_or(1);
    for prefix in first..end {
        sweep.advance_to((prefix + 1) * period, &mut cursor, Some(pass))?;
        let finished = cursor.planner.finished(&cursor.layer);
        record(prefix, finished.map(|(_, stored)| limbs::number(stored)).sum())?;
    }
    Ok(())
}
