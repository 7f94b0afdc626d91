//! The methods for a *packing*: placements that do not overlap, and may leave cells empty.
//!
//! Each method can stop early, with a packing or with a bound that no packing passes. A packing is
//! proved best when a bound meets it.
//!
//! - [`stock`] holds what the tiles are worth, and bounds a packing by its area alone.
//! - [`prices`] gives a better bound, by linear programming.
//! - [`beam`] packs cell by cell. Its cost follows the width of the board.
//! - [`selections`] chooses the tiles first, and then fits them. It suits a few different pieces.

pub(crate) mod beam;
pub(crate) mod clock;
pub(crate) mod masks;
pub(crate) mod prices;
pub(crate) mod selections;
pub(crate) mod stock;

use crate::puzzle::{Id, Puzzle};
use masks::Masks;
use stock::Stock;

/// A puzzle to be packed. Its own limits are ignored, and those of the stock hold instead.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'t> {
    pub(crate) puzzle: &'t Puzzle,
    pub(crate) masks: &'t Masks,
    pub(crate) stock: &'t Stock,
}

impl Instance<'_> {
    fn tile(&self, placement: Id) -> usize {
        self.puzzle.tiles(placement)[0]
    }
}

/// What a method has learned when it was asked for a packing of some least value.
pub(crate) struct Findings {
    /// The placements of a packing that is worth at least that.
    pub(crate) packing: Option<Vec<Id>>,
    /// No packing is worth more.
    pub(crate) bound: u64,
}
