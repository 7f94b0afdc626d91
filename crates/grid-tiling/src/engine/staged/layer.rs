//! All that a sweep holds between two stages. Its plans are only a cache.

use std::sync::Arc;

use super::counts::Counts;
use super::numbers::{self, Numbers};
use super::shape::{ClaimedShape, Shape};
use crate::runtime::{Claim, OutOfMemory, Run};

pub(super) struct StagedLayer {
    pub(super) shape: Arc<ClaimedShape>,
    pub(super) counts: Counts,
}

impl StagedLayer {
    /// The layer that holds only the empty tiling.
    pub(super) fn first(numbers: Numbers, run: &Run<'_>) -> Result<Self, OutOfMemory> {
        let (ranks, memory) = (run.ranks(), &run.memory);
        let shape = Shape::plain(&[(0, 0)], vec![vec![0]], 0, ranks.count);
        let mut counts = Counts::zeros(numbers, 1, shape.spread.written_by(ranks.own), memory)?;
        counts.planes[0].fill(numbers::one(numbers));
        counts.planes[0].bound = numbers::one(numbers);
        Ok(Self { shape: Arc::new(ClaimedShape { shape, claim: Claim::new(memory) }), counts })
    }
}
