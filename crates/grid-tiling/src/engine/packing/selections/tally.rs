//! Counts the placements over every cell at once. Mask `i` holds bit `i` of each cell's count.

use super::batch::lowest;
use crate::math::bits::Bits;

const DIGITS: usize = 5;

pub(super) struct CellCounts<B> {
    digits: [B; DIGITS],
    /// The cells whose counts have too many digits.
    crowded: B,
}

impl<B: Bits> CellCounts<B> {
    pub(super) fn new() -> Self {
        Self { digits: [B::NONE; DIGITS], crowded: B::NONE }
    }

    /// Adds 1 to the count of each of the `cells`.
    #[inline]
    pub(super) fn add(&mut self, cells: B) {
        let mut carry = cells;
        for digit in &mut self.digits {
            let old = *digit;
            *digit = old ^ carry;
            carry = old & carry;
        }
        self.crowded = self.crowded | carry;
    }

    /// The one of `cells` with the least count, and that count, unless all are crowded.
    pub(super) fn least(&self, cells: B) -> Option<(usize, usize)> {
        let mut candidates = cells & !self.crowded;
        if candidates == B::NONE {
            return None;
        }
        let mut count = 0;
        for &digit in self.digits.iter().rev() {
            count *= 2;
            if candidates.meets(!digit) {
                candidates = candidates & !digit;
            } else {
                count += 1;
            }
        }
        Some((lowest(candidates), count))
    }
}
