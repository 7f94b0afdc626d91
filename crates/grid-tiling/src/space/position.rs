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
//! of them are then different as wholes. So the space that is left has only the motions that keep the
//! pieces. Making a position takes time in proportion to the board.

use std::fmt;

use grid_core::board::{Board, Square};
use grid_core::space::{Drawn, Lattice, Layout, Region};
use grid_core::tiles::TileSet;
use grid_core::Cell;

use super::motion::Rearrangement;
use super::piece::{PieceFault, Recogniser};
use super::tiling::{PlacedTile, Tiling};
use super::{symmetry, Space};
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
    left: Region,
    played: Option<Box<Played>>,
}

/// One piece or more, and what they leave.
#[derive(Clone, Debug)]
struct Played {
    pieces: Vec<PlacedTile>,
    tiles_left: TileSet,
    kept: Vec<Rearrangement>,
    /// The cells under the pieces that might have stayed empty.
    optional: Vec<Cell>,
}

impl Position {
    /// Lays `pieces` on the open cells of `board`, which is a `Board` or a `Region`. Each must be one
    /// of `tiles`, turned as they allow, and is taken from that tile's supply.
    ///
    /// For tiles of cubes, a flat board is one layer of them.
    pub fn new(
        board: impl Into<Region>,
        tiles: &TileSet,
        pieces: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Result<Self, BadPiece> {
        Self::with_letters(
            board.into(),
            tiles,
            pieces.into_iter().map(|cells| (cells, None)).collect(),
        )
    }

    /// The same for a board that was read. Of tiles that have one shape, a piece is the one whose
    /// name begins with its letter, or else has it.
    pub fn lettered(drawn: Drawn, tiles: &TileSet) -> Result<Self, BadPiece> {
        let pieces = drawn.pieces.into_iter().map(|piece| (piece.cells, Some(piece.letter)));
        Self::with_letters(drawn.region, tiles, pieces.collect())
    }

    /// The same for pieces that may each have a letter, to tell such tiles apart.
    pub fn with_letters(
        mut whole: Region,
        tiles: &TileSet,
        pieces: Vec<(Vec<Cell>, Option<char>)>,
    ) -> Result<Self, BadPiece> {
        if tiles.lattice() == Lattice::Cube {
            whole = whole.in_cubes();
        }
        if pieces.is_empty() {
            return Ok(whole.into());
        }
        let space = Space::from(&whole);
        let recogniser = Recogniser::new(space, tiles);
        let mut left = whole.clone();
        let mut played = Played::new(tiles);
        for (index, (mut cells, letter)) in pieces.into_iter().enumerate() {
            let blame = |fault| BadPiece { index, fault };
            played.cover(&cells, &mut left).map_err(blame)?;
            cells.sort_unstable();
            let piece = recogniser.recognise(&cells, letter, &played.tiles_left).map_err(blame)?;
            played.add(piece).map_err(blame)?;
        }
        sort::by_key(&mut played.pieces, |piece| piece.cells[0]);
        played.kept = symmetry::of_position(space, tiles, &played.pieces);
        Ok(Self { left, played: Some(Box::new(played)) })
    }

    /// Some `pieces` from one tiling of `board`, for a question that has no use for symmetries.
    pub(crate) fn of_pieces(mut board: Region, tiles: &TileSet, pieces: &[PlacedTile]) -> Self {
        let mut played = Played::new(tiles);
        for piece in pieces {
            played.cover(&piece.cells, &mut board).expect("a tiling has no overlap");
            played.add(piece.clone()).expect("a tiling keeps to the supplies");
        }
        sort::by_key(&mut played.pieces, |piece| piece.cells[0]);
        Self { left: board, played: (!pieces.is_empty()).then(|| Box::new(played)) }
    }

    /// The board as it was before any piece lay on it.
    pub fn board(&self) -> Region {
        Start::from(self).whole()
    }

    /// The pieces, as a tiling of the cells that they cover. `tiles` are those that it was made with.
    pub fn pieces(&self, tiles: &TileSet) -> Tiling {
        Tiling::new(&tiles.clone().into(), Vec::new(), Start::from(self).pieces())
    }

    /// The board with the cells under the pieces blocked.
    pub fn region_left(&self) -> &Region {
        &self.left
    }

    /// The drawing of that board.
    pub fn cells_left(&self) -> &Board {
        self.left.sites()
    }

    /// The tiles with the pieces taken from their supplies, if there is any piece.
    pub fn tiles_left(&self) -> Option<&TileSet> {
        self.played.as_ref().map(|played| &played.tiles_left)
    }
}

impl Played {
    fn new(tiles: &TileSet) -> Self {
        Self {
            pieces: Vec::new(),
            tiles_left: tiles.clone(),
            kept: Vec::new(),
            optional: Vec::new(),
        }
    }

