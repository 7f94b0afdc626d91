//! Says why a board has no tiling.

use boardcover::{Obstacle, Tiler};
use grid_core::board::Board;
use grid_core::program::Failure;

use super::Resources;

pub(super) fn explain(tiler: &Tiler<'_>, board: &Board, resources: &Resources) -> Failure {
    // Looking for a reason takes a second copy of the board.
    let bytes = 2 * board.size().area();
    if let Err(failure) = resources.allow("there is no tiling, and finding out why", bytes) {
        return failure;
    }
    Failure::new(match tiler.obstacle(board) {
        Some(reason @ Obstacle::NeedsFlip(_)) => format!("no tiling: {reason}; try --turns free"),
        Some(reason @ Obstacle::NeedsTurn(_)) => format!("no tiling: {reason}; try --turns rotate"),
        Some(reason) => format!("no tiling: {reason}"),
        None => "no tiling: every way to place the tiles comes to a dead end".to_owned(),
    })
}
