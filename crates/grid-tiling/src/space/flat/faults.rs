//! A *fault* is an inner grid line of a rectangle that no tile crosses.
//!
//! ```text
//! a a | b c      This line is a fault, and so is the one above `e`.
//! d d | b c
//! e e | f f
//! ```
//!
//! To rule the faults out, each line [demands](crate::puzzle::demands) one of the placements that
//! cross it.

use std::ops::Range;

use grid_core::board::Square;
use grid_core::{Cell, Size};

use crate::puzzle::demands::Demand;
use crate::runtime::OutOfMemory;
use crate::space::{BoardPuzzle, Bounds, PlacedTile, Space};

/// Asks for the tilings of a rectangle that have no fault.
#[derive(Clone, Copy, Default)]
pub(crate) struct FaultFree<'a> {
    /// These lie on it already, and may cross some lines.
    pub(crate) pieces: &'a [PlacedTile],
}

impl FaultFree<'_> {
    /// The size of the rectangle that the pieces and the sites of `space` make, if they make one.
    pub(crate) fn rectangle(self, space: Space<'_>) -> Option<Size> {
        let board = space.as_flat()?;
        let cells = || board.cells_with(Square::Open).chain(self.covered());
        let size = Bounds::around(cells()).size;
        (size.area() == cells().count()).then_some(size)
    }

    /// Gives the puzzle of that rectangle a demand for each line that no piece crosses.
    pub(crate) fn demand(self, on_board: &mut BoardPuzzle) -> Result<(), OutOfMemory> {
        let puzzle = &on_board.puzzle;
        let places = puzzle.all_cells().map(|cell| on_board.place(cell));
        let rectangle = Bounds::around(places.chain(self.covered()));
        let Size { rows, columns } = rectangle.size;
        let mut demands = vec![Some(Demand::new()); (rows + columns).saturating_sub(2)];
        for piece in self.pieces {
            for lines in crossed(piece.cells.iter().copied(), rectangle) {
                demands[lines].fill(None);
            }
        }
        for placement in puzzle.placements() {
            let places = puzzle.cells(placement).iter().map(|&cell| on_board.place(cell));
            for lines in crossed(places, rectangle) {
                demands[lines].iter_mut().flatten().for_each(|demand| demand.push(placement));
            }
        }
        on_board.puzzle.set_demands(demands.into_iter().flatten().collect())
    }

    fn covered(&self) -> impl Iterator<Item = Cell> + '_ {
        self.pieces.iter().flat_map(|piece| piece.cells.iter().copied())
    }
}

/// The lines that a tile on `cells` crosses. Those between rows are numbered first.
fn crossed(cells: impl Iterator<Item = Cell>, rectangle: Bounds) -> [Range<usize>; 2] {
    let Bounds { corner, size } = Bounds::around(cells);
    let Cell { row, column } = rectangle.inside(corner);
    let first_upright = rectangle.size.rows - 1 + column;
    [row..row + size.rows - 1, first_upright..first_upright + size.columns - 1]
}
