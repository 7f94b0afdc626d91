//! Finds the point about which a sweep's first half can be turned to give its second.
//!
//! Suppose that a symmetry reverses the order of the cells, as a half turn does to a rectangle. Each
//! placement belongs to the half that holds its centre, so the symmetry swaps the *front* and the
//! *back*. Only a few are centred on the pivot itself:
//!
//! ```text
//! a a b b b
//! a a c c b      The front has `a`, `b` and `c`, and the back has the capitals.
//! E m m m c      `m` is in the middle.
//! E E D D c
//! ```
//!
//! Unlike a [seam](super::seam), this needs nothing of the tiles. But a sweep of the front must be
//! able to leave a cell for the back to cover.

use std::cmp::Ordering;
use std::ops::Range;

use crate::puzzle::{Id, Puzzle, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pivot {
    area: Id,
    /// The first cell of any placement that is not in the front.
    first_shared: Id,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Front,
    Middle,
    Back,
}

impl Pivot {
    /// The pivot, if there is one and no supply ties the halves.
    pub(crate) fn find(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Option<Self> {
        let reverses = |it: &Symmetry| it.cells.iter().copied().eq(puzzle.all_cells().rev());
        if !puzzle.limits.is_empty() || puzzle.area() < 2 || !symmetries.iter().any(reverses) {
            return None;
        }
        let area = puzzle.area() as Id;
        let mut pivot = Self { area, first_shared: area / 2 };
        let mut placements = puzzle.placements().map(|placement| puzzle.cells(placement));
        if let Some(cells) = placements.find(|cells| pivot.side(cells) != Side::Front) {
            pivot.first_shared = pivot.first_shared.min(cells[0]);
        }
        (pivot.shared().len() < u64::BITS as usize).then_some(pivot)
    }

    /// The number of cells before the pivot. No placement of the front begins later.
    pub(super) fn half(self) -> Id {
        self.area / 2
    }

    /// The cells from the first that the back may cover to the last that the front may cover.
    pub(super) fn shared(self) -> Range<Id> {
        self.first_shared..self.area - self.first_shared
    }

    /// What the symmetry makes of `cell`.
    pub(super) fn opposite(self, cell: Id) -> Id {
        self.area - 1 - cell
    }

    /// The side of the placement with these rising `cells`. Its two ends decide, and else all its cells.
    pub(super) fn side(self, cells: &[Id]) -> Side {
        let total = |number: &dyn Fn(Id) -> Id| -> u64 {
            cells.iter().map(|&cell| u64::from(number(cell))).sum()
        };
        let by_ends = cells[0].cmp(&self.opposite(cells[cells.len() - 1]));
        match by_ends.then_with(|| total(&|cell| cell).cmp(&total(&|cell| self.opposite(cell)))) {
            Ordering::Less => Side::Front,
            Ordering::Equal => Side::Middle,
            Ordering::Greater => Side::Back,
        }
    }
}
