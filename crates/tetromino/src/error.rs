//! Why a scan stops short.

use std::collections::TryReserveError;
use std::fmt;

use grid_core::{Cell, InputError};

/// Bad input, or a limit that a scan has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be read as grids, or no tile fits one of them.
    Input(InputError),
    /// The system has refused the memory for the rows that a tile spans.
    OutOfMemory,
    /// The ranking would be longer than [`Finder::MAX_TOP`](crate::Finder::MAX_TOP).
    TooMany,
    /// This cell of a grid in memory is infinite, or past ±10^15.
    OutOfRange(Cell),
    /// A rectangle of more than 256 cells is beside a tile that is no rectangle.
    NotRectangles,
    /// The sum of such a rectangle on a grid of integers does not fit an `i64`.
    Overflow,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::OutOfMemory => write!(
                f,
                "the rows that a tile spans, and the ranking, do not fit in the memory at hand"
            ),
            Self::OutOfRange(cell) => write!(f, "the value at {cell} is past the limit of ±10^15"),
            Self::NotRectangles => {
                write!(f, "a rectangle of more than 256 cells goes only with other rectangles")
            }
            Self::Overflow => write!(f, "the best sum is past the limit of ±2^63"),
            Self::TooMany => write!(f, "the ranking is past the limit of 1 million placements"),
        }
    }
}

impl std::error::Error for Error {}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

pub(crate) fn out_of_memory(_: TryReserveError) -> Error {
    Error::OutOfMemory
}
