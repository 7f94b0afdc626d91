//! Numbers in grids and, with the feature `tables`, the files that hold them.
//!
//! A file holds a table, an ESRI ASCII grid, or grids that each follow a line `ROWS COLUMNS`. Its
//! first lines settle its `Layout`. Where they could mean two things, the file is refused with the
//! flag that says which. This module alone defines the syntax and the messages; a faster parser may
//! take the plain rows, and hands the others back.

#[cfg(feature = "decimals")]
mod decimal;
mod number;
#[cfg(feature = "tables")]
mod read;
mod value;

#[cfg(feature = "decimals")]
pub use decimal::{Decimal, Scale};
pub use number::Number;
#[cfg(feature = "tables")]
pub use read::{Dialect, Extent, GridReader, Layout, Map, Syntax, MAX_COLUMNS};
pub use value::Value;
