//! The best placements so far.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use grid_core::values::Number;
use grid_core::Cell;

use super::patch::{Patch, Region};
use crate::error::{out_of_memory, Error};

/// The longest ranking.
pub(crate) const MAX_TOP: usize = 1_000_000;

/// Less is better: a higher score, then cells that come earlier in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub(crate) score: Reverse<Number>,
    pub(crate) anchor: Cell,
    pub(crate) shape: usize,
}

/// A placement, with the values around it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) rank: Rank,
    pub(crate) patch: Patch,
    /// For an area of [`disjoint`](super::disjoint), its anchors. The rank is then that of the best of them.
    pub(super) anchors: Option<Box<Region>>,
}

impl Entry {
    pub(crate) fn moved_down(mut self, rows: usize) -> Self {
        self.rank.anchor.row += rows;
        self.patch.region.move_down(rows);
        if let Some(anchors) = &mut self.anchors {
            anchors.move_down(rows);
        }
        self
    }

    /// The entry with its score in floating point.
    pub(crate) fn into_decimal(mut self) -> Self {
        self.rank.score = Reverse(Number::Decimal(self.rank.score.0.to_f64()));
        self
    }
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Default)]
pub(super) struct Ranking {
    /// The worst is on top.
    entries: BinaryHeap<Entry>,
    capacity: usize,
    /// The number of entries at which one more is an error.
    limit: Option<usize>,
}

impl Ranking {
    /// A ranking of up to `capacity` entries.
    pub(super) fn new(capacity: usize, limit: Option<usize>) -> Self {
        Self { entries: BinaryHeap::new(), capacity, limit }
    }

    /// The score to reach, once the ranking is full.
    #[inline]
    pub(super) fn worst(&self) -> Option<Number> {
        let worst = self.entries.peek().filter(|_| self.entries.len() == self.capacity)?;
        Some(worst.rank.score.0)
    }

    pub(super) fn make_decimal(&mut self) {
        let entries = std::mem::take(&mut self.entries).into_vec();
        self.entries = entries.into_iter().map(Entry::into_decimal).collect();
    }

    pub(super) fn admits(&self, rank: Rank) -> bool {
        self.entries.len() < self.capacity
            || self.entries.peek().is_some_and(|worst| rank < worst.rank)
    }

    /// Adds an entry that it [`admits`](Self::admits).
    pub(super) fn insert(&mut self, entry: Entry) -> Result<(), Error> {
        debug_assert!(self.admits(entry.rank));
        if self.entries.len() == self.capacity {
            self.entries.pop();
        } else if Some(self.entries.len()) == self.limit {
            return Err(Error::TooMany);
        }
        self.entries.try_reserve(1).map_err(out_of_memory)?;
        self.entries.push(entry);
        Ok(())
    }

    pub(super) fn into_best_first(self) -> Vec<Entry> {
        // Sorting afresh is kinder to the cache than taking the heap apart.
        let mut entries = self.entries.into_vec();
        entries.sort_unstable();
        entries
    }
}
