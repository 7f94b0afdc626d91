//! Finds the turns and flips that take a space, its tiles and their supplies to themselves.

use grid_core::board::Square;
use grid_core::space::{Layout, Polyform};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Grid};

use super::{BoardPuzzle, Bounds, Space, Turn};
use crate::puzzle::{Id, Symmetry};
use crate::runtime::{bytes_of, OutOfMemory};

impl BoardPuzzle {
    /// Every symmetry but the identity. The puzzle must be that of `tiles`.
    pub(crate) fn symmetries(&self, tiles: &TileSet) -> Result<Vec<Symmetry>, OutOfMemory> {
        if self.places.is_empty() {
            return Ok(Vec::new());
        }
        let memory = self.puzzle.memory();
        let bounds = Bounds::around(self.places.iter().copied());
        let size = bounds.size;
        let _numbers_claim = memory.reserve(bytes_of::<Option<Id>>(size.area()))?;
        let mut numbers = Grid::from_fn(size, |_| None);
        for (&place, number) in self.places.iter().zip(0..) {
            numbers[bounds.inside(place)] = Some(number);
        }

        let mut symmetries = Vec::new();
        for &turn in &self.turns {
            if turn.size(size) != size {
                continue;
            }
            let Some(tiles) = tile_images(tiles, turn) else { continue };
            let _claim = memory.reserve(bytes_of::<Id>(self.places.len()))?;
            let image = |&place| numbers[turn.cell(bounds.inside(place), size)];
            if let Some(cells) = self.places.iter().map(image).collect() {
                symmetries.push(Symmetry { cells, tiles, _claim });
            }
        }
        Ok(symmetries)
    }
}

/// The turns that keep the sites of `space`, the `pieces` beside them, and the
/// `tiles` that those were taken from. The pieces and their cells are in reading order.
pub(super) fn of_position(space: Space<'_>, pieces: &[&[Cell]], tiles: &TileSet) -> Vec<Turn> {
    let covered = pieces.iter().flat_map(|piece| piece.iter().copied());
    let bounds = Bounds::around(space.sites.cells_with(Square::Open).chain(covered));
    let Bounds { corner, size } = bounds;
    let keeps = |turn: &Turn| {
        if turn.size(size) != size || tile_images(tiles, *turn).is_none() {
            return false;
        }
        let image = |cell: Cell| {
            let moved = turn.cell(bounds.inside(cell), size);
            Cell::new(corner.row + moved.row, corner.column + moved.column)
        };
        let becomes_a_piece = |piece: &&[Cell]| {
            let mut moved = Vec::from_iter(piece.iter().copied().map(image));
            moved.sort_unstable();
            pieces.binary_search(&&moved[..]).is_ok()
        };
        pieces.iter().all(becomes_a_piece)
            && space.sites.cells_with(Square::Open).all(|cell| space.has(image(cell)))
    };
    space.turns.iter().copied().filter(keeps).collect()
}

/// What a turn or flip makes of each tile, if that is always a tile with the same supply.
fn tile_images(tiles: &TileSet, turn: Turn) -> Option<Vec<usize>> {
    let all = tiles.tiles();
    let is_allowed = tiles.turns().symmetries().contains(&turn);
    let mut images = Vec::with_capacity(all.len());
    for (index, tile) in all.iter().enumerate() {
        if is_allowed || tile.supply().most() == Some(0) {
            images.push(index);
            continue;
        }
        let image = tiles.position(&moved(tile.shape(), turn))?;
        if all[image].supply() != tile.supply() {
            return None;
        }
        images.push(image);
    }
    Some(images)
}

fn moved(shape: &Polyform, turn: Turn) -> Polyform {
    let cells = shape.cells().iter().map(|&cell| turn.cell(cell, shape.size()));
    Polyform::from_cells(Layout::Flat, cells).expect("a turn keeps a shape")
}
