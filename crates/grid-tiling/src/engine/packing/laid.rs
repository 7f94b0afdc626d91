//! A packing as it lies on the cells of a puzzle, where placements are quickly lifted and laid.

use super::stock::Item;
use super::{Instance, Score};
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, OutOfMemory};

const EMPTY: Id = Id::MAX;

pub(crate) struct Laid<'t> {
    pub(crate) instance: Instance<'t>,
    /// The placement that covers each cell.
    owners: Vec<Id>,
    /// The tiles, with the copies that are not laid.
    spare: Vec<Item>,
    score: Score,
    _claim: Claim,
}

impl<'t> Laid<'t> {
    /// The `placements` must be a packing.
    pub(crate) fn new(instance: Instance<'t>, placements: &[Id]) -> Result<Self, OutOfMemory> {
        let area = instance.puzzle.area();
        let _claim = instance.puzzle.memory().reserve(bytes_of::<Id>(2 * area))?;
        let spare = instance.stock.items().to_vec();
        let mut laid = Self { instance, owners: vec![EMPTY; area], spare, score: 0, _claim };
        laid.replace(placements);
        Ok(laid)
    }

    pub(crate) fn score(&self) -> Score {
        self.score
    }

    pub(super) fn spare(&self) -> &[Item] {
        &self.spare
    }

    pub(super) fn owner(&self, cell: Id) -> Option<Id> {
        Some(self.owners[cell as usize]).filter(|&owner| owner != EMPTY)
    }

    pub(crate) fn has(&self, placement: Id) -> bool {
        self.owner(self.instance.puzzle.last(placement)) == Some(placement)
    }

    /// Its placements, in rising order.
    pub(crate) fn placements(&self) -> Vec<Id> {
        let puzzle = self.instance.puzzle;
        let beginning_at = |cell| self.owner(cell).filter(|&owner| puzzle.cells(owner)[0] == cell);
        puzzle.all_cells().filter_map(beginning_at).collect()
    }

    /// Lifts every placement, and lays those of another packing.
    pub(crate) fn replace(&mut self, placements: &[Id]) {
        assert!(self.exchange(&self.placements(), placements), "the placements are a packing");
    }

    /// Lays the `new` placements in place of the `old`, unless those are gone or these do not fit.
    pub(super) fn exchange(&mut self, old: &[Id], new: &[Id]) -> bool {
        if !old.iter().all(|&placement| self.has(placement)) {
            return false;
        }
        old.iter().for_each(|&placement| self.lift(placement));
        let fitting = new.iter().take_while(|&&placement| self.lay_if_possible(placement)).count();
        if fitting < new.len() {
            self.exchange(&new[..fitting], old);
        }
        fitting == new.len()
    }

    /// Lays a placement, if its cells are empty and there is a spare copy of its tile.
    pub(crate) fn lay_if_possible(&mut self, placement: Id) -> bool {
        let cells = self.instance.puzzle.cells(placement);
        let tile = self.instance.tile(placement);
        if self.spare[tile].copies == 0 || cells.iter().any(|&cell| self.owner(cell).is_some()) {
            return false;
        }
        self.mark(placement, placement);
        self.spare[tile].copies -= 1;
        self.score += self.instance.score(placement);
        true
    }

    fn lift(&mut self, placement: Id) {
        self.mark(placement, EMPTY);
        self.spare[self.instance.tile(placement)].copies += 1;
        self.score -= self.instance.score(placement);
    }

    fn mark(&mut self, placement: Id, owner: Id) {
        for &cell in self.instance.puzzle.cells(placement) {
            self.owners[cell as usize] = owner;
        }
    }
}
