//! The engines that visit tilings one by one.
//!
//! Two of them cover the first open cell with each placement in turn, so they meet the tilings in
//! the order of their lists of placements. [`bitboard`] is for speed on a small puzzle, and
//! [`backjump`] for finding anything at all on a large one. Where supplies make even the first
//! tiling hard to reach in that way, [`repair`] finds one.
//!
//! Where the order does not matter, a search may branch by the rule of [`fewest`] instead, and use [`openings`].

pub(crate) mod backjump;
pub(crate) mod bitboard;
mod fewest;
pub(crate) mod openings;
pub(crate) mod repair;
mod table;
#[cfg(test)]
mod tests;
