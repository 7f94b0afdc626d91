//! Every way to lay a shape on a rectangle.

use crate::grid::{Cell, Size};
use crate::polyomino::Polyomino;
use crate::symmetry::Turns;

/// A shape at one place. It is three words long, and holds no list of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement<'a> {
    /// The shape, turned as it lies.
    pub shape: &'a Polyomino,
    /// The top left cell of the rectangle around it.
    pub corner: Cell,
}

impl<'a> Placement<'a> {
    /// The cells that it covers, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + 'a {
        let Cell { row, column } = self.corner;
        self.shape.cells().iter().map(move |cell| Cell::new(row + cell.row, column + cell.column))
    }
}

/// A shape has a placement for each orientation and each place, so up to 8 for a cell of the board.
///
/// ```
/// use grid_core::{Cell, Polyomino, Size, Turns};
///
/// let domino: Polyomino = "##".parse()?;
/// let board = Size::new(2, 2);
/// let mut on_corner = 0;
/// for shape in domino.orientations(Turns::Rotate) {
///     for placement in shape.translations(board) {
///         on_corner += placement.cells().filter(|&cell| cell == Cell::new(0, 0)).count();
///     }
/// }
/// assert_eq!(on_corner, 2);
/// assert_eq!(domino.placement_masks(board, Turns::Rotate), [0b0011, 0b1100, 0b0101, 0b1010]);
/// # Ok::<(), grid_core::ShapeError>(())
/// ```
impl Polyomino {
    /// The shape as it is, at each place within `board`, in reading order. This allocates nothing.
    pub fn translations(&self, board: Size) -> impl Iterator<Item = Placement<'_>> {
        let size = self.size();
        let rows = board.rows.saturating_sub(size.rows - 1);
        let columns = board.columns.saturating_sub(size.columns - 1);
        Size::new(rows, columns).cells().map(move |corner| Placement { shape: self, corner })
    }

    /// The cells of each different placement within `board`. Each is a vector of its own, so on a
    /// large board use [`translations`](Self::translations).
    pub fn placements(&self, board: Size, turns: Turns) -> Vec<Vec<Cell>> {
        let mut placements = Vec::new();
        for shape in self.orientations(turns) {
            placements.extend(shape.translations(board).map(|it| it.cells().collect()));
        }
        placements
    }

    /// Each placement as a set of bits, in which a cell is bit `row * board.columns + column`.
    ///
    /// # Panics
    ///
    /// If the board has more than 128 cells.
    pub fn placement_masks(&self, board: Size, turns: Turns) -> Vec<u128> {
        assert!(board.area() <= 128, "a mask holds at most 128 cells");
        let bit = |cell: &Cell| 1u128 << (cell.row * board.columns + cell.column);
        self.placements(board, turns).iter().map(|cells| cells.iter().map(bit).sum()).collect()
    }
}
