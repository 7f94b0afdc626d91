//! What the page asks of the libraries, as plain data.
//!
//! `modules/` makes WebAssembly of [`learn`] and of [`solve`]. `page/protocol.ts` has the same types.

pub mod learn;
pub mod solve;

use std::fmt;

/// A row and a column, from 0.
pub type Place = [usize; 2];

fn place(cell: grid_core::Cell) -> Place {
    [cell.row, cell.column]
}

/// Why a request has no answer, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl Refusal {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

impl From<grid_core::InputError> for Refusal {
    fn from(error: grid_core::InputError) -> Self {
        Self::new(error)
    }
}

impl From<grid_tiling::Error> for Refusal {
    fn from(error: grid_tiling::Error) -> Self {
        Self::new(error)
    }
}
