//! Counts and shows the tilings of any board by any polyominoes.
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
