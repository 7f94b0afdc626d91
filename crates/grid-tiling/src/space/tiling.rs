//! A tiling, and its picture.

use std::borrow::Cow;
use std::sync::Arc;

use grid_core::board::{Board, Square};
use grid_core::picture::Picture;
use grid_core::space::{Layout, Point, Polyform};
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Size};
use itertools::Itertools;

use super::flat::dominoes;
use super::form::Dot;
use super::BoardPuzzle;
use crate::puzzle::Id;

/// One way to cover the open cells of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiling {
    set: Arc<TileSet>,
    tiles: Vec<PlacedTile>,
}

/// One tile of a [`Tiling`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// Which tile it is, as an index into the set.
    pub tile: usize,
    /// Where it lies in the drawing of the board, in reading order.
    pub cells: Vec<Cell>,
    /// If it crosses a join, the point of each of those cells on a plane that repeats the board.
    pub unwrapped: Option<Box<[Point]>>,
}

impl PlacedTile {
    pub(crate) fn new(on_board: &BoardPuzzle, placement: Id) -> Self {
        let puzzle = &on_board.puzzle;
        let tile = puzzle.tiles(placement)[0];
        if let layout @ Layout::Wrapped(_) = on_board.layout() {
            return Self::of_dots(tile, on_board.dots(placement), layout, on_board.ground.size);
        }
        let mut cells =
            puzzle.cells(placement).iter().map(|&cell| on_board.place(cell)).collect_vec();
        cells.sort_unstable();
        Self { tile, cells, unwrapped: None }
    }

    /// The `dots` must be on a drawing of `size`, or on a repeat of it.
    pub(super) fn of_dots(
        tile: usize,
        dots: impl Iterator<Item = Dot>,
        layout: Layout,
        size: Size,
    ) -> Self {
        let with_cell = |(point, _)| Some((layout.cell(point, size)?, point));
        let (cells, points): (Vec<_>, Vec<_>) =
            dots.filter_map(with_cell).sorted_unstable().unzip();
        let is_whole = cells.iter().map(|&cell| layout.point(cell)).eq(points.iter().copied());
        Self { tile, cells, unwrapped: (!is_whole).then(|| points.into()) }
    }

    /// The point of each of its cells, which go on past any join.
    pub fn points(&self, layout: Layout) -> impl Iterator<Item = Point> + '_ {
        let point = move |(index, &cell): (usize, &Cell)| match &self.unwrapped {
            Some(points) => points[index],
            None => layout.point(cell),
        };
        self.cells.iter().enumerate().map(point)
    }
}

impl Tiling {
    /// The most memory that a tiling of so many `cells` by `set` takes.
    pub(crate) fn most_bytes(cells: usize, set: &TileSet) -> usize {
        /// What the allocator adds to each tile's list of cells.
        const OVERHEAD: usize = 16;
        let smallest = set.tiles().iter().map(Tile::area).min().unwrap_or(1);
        cells * size_of::<Cell>() + cells / smallest * (size_of::<PlacedTile>() + OVERHEAD)
    }

    /// Some `tiles` from `set`, in any order, beside the `pieces` that lay there before them.
    pub(crate) fn new(
        set: &Arc<TileSet>,
        mut tiles: Vec<PlacedTile>,
        pieces: &[PlacedTile],
    ) -> Self {
        tiles.reserve_exact(pieces.len());
        tiles.extend_from_slice(pieces);
        tiles.sort_unstable_by_key(|tile| tile.cells[0]);
        Self { set: set.clone(), tiles }
    }

    /// The tiles, in the reading order of their first cells.
    pub fn tiles(&self) -> &[PlacedTile] {
        &self.tiles
    }

    /// The name of one of its tiles.
    pub fn name(&self, placed: &PlacedTile) -> &str {
        self.set.tiles()[placed.tile].name()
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
            picture.add_labelled_tile(&placed.cells, colour, self.name(placed));
        })
    }

    fn draw(&self, board: &Board, add: impl Fn(&mut Picture, &PlacedTile, usize)) -> Picture {
        // The board of a position has the cells under its pieces blocked.
        let mut board = Cow::Borrowed(board);
        for &cell in self.tiles.iter().flat_map(|placed| &placed.cells) {
            if board[cell] == Square::Blocked {
                board.to_mut()[cell] = Square::Open;
            }
        }
        let mut picture = Picture::of_board(&board);
        let are_dominoes = dominoes::are_pairings(&self.set);
        for placed @ PlacedTile { tile, cells, .. } in &self.tiles {
            let colour = match self.set.tiles() {
                _ if are_dominoes => Some(domino_colour(cells)),
                [only] => {
                    let shape = Polyform::from_cells(Layout::Flat, cells.iter().copied()).ok();
                    only.orientations().iter().position(|other| Some(other) == shape.as_ref())
                }
                _ => Some(*tile),
            };
            add(&mut picture, placed, colour.unwrap_or(0));
        }
        picture
    }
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
