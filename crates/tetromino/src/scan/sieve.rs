//! Rules out blocks of anchors before their shapes are added up.
//!
//! A shape is connected, and its anchor is its first cell. So it also covers the cell to the right
//! of the anchor or the one below, and no other cell of it is worth more than the largest so far:
//!
//! ```text
//! a r
//! b        sum <= a + max(r, b) + (cells - 2) * largest
//! ```
//!
//! That takes three vector operations, where the tetrominoes take forty. Once the ranking holds
//! sums near the most that is possible, few blocks have an anchor that passes.

use fearless_simd::{Level, Simd};
use grid_core::values::Number;

use super::kernel::BLOCK;
use super::lane::Lane;
use super::shapes::Shapes;
use crate::simd::widest;

pub(super) struct Sieve<L> {
    /// What the first two cells of a placement must add up to.
    floor: L,
    stride: usize,
}

impl<L: Lane> Sieve<L> {
    /// For a ranking whose `worst` score is known, in rows of integers up to `largest`. `None` if
    /// it would rule out next to nothing.
    pub(super) fn new(shapes: &Shapes, worst: Number, largest: i64, stride: usize) -> Option<Self> {
        let Number::Integer(worst) = worst else { return None };
        if shapes.all.iter().any(|shape| shape.offsets.len() < 2) {
            return None;
        }
        let floor = worst - (shapes.area as i64 - 2) * largest;
        (floor > 0).then(|| Self { floor: L::of_integer(floor), stride })
    }

    /// Says for each block of the anchors at `cells` whether it `passes`.
    pub(super) fn sift(&self, level: Level, cells: &[L], passes: &mut [bool]) {
        widest!(level, _simd => self.sift_with(cells, passes), else self.sift_with(cells, passes));
    }

    #[inline(always)]
    fn sift_with(&self, cells: &[L], passes: &mut [bool]) {
        for (block, passes) in passes.iter_mut().enumerate() {
            let at = |distance: usize| &cells[block * BLOCK + distance..][..BLOCK];
            let (anchors, right, below) = (at(0), at(1), at(self.stride));
            let mut best = L::LEAST;
            for index in 0..BLOCK {
                best = best.larger(anchors[index].plus(right[index].larger(below[index])));
            }
            *passes = best >= self.floor;
        }
    }
}
