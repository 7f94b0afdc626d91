//! A tiling. It is shown as a [`picture`], or in [`letters`].

mod lettering;
mod letters;
mod picture;

use std::sync::Arc;

use grid_core::space::{Layout, Point};
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Size};
use itertools::Itertools;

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

    /// Whether another tile of the set has the shape of this one.
    fn has_twin(&self, tile: usize) -> bool {
        self.set.positions(self.set.tiles()[tile].shape()).len() > 1
    }
}
