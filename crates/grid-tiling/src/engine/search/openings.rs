//! Where a counting search starts, so that it uses the puzzle's symmetry.
//!
//! Every tiling has exactly one placement on a given cell, and exactly one of a tile that is used
//! once. Call either a *pivot*. Under the symmetries that keep the pivot, symmetric placements on it
//! have equally many completions. So one of each class is searched, and its count is multiplied by
//! the size of the class. That is right for a placement on an axis too, whose class is just smaller.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::puzzle::{Id, Puzzle, Symmetry};

/// A first placement, or none, whose completions each stand for so many tilings.
pub(crate) type Opening = (Option<Id>, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pivot {
    Tile(usize),
    Cell(Id),
}

impl Pivot {
    fn image(self, symmetry: &Symmetry) -> Self {
        match self {
            Self::Tile(tile) => Self::Tile(symmetry.tiles[tile]),
            Self::Cell(cell) => Self::Cell(symmetry.cells[cell as usize]),
        }
    }

    pub(crate) fn keeping(self, symmetries: &[Symmetry]) -> impl Iterator<Item = &Symmetry> {
        symmetries.iter().filter(move |symmetry| self.image(symmetry) == self)
    }

    fn placements(self, puzzle: &Puzzle) -> impl Iterator<Item = Id> + '_ {
        puzzle.placements().filter(move |&placement| match self {
            Self::Tile(tile) => puzzle.tiles(placement) == [tile],
            Self::Cell(cell) => puzzle.cells(placement).contains(&cell),
        })
    }
}

impl fmt::Display for Pivot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => write!(out, "tile {}", tile + 1),
            Self::Cell(cell) => write!(out, "cell {}", cell + 1),
        }
    }
}

/// One of each class of the pivots that the most `symmetries` keep, if any does. Tiles come first,
/// and among them those with the fewest placements.
pub(crate) fn pivots(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Vec<Pivot> {
    let used_once = puzzle.limits.iter().filter(|limit| limit.least == 1 && limit.most == 1);
    let tiles = used_once.map(|limit| Pivot::Tile(limit.tile));
    let all = tiles.chain(puzzle.all_cells().map(Pivot::Cell));
    let is_first = |pivot: &Pivot| symmetries.iter().all(|it| *pivot <= pivot.image(it));
    let kept = all.filter(|pivot| pivot.keeping(symmetries).next().is_some()).filter(is_first);
    let mut pivots = kept.min_set_by_key(|pivot| Reverse(pivot.keeping(symmetries).count()));
    pivots.sort_by_cached_key(|pivot| match pivot {
        Pivot::Tile(_) => pivot.placements(puzzle).count(),
        Pivot::Cell(_) => usize::MAX,
    });
    pivots
}

/// Openings that together stand for every tiling.
pub(crate) fn openings(
    puzzle: &Puzzle,
    symmetries: &[Symmetry],
    pivot: Option<Pivot>,
) -> Vec<Opening> {
    let Some(pivot) = pivot else { return vec![(None, 1)] };
    // A class is known by the least tile and cells of any image. Two placements may share those,
    // on a small torus, and then they too have equally many completions.
    let mut classes = BTreeMap::new();
    for placement in pivot.placements(puzzle) {
        let (tile, cells) = (puzzle.tiles(placement)[0], puzzle.cells(placement));
        let images = pivot.keeping(symmetries).map(|symmetry| {
            let moved = cells.iter().map(|&cell| symmetry.cells[cell as usize]);
            (symmetry.tiles[tile], moved.sorted_unstable().collect_vec())
        });
        let least = images.fold((tile, cells.to_vec()), Ord::min);
        classes.entry(least).or_insert((Some(placement), 0)).1 += 1;
    }
    classes.into_values().collect()
}
