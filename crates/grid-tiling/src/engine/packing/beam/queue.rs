//! The states that wait at one cell. Whenever they pile up, equal ones merge and the worst are cut.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::trail::Link;
use super::{Beam, State};
use crate::engine::packing::Score;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

const LEAST_CAPACITY: usize = 16;

struct Candidate {
    state: State,
    hope: Score,
    rank: Score,
    hash: u64,
    /// Where its key begins among the keys.
    key: usize,
}

pub(super) struct Queue {
    entries: Vec<Candidate>,
    keys: Vec<u64>,
    key_words: usize,
    width: usize,
    seed: u64,
    /// The queue has a full width of states of this rank or better.
    least_rank: Score,
    greatest_cut: Score,
    claim: Claim,
}

impl Queue {
    pub(super) fn new(beam: Beam<'_>, key_words: usize, memory: &Memory) -> Self {
        Self {
            entries: Vec::new(),
            keys: Vec::new(),
            key_words,
            width: beam.width,
            seed: beam.seed,
            least_rank: Score::MIN,
            greatest_cut: Score::MIN,
            claim: Claim::new(memory),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The greatest hope of a state that was cut.
    pub(super) fn greatest_cut(&self) -> Score {
        self.greatest_cut
    }

    pub(super) fn states(&self, range: Range<usize>) -> impl Iterator<Item = (State, &[u64])> {
        self.entries[range].iter().map(|entry| (entry.state, self.key(entry)))
    }

    fn key(&self, entry: &Candidate) -> &[u64] {
        &self.keys[entry.key..][..self.key_words]
    }

    /// Takes in the states of another queue at the same cell.
    pub(super) fn absorb(&mut self, other: &Self) -> Result<(), OutOfMemory> {
        self.greatest_cut = self.greatest_cut.max(other.greatest_cut);
        let mut entries = other.entries.iter();
        entries
            .try_for_each(|entry| self.push(entry.state, other.key(entry), entry.hope, entry.rank))
    }

    pub(super) fn links(&mut self) -> impl Iterator<Item = &mut Link> {
        self.entries.iter_mut().map(|entry| &mut entry.state.link)
    }

    pub(super) fn push(
        &mut self,
        state: State,
        key: &[u64],
        hope: Score,
        rank: Score,
    ) -> Result<(), OutOfMemory> {
        if rank < self.least_rank {
            self.greatest_cut = self.greatest_cut.max(hope);
            return Ok(());
        }
        if self.entries.len() == self.entries.capacity() {
            self.make_room()?;
        }
        let hash = FxBuildHasher.hash_one((self.seed, key));
        self.entries.push(Candidate { state, hope, rank, hash, key: self.keys.len() });
        self.keys.extend_from_slice(key);
        Ok(())
    }

    fn make_room(&mut self) -> Result<(), OutOfMemory> {
        if self.len() / 2 >= self.width {
            self.thin();
            return Ok(());
        }
        let capacity = (2 * self.len()).min(self.width.saturating_mul(2)).max(LEAST_CAPACITY);
        // Thinning copies the keys.
        let entry_bytes = size_of::<Candidate>() + 2 * bytes_of::<u64>(self.key_words);
        self.claim.raise_to(capacity.saturating_mul(entry_bytes))?;
        let added = capacity - self.len();
        self.entries.try_reserve_exact(added).map_err(|_| OutOfMemory)?;
        self.keys.try_reserve_exact(added * self.key_words).map_err(|_| OutOfMemory)
    }

    /// Keeps the most valuable state with each key, and of those no more than the width.
    pub(super) fn thin(&mut self) {
        let key = |entry: &Candidate| &self.keys[entry.key..][..self.key_words];
        self.entries.sort_unstable_by_key(|entry| (entry.hash, Reverse(entry.state.score)));
        self.entries.dedup_by(|one, other| one.hash == other.hash && key(one) == key(other));
        if self.entries.len() > self.width {
            let order = |entry: &Candidate| (Reverse(entry.rank), entry.hash);
            self.entries.select_nth_unstable_by_key(self.width, order);
            self.least_rank = self.entries[self.width].rank;
            let hopes = self.entries.drain(self.width..).map(|entry| entry.hope);
            self.greatest_cut = hopes.fold(self.greatest_cut, Score::max);
        }
        let mut keys = Vec::with_capacity(self.keys.capacity());
        for entry in &mut self.entries {
            let start = keys.len();
            keys.extend_from_slice(key(entry));
            entry.key = start;
        }
        self.keys = keys;
    }
}
