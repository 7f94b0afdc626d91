//! A puzzle that is partly played.
//!
//! The ways to go on from a position are the tilings of a smaller puzzle: the cells that are still
//! free, by the tiles that are left. So no engine knows of positions.
//!
//! ```text
//! A A . .         # # . .
//! A . . .   ->    # . . .      L3:2,I2  ->  L3:1,I2
//! ```
//!
//! Only symmetry needs care. The free cells may have a mirror that the pieces lack, and two tilings
//! of them are then different as wholes. So the tiles that are left carry the turns and flips that
//! keep the pieces. Making a position takes time in proportion to the board.

use std::borrow::Cow;
use std::fmt;

use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{quoted, Cell, Polyomino, ShapeError, Turns};

use crate::query::tiling::{PlacedTile, Tiling};
use crate::space::symmetry;

/// A board on which some tiles lie already.
///
/// Give its [`tiles_left`](Self::tiles_left) to a [`Tiler`](crate::Tiler), and ask that about its
/// [`cells_left`](Self::cells_left).
///
/// ```
/// use std::ops::ControlFlow;
/// use grid_core::board::{Board, Square};
/// use grid_core::tiles::TileSet;
/// use grid_core::{Cell, Size, Turns};
/// use grid_tiling::{Position, Tiler};
///
/// let tiles = TileSet::parse("L3:2,I2", Turns::Free)?;
/// let board = Board::filled(Size::new(2, 4), Square::Open);
/// let corner = vec![Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0)];
/// let position = Position::new(board, &tiles, [corner])?;
/// assert_eq!(position.tiles_left().to_string(), "L3:1,I2");
///
/// let tiler = Tiler::new(position.tiles_left());
/// assert_eq!(tiler.count(position.cells_left())?, 2u32.into());
/// let rest = tiler.tilings(position.cells_left(), ControlFlow::Break)?.break_value().unwrap();
/// assert_eq!(position.complete(rest).tiles().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position<'a> {
    tiles: &'a TileSet,
    tiles_left: Cow<'a, TileSet>,
    cells_left: Board,
    pieces: Vec<PlacedTile<'a>>,
    /// How many of the pieces are each tile. It is empty if there is no piece.
    copies: Vec<usize>,
}

