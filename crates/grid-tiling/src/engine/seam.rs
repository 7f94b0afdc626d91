//! Finds the seam at which a sweep can stop, and join its mirror image.

use crate::puzzle::{Id, Puzzle, Symmetry};

/// A run of `width` cells, with `front` cells before it and `back` cells after it.
///
/// A symmetry takes the `width` cells from number `back` on to the seam, in the same order, and
/// the cells before them to those after the seam. So sweeping `back` cells counts the back half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seam {
    front: usize,
    back: usize,
    width: usize,
}

impl Seam {
    /// The seam that takes the shortest sweep, if there is one and no supply ties the halves.
    pub(crate) fn find(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Option<Self> {
        if symmetries.is_empty() || !puzzle.limits.is_empty() {
            return None;
        }
        let seam = Self::most_central(puzzle)?;
        let is_usable = symmetries.iter().any(|symmetry| seam.is_mirrored_by(symmetry))
            && seam.is_in_window(puzzle, seam.front)
            && seam.is_in_window(puzzle, seam.back);
        is_usable.then_some(seam)
    }

    pub(super) fn width(self) -> usize {
        self.width
    }

    pub(super) fn shorter_half(self) -> usize {
        self.front.min(self.back)
    }

    pub(super) fn longer_half(self) -> usize {
        self.front.max(self.back)
    }

    /// Of the runs of cells that every placement leaves on exactly one side, the most central.
    fn most_central(puzzle: &Puzzle) -> Option<Self> {
        let area = puzzle.area();
        let last_cells = |first: usize| {
            puzzle.starting_at(first as Id).map(|placement| puzzle.last(placement) as usize)
        };
        // For each cell, the earliest last cell of a placement that begins there or later.
        let mut earliest_last = vec![area; area + 1];
        for cell in (0..area).rev() {
            earliest_last[cell] = last_cells(cell).fold(earliest_last[cell + 1], usize::min);
        }

        let mut best: Option<Self> = None;
        // One past the cells that the placements which begin before `front` can reach.
        let mut end = 0;
        for (front, &earliest_last) in earliest_last.iter().enumerate().take(area).skip(1) {
            for last in last_cells(front - 1) {
                end = end.max(last + 1);
            }
            if front < end && end <= earliest_last {
                let seam = Self { front, back: area - end, width: end - front };
                if best.is_none_or(|best| seam.longer_half() < best.longer_half()) {
                    best = Some(seam);
                }
            }
        }
        best
    }

    fn is_mirrored_by(self, symmetry: &Symmetry) -> bool {
        let seam = self.front as Id..(self.front + self.width) as Id;
        let (before, rest) = symmetry.cells.split_at(self.back);
        rest[..self.width].iter().copied().eq(seam.clone())
            && before.iter().all(|&image| image >= seam.end)
    }

    /// Whether the `width` cells from `start` on are all in the window when the sweep gets to
    /// `start`. They are then the top bits of a key.
    fn is_in_window(self, puzzle: &Puzzle, start: usize) -> bool {
        let earlier_placements = 0..puzzle.starting_at(start as Id).start;
        let mut is_reached = vec![false; self.width];
        for &cell in puzzle.cells_of_all(earlier_placements) {
            if (start..start + self.width).contains(&(cell as usize)) {
                is_reached[cell as usize - start] = true;
            }
        }
        !is_reached.contains(&false)
    }
}
