//! Rules out blocks of anchors before their shapes are added up.
//!
//! A shape is connected, and its anchor `a` is its first cell. So it covers two more of these cells,
//! one of them `r` or `b`, and no other cell of it is worth more than the largest so far:
//!
//! ```text
//!   a r s
//! l b c        sum <= a + max(r + max(s, c, b), b + max(l, c, d)) + (cells - 3) * largest
//!   d
//! ```
//!
//! That takes eight vector operations, where the tetrominoes take forty. Once the ranking holds
//! sums near the most that is possible, few blocks have an anchor that passes.

use fearless_simd::{Level, Simd};
use grid_core::values::Number;

use super::kernel::BLOCK;
use super::lane::Lane;
use super::shapes::Shapes;
use crate::simd::widest;

pub(super) struct Sieve<L> {
    /// What the first three cells of a placement must add up to.
    floor: L,
    stride: usize,
}

impl<L: Lane> Sieve<L> {
    /// For a ranking whose `worst` score is known, in rows of integers up to `largest`. `None` if
    /// it would rule out next to nothing.
    pub(super) fn new(shapes: &Shapes, worst: Number, largest: i64, stride: usize) -> Option<Self> {
        let Number::Integer(worst) = worst else { return None };
        if shapes.all.iter().any(|shape| shape.offsets.len() < 3) {
            return None;
        }
        let floor = worst - (shapes.area as i64 - 3) * largest;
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
            let down = self.stride;
            let (a, r, s) = (at(0), at(1), at(2));
            let (l, b, c, d) = (at(down - 1), at(down), at(down + 1), at(2 * down));
            let mut best = L::LEAST;
            for i in 0..BLOCK {
                let by_right = r[i].plus(s[i].larger(c[i]).larger(b[i]));
                let by_below = b[i].plus(l[i].larger(c[i]).larger(d[i]));
                best = best.larger(a[i].plus(by_right.larger(by_below)));
            }
            *passes = best >= self.floor;
        }
    }
}
