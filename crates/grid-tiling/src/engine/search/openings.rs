//! Where a counting search starts, so that it uses the puzzle's symmetry.
//!
//! If a tile is used exactly once, symmetric placements of it have equally many completions. So one
//! of each class is searched, and its count is multiplied by the size of the class. That is right
//! for a placement on an axis too, whose class is just smaller.

use crate::puzzle::{Id, Puzzle, Symmetry};

/// A first placement, or none, whose completions each stand for so many tilings.
pub(super) type Opening = (Option<Id>, u64);

/// Openings that together stand for every tiling. They are of the tile that has the fewest
/// placements for each symmetry that keeps it.
pub(super) fn openings(puzzle: &Puzzle, symmetries: &[Symmetry]) -> Vec<Opening> {
    let keeping = |tile: usize| symmetries.iter().filter(move |it| it.tiles[tile] == tile);
    let placements_of = |tile| puzzle.placements().filter(move |&it| puzzle.tiles(it) == [tile]);
    let used_once = puzzle.limits.iter().filter(|limit| limit.least == 1 && limit.most == 1);
    let candidates = used_once.map(|limit| limit.tile).filter(|&tile| keeping(tile).count() > 0);
    let classes = |&tile: &usize| placements_of(tile).count() / (1 + keeping(tile).count());
    let Some(tile) = candidates.min_by_key(classes) else { return vec![(None, 1)] };

    let mut openings = Vec::new();
    for placement in placements_of(tile) {
        let mut class = vec![placement];
        class.extend(keeping(tile).map(|symmetry| puzzle.image(placement, symmetry)));
        class.sort_unstable();
        class.dedup();
        if class[0] == placement {
            openings.push((Some(placement), class.len() as u64));
        }
    }
    openings
}
