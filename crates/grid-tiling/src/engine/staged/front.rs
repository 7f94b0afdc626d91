//! The keys of a sweep that stops at a [`Pivot`], and may leave shared cells to the back.
//!
//! A cell's bit is gone from the key once the sweep has passed it. So a cell that is left sets a bit
//! further on, its *mark*, where the front covers nothing. At the pivot, a key is:
//!
//! ```text
//! bit 0
//! v
//! | the shared cells after the pivot: 1 if covered | the marks of those before it: 1 if left |
//! ```
//!
//! What one half leaves the other must cover, so the key that completes it is its reverse.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::key::{self, Key};
use crate::engine::pivot::{Pivot, Side};
use crate::puzzle::{Id, Puzzle};

/// The keys of one stage.
#[derive(Clone, Copy)]
pub(super) struct Front<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// Without one, every placement is in the front.
    pub(super) pivot: Option<Pivot>,
    /// The cell of bit 0.
    pub(super) first: Id,
}

impl Front<'_> {
    /// The first cell that no state covers.
    pub(super) fn end(self) -> Id {
        self.pivot.map_or(self.puzzle.area() as Id, |pivot| pivot.shared().end)
    }

    /// If the first cell is shared: its mark, and the bits of all the ways in which it can be covered.
    /// With those local, a stage sees whether the back could cover a cell that is left.
    pub(super) fn footprint(self) -> Option<Key> {
        let (pivot, cell) = (self.pivot?, self.first);
        (pivot.shared().start..pivot.half()).contains(&cell).then(|| {
            let by_back = self.passed_over(cell + 1).filter(|cells| cells.contains(&cell));
            let by_back = by_back.map(|cells| self.key_after(cells, cell + 1));
            let own = 1 | self.key_after(&[cell], cell + 1);
            by_back.chain(self.steps(cell)).fold(own, |all, bits| all | bits)
        })
    }

    /// The ways to go on if `cell` is open: each placement of the front, and leaving it.
    pub(super) fn steps(self, cell: Id) -> Vec<Key> {
        let placements = self.puzzle.starting_at(cell).map(|it| self.puzzle.cells(it));
        let in_front = placements.filter(|cells| self.side(cells) == Side::Front);
        let mut steps: Vec<_> = in_front.map(|cells| key::of(cells, self.first)).collect();
        if self.passed_over(cell + 1).any(|cells| cells.contains(&cell)) {
            steps.push(key::of(&[cell], self.first) | self.key_after(&[cell], cell + 1));
        }
        steps
    }

    /// The cells of each placement that begins before `done` and is not in the front.
    pub(super) fn passed_over(&self, done: Id) -> impl Iterator<Item = &[Id]> {
        let starts = self.pivot.map_or(done, |pivot| pivot.shared().start)..done;
        let placements = starts.flat_map(|cell| self.puzzle.starting_at(cell));
        placements.map(|it| self.puzzle.cells(it)).filter(|cells| self.side(cells) != Side::Front)
    }

    /// The bits that tell whether `cells` are covered, once those before `done` are passed.
    pub(super) fn key_after(self, cells: &[Id], done: Id) -> Key {
        let to_mark = self.pivot.map_or(0, |pivot| pivot.shared().len() as Id);
        let with_bits = cells.iter().filter(|&&cell| cell < self.end());
        let bits = with_bits.map(|&cell| if cell < done { cell + to_mark } else { cell });
        bits.fold(0, |key, bit| key | key::of(&[bit], self.first))
    }

    /// The marks of the cells before `done`. With these flipped, a bit is 1 if its cell is covered.
    pub(super) fn marks(self, done: Id) -> Key {
        let passed = self.pivot.map_or(done, |pivot| pivot.shared().start)..done;
        passed.fold(0, |marks, cell| marks | self.key_after(&[cell], done))
    }

    fn side(self, cells: &[Id]) -> Side {
        self.pivot.map_or(Side::Front, |pivot| pivot.side(cells))
    }
}

/// The keys at the pivot.
pub(super) struct Middle<'a> {
    front: Front<'a>,
    pivot: Pivot,
    marks: Key,
    /// The placements that belong to neither half.
    placements: Vec<Key>,
}

impl<'a> Middle<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, pivot: Pivot) -> Self {
        let half = pivot.half();
        let front = Front { puzzle, pivot: Some(pivot), first: half };
        let centred = front.passed_over(half + 1).filter(|cells| pivot.side(cells) == Side::Middle);
        let placements = centred.map(|cells| front.key_after(cells, half)).collect();
        Self { front, pivot, marks: front.marks(half), placements }
    }

    /// The cells of the middle placements, and the nearest others up to this `share` of all.
    /// With each cell it has the opposite one.
    pub(super) fn local(&self, share: f64) -> Key {
        let (shared, half) = (self.pivot.shared(), self.pivot.half());
        let wanted = (share * shared.len() as f64) as u32;
        let mut local = self.placements.iter().fold(0, |local, cells| local | cells);
        // The way may lead over other cells, since those of a diagonal are not neighbours.
        let mut reached = FxHashSet::from_iter([half]);
        let mut nearest = VecDeque::from([half]);
        while let Some(cell) = nearest.pop_front().filter(|_| local.count_ones() < wanted) {
            if shared.contains(&cell) {
                local |= self.front.key_after(&[cell, self.pivot.opposite(cell)], half);
            }
            let neighbours = self.front.puzzle.neighbours(cell).iter().copied();
            nearest.extend(neighbours.filter(|&other| reached.insert(other)));
        }
        local
    }

    /// The key of the back that completes a front with this `key`, with nothing in the middle.
    pub(super) fn partner(&self, key: Key) -> Key {
        let width = self.pivot.shared().len() as u32;
        // If a cell lies on the pivot, just one half covers it.
        let centre = Key::from(width % 2);
        let reversed = (key & !centre).reverse_bits().unbounded_shr(Key::BITS - width - width % 2);
        reversed | (!key & centre)
    }

    /// Gives `visit` the key after each set of middle placements that fits a front with this `key`.
    pub(super) fn fill(&self, key: Key, visit: &mut impl FnMut(Key)) {
        self.fill_from(&self.placements, key, visit);
    }

    fn fill_from(&self, placements: &[Key], key: Key, visit: &mut impl FnMut(Key)) {
        visit(key);
        for (index, &cells) in placements.iter().enumerate() {
            if (key ^ self.marks) & cells == 0 {
                self.fill_from(&placements[index + 1..], key ^ cells, visit);
            }
        }
    }
}
