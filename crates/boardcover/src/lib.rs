//! Counts and shows the tilings of any board by any polyominoes.
//!
//! [`Tiler`] is the entry point to the fast engines, which come from the `grid-tiling` library.
//! [`backtrack`], [`window`] and [`plain_sweep`] are the textbook methods for L-trominoes. Without
//! default features, the crate holds only `backtrack`.

pub mod backtrack;
pub mod covering;
#[cfg(feature = "lessons")]
pub mod plain_sweep;
#[cfg(feature = "lessons")]
pub mod window;

#[cfg(feature = "full")]
pub use grid_tiling::*;