impl<'a> Position<'a> {
    /// Lays `pieces` on the open cells of `board`. Each must be one of `tiles`, turned as they
    /// allow, and is taken from that tile's supply.
    pub fn new(
        board: Board,
        tiles: &'a TileSet,
        pieces: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Result<Self, BadPiece> {
        let mut position = Self {
            tiles,
            tiles_left: Cow::Borrowed(tiles),
            cells_left: board,
            pieces: Vec::new(),
            copies: Vec::new(),
        };
        for (index, cells) in pieces.into_iter().enumerate() {
            position.place(cells).map_err(|fault| BadPiece { index, fault })?;
        }
        if !position.pieces.is_empty() {
            position.pieces.sort_unstable_by_key(|piece| piece.cells[0]);
            let pieces = Vec::from_iter(position.pieces.iter().map(|piece| &piece.cells[..]));
            let kept = symmetry::of_position(&position.cells_left, &pieces, tiles);
            position.tiles_left.to_mut().restrict_symmetries(&kept);
        }
        Ok(position)
    }

    /// The board with the cells under the pieces blocked.
    pub fn cells_left(&self) -> &Board {
        &self.cells_left
    }

    /// The tiles in their old order, with the pieces taken from their supplies.
    ///
    /// A [`distinct`](crate::Tiler::distinct) tiler of these uses only the turns and flips that
    /// keep the pieces too.
    pub fn tiles_left(&self) -> &TileSet {
        &self.tiles_left
    }

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[PlacedTile<'a>] {
        &self.pieces
    }

    /// How many pieces are copies of the `counted` tiles, which are indices into the set. A table
    /// from [`count_by`](crate::Tiler::count_by) starts at so many copies.
    pub fn copies(&self, counted: &[usize]) -> usize {
        let copies = self.copies.iter().enumerate();
        copies.filter(|(tile, _)| counted.contains(tile)).map(|(_, copies)| copies).sum()
    }

    /// Adds the pieces to a tiling of the cells that are left.
    ///
    /// # Panics
    ///
    /// If `rest` was not made of the [`tiles_left`](Self::tiles_left).
    pub fn complete<'p>(&'p self, rest: Tiling<'p>) -> Tiling<'p> {
        if self.pieces.is_empty() {
            return rest;
        }
        rest.joined(self.tiles, &self.pieces)
    }

    fn place(&mut self, mut cells: Vec<Cell>) -> Result<(), PieceFault> {
        for &cell in &cells {
            if self.cells_left.get(cell) != Some(&Square::Open) {
                return Err(PieceFault::NotFree(cell));
            }
            self.cells_left[cell] = Square::Blocked;
        }
        let shape = Polyomino::from_cells(cells.iter().copied()).map_err(PieceFault::Shape)?;
        let Some(index) = self.tiles.position(&shape) else {
            return Err(self.mismatch(shape));
        };
        let tile = &self.tiles.tiles()[index];
        self.copies.resize(self.tiles.tiles().len(), 0);
        if !self.tiles_left.to_mut().take(index) {
            let name = tile.name().to_owned();
            return Err(PieceFault::Overdrawn { name, supply: self.copies[index] });
        }
        self.copies[index] += 1;
        cells.sort_unstable();
        self.pieces.push(PlacedTile { tile, cells });
        Ok(())
    }

    /// Why `shape` is none of the tiles.
    fn mismatch(&self, shape: Polyomino) -> PieceFault {
        for turns in [Turns::Rotate, Turns::Free] {
            let forms = shape.orientations(turns);
            if let Some(index) = forms.iter().find_map(|form| self.tiles.position(form)) {
                let name = self.tiles.tiles()[index].name().to_owned();
                return PieceFault::NeedsTurns { name, turns };
            }
        }
        PieceFault::NoTile(shape)
    }
}

/// A piece that cannot be part of a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadPiece {
    /// Which of the pieces it is, from 0.
    pub index: usize,
    /// What is wrong with it.
    pub fault: PieceFault,
}

impl fmt::Display for BadPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "piece {} {}", self.index + 1, self.fault)
    }
}

impl std::error::Error for BadPiece {}

/// What is wrong with a [`BadPiece`]. Displays as the end of a sentence about the piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PieceFault {
    /// This cell is off the board, blocked or covered already.
    NotFree(Cell),
    /// Its cells are no polyomino.
    Shape(ShapeError),
    /// No tile has this shape, however it is turned.
    NoTile(Polyomino),
    /// It is a tile only if that is moved more freely than the set allows.
    NeedsTurns {
        /// The name of the tile.
        name: String,
        /// The strictest rule that allows it.
        turns: Turns,
    },
    /// Earlier pieces have used up its tile.
    Overdrawn {
        /// The name of the tile.
        name: String,
        /// The most copies that there may be.
        supply: usize,
    },
}

impl fmt::Display for PieceFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFree(Cell { row, column }) => {
                let (row, column) = (row.saturating_add(1), column.saturating_add(1));
                write!(f, "covers row {row}, column {column}, which is not free")
            }
            Self::Shape(cause) => write!(f, "{cause}"),
            Self::NoTile(shape) => {
                write!(f, "matches no tile: its shape is {}", quoted(&shape.to_string()))
            }
            Self::NeedsTurns { name, turns } => {
                let moved = if *turns == Turns::Free { "flipped" } else { "turned" };
                write!(f, "matches no tile: it is {} {moved}", quoted(name))
            }
            Self::Overdrawn { name, supply } => {
                let copy = supply.saturating_add(1);
                write!(f, "is copy {copy} of {}, but the supply allows {supply}", quoted(name))
            }
        }
    }
}
