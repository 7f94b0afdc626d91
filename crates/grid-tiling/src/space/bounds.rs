//! A rectangle on a board, such as the smallest around some cells.

use grid_core::{Cell, Size};

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) corner: Cell,
    pub(crate) size: Size,
}

impl Bounds {
    /// The rectangle is empty if there are no `cells`.
    pub(crate) fn around(mut cells: impl Iterator<Item = Cell>) -> Self {
        let Some(first) = cells.next() else {
            return Self { corner: Cell::default(), size: Size::new(0, 0) };
        };
        let mut least = first;
        let mut greatest = first;
        for cell in cells {
            least = Cell::new(least.row.min(cell.row), least.column.min(cell.column));
            greatest = Cell::new(greatest.row.max(cell.row), greatest.column.max(cell.column));
        }
        let size = Size::new(greatest.row - least.row + 1, greatest.column - least.column + 1);
        Self { corner: least, size }
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        let is_past_corner = cell.row >= self.corner.row && cell.column >= self.corner.column;
        is_past_corner && self.size.contains(self.inside(cell))
    }

    /// Whether the rows are no longer than the columns.
    pub(super) fn is_tall(self) -> bool {
        self.size.rows >= self.size.columns
    }

    /// A cell of the board, counted from the rectangle's corner.
    pub(crate) fn inside(self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.corner.row, cell.column - self.corner.column)
    }
}
