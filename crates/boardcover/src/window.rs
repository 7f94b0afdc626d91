//! The other textbook method: slide a 2x2 window over the board in reading order.
//!
//! Every L-tromino lies in exactly one window, and no later window holds this one's top left cell.
//! So what a window can do depends only on its four cells:
//!
//! ```text
//! ..  three tiles cover     ..  one tile is     .#  dead    #.  place the tile,    anything else:
//! ..  the top left cell     .#  forced          .#  end     ..  or move on         move on
//! ```
//!
//! Cells of the last row and column are never top left, so a tiling counts only if no cell is open
//! at the end. The cost is that of [`backtrack`](crate::backtrack), except that a dead end at those
//! two edges is noticed late.

use std::ops::ControlFlow;

use grid_core::board::Board;
use grid_core::{Cell, Offset, Size};

use crate::covering::{orientations, Covering, Trace, Tromino, Unfinished};

/// The number of ways to cover the open cells with L-trominoes, in time at least that number.
///
/// ```
/// use grid_core::board::{Board, Square};
///
/// let board = Board::from_fn(grid_core::Size::new(6, 6), |_| Square::Open);
/// assert_eq!(boardcover::window::count(&board), Ok(162));
/// ```
pub fn count(board: &Board) -> Result<u64, Unfinished> {
    count_traced(board, &mut |_| ControlFlow::Continue(()))
}

/// Like [`count`], and shows each step to `trace`.
pub fn count_traced<'a>(board: &'a Board, trace: Trace<'a>) -> Result<u64, Unfinished> {
    let from_corner = |cell: &Cell| cell.offset_from(Cell::default());
    let shapes = orientations().map(|shape| shape.cells().iter().map(from_corner).collect());
    Covering::count(board, Size::new(2, 2), trace, |covering| slide(covering, &shapes, 0))
}

/// The ways to finish `covering`, whose `first` windows in reading order are done.
fn slide(
    covering: &mut Covering<'_>,
    shapes: &[Vec<Offset>; 4],
    first: usize,
) -> Result<u64, Unfinished> {
    let across = covering.size().columns.saturating_sub(1);
    let down = covering.size().rows.saturating_sub(1);
    let mut tilings = 0;
    for window in first..across * down {
        let corner = Cell::new(window / across, window % across);
        let must_cover = covering.is_open(corner);
        let is_allowed = |tile: &Tromino| !must_cover || tile.contains(&corner);
        let fits = shapes.each_ref().map(|shape| covering.fit(corner, shape).filter(is_allowed));
        for choice in covering.choices(corner, fits)? {
            covering.place(choice)?;
            tilings += slide(covering, shapes, window + 1)?;
            covering.take_back(choice)?;
        }
        if must_cover {
            return Ok(tilings);
        }
    }
    Ok(tilings + covering.conclude()?)
}
