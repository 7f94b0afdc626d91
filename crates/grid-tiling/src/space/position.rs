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
//! of them are then different as wholes. So the space that is left has only the turns that keep the
//! pieces. Making a position takes time in proportion to the board.

use std::fmt;

use grid_core::board::{Board, Square};
use grid_core::space::{Layout, Polyform};
use grid_core::tiles::TileSet;
use grid_core::{quoted, Cell, ShapeError, Turns};

use super::tiling::PlacedTile;
use super::{symmetry, Space, Turn};
use crate::math::sort;

/// A board on which some tiles lie already.
///
/// A [`Tiler`](crate::Tiler) of the same tiles takes it wherever it takes a board. The pieces are
/// then part of every tiling, table and packing, and a symmetry must keep them too.
///
/// ```
/// use grid_core::board::{Board, Square};
/// use grid_core::tiles::TileSet;
/// use grid_core::{Cell, Size, Turns};
/// use grid_tiling::{Position, Tiler};
///
/// let tiles = TileSet::parse("L3:2,I2", Turns::Free)?;
/// let board = Board::filled(Size::new(2, 4), Square::Open);
/// let corner = vec![Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0)];
/// let position = Position::new(board, &tiles, [corner])?;
/// assert_eq!(Tiler::new(&tiles).count(&position)?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    cells_left: Board,
    played: Option<Box<Played>>,
}

/// One piece or more, and what they leave.
#[derive(Clone, Debug)]
struct Played {
    pieces: Vec<PlacedTile>,
    tiles_left: TileSet,
    turns: Vec<Turn>,
}

impl Position {
    /// Lays `pieces` on the open cells of `board`. Each must be one of `tiles`, turned as they
    /// allow, and is taken from that tile's supply.
    pub fn new(
        mut board: Board,
        tiles: &TileSet,
        pieces: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Result<Self, BadPiece> {
        let mut tiles_left = None;
        let mut placed = Vec::new();
        for (index, cells) in pieces.into_iter().enumerate() {
            let tiles_left = tiles_left.get_or_insert_with(|| tiles.clone());
            let piece = place(cells, &mut board, tiles_left, &placed);
            placed.push(piece.map_err(|fault| BadPiece { index, fault })?);
        }
        let Some(tiles_left) = tiles_left else { return Ok(board.into()) };
        sort::by_key(&mut placed, |piece| piece.cells[0]);
        let cells = Vec::from_iter(placed.iter().map(|piece| &piece.cells[..]));
        let turns = symmetry::of_position(Space::flat(&board), &cells, tiles);
        let played = Played { pieces: placed, tiles_left, turns };
        Ok(Self { cells_left: board, played: Some(Box::new(played)) })
    }

    /// The board with the cells under the pieces blocked.
    pub fn cells_left(&self) -> &Board {
        &self.cells_left
    }

    /// The tiles with the pieces taken from their supplies, if there is any piece.
    pub fn tiles_left(&self) -> Option<&TileSet> {
        self.played.as_ref().map(|played| &played.tiles_left)
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self { cells_left: board, played: None }
    }
}

/// What a question starts from: a `&Board` or a `&Position`.
#[derive(Clone, Copy)]
pub struct Start<'p> {
    pub(crate) board: &'p Board,
    played: Option<&'p Played>,
}

impl<'p> From<&'p Board> for Start<'p> {
    fn from(board: &'p Board) -> Self {
        Self { board, played: None }
    }
}

impl<'p> From<&'p Position> for Start<'p> {
    fn from(position: &'p Position) -> Self {
        Self { board: &position.cells_left, played: position.played.as_deref() }
    }
}

impl<'p> Start<'p> {
    /// The cells that are left, with the turns that keep the pieces.
    pub(crate) fn space(self) -> Space<'p> {
        let space = Space::flat(self.board);
        self.played.map_or(space, |played| space.with_turns(&played.turns))
    }

    pub(crate) fn pieces(self) -> &'p [PlacedTile] {
        self.played.map_or(&[], |played| &played.pieces)
    }

    /// What the pieces leave of `tiles`. `None` if they were taken from other tiles.
    pub(crate) fn tiles_left(self, tiles: &'p TileSet) -> Option<&'p TileSet> {
        let Some(Played { pieces, tiles_left, .. }) = self.played else { return Some(tiles) };
        let mut left = tiles.clone();
        let is_same = left.tiles().len() == tiles_left.tiles().len()
            && pieces.iter().all(|piece| left.take(piece.tile))
            && left == *tiles_left;
        is_same.then_some(tiles_left)
    }
}

/// Blocks `cells` on the `board`, and takes their tile from `tiles`.
fn place(
    mut cells: Vec<Cell>,
    board: &mut Board,
    tiles: &mut TileSet,
    earlier: &[PlacedTile],
) -> Result<PlacedTile, PieceFault> {
    for &cell in &cells {
        if board.get(cell) != Some(&Square::Open) {
            return Err(PieceFault::NotFree(cell));
        }
        board[cell] = Square::Blocked;
    }
    let shape =
        Polyform::from_cells(Layout::Flat, cells.iter().copied()).map_err(PieceFault::Shape)?;
    let Some(tile) = tiles.position(&shape) else { return Err(mismatch(shape, tiles)) };
    if !tiles.take(tile) {
        let name = tiles.tiles()[tile].name().to_owned();
        let supply = earlier.iter().filter(|piece| piece.tile == tile).count();
        return Err(PieceFault::Overdrawn { name, supply });
    }
    cells.sort_unstable();
    Ok(PlacedTile { tile, cells })
}

/// Why `shape` is none of the `tiles`.
fn mismatch(shape: Polyform, tiles: &TileSet) -> PieceFault {
    for turns in [Turns::Rotate, Turns::Free] {
        let forms = shape.orientations(turns);
        if let Some(index) = forms.iter().find_map(|form| tiles.position(form)) {
            let name = tiles.tiles()[index].name().to_owned();
            return PieceFault::NeedsTurns { name, turns };
        }
    }
    PieceFault::NoTile(shape)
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
    NoTile(Polyform),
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
