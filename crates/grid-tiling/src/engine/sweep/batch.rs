//! Cuts a step into batches whose successors lie in disjoint ranges of keys.
//!
//! A transition adds a constant to a key, so the states that it can take into a range are
//! themselves a range, which binary search finds. Batches share nothing, and their results are
//! simply put end to end: the next layer is the same however the step was cut.

use super::layer::{Layer, States};
use super::plan::{Plan, Transition};
use crate::math::bits::Bits;
use crate::runtime::{bytes_of, Result};

/// Consecutive states of one block, as *candidates* for one transition: it may not fit them all.
#[derive(Clone, Copy)]
pub(super) struct Segment<'l, K> {
    pub(super) states: States<'l, K>,
    pub(super) transition: &'l Transition<K>,
}

/// Every candidate that can lead into one range of keys, by transition and then by key.
pub(super) struct Batch<'l, K> {
    pub(super) segments: Vec<Segment<'l, K>>,
    pub(super) plan: &'l Plan<K>,
    /// The words in each value.
    pub(super) words: usize,
    pub(super) candidates: usize,
}

impl<'l, K: Bits> Batch<'l, K> {
    /// The whole of a step.
    pub(super) fn whole(plan: &'l Plan<K>, layer: &'l Layer<K>) -> Self {
        let segments = Vec::with_capacity(plan.transitions.len());
        let mut batch = Self { segments, plan, words: layer.words, candidates: 0 };
        let (passing, placings) = plan.transitions.split_first().expect("a cell can be passed");

        // A state that has covered the current cell passes over it. Any other must place a tile.
        let mut open = Vec::with_capacity(layer.blocks().len());
        for block in layer.blocks() {
            let (front, covered) =
                block.split_at(block.keys.partition_point(|&key| key < K::top()));
            if !front.keys.is_empty() {
                open.push(front);
            }
            batch.push(Segment { states: covered, transition: passing });
        }
        for transition in placings {
            for &states in &open {
                batch.push(Segment { states, transition });
            }
        }
        batch
    }

    /// A bound on the bytes that the segments of a step take, in a batch and in its two halves.
    pub(super) fn footprint(plan: &Plan<K>, layer: &Layer<K>) -> usize {
        let segments = plan.transitions.len() * layer.blocks().len();
        2 * bytes_of::<Segment<'_, K>>(segments)
    }

    /// Halves the batch until it is within both bounds, and visits the pieces in order.
    ///
    /// Both bounds must be more than twice the number of transitions. No key has more candidates
    /// than there are transitions, so the median is then never the least key, and each half is
    /// smaller.
    pub(super) fn split(
        self,
        most_candidates: usize,
        most_segments: usize,
        visit: &mut dyn FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        debug_assert!(most_candidates.min(most_segments) > 2 * self.plan.transitions.len());
        if self.candidates <= most_candidates && self.segments.len() <= most_segments {
            return visit(self);
        }
        let (low, high) = self.halves();
        low.split(most_candidates, most_segments, visit)?;
        high.split(most_candidates, most_segments, visit)
    }

    /// The candidates whose successors are below the median, and the others.
    fn halves(self) -> (Self, Self) {
        let pivot = self.median();
        let capacity = self.segments.len() / 2 + self.plan.transitions.len();
        let mut low = Self { segments: Vec::with_capacity(capacity), candidates: 0, ..self };
        let mut high = Self { segments: Vec::with_capacity(capacity), candidates: 0, ..self };
        for &Segment { states, transition } in &self.segments {
            let keys = states.keys;
            let is_low = |key: &K| key.plus(transition.change) < pivot;
            // Most segments lie wholly on one side, and need no search.
            let cut = if !is_low(&keys[0]) {
                0
            } else if is_low(&keys[keys.len() - 1]) {
                keys.len()
            } else {
                keys.partition_point(is_low)
            };
            let (before, after) = states.split_at(cut);
            low.push(Segment { states: before, transition });
            high.push(Segment { states: after, transition });
        }
        debug_assert!(low.candidates.max(high.candidates) < self.candidates, "halves are smaller");
        (low, high)
    }

    /// The weighted median of the segments' medians, which has a quarter of the keys on each side.
    fn median(&self) -> K {
        let mut middles = Vec::with_capacity(self.segments.len());
        for Segment { states: States { keys, .. }, transition } in &self.segments {
            middles.push((keys[keys.len() / 2].plus(transition.change), keys.len()));
        }
        // Quickselect. Of the weight that is left, so much comes before the median.
        let mut before = self.candidates / 2;
        loop {
            let (pivot, _) = middles[middles.len() / 2];
            let (mut below, mut equal) = (0, 0);
            for &(middle, weight) in &middles {
                below += weight * usize::from(middle < pivot);
                equal += weight * usize::from(middle == pivot);
            }
            let is_below = before < below;
            if !is_below {
                let Some(rest) = before.checked_sub(below + equal) else { return pivot };
                before = rest;
            }
            middles.retain(|&(middle, _)| middle != pivot && (middle < pivot) == is_below);
        }
    }

    /// Keeps a segment, unless it is empty or its transition plainly fits none of its keys.
    fn push(&mut self, segment: Segment<'l, K>) {
        let keys = segment.states.keys;
        let (Some(&first), Some(&last)) = (keys.first(), keys.last()) else { return };
        if !all_overlap(first, last, segment.transition.cells) {
            self.candidates += keys.len();
            self.segments.push(segment);
        }
    }
}

/// Whether the leading bits that all keys from `first` to `last` share include one of `cells`.
///
/// That is so if the highest bit of `overlap` is above the highest bit of `varying`. Comparing the
/// two numbers shows that it is not below. If it were the same bit, their `^` would clear it.
///
/// ```text
/// first    0110 01      varying = first ^ last     0000 11
/// last     0110 10      overlap = first & cells    0010 01
/// cells    0010 01      varying ^ overlap          0010 10     both are above `varying`
/// ```
fn all_overlap<K: Bits>(first: K, last: K, cells: K) -> bool {
    let varying = first ^ last;
    let overlap = first & cells;
    varying < overlap && varying < (varying ^ overlap)
}
