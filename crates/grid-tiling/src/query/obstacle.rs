//! Why a board has no tiling.

use grid_core::space::Lattice;
use grid_core::tiles::TileSet;

use crate::engine::matching::{Matching, Shortage};
use crate::progress::phase;
use crate::runtime::{Result, Run};
use crate::space::flat::{dominoes, obstacle, Obstacle};
use crate::space::{reasons, BoardPuzzle, Space};

/// The simplest reason that is found.
pub(crate) fn find(space: Space<'_>, tiles: &TileSet, run: &Run<'_>) -> Result<Option<Obstacle>> {
    let mut found = reasons::by_counting(space, tiles);
    if found.is_none() {
        found = reasons::by_placing(space, tiles, run)?;
    }
    // Its words name a cell by row and column alone.
    let may_be_short = !space.has_gaps() && space.layout().lattice() != Lattice::Cube;
    if found.is_none() && dominoes::are_pairings(tiles) && may_be_short {
        found = shortage(space, tiles, run)?;
    }
    let Some(board) = space.as_flat() else { return Ok(found) };
    if found.is_none() {
        found =
            phase("looking for a reason", || obstacle::by_searching(board, tiles, u64::MAX, run))?;
    }
    Ok(found)
}

/// The reason that a matching finds.
fn shortage(space: Space<'_>, tiles: &TileSet, run: &Run<'_>) -> Result<Option<Obstacle>> {
    let on_board = BoardPuzzle::new(space, tiles, &run.memory)?;
    let Some(pairs) = on_board.pairs()? else { return Ok(None) };
    let shortage = Matching::largest(pairs, run)?.shortage();
    Ok(shortage.map(|Shortage { first_cell, cells, neighbours }| Obstacle::TooFewNeighbours {
        near: on_board.place(first_cell),
        cells,
        neighbours,
    }))
}
