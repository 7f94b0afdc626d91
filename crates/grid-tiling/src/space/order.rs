//! The orders in which the cells of a board may be visited.

use std::fmt;

use grid_core::space::{Lattice, Layout, Point, Wrap};
use itertools::Itertools;

use super::motion::Extent;
use super::BoardPuzzle;
use crate::math::sort;
use crate::puzzle::{flood, Id};
use crate::runtime::OutOfMemory;

/// On hexagons and triangles, columns and layers are the lanes that slant one way and the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Rows,
    Columns,
    Layers,
    /// Whichever of those cut through the fewest cells.
    Across,
    /// Whichever cut through the next fewest.
    Along,
    Diagonals,
    Antidiagonals,
    /// The middle row first, and then outwards on both sides in turn. The two sides of a join are
    /// then near each other.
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
            Self::Layers => "layers",
            Self::Across => "the shorter lines",
            Self::Along => "the longer lines",
            Self::Diagonals => "falling diagonals",
            Self::Antidiagonals => "rising diagonals",
            Self::Flood => "distance from one end",
        })
    }
}

impl Order {
    /// The order that goes along each axis of a lattice.
    pub(super) const AXES: [Self; 3] = [Self::Rows, Self::Columns, Self::Layers];

    /// The orders that are worth a try. In a near tie, the earlier wins.
    pub(super) fn candidates(layout: Layout) -> &'static [Self] {
        use Order::*;
        match layout {
            Layout::Flat => &[Across, Along, Diagonals, Antidiagonals, Flood],
            Layout::Wrapped(_) => &[Across, Along, Rows, Columns, Flood],
            Layout::Solid { .. } => &[Rows, Columns, Layers, Diagonals, Antidiagonals, Flood],
            Layout::Hexagons { .. } | Layout::Triangles { .. } => &[Rows, Columns, Layers, Flood],
        }
    }

    /// The same puzzle, numbered in this order.
    pub(crate) fn apply(self, on_board: &BoardPuzzle) -> Result<BoardPuzzle, OutOfMemory> {
        let mut cells = on_board.puzzle.all_cells().collect_vec();
        self.sort(on_board, &mut cells);
        on_board.renumbered(&cells)
    }

    pub(super) fn sort(self, on_board: &BoardPuzzle, cells: &mut [Id]) {
        let layout = on_board.layout();
        let lattice = layout.lattice();
        let point = |cell: Id| layout.point(on_board.place(cell));
        let Some(extent) = Extent::of(layout, cells.iter().map(|&cell| on_board.place(cell)))
        else {
            return;
        };
        let longest_first = axes_by_length(extent, layout);

        // A key is the line or the plane that a cell is on. Like keys go in reading order.
        let mut sort_by = |key: &dyn Fn(Point) -> [i32; 2]| {
            cells.sort_unstable_by_key(|&cell| (key(point(cell)), on_board.place(cell)));
        };
        match self {
            Self::Rows | Self::Columns | Self::Layers => {
                let axis = Self::AXES.iter().position(|&order| order == self).unwrap_or(0);
                let next = longest_first.into_iter().find(|&other| other != axis);
                let next = next.filter(|_| lattice == Lattice::Cube).unwrap_or(axis);
                sort_by(&|point| [axis, next].map(|axis| lattice.vector(point)[axis]));
            }
            Self::RowsFromMiddle | Self::ColumnsFromMiddle => {
                let axis = usize::from(self == Self::ColumnsFromMiddle);
                let ends = extent.least[axis] + extent.most[axis];
                sort_by(&|point| {
                    let line = lattice.vector(point)[axis];
                    [(2 * line - ends).abs(), line]
                });
            }
            Self::Diagonals => sort_by(&|point| [point.row - point.column + point.layer, 0]),
            Self::Antidiagonals => sort_by(&|point| [point.row + point.column + point.layer, 0]),
            Self::Flood => flood::sort(&on_board.puzzle, cells),
            Self::Across | Self::Along => {
                let order = match longest_first[usize::from(self == Self::Along)] {
                    0 if is_joined(layout, 0) => Self::RowsFromMiddle,
                    1 if is_joined(layout, 1) => Self::ColumnsFromMiddle,
                    axis => Self::AXES[axis],
                };
                order.sort(on_board, cells);
            }
        }
    }
}

/// Whether a tile may lie at both ends of an `axis`.
fn is_joined(layout: Layout, axis: usize) -> bool {
    layout.wrap().is_some_and(|wrap| axis == 1 || (axis == 0 && wrap != Wrap::Cylinder))
}

/// A sweep along a joined axis has two fronts, so that axis counts as half as long.
fn axes_by_length(extent: Extent, layout: Layout) -> [usize; 3] {
    let lengths = extent.lengths();
    let length = |axis: usize| match layout.lattice() {
        Lattice::Square if axis == 2 => 0,
        _ if is_joined(layout, axis) => lengths[axis],
        _ => 2 * lengths[axis],
    };
    let mut axes = [0, 1, 2];
    sort::by_key(&mut axes, |&axis| -length(axis));
    axes
}
