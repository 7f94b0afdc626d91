//! Draws a board's graph in the plane, and turns its arrows by one rule for every lattice.
//!
//! Take the cells row by row, each row from the right, and let every arrow point to the later of its
//! cells. A tiling's sign in the Pfaffian is then the parity of the pairs of placements whose cells
//! alternate in that order. Now send a ray from each cell to the right, just below its row. Two
//! placements and their four rays are two closed curves, which meet an even number of times. So if
//! each arrow is turned once for each ray that it crosses, only true crossings are left in the sign.
//!
//! ```text
//! a # b c      the arrow from c down to d crosses the rays of a and b
//! . . . d
//! ```
//!
//! A placement over the sides leaves on the right, and goes round the top of the board. So it crosses
//! the rays of all the rows above. One over the ends leaves at the bottom, and goes round the left.

use std::cmp::Reverse;

use grid_core::space::{Layout, Wrap};
use grid_core::{Cell, Size};
use itertools::Itertools;

use crate::engine::kasteleyn::{Arrow, Drawing, Seam, Surface};
use crate::math::sort;
use crate::puzzle::Id;
use crate::runtime::{bytes_of, OutOfMemory};
use crate::space::BoardPuzzle;

/// On a shorter joined side, two cells may touch both within the drawing and over the join.
const SHORTEST_JOINED_SIDE: usize = 3;

/// The open cells that come before one in reading order.
#[derive(Clone, Copy, Default)]
struct Before {
    in_rows_above: Id,
    in_its_row: Id,
}

/// The surface in which the cells of a drawing lie, if Kasteleyn's method knows it.
pub(crate) fn surface(layout: Layout, size: Size) -> Option<Surface> {
    match layout {
        Layout::Flat | Layout::Hexagons { .. } | Layout::Triangles { .. } => Some(Surface::Plane),
        Layout::Solid { columns } => (size.columns <= columns).then_some(Surface::Plane),
        Layout::Wrapped(_) if size.rows.min(size.columns) < SHORTEST_JOINED_SIDE => None,
        Layout::Wrapped(Wrap::Cylinder) => Some(Surface::Plane),
        Layout::Wrapped(Wrap::Torus) => Some(Surface::Torus),
        Layout::Wrapped(Wrap::Moebius) => Some(Surface::MoebiusBand),
        Layout::Wrapped(Wrap::Klein) => Some(Surface::KleinBottle),
    }
}

impl BoardPuzzle {
    /// The [`surface`] of its space, unless it is folded.
    pub(crate) fn surface(&self) -> Option<Surface> {
        surface(self.layout(), self.drawing_size()).filter(|_| !self.is_folded())
    }

    /// The drawing of a puzzle that lies in `surface`. Every placement must have two cells.
    pub(crate) fn drawing(&self, surface: Surface) -> Result<Drawing, OutOfMemory> {
        let puzzle = &self.puzzle;
        let bytes = bytes_of::<Arrow>(puzzle.placements().len()) + puzzle.area();
        let _claim = puzzle.memory().reserve(bytes)?;
        let before = self.cells_before();
        let arrows = puzzle.placements().map(|it| self.arrow(puzzle.pair(it), &before)).collect();
        Ok(Drawing { surface, arrows, is_black: self.colours(), _claim })
    }

    fn arrow(&self, [first, last]: [Id; 2], before: &[Before]) -> Arrow {
        let rank = |cell: Id| (self.place(cell).row, Reverse(self.place(cell).column));
        let (tail, head) = if rank(first) < rank(last) { (first, last) } else { (last, first) };
        let (from, to) = (self.place(tail), self.place(head));
        let seam = self.seam_between(from, to);
        let rays = match seam {
            Some(Seam::Sides) => {
                let on_the_right = if from.column > to.column { tail } else { head };
                // Over a twist its other cell may be in a row above, and its own ray does not count.
                let own = Id::from(on_the_right == head && from.row < to.row);
                before[on_the_right as usize].in_rows_above - own
            }
            Some(Seam::Ends) => before[head as usize].in_its_row,
            None if from.row < to.row => before[tail as usize].in_its_row,
            None => 0,
        };
        Arrow { is_backward: (tail == last) ^ (rays % 2 == 1), seam }
    }

    /// The join over which two cells touch, unless they do so within the drawing.
    fn seam_between(&self, one: Cell, other: Cell) -> Option<Seam> {
        self.layout().wrap()?;
        if one.column.abs_diff(other.column) > 1 {
            return Some(Seam::Sides);
        }
        (one.row.abs_diff(other.row) > 1).then_some(Seam::Ends)
    }

    fn cells_before(&self) -> Vec<Before> {
        let mut cells = self.puzzle.all_cells().collect_vec();
        sort::by_key(&mut cells, |&cell| self.place(cell));
        let mut before = vec![Before::default(); cells.len()];
        let mut in_rows_above = 0;
        for row in cells.chunk_by(|&one, &other| self.place(one).row == self.place(other).row) {
            for (&cell, in_its_row) in row.iter().zip(0..) {
                before[cell as usize] = Before { in_rows_above, in_its_row };
            }
            in_rows_above += row.len() as Id;
        }
        before
    }
}
