//! Finds the successors of a batch and sorts them.
//!
//! Whether a tile fits a state, and which run holds the next key, are as good as random. So no loop
//! here branches on them: each writes regardless, and moves its index by the outcome. The loops are
//! not inlined, so that each has the registers to itself and a name in a profile.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::batch::{Batch, Segment};
use super::layout::INDEX_BITS;
use super::plan::Trap;
use crate::math::bits::{width_of, Bits};
use crate::runtime::{Buffer, Memory, OutOfMemory};

/// So many traps stay in registers during one pass over the keys.
const TRAPS_PER_PASS: usize = 3;

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Merger<K> {
    /// The sorted run of each transition, and after them the results of merging.
    arena: Buffer<K>,
    /// The runs that are still to be merged, longest first.
    runs: Vec<Range<usize>>,
}

impl<K: Bits> Merger<K> {
    /// The sorted successors, each with its segment and its index there in the origin bits.
    pub(super) fn successors(
        &mut self,
        batch: &Batch<'_, K>,
        memory: &Memory,
    ) -> Result<&[K], OutOfMemory> {
        self.arena.fit(batch.candidates.next_power_of_two(), 0, memory)?;
        let successors = self.write_runs(batch);
        // Each round of merging halves the runs, and copies each successor once.
        let rounds = width_of(self.runs.len() as u64);
        self.arena.fit((successors * (1 + rounds)).next_power_of_two(), successors, memory)?;
        let sorted = self.merge_runs(successors);
        debug_assert!(sorted.is_sorted(), "the runs merge into one");
        Ok(sorted)
    }

    /// Writes the successors by each transition as a run, and returns their number.
    fn write_runs(&mut self, batch: &Batch<'_, K>) -> usize {
        let plan = batch.plan;
        let mut end = 0;
        let mut origin = 0;
        for segments in batch.segments.chunk_by(|a, b| std::ptr::eq(a.transition, b.transition)) {
            let start = end;
            for segment in segments {
                debug_assert!(segment.states.keys.len() <= 1 << INDEX_BITS, "an index fits");
                debug_assert!(origin <= plan.origin_bits.word_at(0), "a segment's number fits");
                end += apply(segment, plan.guards, origin, &mut self.arena[end..]);
                origin += 1 << INDEX_BITS;
            }
            let traps = plan.traps_of(segments[0].transition);
            end = start + prune(&mut self.arena[start..end], traps);
            if end > start {
                self.add_run(start..end);
            }
        }
        end
    }

    /// Merges the runs, using the arena from `end` on.
    ///
    /// Merging the two shortest first, as in a Huffman code, moves the fewest keys.
    fn merge_runs(&mut self, mut end: usize) -> &[K] {
        loop {
            let Some(one) = self.runs.pop() else { return &[] };
            let Some(other) = self.runs.pop() else { return &self.arena[one] };
            let (runs, free) = self.arena.split_at_mut(end);
            let length = one.len() + other.len();
            merge(&runs[one], &runs[other], &mut free[..length]);
            self.add_run(end..end + length);
            end += length;
        }
    }

    fn add_run(&mut self, run: Range<usize>) {
        let longer_runs = self.runs.partition_point(|other| other.len() > run.len());
        self.runs.insert(longer_runs, run);
    }
}

/// Writes the successors of the keys that the segment's transition fits, and returns their number.
/// `origin` is that of the segment's first key.
///
/// This is a filter without a branch. A successor that does not fit is overwritten by the next:
///
/// ```text
/// plain:  if fits { successors[kept] = successor; kept += 1; }
/// here:   successors[kept] = successor; kept += fits as usize;
/// ```
#[inline(never)]
fn apply<K: Bits>(segment: &Segment<'_, K>, guards: K, origin: u64, successors: &mut [K]) -> usize {
    let keys = segment.states.keys;
    let successors = &mut successors[..keys.len()];
    let cells = segment.transition.cells;
    let change = segment.transition.change;
    let successor_of =
        |index: usize, key: K| key.plus(change) | K::from_word_at(origin + index as u64, 0);

    if segment.transition.placement.is_none() {
        for (index, (successor, &key)) in successors.iter_mut().zip(keys).enumerate() {
            *successor = successor_of(index, key);
        }
        return keys.len();
    }
    let mut kept = 0;
    for (index, &key) in keys.iter().enumerate() {
        let successor = successor_of(index, key);
        let overlap = key & cells;
        let overdrawn = successor & guards;
        successors[kept] = successor;
        kept += usize::from(overlap | overdrawn == K::NONE);
    }
    kept
}

/// Moves the keys that are in no trap to the front, and returns their number.
#[inline(never)]
fn prune<K: Bits>(mut keys: &mut [K], traps: &[Trap<K>]) -> usize {
    for group in traps.chunks(TRAPS_PER_PASS) {
        // A short group is filled up with repeats, which do no harm.
        let group: [_; TRAPS_PER_PASS] = std::array::from_fn(|index| group[index % group.len()]);
        let mut kept = 0;
        for index in 0..keys.len() {
            let key = keys[index];
            let mut is_alive = true;
            for trap in &group {
                is_alive &= key & trap.around != trap.walls;
            }
            keys[kept] = key;
            kept += usize::from(is_alive);
        }
        keys = &mut keys[..kept];
    }
    keys.len()
}

/// Merges two sorted runs with no key in common.
///
/// Each choice waits for the one before it, so the merge works from both ends to have two under way.
/// A round of 2 steps takes the two least and the two greatest keys, and leaves the middle:
///
/// ```text
/// left    1 4 5 6 9
/// right   2 7
/// merged  1 2 _ _ _ 7 9     4 5 6 are left for the next round
/// ```
#[inline(never)]
fn merge<K: Bits>(mut left: &[K], mut right: &[K], mut merged: &mut [K]) {
    loop {
        // Neither run can be used up from one end in fewer steps than the shorter has keys.
        let steps = left.len().min(right.len());
        if steps == 0 {
            merged.copy_from_slice(if left.is_empty() { right } else { left });
            return;
        }
        let (front, rest) = merged.split_at_mut(steps);
        let (middle, back) = rest.split_at_mut(rest.len() - steps);
        let mut left_start = 0;
        let mut right_start = 0;
        let mut left_end = left.len();
        let mut right_end = right.len();
        for (least, greatest) in front.iter_mut().zip(back.iter_mut().rev()) {
            let (one, other) = (left[left_start], right[right_start]);
            *least = select_unpredictable(one < other, one, other);
            left_start += usize::from(one < other);
            right_start += usize::from(one >= other);

            let (one, other) = (left[left_end - 1], right[right_end - 1]);
            *greatest = select_unpredictable(one < other, other, one);
            right_end -= usize::from(one < other);
            left_end -= usize::from(one >= other);
        }
        left = &left[left_start..left_end];
        right = &right[right_start..right_end];
        merged = middle;
    }
}
