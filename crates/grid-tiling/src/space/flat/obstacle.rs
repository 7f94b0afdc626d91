//! Reasons why a board has no tiling, each of which can be checked by hand.
//!
//! Those that take one pass over the board are here, and [`by_searching`](mod@by_searching) has the rest. For a colouring,
//! [`search`] proposes patterns and [`proof`] checks them.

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

use grid_core::board::{Board, Square};
use grid_core::space::Polyform;
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Grid, Offset, Turns};
use num_integer::gcd;

use super::open_area;
use crate::runtime::{Result, Run};
pub(crate) use by_searching::by_searching;
pub use proof::{Colouring, Cover, Totals};

/// Why a board has no tiling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// No choice of the tiles has the area of this many open cells.
    Area(usize),
    /// Each tile covers both colours of a chessboard equally, but one colour has this many more.
    Colouring(usize),
    /// No placement covers this cell.
    Unreachable(Cell),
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
            Self::Colouring(surplus) => write!(
                f,
                "coloured like a chessboard, the board has {surplus} more of one colour, but every tile covers as many of each"
            ),
            Self::Unreachable(cell) => write!(f, "no tile reaches the cell at {cell}"),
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

/// The reasons that take one look at each cell.
pub(crate) fn by_counting(board: &Board, tiles: &TileSet) -> Option<Obstacle> {
    let area = open_area(board);
    if !can_fill(area, tiles) {
        return Some(Obstacle::Area(area));
    }
    let is_balanced = |tile: &Tile| surplus(tile.shape().cells().iter().copied()) == 0;
    if tiles.tiles().iter().all(is_balanced) {
        let surplus = surplus(board.cells_with(Square::Open));
        if surplus > 0 {
            return Some(Obstacle::Colouring(surplus));
        }
    }
    None
}

/// Whether the tiles that must be used, and some of the rest, might have exactly `area` cells.
pub(crate) fn can_fill(area: usize, tiles: &TileSet) -> bool {
    let mut least = 0;
    let mut most = 0;
    // Whatever is added to the least area is a multiple of this.
    let mut divisor = 0;
    for tile in tiles.tiles() {
        let supply = tile.supply();
        let tile_area = tile.area() as u128;
        least += tile_area * u128::from(supply.least());
        most += tile_area * u128::from(supply.most().unwrap_or(u64::MAX));
        if supply.most() != Some(supply.least()) {
            divisor = gcd(divisor, tile_area);
        }
    }
    let area = area as u128;
    (least..=most).contains(&area) && (area - least).is_multiple_of(divisor)
}

/// How many more of `cells` are on one colour of a chessboard than on the other.
fn surplus(cells: impl Iterator<Item = Cell>) -> usize {
    let mut on_colour = [0usize; 2];
    for cell in cells {
        on_colour[(cell.row + cell.column) % 2] += 1;
    }
    on_colour[0].abs_diff(on_colour[1])
}

/// The reasons that take a try of each tile at each cell.
pub(crate) fn by_placing(
    board: &Board,
    tiles: &TileSet,
    run: &Run<'_>,
) -> Result<Option<Obstacle>> {
    let _claim = run.memory.reserve(board.size().area())?;
    let mut reached = board.map(|&square| square == Square::Blocked);
    let mut misfits = Vec::new();
    for tile in tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)) {
        run.stop_if_cancelled()?;
        if !mark(board, tile.orientations(), &mut reached) {
            misfits.push(tile);
        }
    }
    let unreached = reached.iter().find(|&(_, &is_reached)| !is_reached).map(|(cell, _)| cell);
    for tile in misfits {
        let is_required = tile.supply().least() > 0;
        if !is_required && unreached.is_none() {
            continue;
        }
        run.stop_if_cancelled()?;
        let name = tile.name().to_owned();
        let mut fits = |turns| mark(board, &tile.shape().orientations(turns), &mut reached);
        if fits(Turns::Rotate) {
            return Ok(Some(Obstacle::NeedsTurn(name)));
        } else if fits(Turns::Free) {
            return Ok(Some(Obstacle::NeedsFlip(name)));
        } else if is_required {
            return Ok(Some(Obstacle::NoRoom(name)));
        }
    }
    Ok(unreached.map(Obstacle::Unreachable))
}

/// Marks every cell that one of `shapes` can cover, and says whether there is any.
fn mark(board: &Board, shapes: &[Polyform], reached: &mut Grid<bool>) -> bool {
    let mut fits_anywhere = false;
    for offsets in shapes.iter().map(Polyform::offsets) {
        for origin in board.cells_with(Square::Open) {
            let open = |&offset: &Offset| {
                board.size().step(origin, offset).filter(|&cell| board[cell] == Square::Open)
            };
            if offsets.iter().all(|offset| open(offset).is_some()) {
                for cell in offsets.iter().filter_map(open) {
                    reached[cell] = true;
                }
                fits_anywhere = true;
            }
        }
    }
    fits_anywhere
}
