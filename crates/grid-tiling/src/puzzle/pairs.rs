//! A puzzle as a graph, for when every placement is a pair of cells. A tiling is then a *perfect
//! matching*: a choice of edges that meets each cell once.

use std::ops::Range;

use super::lists::Lists;
use super::sets::DisjointSets;
use super::{Id, Limit, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory};

impl Puzzle {
    /// Whether its tilings are just the perfect matchings of its placements, demands aside.
    pub(crate) fn is_pairing(&self) -> bool {
        let pairs = self.area() as u64 / 2;
        // The area settles the copies of a tile that has all the placements.
        let is_met = |limit: &Limit| {
            (limit.least..=limit.most).contains(&pairs)
                && self.placements().all(|placement| self.copies(placement, limit) == 1)
        };
        self.placements().all(|placement| self.cells(placement).len() == 2)
            && self.limits.iter().all(is_met)
    }

    /// The cells of a placement that has two, in rising order.
    pub(crate) fn pair(&self, placement: Id) -> [Id; 2] {
        self.cells(placement).try_into().expect("the placement has two cells")
    }
}

/// Whether each cell is black, if every pair can have one of each colour. The first cell of each
/// part has the colour that `is_black` gives it.
pub(crate) fn colours(puzzle: &Puzzle, is_black: impl Fn(Id) -> bool) -> Option<Vec<bool>> {
    // Member `2c` says that cell `c` has its part's first colour, and `2c + 1` that it has the other.
    let mut alike = DisjointSets::new(2 * puzzle.area());
    for placement in puzzle.placements() {
        let [one, other] = puzzle.pair(placement);
        alike.join(&[2 * one, 2 * other + 1]);
        alike.join(&[2 * one + 1, 2 * other]);
    }
    let colour = |cell: Id| {
        let root = alike.root(2 * cell);
        (root != alike.root(2 * cell + 1)).then(|| is_black(root / 2) ^ (root % 2 == 1))
    };
    puzzle.all_cells().map(colour).collect()
}

/// A graph that is bipartite: each placement has a black cell and a white one.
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
    pub(crate) fn new(puzzle: &Puzzle, is_black: Vec<bool>) -> Result<Self, OutOfMemory> {
        let ids = 2 * puzzle.area() + 4 * puzzle.placements().len();
        let _claim = puzzle.memory().reserve(bytes_of::<Id>(ids) + puzzle.area())?;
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