    /// Blocks `cells` on the `board`.
    fn cover(&mut self, cells: &[Cell], board: &mut Region) -> Result<(), PieceFault> {
        for &cell in cells {
            if !board.is_open(cell) {
                return Err(PieceFault::NotFree(cell));
            }
            if Space::from(&*board).is_optional(cell) {
                self.optional.push(cell);
            }
            board.set(cell, Square::Blocked);
        }
        Ok(())
    }

    /// Takes the tile of `piece` from those that are left.
    fn add(&mut self, piece: PlacedTile) -> Result<(), PieceFault> {
        if !self.tiles_left.take(piece.tile) {
            let name = self.tiles_left.tiles()[piece.tile].name().to_owned();
            let supply = self.pieces.iter().filter(|earlier| earlier.tile == piece.tile).count();
            return Err(PieceFault::Overdrawn { name, supply });
        }
        self.pieces.push(piece);
        Ok(())
    }
}

impl From<Region> for Position {
    fn from(left: Region) -> Self {
        Self { left, played: None }
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Region::from(board).into()
    }
}

/// What a question starts from: a `&Board`, a `&Region` or a `&Position`.
#[derive(Clone, Copy)]
pub struct Start<'p> {
    space: Space<'p>,
    played: Option<&'p Played>,
}

impl<'p> From<&'p Board> for Start<'p> {
    fn from(board: &'p Board) -> Self {
        Self { space: Space::flat(board), played: None }
    }
}

impl<'p> From<&'p Region> for Start<'p> {
    fn from(region: &'p Region) -> Self {
        Self { space: region.into(), played: None }
    }
}

impl<'p> From<&'p Position> for Start<'p> {
    fn from(position: &'p Position) -> Self {
        let played = position.played.as_deref();
        let kept = played.map(|played| &played.kept[..]);
        Self { space: Space { kept, ..Space::from(&position.left) }, played }
    }
}

impl<'p> Start<'p> {
    /// What the drawing of its board means.
    pub fn layout(self) -> Layout {
        self.space.layout()
    }

    /// The cells that are left, with the motions that keep the pieces.
    pub(crate) fn space(self) -> Space<'p> {
        self.space
    }

    pub(crate) fn pieces(self) -> &'p [PlacedTile] {
        self.played.map_or(&[], |played| &played.pieces)
    }

    /// The board as it was before any piece lay on it.
    pub(crate) fn whole(self) -> Region {
        let space = self.space;
        let mut whole = Region::new(space.layout(), space.sites().clone());
        for &cell in self.pieces().iter().flat_map(|piece| &piece.cells) {
            whole.set(cell, Square::Open);
        }
        let covered = self.played.iter().flat_map(|played| &played.optional).copied();
        let free = space.optional.iter().flat_map(|optional| optional.cells_with(true));
        covered.chain(free).for_each(|cell| whole.make_optional(cell));
        match space.colours() {
            Some(colours) => whole.with_colours(colours.clone()),
            None => whole,
        }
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
