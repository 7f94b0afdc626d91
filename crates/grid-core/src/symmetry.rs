//! The eight ways to turn and flip a rectangle.

use crate::grid::{Cell, Grid, Size};

/// Which moves a tile may make before it is placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turns {
    /// Turned and flipped.
    #[default]
    Free,
    /// Turned, never flipped.
    Rotate,
    /// Only as drawn.
    Fixed,
}

impl Turns {
    /// The moves allowed, the identity first.
    pub fn symmetries(self) -> &'static [Symmetry] {
        match self {
            Self::Free => &Symmetry::ALL,
            Self::Rotate => &Symmetry::ALL[..4],
            Self::Fixed => &Symmetry::ALL[..1],
        }
    }
}

/// A symmetry of the square: an optional flip from left to right, then quarter turns clockwise.
///
/// ```
/// use grid_core::{Grid, Size, Symmetry};
///
/// let grid = Grid::from_vec(Size::new(2, 3), "abcdef".chars().collect()).unwrap();
/// assert_eq!(Symmetry::ALL[1].grid(&grid).to_string(), "da\neb\nfc\n");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    flip: bool,
    quarter_turns: u8,
}

impl Symmetry {
    /// The four turns, from none to three quarters, then the same four after a flip.
    pub const ALL: [Self; 8] = {
        let mut all = [Self { flip: false, quarter_turns: 0 }; 8];
        let mut index = 0;
        while index < 8 {
            all[index] = Self { flip: index >= 4, quarter_turns: index as u8 % 4 };
            index += 1;
        }
        all
    };

    /// What becomes of a rectangle of `size`.
    pub fn size(self, size: Size) -> Size {
        if self.quarter_turns % 2 == 1 {
            Size::new(size.columns, size.rows)
        } else {
            size
        }
    }

    /// Where `cell`, which must lie in a rectangle of `size`, ends up.
    #[inline]
    pub fn cell(self, cell: Cell, size: Size) -> Cell {
        let (top, bottom) = (cell.row, size.rows - 1 - cell.row);
        let (mut left, mut right) = (cell.column, size.columns - 1 - cell.column);
        if self.flip {
            (left, right) = (right, left);
        }
        match self.quarter_turns {
            0 => Cell::new(top, left),
            1 => Cell::new(left, bottom),
            2 => Cell::new(bottom, right),
            _ => Cell::new(right, top),
        }
    }

    /// A moved copy of `grid`.
    pub fn grid<T: Clone>(self, grid: &Grid<T>) -> Grid<T> {
        let size = self.size(grid.size());
        // A flip undoes itself; a turn is undone by the rest of the circle.
        let back = Self { quarter_turns: (4 - self.quarter_turns) % 4, ..self };
        let inverse = if self.flip { self } else { back };
        Grid::from_fn(size, |cell| grid[inverse.cell(cell, size)].clone())
    }
}
