//! How a state is held in a key, and the sizes that hold for a whole sweep.
//!
//! ```text
//! | the current cell | the rest of the window | unused | counters | origin |
//! ```
//!
//! The *window* is the cells ahead that some placement has reached, in order. With the current
//! cell in the top bit, the states that leave it open are the front of a sorted layer and the
//! others are its back.
//!
//! The *origin* is zero in a layer. During a step it says which state a successor came from, as a
//! segment of the batch and an index in that segment. So sorting moves one integer, never a count.

use std::collections::BTreeSet;
use std::ops::Range;

use super::counters::Counters;
use crate::math::bits::width_of;
use crate::puzzle::demands::Watch;
use crate::puzzle::{Id, Puzzle};

/// The width of the index in an origin. A block holds no more states than it can tell apart.
pub(super) const INDEX_BITS: usize = 12;
/// The least width of the segment in an origin.
const LEAST_SEGMENT_BITS: usize = 8;
/// The successors of one batch take this much, so that they stay in a core's own cache.
const BATCH_BYTES: usize = 64 << 10;
/// The fewest candidates that are worth handing to a thread, if their values are short.
const SMALLEST_PIECE: usize = 16_384;
/// Adding so many words takes about as long as the rest of the work on a candidate.
const SHORT_VALUE_WORDS: usize = 4;

/// Evaluates `$work` with `$key` as the narrowest type that holds the keys of `$layout`.
macro_rules! with_keys {
    ($layout:expr, $key:ident => $work:expr) => {{
        use $crate::math::bits::{Bits, U1024, U256, U4096};
        with_keys!(@first_of [u64, u128, U256, U1024, U4096] $layout.bits(), $key => $work)
    }};
    (@first_of [$($type:ty),*] $bits:expr, $key:ident => $work:expr) => {
        match $bits {
            $(bits if bits <= <$type as Bits>::WIDTH => {
                type $key = $type;
                $work
            })*
            bits => Err($crate::runtime::RunError::TooWide { bits, limit: U4096::WIDTH }),
        }
    };
}
pub(super) use with_keys;

pub(super) struct Layout {
    pub(super) widest_window: usize,
    pub(super) counters: Counters,
    /// A state that covers nothing ahead ends before each of these cells.
    pub(super) cuts: BTreeSet<Id>,
    /// Cells from here on may be left walled in, because a prefix of the part ends before them.
    pub(super) spared_from: Id,
    /// The most transitions at any cell, which is also the most terms in any sum.
    pub(super) most_transitions: usize,
}

impl Layout {
    /// For a sweep that counts the tilings of every prefix whose length is a multiple of `period`.
    pub(super) fn new(puzzle: &Puzzle, cells: Range<Id>, period: usize) -> Self {
        let Watch { cuts, remembered } =
            puzzle.watch(if period < cells.len() { period } else { 1 });
        let counters = Counters::new(puzzle, &remembered);
        let mut has_entered = vec![false; cells.len()];
        let mut window = 0;
        let mut widest_window = 0;
        let mut most_placings = 0;
        for first in cells.clone() {
            for &cell in reached(puzzle, &first) {
                let has_entered = &mut has_entered[(cell - cells.start) as usize];
                window += usize::from(!*has_entered);
                *has_entered = true;
            }
            widest_window = widest_window.max(window);
            let increments = |placement| counters.most_increments(puzzle, placement);
            most_placings = most_placings.max(puzzle.starting_at(first).map(increments).sum());
            window -= 1;
        }
        let most_transitions = 1 + most_placings;
        let spared_from = if period < cells.len() { cells.end - period as Id } else { cells.end };
        let counters = counters.raised(origin_width(most_transitions));
        Self { widest_window, counters, cuts, spared_from, most_transitions }
    }

    /// The width of a key.
    pub(super) fn bits(&self) -> usize {
        self.widest_window.max(1) + self.counters.end
    }

    pub(super) fn origin_width(&self) -> usize {
        origin_width(self.most_transitions)
    }

    /// The most segments that an origin can tell apart.
    pub(super) fn most_segments(&self) -> usize {
        1 << (self.origin_width() - INDEX_BITS)
    }

    /// The most candidates in a batch.
    pub(super) fn batch_size<K>(&self) -> usize {
        (BATCH_BYTES / size_of::<K>()).max(self.most_segments())
    }

    /// The fewest candidates that are worth handing to a thread, if a value has so many `words`.
    pub(super) fn smallest_piece(&self, words: usize) -> usize {
        (SMALLEST_PIECE / words.div_ceil(SHORT_VALUE_WORDS)).max(self.most_segments())
    }
}

/// The cells that the step for `first` brings into the window, with repeats.
pub(super) fn reached<'p>(puzzle: &'p Puzzle, first: &'p Id) -> &'p [Id] {
    match puzzle.cells_of_all(puzzle.starting_at(*first)) {
        [] => std::slice::from_ref(first),
        cells => cells,
    }
}

/// A batch can be split as long as it has more than twice as many segments as there are transitions.
fn origin_width(transitions: usize) -> usize {
    let segment_bits = width_of(2 * transitions as u64).max(LEAST_SEGMENT_BITS);
    segment_bits + INDEX_BITS
}
