//! A placement that was found, and its pictures.

use std::fmt::Display;
use std::ops::Range;

use grid_core::picture::Picture;
use grid_core::tiles::{Tile, TileSet};
use grid_core::values::{Extent, Map, Number};
use grid_core::{Cell, Grid};
use itertools::Itertools;

use crate::scan::{Entry, Patch, Query, Region};

/// A tile at one place on a grid. Its sum is a [`Number`] where the grid may have decimals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement<'a, Sum = i64> {
    /// The sum of the values that it covers.
    pub sum: Sum,
    /// Which tile it is.
    pub tile: &'a Tile,
    /// Where it lies, in reading order.
    pub cells: Vec<Cell>,
    /// The rectangle around it on the map, if an ESRI grid has one.
    pub extent: Option<Extent>,
    /// The values within the finder's margin.
    surroundings: Patch,
}

impl<'a> Placement<'a, Number> {
    pub(crate) fn new(entry: Entry, query: &Query, tiles: &'a TileSet, map: Option<Map>) -> Self {
        let shape = &query.shapes.all[entry.rank.shape];
        let cells = shape.cells(entry.rank.anchor).collect_vec();
        Self {
            sum: query.signed(entry.rank.score.0),
            tile: &tiles.tiles()[shape.tile],
            extent: map.map(|map| map.extent(&cells)),
            cells,
            surroundings: entry.patch,
        }
    }

    /// The same placement, which must be on a grid of integers.
    pub(crate) fn into_integer(self) -> Placement<'a> {
        let Self { sum: Number::Integer(sum), tile, cells, extent, surroundings } = self else {
            unreachable!("a fraction was refused when it was read");
        };
        Placement { sum, tile, cells, extent, surroundings }
    }
}

impl<Sum: Display> Placement<'_, Sum> {
    /// The tile and `margin` cells on each side, as far as the finder's own margin kept them.
    pub fn picture(&self, margin: usize) -> Picture {
        self.cropped(&self.covered().widened(margin, &self.surroundings.region))
    }

    /// A square of `side` cells around the tile, moved to lie within the grid. Given a finder's
    /// margin of `side`, that is the whole of a grid that is no larger.
    pub fn wide_picture(&self, side: usize) -> Picture {
        let crop = |tile: &Range<usize>, kept: &Range<usize>| {
            let side = side.clamp(tile.len(), kept.len());
            let centred = tile.start.saturating_sub((side - tile.len()) / 2);
            let start = centred.clamp(kept.start, kept.end - side);
            start..start + side
        };
        let tile = self.covered();
        let kept = &self.surroundings.region;
        self.cropped(&Region {
            rows: crop(&tile.rows, &kept.rows),
            columns: crop(&tile.columns, &kept.columns),
        })
    }

    fn covered(&self) -> Region {
        Region::around(self.cells.iter().copied())
    }

    fn cropped(&self, region: &Region) -> Picture {
        let corner = region.corner();
        let numbers = Grid::from_fn(region.size(), |cell| {
            let cell = Cell::new(corner.row + cell.row, corner.column + cell.column);
            Number::of_cell(self.surroundings.get(cell)?)
        });
        let in_picture =
            |cell: &Cell| Cell::new(cell.row - corner.row, cell.column - corner.column);
        let mut picture = Picture::of_numbers(numbers, corner);
        picture.add_tile(&self.cells.iter().map(in_picture).collect_vec(), 0);
        picture.set_caption(&format!("{}, sum {}", self.tile.name(), self.sum));
        picture
    }
}
