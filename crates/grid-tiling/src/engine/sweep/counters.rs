//! The bits of a key that count the copies used of each limited tile.
//!
//! A counter starts so high that one copy too many carries into the guard bit above it. So a
//! placement is one addition, and one mask tests all supplies at once. For at most 2 copies:
//!
//! ```text
//! copies used       0      1      2      3
//! guard, counter  0 01   0 10   0 11   1 00
//! ```
//!
//! If a tile has a minimum and cannot run out, states that have reached the minimum need not be
//! told apart. Its counter stops there: the carry turns a bit for *short* into a bit for *met*. A
//! placement is then two transitions. One needs *met* clear and counts, and the other needs *short*
//! clear and does not. For at least 2 copies:
//!
//! ```text
//! copies used              0        1     2 or more
//! met, short, counter   0 1 0    0 1 1      1 0 0
//! ```
//!
//! A [demand](crate::puzzle::demands) is counted like a tile with a minimum of 1.

use crate::math::bits::{width_of, Bits};
use crate::puzzle::{Id, Limit, Puzzle};

const GUARD_BITS: usize = 1;
const SHORT_AND_MET_BITS: usize = 2;
/// No memory holds 2 to this power of transitions, so a higher power need not be told from it.
const MOST_DOUBLINGS: usize = 40;

pub(super) struct Counters {
    counters: Vec<Counter>,
    /// The lowest bit above them all.
    pub(super) end: usize,
}

struct Counter {
    counted: Counted,
    least: u64,
    most: u64,
    shift: usize,
    /// The bits below the guard, or below *short*.
    width: usize,
    stops_at_least: bool,
}

enum Counted {
    Tile(Limit),
    /// The demand with this index.
    Demand(usize),
}

/// One way in which a placement changes the counters.
#[derive(Clone, Copy)]
pub(super) struct Increment<K> {
    /// It is only for keys that have none of these bits.
    pub(super) needs_clear: K,
    pub(super) added: K,
}

impl Counter {
    fn of_tile(puzzle: &Puzzle, limit: Limit, shift: usize) -> Self {
        let Limit { least, most, .. } = limit;
        let stops_at_least = !puzzle.can_run_out(&limit);
        let width = if stops_at_least {
            // A placement of several copies may pass the minimum, but must not carry twice.
            let copies = puzzle.placements().map(|placement| puzzle.copies(placement, &limit));
            copies.fold(least, u64::max).next_power_of_two().ilog2() as usize
        } else {
            width_of(most)
        };
        Self { counted: Counted::Tile(limit), least, most, shift, width, stops_at_least }
    }

    fn of_demand(index: usize, shift: usize) -> Self {
        let counted = Counted::Demand(index);
        Self { counted, least: 1, most: 1, shift, width: 0, stops_at_least: true }
    }

    /// What a placement adds to it.
    fn copies_in(&self, puzzle: &Puzzle, placement: Id) -> u64 {
        match self.counted {
            Counted::Tile(ref limit) => puzzle.copies(placement, limit),
            Counted::Demand(index) => {
                puzzle.demands()[index].binary_search(&placement).is_ok().into()
            }
        }
    }

    fn bits(&self) -> usize {
        self.width + if self.stops_at_least { SHORT_AND_MET_BITS } else { GUARD_BITS }
    }

    /// The counter before any copy is used.
    fn bias(&self) -> u64 {
        if self.stops_at_least {
            (2 << self.width) - self.least
        } else {
            (1 << self.width) - 1 - self.most
        }
    }

    /// The copies that `key` has used. If the counter has stopped, it may have used more.
    fn copies_used<K: Bits>(&self, key: K) -> u64 {
        let all_bits = (1 << self.bits()) - 1;
        (key.word_at(self.shift) & all_bits) - self.bias()
    }
}

impl Counters {
    /// Lays the counters out from bit 0 up: those of the limits, and then of these `demands`.
    pub(super) fn new(puzzle: &Puzzle, demands: &[usize]) -> Self {
        let mut counters = Vec::with_capacity(puzzle.limits.len());
        let mut end = 0;
        for &limit in &puzzle.limits {
            let counter = Counter::of_tile(puzzle, limit, end);
            end += counter.bits();
            counters.push(counter);
        }
        for &index in demands {
            counters.push(Counter::of_demand(index, end));
            end += SHORT_AND_MET_BITS;
        }
        Self { counters, end }
    }

    /// The same counters, so many `bits` higher up.
    pub(super) fn raised(mut self, bits: usize) -> Self {
        for counter in &mut self.counters {
            counter.shift += bits;
        }
        self.end += bits;
        self
    }

    pub(super) fn guards<K: Bits>(&self) -> K {
        let mut guards = K::NONE;
        for counter in self.counters.iter().filter(|counter| !counter.stops_at_least) {
            guards = guards | K::single(counter.shift + counter.width);
        }
        guards
    }

    /// A bound on the [`increments`](Self::increments) of a placement.
    pub(super) fn most_increments(&self, puzzle: &Puzzle, placement: Id) -> usize {
        let stopping = self.counters.iter().filter(|counter| counter.stops_at_least);
        let doublings = stopping.filter(|counter| counter.copies_in(puzzle, placement) > 0).count();
        1 << doublings.min(MOST_DOUBLINGS)
    }

    /// Puts into `all` the ways in which a placement changes a key. At most one of them suits any
    /// key. There are none if the placement alone is more than a supply.
    pub(super) fn increments<K: Bits>(
        &self,
        puzzle: &Puzzle,
        placement: Id,
        all: &mut Vec<Increment<K>>,
    ) {
        all.clear();
        all.push(Increment { needs_clear: K::NONE, added: K::NONE });
        for counter in &self.counters {
            let copies = counter.copies_in(puzzle, placement);
            if copies > counter.most {
                return all.clear();
            }
            if copies == 0 {
                continue;
            }
            for index in 0..all.len() {
                let Increment { needs_clear, added } = all[index];
                all[index].added = added | K::from_word_at(copies, counter.shift);
                if counter.stops_at_least {
                    let short = K::single(counter.shift + counter.width);
                    let met = K::single(counter.shift + counter.width + 1);
                    all[index].needs_clear = needs_clear | met;
                    all.push(Increment { needs_clear: needs_clear | short, added });
                }
            }
        }
    }

    /// The copies of each limited tile that `key` has used, as a checkpoint holds them.
    pub(super) fn copies<K: Bits>(&self, key: K) -> impl Iterator<Item = u64> + '_ {
        self.counters.iter().map(move |counter| counter.copies_used(key).min(counter.most))
    }

    /// The key of a state that covers nothing and has used such `copies`, if the supplies allow.
    pub(super) fn key_with<K: Bits>(&self, copies: impl Iterator<Item = u64>) -> Option<K> {
        let mut key = K::NONE;
        for (counter, copies) in self.counters.iter().zip(copies) {
            if copies > counter.most {
                return None;
            }
            key = key | K::from_word_at(counter.bias() + copies, counter.shift);
        }
        Some(key)
    }

    /// Whether `key` has used every copy that must be used.
    pub(super) fn are_met<K: Bits>(&self, key: K) -> bool {
        self.counters.iter().all(|counter| counter.copies_used(key) >= counter.least)
    }
}
