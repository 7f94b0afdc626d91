//! Counts and shows the tilings of any board by any polyominoes.
//!
//! ```
//! use boardcover::Tiler;
//! use grid_core::board::{Board, Square};
//! use grid_core::tiles::TileSet;
//! use grid_core::{Size, Turns};
//!
//! let board = Board::from_fn(Size::new(4, 4), |_| Square::Open);
//! let tiles = TileSet::parse("tetrominoes", Turns::Free)?;
//! assert_eq!(Tiler::new(&tiles).count(&board)?, 117u32.into());
//! assert_eq!(Tiler::new(&tiles).distinct(true).count(&board)?, 22u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Tiler`] is the entry point to the fast engines, which come from the `grid-tiling` library.
//! [`backtrack`] and [`window`] are the textbook methods for L-trominoes. Without default features,
//! the crate holds only `backtrack`.

pub mod backtrack;
mod covering;
#[cfg(feature = "full")]
pub mod window;

pub use covering::Step;
#[cfg(feature = "full")]
pub use grid_tiling::*;
