//! All that depends on where cells lie. It makes a puzzle of a board and its tiles.
//!
//! A [`Space`] is plain data, and these modules work for any:
//!
//! - [`placing`] lists the placements of the tiles, as a [`BoardPuzzle`], by trying each [`form`].
//! - [`symmetry`] finds each [`motion`] that keeps it.
//! - [`order`] holds the orders in which its cells may be swept, and [`arrange`] picks the best.
//! - [`dimers`] makes a graph of it, if every tile has two cells.
//! - [`tiling`] and [`position`] are tiles that cover all of a space, and some of it.
//! - [`greedy`] lays tiles with no puzzle, for a board that is too large to be made one in time.
//! - [`reasons`] says why there is no tiling.
//! - [`frame`] is the open board around a space, on whose smaller kin an estimate makes its trials.
//! - [`pattern`] holds boards that grow, and [`strip`] those that grow at one end.
//!
//! What is right only for one space has a folder of its own, as [`flat`] is for the flat board of
//! squares, and asks for that space's types.
//!
//! A cell that may stay empty has a placement of its own, of one more tile: the *gap*. So a puzzle
//! always has every cell covered, and no engine knows of gaps.

mod arrange;
mod board_puzzle;
mod bounds;
pub(crate) mod dimers;
pub(crate) mod flat;
mod form;
mod frame;
mod greedy;
mod motion;
mod order;
mod pattern;
mod piece;
mod placing;
mod position;
pub(crate) mod reasons;
mod strip;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
mod tiling;

use std::ops::RangeInclusive;

use grid_core::board::{Board, Square};
use grid_core::space::{Colours, Lattice, Layout, Region, SpaceError, Turn, Wrap};
use grid_core::tiles::{Tile, TileSet};
use grid_core::{quoted, Cell, Grid, Size};

use crate::error::Error;
pub(crate) use arrange::Arranged;
pub(crate) use board_puzzle::BoardPuzzle;
pub(crate) use bounds::Bounds;
pub(crate) use frame::Frame;
pub(crate) use greedy::Greedy;
use motion::Rearrangement;
pub(crate) use order::Order;
pub use pattern::{Pattern, Side};
pub use piece::PieceFault;
pub use position::{BadPiece, Position, Start};
pub(crate) use strip::Strip;
pub use tiling::{PlacedTile, Tiling};

/// The cells that tiles may cover, which of them touch, and how they may be moved onto themselves.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    layout: Layout,
    /// The drawing, in which the sites are open.
    sites: &'a Board,
    optional: Option<&'a Grid<bool>>,
    colours: Option<&'a Colours>,
    /// If pieces lie beside the sites, all that keeps both.
    kept: Option<&'a [Rearrangement]>,
}

impl<'a> From<&'a Region> for Space<'a> {
    fn from(region: &'a Region) -> Self {
        let (optional, colours) = (region.optional(), region.colours());
        Self { layout: region.layout(), sites: region.sites(), optional, colours, kept: None }
    }
}

impl<'a> Space<'a> {
    /// The open cells of a flat board of squares.
    pub(crate) fn flat(sites: &'a Board) -> Self {
        Self { layout: Layout::Flat, sites, optional: None, colours: None, kept: None }
    }

    /// The same space, with only some of its sites.
    pub(crate) fn with_sites(self, sites: &'a Board) -> Self {
        Self { sites, ..self }
    }

    /// The same space, in which no site is told apart as one that may stay empty.
    pub(crate) fn without_gaps(self) -> Self {
        Self { optional: None, ..self }
    }

    /// The board, if this is a flat one of squares that have no colours and must all be covered.
    pub(crate) fn as_flat(self) -> Option<&'a Board> {
        let is_plain = self.optional.is_none() && self.colours.is_none();
        (self.layout == Layout::Flat && is_plain).then_some(self.sites)
    }

    pub(crate) fn layout(self) -> Layout {
        self.layout
    }

    /// The drawing, in which the sites are open.
    pub(crate) fn sites(self) -> &'a Board {
        self.sites
    }

    pub(crate) fn colours(self) -> Option<&'a Colours> {
        self.colours
    }

    /// The number of sites.
    pub(crate) fn area(self) -> usize {
        self.sites.values().iter().filter(|&&square| square == Square::Open).count()
    }

    /// The least and the most sites that a tiling covers.
    pub(crate) fn covered(self) -> RangeInclusive<usize> {
        let area = self.area();
        let Some(optional) = self.optional else { return area..=area };
        area - self.sites.cells_with(Square::Open).filter(|&cell| optional[cell]).count()..=area
    }

    /// The size of the drawing.
    pub(crate) fn size(self) -> Size {
        self.sites.size()
    }

    pub(crate) fn bounds(self) -> Bounds {
        let is_open = |&square: &Square| square == Square::Open;
        let ends_of_row = |(row, squares): (usize, &[Square])| {
            let first = squares.iter().position(is_open)?;
            let last = squares.iter().rposition(is_open)?;
            Some([Cell::new(row, first), Cell::new(row, last)])
        };
        Bounds::around(self.sites.rows().enumerate().filter_map(ends_of_row).flatten())
    }

    /// Whether any site might stay empty.
    pub(crate) fn has_gaps(self) -> bool {
        self.optional.is_some()
    }

    /// Whether a site may stay empty.
    pub(crate) fn is_optional(self, cell: Cell) -> bool {
        self.optional.is_some_and(|optional| optional[cell])
    }

    fn has(self, cell: Cell) -> bool {
        self.sites[cell] == Square::Open
    }

    /// What a symmetry must keep of a site: its colour, and whether it may stay empty.
    pub(crate) fn mark(self, cell: Cell) -> u16 {
        let colour = self.colours.map_or(0, |colours| colours.cells[cell]);
        2 * u16::from(colour) + u16::from(self.is_optional(cell))
    }
}

/// Refuses `tiles` that cannot lie on a board of this `lattice` and `wrap`.
pub(crate) fn check_tiles(
    lattice: Lattice,
    wrap: Option<Wrap>,
    tiles: &TileSet,
) -> Result<(), Error> {
    let own = tiles.lattice();
    if wrap.is_some() && own != Lattice::Square {
        return Err(Error::refused("wrap", SpaceError::CannotWrap(own).to_string()));
    }
    if own != lattice {
        let message = format!("the tiles are made of {own}, but the board is made of {lattice}");
        return Err(Error::refused("tiles", message));
    }
    let has_one_side = |tile: &&Tile| {
        let flipped = tile.shape().moved(Turn::UPSIDE_DOWN);
        tile.supply().most() != Some(0) && !tile.orientations().contains(&flipped)
    };
    let Some(wrap) = wrap.filter(|wrap| wrap.is_twisted()) else { return Ok(()) };
    let Some(tile) = tiles.tiles().iter().find(has_one_side) else { return Ok(()) };
    let name = quoted(tile.name());
    let message = format!(
        "--wrap {wrap} brings a tile back upside down, which --turns does not allow {name}; \
         try --turns free"
    );
    Err(Error::refused("turns", message))
}
