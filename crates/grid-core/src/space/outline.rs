//! Boards that a few numbers describe.

use super::lattice::Lattice;
use super::layout::Layout;
use super::region::{Geometry, Region, SpaceError};
use crate::board::{Board, Square, MAX_CELLS};
use crate::grid::{Cell, Size};

/// A board without holes. Its sizes are numbers, or whatever stands for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline<T = u64> {
    /// Rows and columns. On hexagons and triangles it is a parallelogram, and each row stands one
    /// place to the right of the one above. A column of triangles has two in each row.
    Rectangle([T; 2]),
    /// Rows, columns and layers of cubes.
    Box([T; 3]),
    /// The Aztec diamond of this order: rows of 2, 4, 6, … squares, and then back.
    Aztec(T),
    /// So many rows of 1, 2, 3, … squares.
    Staircase(T),
    /// A regular hexagon with so many cells along a side.
    Hexagon(T),
    /// A triangle that points up, with so many rows.
    Triangle(T),
}

impl<T> Outline<T> {
    /// The outline that `name` and one `size` stand for, as in `aztec:8`.
    pub fn named(name: &str, size: T) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "aztec" => Some(Self::Aztec(size)),
            "staircase" => Some(Self::Staircase(size)),
            "hexagon" => Some(Self::Hexagon(size)),
            "triangle" => Some(Self::Triangle(size)),
            _ => None,
        }
    }

    /// Its sizes, in the order in which they are written.
    pub fn sizes(&self) -> &[T] {
        match self {
            Self::Rectangle(sizes) => sizes,
            Self::Box(sizes) => sizes,
            Self::Aztec(size)
            | Self::Staircase(size)
            | Self::Hexagon(size)
            | Self::Triangle(size) => std::slice::from_ref(size),
        }
    }

    /// The same outline, with `change` applied to each size in turn.
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Outline<U> {
        match self {
            Self::Rectangle(sizes) => Outline::Rectangle(sizes.map(change)),
            Self::Box(sizes) => Outline::Box(sizes.map(change)),
            Self::Aztec(size) => Outline::Aztec(change(size)),
            Self::Staircase(size) => Outline::Staircase(change(size)),
            Self::Hexagon(size) => Outline::Hexagon(change(size)),
            Self::Triangle(size) => Outline::Triangle(change(size)),
        }
    }

    /// What it is, in the words of a message.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Rectangle(_) => "a rectangle",
            Self::Box(_) => "a box",
            Self::Aztec(_) => "an Aztec diamond",
            Self::Staircase(_) => "a staircase",
            Self::Hexagon(_) => "a hexagon",
            Self::Triangle(_) => "a triangle",
        }
    }

    /// What it is made of under `geometry`, unless the two do not go together.
    pub fn lattice(&self, geometry: Geometry) -> Result<Lattice, SpaceError> {
        let lattice = match (self, geometry.lattice.is_staggered()) {
            (Self::Box(_), false) => Lattice::Cube,
            (Self::Rectangle(_), _)
            | (Self::Aztec(_) | Self::Staircase(_), false)
            | (Self::Hexagon(_) | Self::Triangle(_), true) => geometry.lattice,
            _ => return Err(SpaceError::NoOutline(self.kind(), geometry.lattice)),
        };
        if geometry.wrap.is_some() && lattice != Lattice::Square {
            return Err(SpaceError::CannotWrap(lattice));
        }
        Ok(lattice)
    }
}

impl Outline {
    /// The size of its drawing on `lattice`. A side that would overflow is as long as can be.
    pub fn drawing_size(self, lattice: Lattice) -> Size {
        if self.sizes().contains(&0) {
            return Size::new(0, 0);
        }
        let (rows, columns) = match (self.map(u128::from), lattice) {
            (Outline::Rectangle([rows, columns]), Lattice::Hex) => (rows, 2 * columns + rows - 2),
            (Outline::Rectangle([rows, columns]), Lattice::Triangle) => {
                (rows, 2 * columns + rows - 1)
            }
            (Outline::Rectangle([rows, columns]), _) => (rows, columns),
            (Outline::Box([rows, columns, layers]), _) => (rows, (columns + 1) * layers - 1),
            (Outline::Aztec(order), _) => (2 * order, 2 * order),
            (Outline::Staircase(rows), _) => (rows, rows),
            (Outline::Hexagon(side), Lattice::Hex) => (2 * side - 1, 4 * side - 3),
            (Outline::Hexagon(side), _) => (2 * side, 4 * side - 1),
            (Outline::Triangle(rows), _) => (rows, 2 * rows - 1),
        };
        let saturated = |length: u128| length.try_into().unwrap_or(usize::MAX);
        Size::new(saturated(rows), saturated(columns))
    }

    /// The board. If a size is 0, it has no cell.
    pub fn region(self, geometry: Geometry) -> Result<Region, SpaceError> {
        let lattice = self.lattice(geometry)?;
        let size = self.drawing_size(lattice);
        if size.area() > MAX_CELLS {
            return Err(SpaceError::TooLarge);
        }
        let mut sites = Board::filled(size, Square::Open);
        for row in 0..size.rows {
            let [left, right] = self.margins(row, size.rows, lattice);
            for column in (0..left).chain(size.columns - right..size.columns) {
                sites[Cell { row, column }] = Square::Blocked;
            }
        }

        let layer_columns = match self {
            Self::Box([_, columns, _]) if size.area() > 0 => columns as usize,
            _ => size.columns,
        };
        // The first cell is a hexagon, or a triangle that points up; a parallelogram's points down.
        let first_column =
            if size.area() == 0 { 0 } else { self.margins(0, size.rows, lattice)[0] };
        let points_down = matches!((self, lattice), (Self::Rectangle(_), Lattice::Triangle));
        let is_shifted = (first_column % 2 == 1) != points_down;
        Region::new(Layout::of(lattice, layer_columns, is_shifted), sites).with_geometry(geometry)
    }

    /// The columns of the drawing that are blank on the left and on the right of one of its `rows`.
    fn margins(self, row: usize, rows: usize, lattice: Lattice) -> [usize; 2] {
        let rows_below = rows - 1 - row;
        match self {
            Self::Rectangle(_) if lattice.is_staggered() => [row, rows_below],
            Self::Rectangle(_) | Self::Box(_) => [0, 0],
            Self::Aztec(_) | Self::Hexagon(_) => [row.abs_diff(rows_below) / 2; 2],
            Self::Staircase(_) => [0, rows_below],
            Self::Triangle(_) => [rows_below; 2],
        }
    }
}
