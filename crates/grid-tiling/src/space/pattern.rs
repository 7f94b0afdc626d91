//! A board whose size depends on a number `n`.

use grid_core::board::MAX_CELLS;
use grid_core::space::{Geometry, Lattice, Outline, Region};
use grid_core::tiles::TileSet;
use grid_core::Size;

use super::{check_tiles, BoardPuzzle};
use crate::error::Error;
use crate::runtime::{Claim, Result, Run, RunError};

/// A board for each `n`, such as `4x3n`, `2n+1x2n+1`, `3x3xn` or `aztec:n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Its shape, and how each size depends on `n`.
    pub outline: Outline<Side>,
    /// Its lattice, its joins, and whether cells may stay empty.
    pub geometry: Geometry,
}

/// One size of a [`Pattern`]: `factor * n + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// What it grows by from one term to the next.
    pub factor: u64,
    /// What it is in term 0.
    pub offset: u64,
}

impl Side {
    /// This `length`, for every `n`.
    pub const fn fixed(length: u64) -> Self {
        Self { factor: 0, offset: length }
    }

    /// So many times `n`.
    pub const fn times(factor: u64) -> Self {
        Self { factor, offset: 0 }
    }

    pub(crate) fn grows(self) -> bool {
        self.factor > 0
    }

    /// A length that would overflow is as long as can be.
    pub(crate) fn length(self, n: u64) -> u64 {
        self.factor.saturating_mul(n).saturating_add(self.offset)
    }
}

impl Pattern {
    /// A flat rectangle of squares.
    pub fn rectangle(rows: Side, columns: Side) -> Self {
        Self { outline: Outline::Rectangle([rows, columns]), geometry: Geometry::default() }
    }

    /// The flat rectangle of one `size`, for every `n`.
    pub(crate) fn of_size(size: Size) -> Self {
        Self::rectangle(Side::fixed(size.rows as u64), Side::fixed(size.columns as u64))
    }

    /// What its boards are made of, unless its outline and its geometry do not go together.
    pub fn lattice(self) -> Result<Lattice, Error> {
        self.outline
            .lattice(self.geometry)
            .map_err(|cause| Error::refused("board", cause.to_string()))
    }

    /// The same pattern, checked and ready for `tiles`. For cubes, a flat board is one layer of them.
    pub(crate) fn for_tiles(mut self, tiles: &TileSet) -> Result<Self, Error> {
        self.geometry.lattice = match (self.lattice()?, tiles.lattice()) {
            (Lattice::Square, Lattice::Cube) => Lattice::Cube,
            (own, _) => own,
        };
        check_tiles(self.geometry.lattice, self.geometry.wrap, tiles)?;
        Ok(self)
    }

    /// Whether its boards are flat ones of squares that must all be covered.
    pub(crate) fn is_flat(self) -> bool {
        self.geometry == Geometry::default()
    }

    /// Whether its boards lie in a surface, and must all be covered.
    pub(crate) fn has_surface(self) -> bool {
        self.geometry.lattice != Lattice::Cube && !self.geometry.gaps
    }

    /// The number of its sizes that grow.
    pub(crate) fn growing_sides(self) -> usize {
        self.outline.sizes().iter().filter(|side| side.grows()).count()
    }

    /// The size of the drawing for `n`. A side that would overflow is as long as can be.
    pub(crate) fn size(self, n: u64) -> Size {
        self.outline.map(|side| side.length(n)).drawing_size(self.geometry.lattice)
    }

    /// The board for `n`. The pattern must have been [checked](Self::for_tiles).
    pub(crate) fn region(self, n: u64) -> Option<Region> {
        self.outline.map(|side| side.length(n)).region(self.geometry).ok()
    }

    /// The same, and the claim for it.
    pub(crate) fn board(self, n: u64, run: &Run<'_>) -> Result<(Region, Claim)> {
        let cells = self.size(n).area();
        if cells > MAX_CELLS {
            return Err(RunError::TooLarge);
        }
        let claim = run.memory.reserve(cells * (1 + usize::from(self.geometry.gaps)))?;
        Ok((self.region(n).ok_or(RunError::TooLarge)?, claim))
    }

    /// The puzzle of the board for `n`.
    pub(crate) fn puzzle(self, n: u64, tiles: &TileSet, run: &Run<'_>) -> Result<BoardPuzzle> {
        let (board, _claim) = self.board(n, run)?;
        Ok(BoardPuzzle::new((&board).into(), tiles, &run.memory)?)
    }
}
