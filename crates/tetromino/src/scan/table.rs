//! A summed-area table, with which a large shape costs a step for each corner and not for each cell.
//!
//! An entry is the sum of all cells above and to the left of a point. A cell is then the entries at
//! its four corners, with signs. Where cells touch, these cancel, so a rectangle of any size needs
//! only four:
//!
//! ```text
//! + . . -
//! . . . .      the corners of 2x3
//! - . . +
//! ```
//!
//! Entries wrap, but a shape's sum fits its lane, so that still comes out exact. In floating point
//! it would not, and there the table is not used.

use super::grow;
use super::lane::Lane;
use crate::error::Error;

/// The entries for the cells of a window, whose rows lie `stride` apart.
pub(super) struct Table<L> {
    entries: Vec<L>,
    stride: usize,
}

impl<L: Lane> Table<L> {
    pub(super) fn new(stride: usize) -> Self {
        Self { entries: Vec::new(), stride }
    }

    /// The entries for all `cells`. Those for the cells of earlier calls are not worked out again.
    pub(super) fn extended(&mut self, cells: &[L]) -> Result<&[L], Error> {
        let stride = self.stride;
        let mut done = self.entries.len().saturating_sub(stride + 1);
        grow(&mut self.entries, cells.len() + stride + 1, L::ZERO)?;
        // An entry exceeds the one above it by the running sum of the cells.
        let mut running = self.entries[done + stride].minus(self.entries[done]);
        for cells in cells[done.min(cells.len())..].chunks(stride) {
            let (above, below) = self.entries[done + 1..].split_at_mut(stride);
            for ((entry, &above), &cell) in below.iter_mut().zip(&*above).zip(cells) {
                running = running.plus(cell);
                *entry = above.plus(running);
            }
            done += cells.len();
        }
        Ok(&self.entries)
    }

    /// Forgets all cells from `length` on, which are going to change.
    pub(super) fn truncate(&mut self, length: usize) {
        self.entries.truncate(length + self.stride + 1);
    }

    /// Forgets the first `count` cells, as the window has.
    pub(super) fn drop_first(&mut self, count: usize) {
        if count + self.stride < self.entries.len() {
            self.entries.drain(..count);
        } else {
            self.entries.clear();
        }
    }
}
