//! Where a counting search starts, so that it uses the puzzle's symmetry.
//!
//! If a tile is used exactly once, symmetric placements of it have equally many completions. So one
//! of each class is searched, and its count is multiplied by the size of the class. That is right
//! for a placement on an axis too, whose class is just smaller.

use itertools::Itertools;

use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Id, Puzzle};

/// A partial tiling, whose completions each stand for `weight` tilings.
#[derive(Clone)]
pub(super) struct Subtree {
    pub(super) path: Vec<Id>,
    pub(super) weight: u32,
}

/// Subtrees that together stand for every tiling. They open with the tile that has the fewest
/// placements for each symmetry that keeps it.
pub(super) fn openings(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Vec<Subtree> {
    let keeping = |tile: usize| symmetries.iter().filter(move |it| it.tiles[tile] == tile);
    let used_once = puzzle.limits.iter().filter(|limit| limit.least == 1 && limit.most == 1);
    let candidates = used_once.map(|limit| limit.tile).filter(|&tile| keeping(tile).count() > 0);
    let fewest = candidates
        .min_by_key(|&tile| placements_of(puzzle, tile).count() / (1 + keeping(tile).count()));
    match fewest {
        Some(tile) => classes(puzzle, tile, &keeping(tile).collect_vec()),
        None => vec![Subtree { path: Vec::new(), weight: 1 }],
    }
}

fn placements_of<'p>(puzzle: &'p Puzzle, tile: usize) -> impl Iterator<Item = Id> + 'p {
    puzzle.placements().filter(move |&placement| puzzle.tiles(placement) == [tile])
}

/// The first of each class of placements of `tile`, under the symmetries `keeping` it.
fn classes(puzzle: &Puzzle, tile: usize, keeping: &[&Symmetry]) -> Vec<Subtree> {
    let mut subtrees = Vec::new();
    for placement in placements_of(puzzle, tile) {
        let mut class = vec![placement];
        class.extend(keeping.iter().map(|symmetry| puzzle.image(placement, symmetry)));
        class.sort_unstable();
        class.dedup();
        if class[0] == placement {
            subtrees.push(Subtree { path: vec![placement], weight: class.len() as u32 });
        }
    }
    subtrees
}
