//! A puzzle that remembers where in its space each cell lies.

use grid_core::Cell;

use super::Turn;
use crate::puzzle::{Id, Puzzle, Symmetry};
use crate::runtime::{bytes_of, Claim, OutOfMemory};

/// A puzzle, and where each of its cells lies on the board.
pub(crate) struct BoardPuzzle {
    pub(crate) puzzle: Puzzle,
    pub(super) places: Vec<Cell>,
    /// The turns of its space. A folded board has none.
    pub(super) turns: Vec<Turn>,
    /// Whether its space is a flat board of squares. A folded board is not.
    pub(super) is_flat: bool,
    /// If the board is folded, the least place in each orbit of cells. It is the same in any order.
    pub(super) least_places: Option<Vec<Cell>>,
    pub(super) _claim: Claim,
}

impl BoardPuzzle {
    pub(crate) fn place(&self, cell: Id) -> Cell {
        self.places[cell as usize]
    }

    /// A place that tells `cell` from all the others, however the cells have been numbered.
    pub(crate) fn lasting_place(&self, cell: Id) -> Cell {
        self.least_places.as_ref().unwrap_or(&self.places)[cell as usize]
    }

    pub(crate) fn is_folded(&self) -> bool {
        self.least_places.is_some()
    }

    /// See [`Puzzle::quotient`]. An orbit of cells lies where its first cell does.
    pub(crate) fn quotient(&self, symmetry: &Symmetry) -> Result<Self, OutOfMemory> {
        let quotient = self.puzzle.quotient(symmetry)?;
        let firsts = &quotient.representatives;
        let least_place = |&first: &Id| {
            let places = symmetry.orbit(first).map(|cell| self.place(cell));
            places.min().expect("an orbit has a cell")
        };
        self.with_places(quotient.puzzle, firsts, Some(firsts.iter().map(least_place).collect()))
    }

    /// The same puzzle, in which each of the `preferred` placements is the first at its cell. They
    /// must be in rising order.
    pub(crate) fn preferring(&self, preferred: &[Id]) -> Result<Self, OutOfMemory> {
        let all = self.puzzle.placements();
        let ids = all.len() + self.places.len();
        let _claim = self.puzzle.memory().reserve(bytes_of::<Id>(ids))?;
        let mut placements = Vec::with_capacity(all.len());
        placements.extend(preferred);
        placements.extend(all.filter(|placement| preferred.binary_search(placement).is_err()));
        let cells: Vec<Id> = self.puzzle.all_cells().collect();
        self.derived(self.puzzle.with_only(&placements)?, &cells)
    }

    /// See [`Puzzle::renumbered`].
    pub(crate) fn renumbered(&self, order: &[Id]) -> Result<Self, OutOfMemory> {
        self.derived(self.puzzle.renumbered(order)?, order)
    }

    /// `puzzle`, whose cell `i` lies where cell `sources[i]` of this one does.
    fn derived(&self, puzzle: Puzzle, sources: &[Id]) -> Result<Self, OutOfMemory> {
        let least_places = || sources.iter().map(|&cell| self.lasting_place(cell)).collect();
        self.with_places(puzzle, sources, self.is_folded().then(least_places))
    }

    fn with_places(
        &self,
        puzzle: Puzzle,
        sources: &[Id],
        least_places: Option<Vec<Cell>>,
    ) -> Result<Self, OutOfMemory> {
        let all_places = sources.len() + least_places.as_ref().map_or(0, Vec::len);
        let _claim = puzzle.memory().reserve(bytes_of::<Cell>(all_places))?;
        let places = sources.iter().map(|&cell| self.place(cell)).collect();
        let is_folded = least_places.is_some();
        let turns = if is_folded { Vec::new() } else { self.turns.clone() };
        let is_flat = self.is_flat && !is_folded;
        Ok(Self { puzzle, places, turns, is_flat, least_places, _claim })
    }
}
