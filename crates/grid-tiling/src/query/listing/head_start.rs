//! Gives a search a head start where supplies make the first tiling hard to find.
//!
//! A [`Repair`] finds one tiling, but cannot list them all. So the placements of that tiling are
//! moved to the front of their cells' lists. A search then walks straight to it, and goes on from
//! there as it always does: it misses no tiling, and meets none twice.

use std::mem;

use crate::engine::learning::Finding;
use crate::engine::search::backjump;
use crate::engine::search::repair::Repair;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{OutOfMemory, Result, Run};
use crate::space::BoardPuzzle;
use crate::strategy::costs::REPAIR_STEPS_PER_STEP;

/// A repair that goes on from turn to turn.
#[derive(Default)]
pub(super) struct HeadStart {
    /// The puzzle in whose numbers it works, once it has a tiling to begin with.
    under_way: Option<(BoardPuzzle, Repair)>,
}

impl HeadStart {
    /// Works for about as long as `most_steps` of backjumping in a few orders would. If that is
    /// enough, gives the puzzle with a tiling in front.
    ///
    /// Each of the `orders` is the same puzzle. The first in which any tiling is found is kept.
    pub(super) fn take_turn(
        &mut self,
        mut orders: impl Iterator<Item = Result<BoardPuzzle, OutOfMemory>>,
        most_steps: u64,
        run: &Run<'_>,
    ) -> Result<Finding<BoardPuzzle>> {
        let (on_board, repair) = loop {
            if let Some(under_way) = &mut self.under_way {
                break under_way;
            }
            let Some(mut on_board) = orders.next().transpose()? else { return Ok(Finding::GaveUp) };
            // The tiling to begin with may ignore the supplies.
            let limits = mem::take(&mut on_board.puzzle.limits);
            let finding = first_tiling(&on_board.puzzle, most_steps, run)?;
            on_board.puzzle.limits = limits;
            match finding {
                Finding::Found(tiling) => {
                    let repair = Repair::new(&on_board.puzzle, &tiling)?;
                    self.under_way = Some((on_board, repair));
                }
                Finding::NoTiling => return Ok(Finding::NoTiling),
                Finding::GaveUp => {}
            }
        };
        let repair_steps = most_steps.saturating_mul(REPAIR_STEPS_PER_STEP);
        Ok(match repair.advance(&on_board.puzzle, repair_steps, run)? {
            Some(tiling) => Finding::Found(on_board.preferring(&tiling)?),
            None => Finding::GaveUp,
        })
    }
}

/// The first tiling that backjumping meets.
pub(super) fn first_tiling(
    puzzle: &Puzzle,
    most_steps: u64,
    run: &Run<'_>,
) -> Result<Finding<Vec<Id>>> {
    let mut listing = backjump::Listing::new(puzzle)?;
    if !listing.finds_first_within(puzzle, most_steps, run)? {
        return Ok(Finding::GaveUp);
    }
    let first = listing.next(puzzle, run)?;
    Ok(first.map_or(Finding::NoTiling, |tiling| Finding::Found(tiling.to_vec())))
}
