//! The textbook method: cover the first open cell in every way, and go on from there.
//!
//! Every cell before the first open one (`*`) is covered, so a tile over it uses no earlier cell.
//! That leaves four placements:
//!
//! ```text
//! *o    *o    *.    .*
//! o.    .o    oo    oo
//! ```
//!
//! A tiling has exactly one tile over that cell, so it is reached by exactly one sequence of
//! choices: the fixed order is what counts each tiling once. With `n` open cells there are at most
//! 4^(n/3) sequences, and most end at once.

use std::ops::ControlFlow;

use grid_core::board::Board;
use grid_core::{Cell, Offset, Size};

use crate::covering::{orientations, Covering, Trace, Unfinished};

/// The number of ways to cover the open cells with L-trominoes, in time at least that number.
///
/// ```
/// use grid_core::board::{Board, Square};
///
/// let board = Board::from_fn(grid_core::Size::new(6, 6), |_| Square::Open);
/// assert_eq!(boardcover::backtrack::count(&board), Ok(162));
/// ```
pub fn count(board: &Board) -> Result<u64, Unfinished> {
    count_traced(board, &mut |_| ControlFlow::Continue(()))
}

/// Like [`count`], and shows each step to `trace`.
pub fn count_traced<'a>(board: &'a Board, trace: Trace<'a>) -> Result<u64, Unfinished> {
    let shapes = orientations().map(|shape| shape.offsets());
    Covering::count(board, Size::new(1, 1), trace, |covering| cover(covering, &shapes, 0))
}

/// The ways to finish `covering`, whose `first` cells in reading order are not open.
fn cover(
    covering: &mut Covering<'_>,
    shapes: &[Vec<Offset>; 4],
    first: usize,
) -> Result<u64, Unfinished> {
    if covering.is_full() {
        return covering.conclude();
    }
    let columns = covering.size().columns;
    let cell_at = |index: usize| Cell::new(index / columns, index % columns);
    let mut index = first;
    while !covering.is_open(cell_at(index)) {
        index += 1;
    }

    let cell = cell_at(index);
    let fits = [0, 1, 2, 3].map(|shape| covering.fit(cell, &shapes[shape]));
    let mut tilings = 0;
    for choice in covering.choices(cell, fits)? {
        covering.place(choice)?;
        tilings += cover(covering, shapes, index + 1)?;
        covering.take_back(choice)?;
    }
    Ok(tilings)
}
