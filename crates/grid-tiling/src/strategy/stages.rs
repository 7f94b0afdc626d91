//! When the staged sweep is better than the merging one.
//!
//! Whether contexts fall into large classes depends on the tiles, and shows only as the sweep goes.
//! So its work is priced against what merging would have taken, and it is given up if it is losing.
//! The work is counted in operations, not in time, so the choice is the same on every run.

use crate::engine::staged::Work;
use crate::puzzle::parts::Part;
use crate::puzzle::Puzzle;

/// Layers with fewer estimated states than 2 to this power are quicker to merge.
const LEAST_LAYER_BITS: f64 = 11.0;
/// A sweep's plans begin to repeat after it has gone about so many times the reach of a placement.
const SETTLING_REACHES: usize = 4;
/// The first row seldom pays for its planning, so some nanoseconds may be lost on it. They follow the
/// estimated states, within bounds, since that estimate is far too high for tiles that seldom fit.
const ALLOWED_LOSS_PER_STATE: f64 = 0.002;
const LEAST_ALLOWED_LOSS: f64 = 5e5;
const MOST_ALLOWED_LOSS: f64 = 1e7;

pub(crate) fn are_worth_trying(puzzle: &Puzzle, part: &Part) -> bool {
    puzzle.limits.is_empty() && part.layer_bits() >= LEAST_LAYER_BITS
}

/// Tells whether a staged sweep of `part` is behind, and going on would lose more than starting again.
///
/// The prices are in nanoseconds, as measured on a range of tiles. Only their ratios matter.
pub(crate) fn losing(puzzle: &Puzzle, part: &Part) -> impl Fn(&Work) -> bool {
    let cells = part.cells.len() as f64;
    let placements = part.cells.clone().map(|cell| puzzle.starting_at(cell).len());
    let placements = placements.max().unwrap_or(0) as f64;
    let allowed_loss = ALLOWED_LOSS_PER_STATE * part.cost.states();
    let allowed_loss = allowed_loss.clamp(LEAST_ALLOWED_LOSS, MOST_ALLOWED_LOSS);
    move |work| {
        let planned_share = ((SETTLING_REACHES * work.reach) as f64 / cells).min(1.0);
        let planning = (100.0 + 3.0 * placements) * work.nodes
            + 2000.0 * work.classes
            + 5.0 * work.table_bytes;
        let running =
            1e4 * work.stages + 3.0 * work.words + 5.0 * work.contexts + 4.0 * work.row_additions;
        let merging = (6.0 + 0.8 * placements) * work.states_by_cell + 1.5 * work.words_by_cell;
        let loss = planned_share * planning + running - merging;
        // The first stages from a saved layer are slow, so they get time to settle.
        let has_settled = !work.is_resumed || work.cells_done >= work.reach;
        has_settled
            && loss > allowed_loss
            && loss * work.cells_left as f64 > merging * work.cells_done as f64
    }
}
