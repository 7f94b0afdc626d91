//! Brings each rank the counts that it reads in a stage, as the shape's [spread](super::spread) says.

use std::ops::Range;

use super::routes::Routes;
use super::shape::{Shape, Source};
use crate::runtime::ranks::Ranks;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

pub(super) struct Delivery {
    pub(super) routes: Routes,
    /// The shape's sources. One from another rank has the start that it would have among the received
    /// words if all its segments were there. That may be below 0, and then it has wrapped round.
    pub(super) sources: Vec<Source>,
    claim: Claim,
}

impl Delivery {
    pub(super) fn new(shape: &Shape, ranks: &Ranks, memory: &Memory) -> Result<Self, OutOfMemory> {
        let _claim =
            memory.reserve(bytes_of::<Range<usize>>(shape.last_classes() * ranks.count))?;
        let runs: Vec<_> = (0..shape.last_classes()).map(|class| runs(shape, class)).collect();

        let claim = memory.reserve(bytes_of::<Source>(shape.sources.len()))?;
        let mut routes = Routes::new(ranks, memory);
        let mut sources = Vec::with_capacity(shape.sources.len());
        for slab in &shape.slabs {
            for &source in shape.sources_of(slab) {
                let mut delivered = source;
                for (segment, run) in runs[source.class as usize].iter().enumerate() {
                    let reader = shape.spread.reader(slab.idle, segment);
                    if reader == source.rank as usize {
                        // The stage reads these counts where they are.
                        continue;
                    }
                    let words = source.start + run.start..source.start + run.end;
                    if let Some(offset) = routes.add(source.rank as usize, reader, words)? {
                        delivered.start = offset.wrapping_sub(run.start);
                    }
                }
                sources.push(delivered);
            }
        }
        let starts = routes.starts();
        for source in sources.iter_mut().filter(|source| source.rank as usize != ranks.own) {
            source.start = source.start.wrapping_add(starts[source.rank as usize]);
        }
        Ok(Self { routes, sources, claim })
    }

    pub(super) fn bytes(&self) -> usize {
        self.claim.bytes() + self.routes.bytes()
    }
}

/// Where each segment lies in a source of `class`.
fn runs(shape: &Shape, class: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for segment in 0..shape.spread.ranks() {
        let end = start + shape.length(class, shape.spread.families_in(segment));
        runs.push(start..end);
        start = end;
    }
    runs
}
