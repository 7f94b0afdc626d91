//! Cuts a board into bands that no tile may cross, each narrow enough to sweep.
//!
//! Some tiles fit together in so few ways that a search of a wide board never comes out at the far
//! side: the Y pentomino, say. Yet ten of them fill 5x10, so they fill every band 5 wide of 60x60.

use grid_core::Cell;
use itertools::Itertools;

use super::FlatPuzzle;
use crate::math::sort;
use crate::puzzle::Id;
use crate::runtime::OutOfMemory;
use crate::space::BoardPuzzle;

/// The lines that a band is made of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Rows, Self::Columns];

    /// The line that a cell is on, and its place along that line.
    fn locate(self, Cell { row, column }: Cell) -> (usize, usize) {
        match self {
            Self::Rows => (row, column),
            Self::Columns => (column, row),
        }
    }
}

/// Bands of equal width. The last takes the lines that are left over as well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    axis: Axis,
    first_line: usize,
    lines: usize,
    width: usize,
}

impl Bands {
    /// The narrowest bands in one direction, unless the board has no room for two.
    pub(crate) fn narrowest(flat: FlatPuzzle<'_>, axis: Axis) -> Option<Self> {
        let lines = flat.places.iter().map(|&cell| axis.locate(cell).0);
        let (first_line, last_line) = lines.minmax().into_option()?;
        Self { axis, first_line, lines: last_line + 1 - first_line, width: 1 }.wider()
    }

    /// Bands of one more line, unless the board has no room for two.
    pub(crate) fn wider(self) -> Option<Self> {
        let width = self.width + 1;
        (2 * width <= self.lines).then_some(Self { width, ..self })
    }

    /// Whether a placement lies in one band.
    pub(crate) fn hold(self, on_board: &BoardPuzzle, placement: Id) -> bool {
        let cells = on_board.puzzle.cells(placement);
        cells.iter().map(|&cell| self.band_of(on_board.place(cell))).all_equal()
    }

    /// The same puzzle numbered band by band, each along its length.
    pub(crate) fn order(self, on_board: &BoardPuzzle) -> Result<BoardPuzzle, OutOfMemory> {
        let mut cells = on_board.puzzle.all_cells().collect_vec();
        sort::by_key(&mut cells, |&cell| {
            let place = on_board.place(cell);
            let (line, along) = self.axis.locate(place);
            (self.band_of(place), along, line)
        });
        on_board.renumbered(&cells)
    }

    fn band_of(self, place: Cell) -> usize {
        let (line, _) = self.axis.locate(place);
        ((line - self.first_line) / self.width).min(self.lines / self.width - 1)
    }
}
