//! Builds a puzzle cell by cell. This is all that a geometry needs to know of how one is stored.

use super::lists::Lists;
use super::{Id, Limit, Puzzle};
use crate::runtime::{bytes_of, Memory, OutOfMemory};

/// A cell has a bound for its neighbours, and one for its placements.
const IDS_PER_CELL: usize = 2;
/// A placement has a bound for its cells, and a kind.
const IDS_PER_PLACEMENT: usize = 2;
/// Splitting, ordering and renumbering a puzzle briefly build arrays beside it. It pays for them.
const SCRATCH_IDS_PER_CELL: usize = 6;
const SCRATCH_IDS_PER_PLACEMENT: usize = 2;

/// Upper bounds on the size of a puzzle.
pub(crate) struct Capacity {
    pub(crate) cells: usize,
    /// The neighbours of all cells together.
    pub(crate) neighbours: usize,
    pub(crate) placements: usize,
    /// The cells of all placements together.
    pub(crate) placed_cells: usize,
}

impl Capacity {
    fn bytes(&self) -> usize {
        let for_cells = (IDS_PER_CELL + SCRATCH_IDS_PER_CELL) * self.cells;
        let for_placements = (IDS_PER_PLACEMENT + SCRATCH_IDS_PER_PLACEMENT) * self.placements;
        bytes_of::<Id>(for_cells + self.neighbours + for_placements + self.placed_cells)
    }
}

impl Puzzle {
    /// The part of its claim that is in use only while it is split, ordered or renumbered.
    pub(crate) fn scratch_bytes(&self) -> usize {
        let for_placements = SCRATCH_IDS_PER_PLACEMENT * self.placements().len();
        bytes_of::<Id>(SCRATCH_IDS_PER_CELL * self.area() + for_placements)
    }
}

pub(crate) struct Builder(Puzzle);

impl Builder {
    /// An empty puzzle for so many different `tiles`, with the memory for `capacity` claimed.
    pub(crate) fn new(
        capacity: &Capacity,
        tiles: usize,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        Self::with_kinds(capacity, 0..tiles, memory)
    }

    /// The same, where a tile has several kinds of placement. `tiles` gives that of each kind.
    pub(crate) fn with_kinds(
        capacity: &Capacity,
        tiles: impl Iterator<Item = usize>,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        if Id::try_from(capacity.placed_cells.max(capacity.neighbours)).is_err() {
            return Err(OutOfMemory);
        }
        let claim = memory.reserve(capacity.bytes())?;
        Ok(Self(Puzzle {
            neighbours: Lists::with_capacity(capacity.cells, capacity.neighbours),
            placements: Lists::with_capacity(capacity.placements, capacity.placed_cells),
            starts: Vec::with_capacity(capacity.cells + 1),
            kinds: Vec::with_capacity(capacity.placements),
            tiles_of_kind: tiles.map(|tile| vec![tile]).collect(),
            limits: Vec::new(),
            demands: Vec::new(),
            claim,
        }))
    }

    /// Adds the next cell. Cells are numbered from 0.
    pub(crate) fn add_cell(&mut self, neighbours: impl Iterator<Item = Id>) {
        let puzzle = &mut self.0;
        puzzle.neighbours.push(neighbours);
        puzzle.starts.push(puzzle.placements().end);
    }

    /// Adds a placement of this `kind`. Its `cells` must rise, starting with the cell added last.
    pub(crate) fn add_placement(&mut self, kind: usize, cells: impl Iterator<Item = Id>) {
        let puzzle = &mut self.0;
        let placement = puzzle.placements().end;
        puzzle.placements.push(cells);
        puzzle.kinds.push(kind as Id);
        debug_assert!(puzzle.cells(placement).is_sorted());
        debug_assert_eq!(puzzle.cells(placement)[0] as usize, puzzle.area() - 1);
    }

    pub(crate) fn finish(self, limits: Vec<Limit>) -> Puzzle {
        let mut puzzle = self.0;
        puzzle.starts.push(puzzle.placements().end);
        puzzle.limits = limits;
        puzzle
    }
}
