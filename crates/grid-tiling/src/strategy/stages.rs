//! When a staged sweep is given up for the merging one.
//!
//! Whether contexts fall into large classes depends on the tiles, and shows only as the sweep goes.
//! So its work is priced against what merging would have taken, and it is given up if it is losing.
//! The work is counted in operations, not in time, so the choice is the same on every run.

#[cfg(test)]
mod tests;

use super::costs;
use crate::engine::staged::Work;
use crate::puzzle::{Part, Puzzle};

/// Tells whether a staged sweep of `part` is behind, and going on would lose more than starting again.
pub(super) fn losing(puzzle: &Puzzle, part: &Part) -> impl Fn(&Work) -> bool {
    let cells = part.cells.len() as f64;
    let placements = part.cells.clone().map(|cell| puzzle.starting_at(cell).len());
    let placements = placements.max().unwrap_or(0) as f64;
    let allowed_loss = costs::ALLOWED_LOSS_PER_STATE * part.cost.states();
    let allowed_loss = allowed_loss.clamp(costs::LEAST_ALLOWED_LOSS, costs::MOST_ALLOWED_LOSS);
    move |work| {
        let planned_share = ((costs::SETTLING_REACHES * work.reach) as f64 / cells).min(1.0);
        let merging = costs::merging(work, placements);
        let loss =
            planned_share * costs::planning(work, placements) + costs::running(work) - merging;
        // The first stages from a saved layer are slow, so they get time to settle.
        let has_settled = !work.is_resumed || work.cells_done >= work.reach;
        has_settled
            && loss > allowed_loss
            && loss * work.cells_left as f64 > merging * work.cells_done as f64
    }
}
