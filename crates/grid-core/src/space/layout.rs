//! What the cells of a drawing stand for.

use std::fmt;

use super::lattice::{Lattice, Point};
use crate::grid::{Cell, Size};

/// How a drawing lies on its lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layout {
    /// A flat board of squares.
    #[default]
    Flat,
    /// Squares, with some edges of the drawing joined.
    Wrapped(Wrap),
    /// Cubes. The layers stand side by side, with one blocked column between them.
    Solid {
        /// The columns of one layer.
        columns: usize,
    },
    /// Hexagons, in every second column.
    Hexagons {
        /// Whether those of the first row are in the odd columns, counted from 0.
        is_shifted: bool,
    },
    /// Triangles, which point up and down in turn.
    Triangles {
        /// Whether the one in the top left corner points down.
        is_shifted: bool,
    },
}

/// Which edges of a board are joined. Displays as the value of `--wrap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wrap {
    /// The left edge to the right.
    Cylinder,
    /// The left edge to the right, and the top to the bottom.
    Torus,
    /// The left edge to the right, upside down.
    Moebius,
    /// The left edge to the right upside down, and the top to the bottom.
    Klein,
}

impl Wrap {
    /// Whether the top is joined to the bottom.
    pub fn joins_rows(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    /// Whether what leaves on the right comes back upside down.
    pub fn is_twisted(self) -> bool {
        matches!(self, Self::Moebius | Self::Klein)
    }

    /// The value of `--wrap`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
            Self::Moebius => "moebius",
            Self::Klein => "klein",
        }
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Layout {
    /// The layout of a `lattice` whose layers have so many `columns`, and which is not wrapped.
    pub(super) fn of(lattice: Lattice, columns: usize, is_shifted: bool) -> Self {
        match lattice {
            Lattice::Square => Self::Flat,
            Lattice::Cube => Self::Solid { columns },
            Lattice::Hex => Self::Hexagons { is_shifted },
            Lattice::Triangle => Self::Triangles { is_shifted },
        }
    }

    /// What the drawing is made of.
    pub fn lattice(self) -> Lattice {
        match self {
            Self::Flat | Self::Wrapped(_) => Lattice::Square,
            Self::Solid { .. } => Lattice::Cube,
            Self::Hexagons { .. } => Lattice::Hex,
            Self::Triangles { .. } => Lattice::Triangle,
        }
    }

    /// The edges that are joined, if any are.
    pub fn wrap(self) -> Option<Wrap> {
        match self {
            Self::Wrapped(wrap) => Some(wrap),
            _ => None,
        }
    }

    /// The point that `cell` stands for.
    pub fn point(self, Cell { row, column }: Cell) -> Point {
        let (column, layer) = match self {
            Self::Solid { columns } => (column % (columns + 1), column / (columns + 1)),
            _ => (column + self.shift(), 0),
        };
        Point::new(row as i32, column as i32, layer as i32)
    }

    /// The cell that stands for `point` in a drawing of `size`. A wrapped drawing is repeated over
    /// the plane, so many points have one cell.
    pub fn cell(self, point: Point, size: Size) -> Option<Cell> {
        let Point { mut row, mut column, layer } = point;
        match self {
            Self::Solid { columns } if !(0..columns as i32).contains(&column) => return None,
            Self::Solid { columns } => column += layer.checked_mul(columns as i32 + 1)?,
            Self::Wrapped(_) if size.area() == 0 => return None,
            Self::Wrapped(wrap) => {
                if self.is_upside_down(point, size) {
                    row = size.rows as i32 - 1 - row;
                }
                if wrap.joins_rows() {
                    row = row.rem_euclid(size.rows as i32);
                }
                column = column.rem_euclid(size.columns as i32);
            }
            _ => column -= self.shift() as i32,
        }
        let cell = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
        size.contains(cell).then_some(cell)
    }

    /// Whether `point` lies in a repeat of the drawing that is upside down.
    pub fn is_upside_down(self, point: Point, size: Size) -> bool {
        let is_twisted = self.wrap().is_some_and(Wrap::is_twisted);
        is_twisted && point.column.div_euclid(size.columns as i32) % 2 != 0
    }

    /// The cells that share a side with `cell`. On a small wrapped board one may come twice, or be
    /// `cell` itself.
    pub fn neighbours(self, cell: Cell, size: Size) -> impl Iterator<Item = Cell> {
        self.lattice().neighbours(self.point(cell)).filter_map(move |point| self.cell(point, size))
    }

    /// Whether `cell` stands for a cell of the lattice, and not for the space between hexagons or
    /// between layers.
    pub fn is_site(self, cell: Cell) -> bool {
        match self {
            Self::Solid { columns } => cell.column % (columns + 1) != columns,
            Self::Hexagons { .. } => self.point(cell).is_even(),
            _ => true,
        }
    }

    /// `cell` in the words of a message, such as `row 1, column 2, layer 3`.
    pub fn describe(self, cell: Cell) -> String {
        let Self::Solid { .. } = self else { return cell.to_string() };
        let Point { row, column, layer } = self.point(cell);
        format!("row {}, column {}, layer {}", row + 1, column + 1, layer + 1)
    }

    /// The mark of the triangle at `cell`, if these are triangles.
    pub(super) fn triangle(self, cell: Cell) -> Option<char> {
        let mark = if self.point(cell).is_even() { '^' } else { 'v' };
        matches!(self, Self::Triangles { .. }).then_some(mark)
    }

    fn shift(self) -> usize {
        match self {
            Self::Hexagons { is_shifted } | Self::Triangles { is_shifted } => is_shifted.into(),
            _ => 0,
        }
    }
}
