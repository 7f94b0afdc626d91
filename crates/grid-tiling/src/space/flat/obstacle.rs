//! Reasons why a board has no tiling, each of which can be checked by hand.
//!
//! Those that hold in any space are in [`reasons`](crate::space::reasons), and [`by_searching`](mod@by_searching) has
//! the rest. For a colouring, [`search`] proposes patterns and [`proof`] checks them.

mod allowance;
mod by_searching;
mod census;
mod picture;
mod proof;
mod region;
mod remainders;
mod search;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::ops::RangeInclusive;

use grid_core::space::Point;
use grid_core::Cell;

pub(crate) use by_searching::by_searching;
pub use proof::{Colouring, Cover, Totals};

/// Why a board has no tiling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// No choice of the tiles has the area of this many open cells.
    Area(usize),
    /// No choice of the tiles has an area from that of the cells that must be covered to that of all.
    AreaRange(RangeInclusive<usize>),
    /// Each tile covers both colours of a chessboard equally, but one colour has this many more.
    Colouring(usize),
    /// No placement covers this cell.
    Unreachable(Cell),
    /// No placement covers this cube of a solid.
    UnreachableCube(Point),
    /// The tile of this name is needed, but fits only when flipped.
    NeedsFlip(String),
    /// The tile of this name is needed, but fits only when turned.
    NeedsTurn(String),
    /// The tile of this name must be used, but fits nowhere.
    NoRoom(String),
    /// Some cells of one colour of a chessboard cannot each share a domino with a neighbour.
    #[non_exhaustive]
    TooFewNeighbours {
        /// One of those cells.
        near: Cell,
        /// How many they are.
        cells: usize,
        /// How many neighbours they have between them.
        neighbours: usize,
    },
    /// No choice of the tiles has the area of a room: open cells that are walled off from the rest.
    #[non_exhaustive]
    RoomArea {
        /// The room's first cell.
        near: Cell,
        /// How many cells it has.
        cells: usize,
    },
    /// The cells can be coloured or numbered so that the tiles cannot cover the board's total.
    Unbalanced(Box<Colouring>),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Area(cells) => write!(f, "the board's open area is {cells}, and no choice of these tiles has that area"),
            Self::AreaRange(cells) => write!(f, "a tiling covers from {} to {} cells, and no choice of these tiles has such an area", cells.start(), cells.end()),
            Self::Colouring(surplus) => write!(
                f,
                "coloured like a chessboard, the board has {surplus} more of one colour, but every tile covers as many of each"
            ),
            Self::Unreachable(cell) => write!(f, "no tile reaches the cell at {cell}"),
            Self::UnreachableCube(Point { row, column, layer }) => write!(f, "no tile reaches the cell at row {}, column {}, layer {}", row + 1, column + 1, layer + 1),
            Self::NeedsFlip(name) => write!(f, "{name} fits only when flipped"),
            Self::NeedsTurn(name) => write!(f, "{name} fits only when turned"),
            Self::NoRoom(name) => write!(f, "{name} must be used, but fits nowhere"),
            Self::TooFewNeighbours { near, cells, neighbours } => write!(
                f,
                "coloured like a chessboard, {cells} cells of one colour, among them the one at {near}, have only {neighbours} to pair with"
            ),
            Self::RoomArea { near, cells } => write!(
                f,
                "the room that has the cell at {near} has an area of {cells}, and no choice of these tiles has that area"
            ),
            Self::Unbalanced(colouring) => colouring.fmt(f),
        }
    }
}
