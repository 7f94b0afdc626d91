//! The methods that solve a puzzle. They see only the puzzle and an arithmetic.
//!
//! - [`sweep`] merges partial tilings, so its cost follows the width of the board.
//! - [`staged`] counts in the same way, but adds in vector lanes. It suits wide boards.
//! - [`subsets`] counts by a sweep from each end, where the pieces all differ.
//! - [`search`] visits tilings one by one, in little memory.
//! - [`learning`] finds one tiling of a wide board, or proves that there is none.
//! - [`transfer`] finds the generating function of a puzzle whose lines repeat.
//! - [`kasteleyn`] and [`matching`] count and find tilings in polynomial time, where every placement
//!   has two cells.
//! - [`packing`] finds the most valuable placements that do not overlap.

pub(crate) mod goal;
pub(crate) mod kasteleyn;
pub(crate) mod learning;
pub(crate) mod matching;
pub(crate) mod packing;
pub(crate) mod pivot;
pub(crate) mod seam;
pub(crate) mod search;
mod spares;
pub(crate) mod staged;
pub(crate) mod subsets;
pub(crate) mod sweep;
pub(crate) mod transfer;
