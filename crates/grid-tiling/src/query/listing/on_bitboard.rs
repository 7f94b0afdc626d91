//! Lists the tilings on a bitboard, with a head start if there are many pieces.
//!
//! The head start gets its budget beforehand. Each further piece more than doubles the time of a
//! whole search, and so it doubles the budget.

use std::iter;
use std::sync::Arc;

use super::head_start::{first_tiling, HeadStart};
use super::portfolio::{steps_in, IsRuledOut};
use super::source::Source;
use crate::engine::learning::Finding;
use crate::math::bits::{Bits, U1024};
use crate::runtime::{Result, Run};
use crate::space::BoardPuzzle;
use crate::strategy::costs::REPAIR_STEPS_PER_STEP;

/// With no more pieces than this, the bitboard needs no head start.
const FEW_PIECES: u32 = 14;

/// `None` if the head start shows that there is no tiling.
pub(super) fn source(
    mut on_board: Arc<BoardPuzzle>,
    is_ruled_out: IsRuledOut<'_>,
    run: &Run<'_>,
) -> Result<Option<Source>> {
    let puzzle = &on_board.puzzle;
    let placed_cells = puzzle.cells_of_all(puzzle.placements()).len();
    let mean_area = placed_cells as f64 / puzzle.placements().len().max(1) as f64;
    let pieces = (puzzle.area() as f64 / mean_area.max(1.0)) as u32;
    // A board that is too large for the bitboard is refused at once.
    if !puzzle.limits.is_empty() && pieces > FEW_PIECES && puzzle.area() < U1024::WIDTH {
        match find_front(&on_board, 2u64.saturating_pow(pieces), is_ruled_out, run)? {
            Finding::Found(in_front) => on_board = in_front.into(),
            Finding::NoTiling => return Ok(None),
            Finding::GaveUp => {}
        }
    }
    Source::bitboard(on_board).map(Some)
}

/// The puzzle with a tiling in front, if backjumping or a repair finds one within the `budget`.
fn find_front(
    on_board: &BoardPuzzle,
    budget: u64,
    is_ruled_out: IsRuledOut<'_>,
    run: &Run<'_>,
) -> Result<Finding<BoardPuzzle>> {
    let mut head_start = HeadStart::default();
    let budgets = (0..).map(|round| steps_in(round, &on_board.puzzle));
    for most_steps in budgets.take_while(|&steps| steps <= budget / REPAIR_STEPS_PER_STEP) {
        let finding = match first_tiling(&on_board.puzzle, most_steps, run)? {
            Finding::Found(tiling) => Finding::Found(on_board.preferring(&tiling)?),
            Finding::NoTiling => Finding::NoTiling,
            Finding::GaveUp if is_ruled_out(most_steps)? => Finding::NoTiling,
            Finding::GaveUp => {
                let as_numbered = iter::once_with(|| on_board.preferring(&[]));
                head_start.take_turn(as_numbered, most_steps, run)?
            }
        };
        if !matches!(finding, Finding::GaveUp) {
            return Ok(finding);
        }
    }
    Ok(Finding::GaveUp)
}
