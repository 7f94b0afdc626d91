//! A puzzle as a bipartite graph, for when every placement is a pair of cells of unlike colours.
//! A tiling is then a *perfect matching*: a choice of edges that meets each cell once.

use std::ops::Range;

use super::lists::Lists;
use super::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory};

pub(crate) struct Pairs {
    /// The two cells of each placement, in rising order.
    cells: Vec<[Id; 2]>,
    is_black: Vec<bool>,
    /// The placements that cover each cell, in rising order.
    covering: Lists,
    _claim: Claim,
}

impl Pairs {
    /// Each placement of `puzzle` must have one cell that `is_black`, and one that is not.
    pub(crate) fn new(puzzle: &Puzzle, is_black: impl Fn(Id) -> bool) -> Result<Self, OutOfMemory> {
        let ids = 2 * puzzle.area() + 4 * puzzle.placements().len();
        let _claim = puzzle.memory().reserve(bytes_of::<Id>(ids) + puzzle.area())?;
        let is_black: Vec<bool> = puzzle.all_cells().map(is_black).collect();
        debug_assert!(puzzle.placements().all(|placement| {
            matches!(*puzzle.cells(placement), [a, b] if is_black[a as usize] != is_black[b as usize])
        }));
        let cells = puzzle.cells_of_all(puzzle.placements()).as_chunks().0.to_vec();
        Ok(Self { cells, is_black, covering: puzzle.covering(), _claim })
    }

    pub(crate) fn all_cells(&self) -> Range<Id> {
        0..self.is_black.len() as Id
    }

    pub(crate) fn cells(&self, placement: Id) -> [Id; 2] {
        self.cells[placement as usize]
    }

    pub(crate) fn is_black(&self, cell: Id) -> bool {
        self.is_black[cell as usize]
    }

    /// The placements that cover `cell`.
    pub(crate) fn covering(&self, cell: Id) -> &[Id] {
        self.covering.get(cell)
    }

    /// The cell of `placement` that is not `cell`.
    pub(crate) fn other(&self, placement: Id, cell: Id) -> Id {
        let [first, last] = self.cells(placement);
        first ^ last ^ cell
    }
}
