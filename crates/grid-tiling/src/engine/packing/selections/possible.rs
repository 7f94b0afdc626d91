//! The placements that are still possible at each node of a search, grouped by tile.
//!
//! A node copies from its parent those that still fit, so the lists shrink fast with depth. They
//! lie end to end on one stack. A `B` has a bit for each cell.

use std::ops::Range;

use crate::math::bits::Bits;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

#[derive(Clone, Copy, Default)]
pub(super) struct Placement<B> {
    pub(super) cells: B,
    pub(super) id: Id,
}

/// The possible placements of one tile at one node, in the order of their numbers.
#[derive(Clone, Copy)]
pub(super) struct TileGroup<B> {
    pub(super) tile: usize,
    pub(super) start: usize,
    pub(super) end: usize,
    /// The cells that any of them covers.
    pub(super) reach: B,
}

impl<B> TileGroup<B> {
    pub(super) fn positions(&self) -> Range<usize> {
        self.start..self.end
    }
}

pub(super) struct Possible<B> {
    pub(super) groups: Vec<TileGroup<B>>,
    /// Those past the last group are stale.
    pub(super) placements: Vec<Placement<B>>,
    claim: Claim,
}

impl<B: Bits> Possible<B> {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { groups: Vec::new(), placements: Vec::new(), claim: Claim::new(memory) }
    }

    /// Adds a group of placements of `puzzle`, which are all of one `tile`.
    pub(super) fn push_all(
        &mut self,
        tile: usize,
        ids: &[Id],
        puzzle: &Puzzle,
    ) -> Result<(), OutOfMemory> {
        let start = self.make_room(ids.len())?;
        for (slot, &id) in self.placements[start..].iter_mut().zip(ids) {
            let bits = puzzle.cells(id).iter().map(|&cell| B::single(cell as usize));
            *slot = Placement { cells: bits.fold(B::NONE, B::bitor), id };
        }
        self.push(tile, start..start + ids.len());
        Ok(())
    }

    /// Adds a group of the placements of an `old` one that avoid the `taken` cells, and counts them.
    #[inline]
    pub(super) fn push_avoiding(
        &mut self,
        old: TileGroup<B>,
        taken: B,
    ) -> Result<usize, OutOfMemory> {
        let start = self.make_room(old.positions().len())?;
        let (earlier, new) = self.placements.split_at_mut(start);
        let mut kept = 0;
        // Each is written whether it is kept or not, since a branch would be mispredicted.
        for &placement in &earlier[old.positions()] {
            new[kept] = placement;
            kept += usize::from(!placement.cells.meets(taken));
        }
        self.push(old.tile, start..start + kept);
        Ok(kept)
    }

    #[inline]
    fn push(&mut self, tile: usize, positions: Range<usize>) {
        let cells = self.placements[positions.clone()].iter().map(|placement| placement.cells);
        let reach = cells.fold(B::NONE, B::bitor);
        self.groups.push(TileGroup { tile, start: positions.start, end: positions.end, reach });
    }

    /// Makes room for a group of so many `placements`, and gives its start.
    #[inline]
    fn make_room(&mut self, placements: usize) -> Result<usize, OutOfMemory> {
        let start = self.groups.last().map_or(0, |group| group.end);
        let end = start + placements;
        let bytes = bytes_of::<Placement<B>>(end) + bytes_of::<TileGroup<B>>(self.groups.len() + 1);
        // Either list may have doubled.
        self.claim.raise_to(2 * bytes)?;
        if end > self.placements.len() {
            self.placements.resize(end, Placement::default());
        }
        Ok(start)
    }
}
