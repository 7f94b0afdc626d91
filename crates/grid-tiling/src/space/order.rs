//! The orders in which the cells of a board may be visited.

use std::fmt;

use grid_core::Cell;
use itertools::Itertools;

use super::{BoardPuzzle, Bounds};
use crate::math::sort;
use crate::puzzle::{flood, Id};
use crate::runtime::OutOfMemory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Rows,
    Columns,
    /// Rows or columns, whichever are shorter.
    Across,
    /// Rows or columns, whichever are longer.
    Along,
    Diagonals,
    Antidiagonals,
    /// The middle row first, and then outwards on both sides in turn.
    RowsFromMiddle,
    ColumnsFromMiddle,
    /// Outwards from one end. The cells must be connected.
    Flood,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rows | Self::RowsFromMiddle => "rows",
            Self::Columns | Self::ColumnsFromMiddle => "columns",
            Self::Across => "the shorter lines",
            Self::Along => "the longer lines",
            Self::Diagonals => "falling diagonals",
            Self::Antidiagonals => "rising diagonals",
            Self::Flood => "distance from one end",
        })
    }
}

impl Order {
    /// The same puzzle, numbered in this order.
    pub(crate) fn apply(self, on_board: &BoardPuzzle) -> Result<BoardPuzzle, OutOfMemory> {
        let mut cells = on_board.puzzle.all_cells().collect_vec();
        self.sort(on_board, &mut cells);
        on_board.renumbered(&cells)
    }

    pub(super) fn sort(self, on_board: &BoardPuzzle, cells: &mut [Id]) {
        // A key is the line that a cell is on, and then its place along that line.
        let key: fn(Cell) -> (isize, usize) = match self {
            Self::Rows => |cell| (cell.row as isize, cell.column),
            Self::Columns => |cell| (cell.column as isize, cell.row),
            Self::Diagonals => |cell| (cell.row as isize - cell.column as isize, cell.row),
            Self::Antidiagonals => |cell| ((cell.row + cell.column) as isize, cell.row),
            Self::Flood => return flood::sort(&on_board.puzzle, cells),
            Self::RowsFromMiddle | Self::ColumnsFromMiddle => {
                let bounds = Bounds::around(cells.iter().map(|&cell| on_board.place(cell)));
                let lines = if self == Self::RowsFromMiddle { Self::Rows } else { Self::Columns };
                lines.sort(on_board, cells);
                return sort::by_key(cells, |&cell| {
                    let Cell { row, column } = bounds.inside(on_board.place(cell));
                    match lines {
                        Self::Rows => (2 * row + 1).abs_diff(bounds.size.rows),
                        _ => (2 * column + 1).abs_diff(bounds.size.columns),
                    }
                });
            }
            Self::Across | Self::Along => {
                let bounds = Bounds::around(cells.iter().map(|&cell| on_board.place(cell)));
                let order = match (self, bounds.is_tall()) {
                    (Self::Across, true) | (Self::Along, false) => Self::Rows,
                    _ => Self::Columns,
                };
                return order.sort(on_board, cells);
            }
        };
        cells.sort_unstable_by_key(|&cell| key(on_board.place(cell)));
    }
}
