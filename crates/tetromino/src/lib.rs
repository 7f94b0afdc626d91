//! Finds the placement of a tile that covers the largest sum on a grid.
//!
//! ```
//! use grid_core::tiles::TileSet;
//! use grid_core::{Grid, Size, Turns};
//!
//! let tiles = TileSet::parse("tetrominoes", Turns::Free)?;
//! let grid = Grid::from_vec(Size::new(2, 3), vec![1.0, 9.0, 2.0, 8.0, 7.5, 6.0]).unwrap();
//! let best = &tetromino::Finder::new(&tiles).in_decimal_grid(&grid)?[0];
//! assert_eq!((best.sum.to_f64(), best.tile.name()), (30.5, "T4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Finder`] is the entry point to the fast scan. [`dfs`] is the textbook method for tetrominoes;
//! without default features, it is all there is.

pub mod dfs;

#[cfg(feature = "scan")]
mod bands;
#[cfg(feature = "scan")]
mod error;
#[cfg(feature = "scan")]
mod finder;
#[cfg(feature = "scan")]
mod parse;
#[cfg(feature = "scan")]
mod placement;
#[cfg(feature = "scan")]
mod rows;
#[cfg(feature = "scan")]
mod scan;
#[cfg(feature = "scan")]
mod simd;

#[cfg(feature = "scan")]
pub use {error::Error, finder::Finder, placement::Placement, rows::Rows};

#[cfg(all(test, feature = "scan"))]
mod tests;
