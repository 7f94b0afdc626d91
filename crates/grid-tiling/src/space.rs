//! All that depends on where cells lie. It makes a puzzle of a board and its tiles.
//!
//! A [`Space`] is plain data, and these modules work for any:
//!
//! - [`placing`] lists the placements of the tiles, as a [`BoardPuzzle`].
//! - [`symmetry`] finds the turns that keep it.
//! - [`order`] holds the orders in which its cells may be swept, and [`arrange`] picks the best.
//! - [`dimers`] makes a graph of it, if every tile has two cells.
//! - [`tiling`] and [`position`] are tiles that cover all of a space, and some of it.
//!
//! A new space is a new constructor of [`Space`]. What is right only for one space has a folder of
//! its own, as [`flat`] is for the flat board of squares, and asks for that space's types.

mod arrange;
mod board_puzzle;
mod bounds;
pub(crate) mod dimers;
pub(crate) mod flat;
mod order;
mod placing;
mod position;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
mod tiling;

use grid_core::board::{Board, Square};
use grid_core::{Cell, Grid, Offset, Size};

pub(crate) use arrange::Arranged;
pub(crate) use board_puzzle::BoardPuzzle;
pub(crate) use bounds::Bounds;
pub(crate) use order::Order;
pub use position::{BadPiece, PieceFault, Position, Start};
pub use tiling::{PlacedTile, Tiling};

/// A turn or a flip, as a map of coordinates.
pub(crate) type Turn = grid_core::Symmetry;

/// The cells that tiles may cover, which of them touch, and how they may be moved onto themselves.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    /// A box of coordinates, in which the sites are open.
    sites: &'a Grid<Square>,
    /// The steps from a site to those that touch it.
    neighbours: &'static [Offset],
    /// The turns that may be symmetries, beside the identity.
    turns: &'a [Turn],
}

impl<'a> Space<'a> {
    /// The open cells of a flat board of squares.
    pub(crate) fn flat(board: &'a Board) -> Self {
        Self { sites: board, neighbours: &Offset::SIDES, turns: &Turn::ALL[1..] }
    }

    /// The same space, in which only these turns may be symmetries.
    pub(crate) fn with_turns(self, turns: &'a [Turn]) -> Self {
        Self { turns, ..self }
    }

    /// The same lattice and turns, with other sites.
    pub(crate) fn with_sites(self, sites: &'a Grid<Square>) -> Self {
        Self { sites, ..self }
    }

    /// The board, if this is a flat one of squares.
    pub(crate) fn as_flat(self) -> Option<&'a Board> {
        (self.neighbours == Offset::SIDES).then_some(self.sites)
    }

    /// The number of sites.
    pub(crate) fn area(self) -> usize {
        self.sites.values().iter().filter(|&&square| square == Square::Open).count()
    }

    /// The size of the box of coordinates.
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

    fn has(self, cell: Cell) -> bool {
        self.sites[cell] == Square::Open
    }
}
