//! Shares the states of a layer among the ranks of a job.
//!
//! The contexts of a stage are independent, so each rank takes some of them through it. Every rank
//! makes the same plans and knows the whole [shape](super::shape), which is small. Only the counts are shared.
//!
//! The next stage reads across the sources, so counts must move between two stages. The families
//! are cut into a *segment* for each rank, with about equally many states in each. A source then
//! goes out in one run of counts to each rank:
//!
//! ```text
//!                       segment 0      segment 1
//! written by rank 0     a a a a        b b b b        rank 0 then has    a a a a   c c c c
//! written by rank 1     c c c c        d d d d        rank 1 then has    b b b b   d d d d
//! ```
//!
//! If there are too few leaving patterns for even segments, each slab gives its segments to the
//! ranks in a different rotation. With `n` ranks, `(n - 1) / n` of the counts move.
//!
//! Sometimes the cells that chose a context's rank are idle at the next cut. Each slab then lies on
//! one rank already, and *stays* there. Along a row of three stages, that saves one exchange.

use std::ops::Range;

use super::key::{self, Key};

/// Segments are even enough if none has more than this many times its fair share.
const MOST_IMBALANCE: f64 = 1.05;
/// Moving the counts costs more than this much imbalance does.
const MOST_IMBALANCE_TO_STAY: f64 = 1.2;

#[derive(Default, PartialEq)]
pub(super) struct Spread {
    /// The segment of each family. They never fall.
    segments: Vec<usize>,
    is_rotated: bool,
    /// Whether each slab is read by the rank that wrote it, whatever the segments say.
    pub(super) stays: bool,
    /// The states that each rank has written.
    written: Vec<usize>,
}

impl Spread {
    /// For a shape with one family.
    pub(super) fn by_slabs(ranks: usize) -> Self {
        Self { segments: vec![0], is_rotated: true, stays: false, written: vec![0; ranks] }
    }

    /// Cuts the `families` into a segment for each of so many `ranks`, and splits those that lie
    /// across a cut. `states_of` gives the states that have a leaving pattern.
    pub(super) fn by_families(
        families: &mut Vec<Vec<Key>>,
        ranks: usize,
        states_of: impl Fn(Key) -> usize,
    ) -> Self {
        let mut spread = Self { written: vec![0; ranks], ..Self::default() };
        if ranks == 1 {
            spread.segments = vec![0; families.len()];
            return spread;
        }
        // The patterns of one family have equally many states.
        let total: usize = families.iter().map(|family| family.len() * states_of(family[0])).sum();
        let fair_share = total.div_ceil(ranks);
        let mut shares = vec![0; ranks];
        let mut dealt = 0;
        for family in std::mem::take(families) {
            let states = states_of(family[0]);
            let mut last_segment = None;
            for pattern in family {
                let segment = (dealt + states / 2) / fair_share;
                if last_segment.replace(segment) != Some(segment) {
                    families.push(Vec::new());
                    spread.segments.push(segment);
                }
                families.last_mut().expect("a family was started").push(pattern);
                shares[segment] += states;
                dealt += states;
            }
        }
        let is_uneven = |&share: &usize| share as f64 > MOST_IMBALANCE * fair_share as f64;
        spread.is_rotated = shares.iter().any(is_uneven);
        spread
    }

    pub(super) fn ranks(&self) -> usize {
        self.written.len()
    }

    pub(super) fn written_by(&self, rank: usize) -> usize {
        self.written[rank]
    }

    /// Whether the ranks have written so evenly that it would not pay to even them out.
    pub(super) fn may_stay(&self) -> bool {
        let fair_share = self.written.iter().sum::<usize>().div_ceil(self.ranks());
        self.written.iter().all(|&share| share as f64 <= MOST_IMBALANCE_TO_STAY * fair_share as f64)
    }

    /// Gives `rank` so many more `states` to write, and returns the position of the first.
    pub(super) fn allot(&mut self, rank: usize, states: usize) -> usize {
        let start = self.written[rank];
        self.written[rank] += states;
        start
    }

    /// The rank that reads `family` in the slab with these `idle` cells.
    pub(super) fn owner(&self, idle: Key, family: usize) -> usize {
        self.reader(idle, self.segments[family])
    }

    /// The rank that reads `segment` in the slab with these `idle` cells.
    pub(super) fn reader(&self, idle: Key, segment: usize) -> usize {
        let rotation = if self.is_rotated { key::scrambled(idle) >> u32::BITS } else { 0 };
        (segment + rotation as usize % self.ranks()) % self.ranks()
    }

    pub(super) fn families_in(&self, segment: usize) -> Range<usize> {
        let start = self.segments.partition_point(|&other| other < segment);
        start..self.segments.partition_point(|&other| other <= segment)
    }
}
