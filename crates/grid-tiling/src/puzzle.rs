//! A tiling problem with the geometry taken out: numbered cells, and sets of them to choose from.
//!
//! Each set is a *placement*: one tile in one position. A tiling is a choice of placements that
//! covers each cell once. The engines see nothing else, so they have no case for any one tile or
//! board. They visit the cells in the order of their numbers.
//!
//! A cell may have any number of *neighbours*. The one rule is that the cells of each placement are
//! connected through neighbours.

pub(crate) mod builder;
pub(crate) mod cost;
pub(crate) mod demands;
pub(crate) mod flood;
pub(crate) mod lists;
pub(crate) mod pairs;
pub(crate) mod parts;
mod sets;
pub(crate) mod symmetry;

use std::ops::Range;

use itertools::Itertools;

use crate::math::bits::width_of;
use crate::runtime::checkpoint::index::CounterForm;
use crate::runtime::{Claim, Memory, OutOfMemory};
use demands::Demand;
use lists::Lists;
pub(crate) use parts::Part;
pub(crate) use symmetry::Symmetry;

/// The number of a cell, or of a placement.
pub(crate) type Id = u32;

pub(crate) struct Puzzle {
    /// The cells beside each cell.
    neighbours: Lists,
    /// The cells of each placement. The placements are sorted by their first cells.
    placements: Lists,
    /// The placements that begin at cell `c` are `starts[c]..starts[c + 1]`.
    starts: Vec<Id>,
    /// The kind of each placement.
    kinds: Vec<Id>,
    /// The tiles that each kind of placement uses. Outside a quotient, that is one.
    tiles_of_kind: Vec<Vec<usize>>,
    /// The tiles whose supply can rule a tiling out, and so must be counted.
    pub(crate) limits: Vec<Limit>,
    demands: Vec<Demand>,
    claim: Claim,
}

/// The copies of a tile that a tiling must and may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) tile: usize,
    pub(crate) least: u64,
    pub(crate) most: u64,
    /// The cells in one copy.
    pub(crate) area: usize,
}

/// How the cells of a new puzzle come from those of an old one.
struct CellMap<'a> {
    /// For each new cell, an old one that it stands for.
    old: &'a [Id],
    /// For each old cell, the new one that it becomes.
    new: &'a [Id],
}

impl Puzzle {
    /// The number of cells.
    pub(crate) fn area(&self) -> usize {
        self.neighbours.len()
    }

    pub(crate) fn all_cells(&self) -> Range<Id> {
        0..self.area() as Id
    }

    pub(crate) fn neighbours(&self, cell: Id) -> &[Id] {
        self.neighbours.get(cell)
    }

    pub(crate) fn placements(&self) -> Range<Id> {
        0..self.placements.len() as Id
    }

    /// The placements whose first cell is `cell`.
    pub(crate) fn starting_at(&self, cell: Id) -> Range<Id> {
        self.starts[cell as usize]..self.starts[cell as usize + 1]
    }

    /// The cells of a placement, in rising order.
    pub(crate) fn cells(&self, placement: Id) -> &[Id] {
        self.placements.get(placement)
    }

    /// The last cell of a placement.
    pub(crate) fn last(&self, placement: Id) -> Id {
        *self.cells(placement).last().expect("a placement has a cell")
    }

    /// The greatest distance from the first cell of a placement to its last.
    pub(crate) fn reach(&self) -> Id {
        let reach_of = |placement| self.last(placement) - self.cells(placement)[0];
        self.placements().map(reach_of).max().unwrap_or(0)
    }

    /// Whether some placement covers `cell` and no other.
    pub(crate) fn stands_alone(&self, cell: Id) -> bool {
        self.starting_at(cell).any(|placement| self.cells(placement).len() == 1)
    }

    /// The cells of some consecutive placements, with repeats.
    pub(crate) fn cells_of_all(&self, placements: Range<Id>) -> &[Id] {
        self.placements.joined(placements)
    }

    /// For each cell, the placements that cover it, in rising order.
    pub(crate) fn covering(&self) -> Lists {
        let cells_of = |placement| self.cells(placement).iter().map(move |&cell| (cell, placement));
        Lists::grouped(self.area(), self.placements().flat_map(cells_of))
    }

    /// The tiles that a placement uses: one, unless it stands for several symmetric placements.
    pub(crate) fn tiles(&self, placement: Id) -> &[usize] {
        &self.tiles_of_kind[self.kinds[placement as usize] as usize]
    }

    /// The kind that a placement was added with. It means nothing in a quotient.
    pub(crate) fn kind(&self, placement: Id) -> usize {
        self.kinds[placement as usize] as usize
    }

