//! A tiling, and its picture.

use std::borrow::Cow;

use grid_core::board::{Board, Square};
use grid_core::picture::Picture;
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Polyomino};
use itertools::Itertools;

use crate::puzzle::Id;
use crate::space::{dominoes, BoardPuzzle};

/// One way to cover the open cells of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling<'a> {
    set: &'a TileSet,
    tiles: Vec<PlacedTile<'a>>,
}

/// One tile of a [`Tiling`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedTile<'a> {
    /// Which tile it is.
    pub tile: &'a Tile,
    /// Where it lies, in reading order.
    pub cells: Vec<Cell>,
}

impl<'a> Tiling<'a> {
    /// The most memory that a tiling of so many `cells` by `set` takes.
    pub(crate) fn most_bytes(cells: usize, set: &TileSet) -> usize {
        /// What the allocator adds to each tile's list of cells.
        const OVERHEAD: usize = 16;
        let smallest = set.tiles().iter().map(Tile::area).min().unwrap_or(1);
        cells * size_of::<Cell>() + cells / smallest * (size_of::<PlacedTile<'_>>() + OVERHEAD)
    }

    pub(crate) fn new(on_board: &BoardPuzzle, set: &'a TileSet, placements: &[Id]) -> Self {
        let puzzle = &on_board.puzzle;
        let mut tiles = Vec::with_capacity(placements.len());
        for &placement in placements {
            let tile = &set.tiles()[puzzle.tiles(placement)[0]];
            let mut cells =
                puzzle.cells(placement).iter().map(|&cell| on_board.place(cell)).collect_vec();
            cells.sort_unstable();
            tiles.push(PlacedTile { tile, cells });
        }
        Self::of_tiles(set, tiles)
    }

    /// `tiles` must be from `set`, and may come in any order.
    pub(crate) fn of_tiles(set: &'a TileSet, mut tiles: Vec<PlacedTile<'a>>) -> Self {
        tiles.sort_unstable_by_key(|tile| tile.cells[0]);
        Self { set, tiles }
    }

    /// These tiles and `pieces`, as a tiling by `set`. That differs from this tiling's own set only
    /// in its supplies.
    pub(crate) fn joined(self, set: &'a TileSet, pieces: &[PlacedTile<'a>]) -> Self {
        let mut tiles = self.tiles;
        for placed in &mut tiles {
            let index = index_in(self.set, placed.tile).expect("a tile is from its tiling's set");
            placed.tile = &set.tiles()[index];
        }
        tiles.reserve_exact(pieces.len());
        tiles.extend_from_slice(pieces);
        Self::of_tiles(set, tiles)
    }

    /// The tiles, in the reading order of their first cells.
    pub fn tiles(&self) -> &[PlacedTile<'a>] {
        &self.tiles
    }

    /// A picture with a colour per tile, or per orientation if the set has only one tile.
    /// Dominoes get four colours, by their direction and the chessboard colour of their first cell.
    /// The rest is drawn as by [`Picture::of_board`].
    ///
    /// # Panics
    ///
    /// If the tiling does not lie within `board`.
    pub fn picture(&self, board: &Board) -> Picture {
        self.draw(board, |picture, placed, colour| picture.add_tile(&placed.cells, colour))
    }

    /// The [`picture`](Self::picture), with each tile's name on it.
    pub fn labelled_picture(&self, board: &Board) -> Picture {
        self.draw(board, |picture, placed, colour| {
            picture.add_labelled_tile(&placed.cells, colour, placed.tile.name());
        })
    }

    fn draw(&self, board: &Board, add: fn(&mut Picture, &PlacedTile<'_>, usize)) -> Picture {
        // The board of a position has the cells under its pieces blocked.
        let mut board = Cow::Borrowed(board);
        for &cell in self.tiles.iter().flat_map(|placed| &placed.cells) {
            if board[cell] == Square::Blocked {
                board.to_mut()[cell] = Square::Open;
            }
        }
        let mut picture = Picture::of_board(&board);
        let are_dominoes = dominoes::are_pairings(self.set);
        for placed @ PlacedTile { tile, cells } in &self.tiles {
            let colour = match self.set.tiles() {
                _ if are_dominoes => Some(domino_colour(cells)),
                [only] => {
                    let shape = Polyomino::from_cells(cells.iter().copied()).ok();
                    only.orientations().iter().position(|other| Some(other) == shape.as_ref())
                }
                _ => index_in(self.set, tile),
            };
            add(&mut picture, placed, colour.unwrap_or(0));
        }
        picture
    }
}

fn index_in(set: &TileSet, tile: &Tile) -> Option<usize> {
    set.tiles().iter().position(|other| std::ptr::eq(other, tile))
}

/// In a random tiling of an Aztec diamond, each of these fills one corner.
fn domino_colour(cells: &[Cell]) -> usize {
    // Indices into the palette of `Picture`.
    const BLUE: usize = 1;
    const GREEN: usize = 2;
    const RED: usize = 3;
    const YELLOW: usize = 5;
    let is_flat = cells[0].row == cells[1].row;
    match (is_flat, dominoes::is_black(cells[0])) {
        (true, true) => BLUE,
        (true, false) => GREEN,
        (false, true) => RED,
        (false, false) => YELLOW,
    }
}
