//! What is right only on a flat board of squares.
//!
//! Each of these asks for a [`Board`] or a [`FlatPuzzle`], which no other space gives.
//!
//! - [`dominoes`] colours a chessboard.
//! - [`obstacle`] finds reasons why a board has no tiling, such as colourings on a [`lattice`].
//! - [`bands`] cuts a board into narrow pieces.
//! - [`motif`] folds a rectangle into a block that repeats.
//! - [`faults`] demands a tile across each inner line of a rectangle.
//! - [`lines`] lists the placements quickly.

mod bands;
pub(crate) mod dominoes;
mod faults;
mod lattice;
pub(super) mod lines;
mod motif;
pub(crate) mod obstacle;

use std::ops::Deref;

use grid_core::board::Board;

use super::{BoardPuzzle, Space};
pub(crate) use bands::{Axis, Bands};
pub(crate) use faults::FaultFree;
pub(crate) use lattice::Lattice;
pub(crate) use motif::{Motif, Rectangle};
pub(crate) use obstacle::Obstacle;

/// The puzzle of a flat board of squares.
#[derive(Clone, Copy)]
pub(crate) struct FlatPuzzle<'p>(&'p BoardPuzzle);

impl<'p> FlatPuzzle<'p> {
    /// `None` for any other space, and for a board that is folded by a symmetry.
    pub(crate) fn new(on_board: &'p BoardPuzzle) -> Option<Self> {
        on_board.is_flat().then_some(Self(on_board))
    }
}

impl Deref for FlatPuzzle<'_> {
    type Target = BoardPuzzle;

    fn deref(&self) -> &BoardPuzzle {
        self.0
    }
}

pub(crate) fn open_area(board: &Board) -> usize {
    Space::flat(board).area()
}
