//! The methods for a *packing*: placements that do not overlap, and may leave cells empty.
//!
//! Each method can stop early, with a packing or with a bound that no packing passes. A packing is
//! proved best when a bound meets it.
//!
//! - [`stock`] holds what the tiles are worth, and bounds a packing by its area alone.
//! - [`weights`] makes a placement worth its cells instead.
//! - [`prices`] gives a better bound, which [`price_solver`] lowers by linear programming.
//! - [`beam`] packs cell by cell. Its cost follows the width of the board.
//! - [`patches`] improves a packing that is [`laid`], by sweeping one small [`subset`] at a time.
//! - [`selections`] chooses the tiles first, and then fits them. It suits a few different pieces.

pub(crate) mod beam;
pub(crate) mod clock;
pub(crate) mod laid;
pub(crate) mod masks;
pub(crate) mod patches;
pub(crate) mod price_solver;
pub(crate) mod prices;
pub(crate) mod selections;
pub(crate) mod stock;
pub(crate) mod subset;
pub(crate) mod weights;

use crate::puzzle::{Id, Puzzle};
use masks::Masks;
use stock::Stock;
use weights::Weights;

/// A value, in units so small that prices are whole numbers too. A placement's is within ±2⁹⁶.
pub(crate) type Score = i128;

/// A puzzle to be packed. Its own limits are ignored, and those of the stock hold instead.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'t> {
    pub(crate) puzzle: &'t Puzzle,
    pub(crate) masks: &'t Masks,
    pub(crate) stock: &'t Stock,
    /// If there are any, the values in the stock mean nothing.
    pub(crate) weights: Option<&'t Weights>,
}

impl Instance<'_> {
    pub(crate) fn tile(&self, placement: Id) -> usize {
        self.puzzle.tiles(placement)[0]
    }

    #[inline]
    pub(crate) fn score(&self, placement: Id) -> Score {
        match self.weights {
            Some(weights) => weights.scores[placement as usize],
            None => self.stock.score(self.stock.items()[self.tile(placement)].value),
        }
    }

    pub(crate) fn total(&self, placements: &[Id]) -> Score {
        placements.iter().map(|&placement| self.score(placement)).sum()
    }

    /// Every packing's score is a multiple of this.
    pub(crate) fn unit(&self) -> Score {
        let of_stock = || self.stock.score(self.stock.next_above(0));
        self.weights.map_or_else(of_stock, |weights| weights.unit)
    }

    /// The greatest score up to `bound` that a packing might have.
    pub(crate) fn rounded_down(&self, bound: Score) -> Score {
        bound - bound.rem_euclid(self.unit())
    }

    /// The number of placements that a packing must have, if that is fixed.
    pub(crate) fn copies(&self) -> Option<usize> {
        self.weights?.copies
    }

    /// Whether what lies in one part of the puzzle may limit what lies in another.
    pub(crate) fn shares_supplies(&self) -> bool {
        let mut tiles = self.stock.densest_first().iter();
        self.copies().is_some() || tiles.any(|&tile| self.stock.can_run_out(tile))
    }
}

/// What a method has learned when it was asked for a packing of some least score.
pub(crate) struct Findings {
    /// The placements of a packing that is worth at least that.
    pub(crate) packing: Option<Vec<Id>>,
    /// No packing is worth more.
    pub(crate) bound: Score,
}