    /// The copies of a limited tile that a placement uses.
    pub(crate) fn copies(&self, placement: Id, limit: &Limit) -> u64 {
        self.tiles(placement).iter().filter(|&&tile| tile == limit.tile).count() as u64
    }

    /// The copies of the `counted` tiles in each placement.
    pub(crate) fn copies_of<'a>(
        &'a self,
        counted: &'a [usize],
    ) -> impl Iterator<Item = usize> + 'a {
        let is_counted = |tile: &&usize| counted.contains(tile);
        self.placements()
            .map(move |placement| self.tiles(placement).iter().filter(is_counted).count())
    }

    /// Whether a tiling might have more copies of a tile than its limit allows. If not, the limit
    /// is only a minimum.
    pub(crate) fn can_run_out(&self, limit: &Limit) -> bool {
        // No tiling has more copies for each cell than its densest placement does.
        let is_too_dense = |placement| {
            let copies = self.copies(placement, limit) * self.area() as u64;
            copies / self.cells(placement).len() as u64 > limit.most
        };
        self.placements().any(is_too_dense)
    }

    /// How a checkpoint holds the copies of each limited tile.
    pub(crate) fn counter_forms(&self) -> Vec<CounterForm> {
        let form = |limit: &Limit| CounterForm { tile: limit.tile, bits: width_of(limit.most) };
        self.limits.iter().map(form).collect()
    }

    /// Whether some `placements` have as many copies of each tile as its limit asks for.
    pub(crate) fn meets_limits(&self, placements: &[Id]) -> bool {
        self.limits.iter().all(|limit| {
            let copies = placements.iter().map(|&placement| self.copies(placement, limit)).sum();
            (limit.least..=limit.most).contains(&copies)
        })
    }

    /// The memory in which the puzzle is claimed.
    pub(crate) fn memory(&self) -> &Memory {
        self.claim.memory()
    }

    /// The same puzzle with cell `order[i]` renumbered as `i`.
    pub(crate) fn renumbered(&self, order: &[Id]) -> Result<Self, OutOfMemory> {
        let map = CellMap { old: order, new: &inverse(order) };
        self.mapped(&map, &self.placements().collect_vec(), &self.kinds, &self.demands)
    }

    /// The same cells with only the `kept` placements. Those that begin at one cell keep that order.
    pub(crate) fn with_only(&self, kept: &[Id]) -> Result<Self, OutOfMemory> {
        let cells = self.all_cells().collect_vec();
        self.mapped(&CellMap { old: &cells, new: &cells }, kept, &self.kinds, &self.demands)
    }

    /// The puzzle of the `kept` placements on the cells of `map`. Old placement `p` gets `kinds[p]`,
    /// and the `demands` are of old placements too.
    fn mapped(
        &self,
        map: &CellMap<'_>,
        kept: &[Id],
        kinds: &[Id],
        demands: &[Demand],
    ) -> Result<Self, OutOfMemory> {
        let claim = self.memory().reserve(self.claim.bytes())?;
        let renumber = |&cell: &Id| map.new[cell as usize];

        let mut neighbours = Lists::with_capacity(map.old.len(), self.neighbours.items().len());
        for (&old, new) in map.old.iter().zip(0..) {
            neighbours.push(self.neighbours(old).iter().map(renumber).filter(|&cell| cell != new));
        }

        let first_cell = |placement: Id| {
            self.cells(placement).iter().map(renumber).min().expect("a placement has a cell")
        };
        let entries = kept.iter().map(|&placement| (first_cell(placement), placement));
        let (sorted, starts) = Lists::grouped(map.old.len(), entries).into_items_and_bounds();

        let mut placements = Lists::with_capacity(kept.len(), self.placements.items().len());
        let mut cells = Vec::new();
        for &placement in &sorted {
            cells.clear();
            cells.extend(self.cells(placement).iter().map(renumber));
            cells.sort_unstable();
            cells.dedup();
            placements.push(cells.iter().copied());
        }
        Ok(Self {
            neighbours,
            placements,
            starts,
            kinds: sorted.iter().map(|&placement| kinds[placement as usize]).collect(),
            tiles_of_kind: self.tiles_of_kind.clone(),
            limits: self.limits.clone(),
            demands: demands::renumbered(demands, &sorted),
            claim,
        })
    }
}

/// Where each number stands in `permutation`.
fn inverse(permutation: &[Id]) -> Vec<Id> {
    let mut positions = vec![0; permutation.len()];
    for (&number, position) in permutation.iter().zip(0..) {
        positions[number as usize] = position;
    }
    positions
}
