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

use itertools::Itertools;

use crate::engine::kasteleyn::{Arrow, Drawing, Surface};
use crate::math::sort;
use crate::puzzle::Id;
use crate::runtime::{bytes_of, OutOfMemory};
use crate::space::BoardPuzzle;

/// The open cells that come before one in reading order.
#[derive(Clone, Copy, Default)]
struct Before {
    #[expect(dead_code, reason = "no space has joined edges yet")]
    in_rows_above: Id,
    in_its_row: Id,
}

impl BoardPuzzle {
    /// The surface in which its graph lies, if Kasteleyn's method knows it.
    pub(crate) fn surface(&self) -> Option<Surface> {
        self.is_flat().then_some(Surface::Plane)
    }

    /// The drawing of a puzzle that lies in `surface`. Every placement must have two cells.
    pub(crate) fn drawing(&self, surface: Surface) -> Result<Drawing, OutOfMemory> {
        let puzzle = &self.puzzle;
        let bytes = bytes_of::<Arrow>(puzzle.placements().len()) + puzzle.area();
        let _claim = puzzle.memory().reserve(bytes)?;
        let before = self.cells_before();
        let arrow = |placement| {
            let [first, last] = puzzle.pair(placement);
            let (one, other) = (self.place(first), self.place(last));
            let (tail, rays) = if one.row == other.row {
                (if one.column > other.column { first } else { last }, 0)
            } else {
                let upper = if one.row < other.row { first } else { last };
                (upper, before[upper as usize].in_its_row)
            };
            Arrow { is_backward: (tail == last) ^ (rays % 2 == 1), seam: None }
        };
        let arrows = puzzle.placements().map(arrow).collect();
        Ok(Drawing { surface, arrows, is_black: self.colours(), _claim })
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
