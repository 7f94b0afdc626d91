//! What the reasons and the pictures of a flat board need to know of dominoes.

use grid_core::tiles::{Tile, TileSet};
use grid_core::Cell;
use itertools::Itertools;

/// Whether the tilings by `tiles` are just the ways to pair off neighbours, on any board whose
/// area they can fill. A lone tile's supply is settled by that area.
pub(crate) fn are_pairings(tiles: &TileSet) -> bool {
    let used = tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)).collect_vec();
    let is_unlimited = |tile: &&Tile| tile.supply().least() == 0 && tile.supply().most().is_none();
    !used.is_empty()
        && used.iter().all(|tile| tile.area() == 2)
        && used.iter().map(|tile| tile.orientations()).all_unique()
        && (used.len() == 1 || used.iter().all(is_unlimited))
}

/// The colour of a cell on a chessboard.
pub(crate) fn is_black(cell: Cell) -> bool {
    (cell.row + cell.column).is_multiple_of(2)
}
