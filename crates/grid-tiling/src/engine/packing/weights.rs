//! What placements are worth where that depends on their cells, and not on their tiles.

use num_integer::gcd;

use super::Score;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

pub(crate) struct Weights {
    /// The score of each placement, which may be negative.
    pub(super) scores: Vec<Score>,
    /// The number of placements that a packing must have, if that is fixed.
    pub(super) copies: Option<usize>,
    /// Every score is a multiple of this.
    pub(super) unit: Score,
    _claim: Claim,
}

impl Weights {
    pub(crate) fn new(
        scores: impl ExactSizeIterator<Item = Score>,
        copies: Option<usize>,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let _claim = memory.reserve(bytes_of::<Score>(scores.len()))?;
        let scores: Vec<Score> = scores.collect();
        // A remainder is far quicker than a greatest common divisor, and is nearly always 0.
        let common = |unit: Score, &score: &Score| match score.checked_rem(unit) {
            Some(0) => unit,
            _ => gcd(unit, score),
        };
        let unit = scores.iter().fold(0, common).max(1);
        Ok(Self { scores, copies, unit, _claim })
    }
}
