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
//! [`Tiler`] is the entry point to the fast engines. [`backtrack`] and [`window`] are the textbook
//! methods for L-trominoes; without default features, `backtrack` is all there is.

pub mod backtrack;
mod covering;

#[cfg(feature = "full")]
mod bits;
#[cfg(feature = "full")]
mod count;
#[cfg(feature = "full")]
mod error;
#[cfg(feature = "full")]
mod memory;
#[cfg(feature = "full")]
mod obstacle;
#[cfg(feature = "full")]
mod order;
#[cfg(feature = "full")]
mod puzzle;
#[cfg(feature = "full")]
mod search;
#[cfg(feature = "full")]
mod show;
#[cfg(feature = "full")]
mod sweep;
#[cfg(feature = "full")]
mod tiler;
#[cfg(feature = "full")]
mod tiling;
#[cfg(feature = "full")]
pub mod window;

pub use covering::Step;
#[cfg(feature = "full")]
pub use {
    count::{Modulus, Strips},
    error::Error,
    num_bigint::BigUint,
    obstacle::Obstacle,
    tiler::{Engine, Progress, Tiler},
    tiling::{PlacedTile, Tiling},
};
