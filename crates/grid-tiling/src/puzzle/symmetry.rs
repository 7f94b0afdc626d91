//! A symmetry of a puzzle, and the smaller puzzle of the tilings that it leaves unchanged.

use std::iter;

use itertools::Itertools;

use super::{CellMap, Demand, Id, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory};

/// A permutation of the cells and of the tiles that keeps the placements and the supplies.
pub(crate) struct Symmetry {
    /// What becomes of each cell.
    pub(crate) cells: Vec<Id>,
    /// What becomes of each tile: in a mirror, an `L4` that may not flip is a `J4`.
    pub(crate) tiles: Vec<usize>,
    /// Each placement that has the tile and the cells of another, in rising order, and its image.
    pub(crate) twins: Vec<(Id, Id)>,
    pub(crate) _claim: Claim,
}

impl Symmetry {
    /// `cell`, and the cells that it is taken to in turn.
    pub(crate) fn orbit(&self, cell: Id) -> impl Iterator<Item = Id> + '_ {
        orbit(cell, |cell| self.cells[cell as usize])
    }

    /// Whether every placement is its own image, as in the mirror that a flat board lies in.
    pub(crate) fn changes_nothing(&self, puzzle: &Puzzle) -> bool {
        self.cells.iter().copied().eq(puzzle.all_cells())
            && puzzle.placements().all(|placement| puzzle.image(placement, self) == placement)
    }

    /// What it does to the cells and the tiles, once `other` has renamed them.
    pub(crate) fn seen_after(&self, other: &Self) -> (Vec<Id>, Vec<usize>) {
        let mut cells = self.cells.clone();
        for (cell, &image) in self.cells.iter().enumerate() {
            cells[other.cells[cell] as usize] = other.cells[image as usize];
        }
        let mut tiles = self.tiles.clone();
        for (tile, &image) in self.tiles.iter().enumerate() {
            tiles[other.tiles[tile]] = other.tiles[image];
        }
        (cells, tiles)
    }
}

/// The puzzle whose tilings are those that a symmetry leaves unchanged.
pub(crate) struct Quotient {
    pub(crate) puzzle: Puzzle,
    /// For each of its cells, the first of the old cells that it stands for.
    pub(crate) representatives: Vec<Id>,
}

impl Puzzle {
    /// The placement that `symmetry` takes `placement` to.
    pub(crate) fn image(&self, placement: Id, symmetry: &Symmetry) -> Id {
        if let Ok(index) = symmetry.twins.binary_search_by_key(&placement, |&(twin, _)| twin) {
            return symmetry.twins[index].1;
        }
        self.possible_images(placement, symmetry).next().expect("a symmetry keeps the placements")
    }

    /// The placements that have the tile and the cells of that image.
    pub(crate) fn possible_images<'a>(
        &'a self,
        placement: Id,
        symmetry: &'a Symmetry,
    ) -> impl Iterator<Item = Id> + 'a {
        let tile = symmetry.tiles[self.tiles(placement)[0]];
        let moved = self.cells(placement).iter().map(|&cell| symmetry.cells[cell as usize]);
        let (first, last) = moved.clone().minmax().into_option().expect("a placement has a cell");
        self.starting_at(first).filter(move |&other| {
            let cells = self.cells(other);
            cells.last() == Some(&last)
                && cells.len() == moved.len()
                && self.tiles(other) == [tile]
                && moved.clone().all(|cell| cells.binary_search(&cell).is_ok())
        })
    }

    /// A tiling that `symmetry` leaves unchanged is made of whole orbits of placements. So each
    /// orbit of cells becomes one cell, and each orbit of placements that do not overlap becomes
    /// one placement. The puzzle must not be a quotient itself.
    pub(crate) fn quotient(&self, symmetry: &Symmetry) -> Result<Quotient, OutOfMemory> {
        let cell_map_bytes = 2 * bytes_of::<Id>(self.area());
        let kept_and_kinds_bytes = 2 * bytes_of::<Id>(self.placements().len());
        let _claim = self.memory().reserve(cell_map_bytes + kept_and_kinds_bytes)?;

        const UNSEEN: Id = Id::MAX;
        let mut representatives = Vec::new();
        let mut orbit_of = vec![UNSEEN; self.area()];
        for cell in self.all_cells() {
            if orbit_of[cell as usize] == UNSEEN {
                for member in symmetry.orbit(cell) {
                    orbit_of[member as usize] = representatives.len() as Id;
                }
                representatives.push(cell);
            }
        }

        let mut kept = Vec::with_capacity(self.placements().len());
        let mut kinds = vec![0; self.placements().len()];
        let mut tiles_of_kind = Vec::new();
        for placement in self.placements() {
            let members = orbit(placement, |member| self.image(member, symmetry)).collect_vec();
            let is_first = members.iter().all(|&member| member >= placement);
            if !is_first || self.overlap(&members) {
                continue;
            }
            let mut tiles = members.iter().map(|&member| self.tiles(member)[0]).collect_vec();
            tiles.sort_unstable();
            if !tiles_of_kind.contains(&tiles) {
                tiles_of_kind.push(tiles.clone());
            }
            let kind = tiles_of_kind.iter().position(|known| *known == tiles);
            kinds[placement as usize] = kind.expect("the kind is listed") as Id;
            kept.push(placement);
        }

        let map = CellMap { old: &representatives, new: &orbit_of };
        let mut puzzle = self.mapped(&map, &kept, &kinds, &self.folded_demands(symmetry))?;
        puzzle.tiles_of_kind = tiles_of_kind;
        Ok(Quotient { puzzle, representatives })
    }

    /// An orbit of placements meets each demand that any of them meets.
    fn folded_demands(&self, symmetry: &Symmetry) -> Vec<Demand> {
        let members = |&placement: &Id| orbit(placement, |member| self.image(member, symmetry));
        let fold =
            |demand: &Demand| demand.iter().flat_map(members).sorted_unstable().dedup().collect();
        self.demands.iter().map(fold).unique().collect()
    }

    /// Whether two of the `placements` share a cell.
    fn overlap(&self, placements: &[Id]) -> bool {
        let mut cells = Vec::new();
        for &placement in placements {
            cells.extend_from_slice(self.cells(placement));
        }
        cells.sort_unstable();
        cells.windows(2).any(|pair| pair[0] == pair[1])
    }
}

/// `start` and all that follows it, until `next` comes back to it.
fn orbit(start: Id, next: impl Fn(Id) -> Id) -> impl Iterator<Item = Id> {
    iter::successors(Some(start), move |&member| {
        let image = next(member);
        (image != start).then_some(image)
    })
}
