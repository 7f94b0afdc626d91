//! A rectangle whose size depends on a number `n`.

use grid_core::board::{Board, Square, MAX_CELLS};
use grid_core::tiles::TileSet;
use grid_core::Size;

use crate::runtime::{Claim, Result, Run, RunError};
use crate::space::order::Order;
use crate::space::{BoardPuzzle, Space};

/// A rectangle for each `n`, such as `4x3n` or `nxn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The number of rows.
    pub rows: Side,
    /// The number of columns.
    pub columns: Side,
}

/// One side of a [`Pattern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// This length, for every `n`.
    Fixed(u64),
    /// This many times `n`.
    Times(u64),
}

impl Pattern {
    /// The rectangle for `n`. A side that would overflow is as long as can be.
    pub(crate) fn size(self, n: u64) -> Size {
        let length = |side| match side {
            Side::Fixed(length) => saturated(length),
            Side::Times(factor) => saturated(factor.saturating_mul(n)),
        };
        Size::new(length(self.rows), length(self.columns))
    }

    /// The pattern as a strip, if one side is fixed and the other grows.
    pub(crate) fn strip(self) -> Option<Strip> {
        let (width, stride, is_tall) = match (self.rows, self.columns) {
            (Side::Fixed(width @ 1..), Side::Times(stride @ 1..)) => (width, stride, false),
            (Side::Times(stride @ 1..), Side::Fixed(width @ 1..)) => (width, stride, true),
            _ => return None,
        };
        Some(Strip { width: saturated(width), stride, is_tall })
    }
}

fn saturated(length: u64) -> usize {
    length.try_into().unwrap_or(usize::MAX)
}

/// A board with no blocked cell, and the claim for it.
pub(crate) fn open_board(size: Size, run: &Run<'_>) -> Result<(Board, Claim)> {
    if size.area() > MAX_CELLS {
        return Err(RunError::TooLarge);
    }
    let claim = run.memory.reserve(size.area())?;
    Ok((Board::filled(size, Square::Open), claim))
}

/// The puzzle of that board.
pub(crate) fn open_puzzle(size: Size, tiles: &TileSet, run: &Run<'_>) -> Result<BoardPuzzle> {
    let (board, _claim) = open_board(size, run)?;
    Ok(BoardPuzzle::new(Space::flat(&board), tiles, &run.memory)?)
}

/// Rectangles of one width, which grow a *line* at a time: a row if they are tall, or else a column.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub(crate) width: usize,
    /// The lines that each term adds.
    pub(crate) stride: u64,
    pub(crate) is_tall: bool,
}

impl Strip {
    /// The number of lines in term `n`.
    pub(crate) fn length(self, n: u64) -> usize {
        saturated(self.stride.saturating_mul(n))
    }

    pub(crate) fn size(self, length: usize) -> Size {
        if self.is_tall {
            Size::new(length, self.width)
        } else {
            Size::new(self.width, length)
        }
    }

    /// The pattern that has a term for every length.
    pub(crate) fn by_single_lines(self) -> Pattern {
        let fixed = Side::Fixed(self.width as u64);
        if self.is_tall {
            Pattern { rows: Side::Times(1), columns: fixed }
        } else {
            Pattern { rows: fixed, columns: Side::Times(1) }
        }
    }

    /// The order in which each shorter strip is a prefix of the longer ones.
    pub(crate) fn order(self) -> Order {
        if self.is_tall {
            Order::Rows
        } else {
            Order::Columns
        }
    }
}
