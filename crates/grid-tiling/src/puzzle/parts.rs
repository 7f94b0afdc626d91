//! Splits a puzzle into *parts*: groups of cells that no placement connects.

use std::ops::Range;

use itertools::Itertools;

use super::cost::{self, Cost};
use super::lists::Lists;
use super::sets::DisjointSets;
use super::{Id, Puzzle};

/// Consecutive cells that no placement leaves, and the cost of sweeping them.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) cells: Range<Id>,
    pub(crate) cost: Cost,
}

impl Part {
    /// A part for each pair of consecutive `bounds`.
    pub(crate) fn between(bounds: &[Id], puzzle: &Puzzle) -> Vec<Self> {
        let mut estimator = cost::Estimator::new(puzzle);
        let mut parts = Vec::with_capacity(bounds.len());
        for pair in bounds.windows(2) {
            let cells = pair[0]..pair[1];
            parts.push(Self { cost: estimator.cost(cells.clone()), cells });
        }
        parts
    }

    /// The logarithm of the estimated states in an average layer.
    pub(crate) fn layer_bits(&self) -> f64 {
        (self.cost.states() / self.cells.len() as f64).log2()
    }

    /// All the cells of `puzzle`, whether or not placements connect them.
    pub(crate) fn whole(puzzle: &Puzzle) -> Self {
        let cells = puzzle.all_cells();
        Self { cost: cost::Estimator::new(puzzle).cost(cells.clone()), cells }
    }

    /// All the `parts` of `puzzle` as one. The cost allows for the supplies that they share.
    pub(crate) fn joined(parts: &[Self], puzzle: &Puzzle) -> Self {
        let cost = parts.iter().fold(Cost::NONE, |sum, part| sum.plus(part.cost));
        Self { cells: puzzle.all_cells(), cost: cost.with_supplies(&puzzle.limits) }
    }
}

/// The cells of a puzzle, grouped by part.
pub(crate) struct Split {
    pub(crate) cells: Vec<Id>,
    /// Part `i` is `cells[bounds[i]..bounds[i + 1]]`.
    pub(crate) bounds: Vec<Id>,
}

pub(crate) fn split(puzzle: &Puzzle) -> Split {
    let mut sets = DisjointSets::new(puzzle.area());
    for placement in puzzle.placements() {
        sets.join(puzzle.cells(placement));
    }
    if sets.count() == 1 {
        return Split { cells: puzzle.all_cells().collect(), bounds: vec![0, puzzle.area() as Id] };
    }
    let roots = puzzle.all_cells().map(|cell| sets.root(cell)).collect_vec();
    let by_root = Lists::grouped(puzzle.area(), roots.iter().copied().zip(0..));
    let (cells, mut bounds) = by_root.into_items_and_bounds();
    // A cell that is not a root has an empty list.
    bounds.dedup();
    Split { cells, bounds }
}
