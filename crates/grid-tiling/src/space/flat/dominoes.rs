//! A flat board as a planar graph, when every placement has two cells.

use grid_core::tiles::{Tile, TileSet};
use grid_core::Cell;
use itertools::Itertools;

use super::FlatPuzzle;
use crate::math::sort;
use crate::puzzle::pairs::Pairs;
use crate::puzzle::Id;
use crate::runtime::{bytes_of, OutOfMemory};

/// Whether the tilings by `tiles` are just the ways to pair off neighbours, on any board whose
/// area they can fill. A lone tile's supply is settled by that area.
pub(crate) fn are_pairings(tiles: &TileSet) -> bool {
    let used = tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)).collect_vec();
    let is_unlimited = |tile: &&Tile| tile.supply().least() == 0 && tile.supply().most().is_none();
    !used.is_empty()
        && used.iter().all(|tile| tile.area() == 2)
        && (used.len() == 1 || used.iter().all(is_unlimited))
}

/// The colour of a cell on a chessboard.
pub(crate) fn is_black(cell: Cell) -> bool {
    (cell.row + cell.column).is_multiple_of(2)
}

impl FlatPuzzle<'_> {
    /// The puzzle as a graph. Its tiles must be [pairings](are_pairings).
    pub(crate) fn pairs(&self) -> Result<Pairs, OutOfMemory> {
        Pairs::new(&self.puzzle, |cell| is_black(self.place(cell)))
    }

    /// For each placement, whether Kasteleyn's rule gives it a minus sign.
    ///
    /// An upright domino is negative if an odd number of open cells lie left of its upper half. On
    /// a rectangle that is every second column, which gives each 2x2 square the one minus sign
    /// that it needs. Counting only open cells makes up for the holes that a cycle goes round.
    pub(crate) fn kasteleyn_signs(&self) -> Result<Vec<bool>, OutOfMemory> {
        let puzzle = &self.puzzle;
        let _claim = puzzle.memory().reserve(2 * bytes_of::<Id>(puzzle.area()))?;
        let mut cells = puzzle.all_cells().collect_vec();
        sort::by_key(&mut cells, |&cell| self.place(cell));
        let mut is_odd = vec![false; cells.len()];
        for row in cells.chunk_by(|&one, &other| self.place(one).row == self.place(other).row) {
            for &cell in row.iter().skip(1).step_by(2) {
                is_odd[cell as usize] = true;
            }
        }
        let is_negative = |placement| {
            let (first, is_upright) = self.domino(placement);
            is_upright && is_odd[first as usize]
        };
        Ok(puzzle.placements().map(is_negative).collect())
    }

    /// A domino's upper or left cell, and whether it stands upright.
    pub(super) fn domino(&self, placement: Id) -> (Id, bool) {
        let cells = self.puzzle.cells(placement);
        let (one, other) = (self.place(cells[0]), self.place(cells[1]));
        let first = if one < other { cells[0] } else { cells[1] };
        (first, one.column == other.column)
    }
}
