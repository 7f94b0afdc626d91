//! Makes the puzzle for a question, unless an obstacle rules out any tiling.
//!
//! Most puzzles have a tiling, so the search for a colouring gets only a small share of the time that
//! they take anyway. It tries the simplest first, and those settle nearly all that any would.

use grid_core::tiles::TileSet;
use num_integer::gcd;

use super::costs;
use crate::progress::phase;
use crate::puzzle::{Part, Puzzle};
use crate::runtime::{Result, Run, RunError};
use crate::space::flat::obstacle;
use crate::space::{reasons, Arranged, BoardPuzzle, Space};

/// How long to look for a colouring.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For less time than arranging the puzzle takes.
    FirstSight,
    /// The longer, the costlier a count would be.
    BeforeCount,
}

/// The puzzle of `space` in its best order, or `None` if it is seen to have no tiling.
pub(crate) fn arranged(
    space: Space<'_>,
    tiles: &TileSet,
    effort: Effort,
    run: &Run<'_>,
) -> Result<Option<Arranged>> {
    if let Some(obstacle) = reasons::by_counting(space, tiles) {
        log::debug!("no tiling: {obstacle}");
        return Ok(None);
    }
    let size = space.size();
    let is_vast = size.rows.min(size.columns) >= costs::VAST_SIDE;
    let steps = if is_vast { costs::STEPS_PER_VAST_CELL * size.area() as f64 } else { 0.0 };
    if steps >= costs::FEW_STEPS && is_ruled_out(space, tiles, steps as u64, run)? {
        return Ok(None);
    }

    let on_board = phase("placing the tiles", || BoardPuzzle::new(space, tiles, &run.memory))?;
    let puzzle = &on_board.puzzle;
    log::debug!("{} cells, {} placements", puzzle.area(), puzzle.placements().len());
    run.stop_if_cancelled()?;
    let arranged = phase("ordering the cells", || Arranged::best(on_board))?;
    let areas = tiles.tiles().iter().map(|tile| tile.area());
    let divisor = areas.chain(space.has_gaps().then_some(1)).fold(0, gcd);
    let is_fillable = |part: &Part| part.cells.len().is_multiple_of(divisor);
    if !arranged.parts.iter().all(is_fillable) || lacks_room_for_a_tile(arranged.puzzle()) {
        log::debug!("no tiling: a part has the wrong area, or a tile that is needed fits nowhere");
        return Ok(None);
    }
    let steps = effort.steps(&arranged);
    if steps >= costs::FEW_STEPS && is_ruled_out(space, tiles, steps as u64, run)? {
        return Ok(None);
    }
    Ok(Some(arranged))
}

/// Whether so many `steps` find a colouring that rules out any tiling. Only a flat board has one.
pub(crate) fn is_ruled_out(
    space: Space<'_>,
    tiles: &TileSet,
    steps: u64,
    run: &Run<'_>,
) -> Result<bool> {
    let Some(board) = space.as_flat() else { return Ok(false) };
    match phase("looking for a colouring", || obstacle::by_searching(board, tiles, steps, run)) {
        Ok(Some(obstacle)) => {
            log::debug!("no tiling: {obstacle}");
            Ok(true)
        }
        // An engine may still have room to settle it.
        Ok(None) | Err(RunError::OutOfMemory) => Ok(false),
        Err(error) => Err(error),
    }
}

impl Effort {
    fn steps(self, arranged: &Arranged) -> f64 {
        let puzzle = arranged.puzzle();
        let placed_cells = puzzle.cells_of_all(puzzle.placements()).len() as f64;
        // The estimate of a sweep is far too high where few states can be reached, or where a
        // search does better. Its square root is seldom more than a small share of the count.
        let root = arranged.joined().cost.states().sqrt();
        let most =
            (costs::STEPS_PER_PLACED_CELL * placed_cells).min(costs::MOST_STEPS_AT_FIRST_SIGHT);
        let at_first_sight = (arranged.states() / costs::STATES_PER_STEP).max(root).min(most);
        match self {
            Self::FirstSight => at_first_sight,
            Self::BeforeCount => {
                root.min(costs::STEPS_PER_PLACED_CELL_OF_A_COUNT * placed_cells).max(at_first_sight)
            }
        }
    }
}

/// Whether a tile that must be used has no placement.
fn lacks_room_for_a_tile(puzzle: &Puzzle) -> bool {
    let mut required = puzzle.limits.iter().filter(|limit| limit.least > 0);
    required.any(|limit| puzzle.placements().all(|placement| puzzle.copies(placement, limit) == 0))
}
