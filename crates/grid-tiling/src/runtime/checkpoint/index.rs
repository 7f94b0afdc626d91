//! All that a checkpoint holds, apart from the states of its layers.

use std::collections::BTreeMap;

use num_bigint::BigUint;

/// Names a cell whatever its number in a puzzle is: 2^32 times its row, plus its column.
pub(crate) type Label = u64;

#[derive(Debug, PartialEq)]
pub(crate) struct Index {
    pub(crate) question: Fingerprint,
    /// The layers that have been saved so far. The files of each are named after its number.
    pub(crate) layers: u64,
    pub(crate) entries: BTreeMap<EntryKey, Entry>,
}

/// Hashes of what the caller asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fingerprint {
    pub(crate) board: u64,
    pub(crate) tiles: u64,
    /// The modulus, and whether symmetric tilings count as one.
    pub(crate) rules: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EntryKey {
    /// A hash of the subproblem.
    pub(crate) subproblem: u64,
    pub(crate) numbers: Numbers,
}

/// What the counts of a subproblem are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Numbers {
    Exact,
    /// Remainders of a number from 1 to 2^63.
    Modulo(u64),
    /// In a layer, the bits of an `f64`.
    Rounded,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Entry {
    /// The first few of the counts that the subproblem is to find.
    pub(crate) counts: Vec<BigUint>,
    pub(crate) standing: Standing,
}

/// How far a subproblem has got.
#[derive(Debug, Default, PartialEq)]
pub(crate) enum Standing {
    #[default]
    AtStart,
    Sweeping(SavedLayer),
    /// The tilings that have been found, and the partial tilings that are still to be completed.
    /// Each of those is a state, whose count is the number of tilings that a completion stands for.
    Searching(BigUint, SavedLayer),
    Finished,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedLayer {
    /// The cells of the subproblem, in the order in which they are swept.
    pub(crate) order: Vec<Label>,
    pub(crate) form: LayerForm,
    /// Tells this layer's files from those of the others.
    pub(crate) number: u64,
    /// One for each rank that saved the layer.
    pub(crate) files: Vec<StatesFile>,
}

/// Where a layer lies, and how its states are written. A state is a key and then a count.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerForm {
    /// The number of cells that are done.
    pub(crate) done: usize,
    /// Bit `i` of a key says whether cell `window[i]` of the order is covered. They rise.
    pub(crate) window: Vec<usize>,
    /// These follow the window in a key.
    pub(crate) counters: Vec<CounterForm>,
    pub(crate) count_words: usize,
}

/// Some bits of a key, which hold the copies of a tile that the state has used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CounterForm {
    pub(crate) tile: usize,
    pub(crate) bits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StatesFile {
    pub(crate) states: u64,
    pub(crate) checksum: u64,
}

impl Index {
    pub(crate) fn saved_layers(&self) -> impl Iterator<Item = &SavedLayer> {
        self.entries.values().filter_map(|entry| entry.standing.layer())
    }

    /// Sets the standing of one entry. The subproblem's other entries lose their layers, since only one
    /// pass is under way at a time. Returns whether any layer was dropped.
    pub(crate) fn set_standing(&mut self, key: EntryKey, standing: Standing) -> bool {
        let mut has_dropped_layer = false;
        for (_, entry) in self.entries.range_mut(EntryKey::all_of(key.subproblem)) {
            if entry.standing.layer().is_some() {
                entry.standing = Standing::AtStart;
                has_dropped_layer = true;
            }
        }
        self.entries.entry(key).or_default().standing = standing;
        has_dropped_layer
    }
}

impl Numbers {
    /// So many `tilings` as a count of this kind.
    pub(crate) fn reduce(self, tilings: BigUint) -> BigUint {
        match self {
            Self::Modulo(modulus) => tilings % modulus,
            Self::Exact | Self::Rounded => tilings,
        }
    }
}

impl Standing {
    fn layer(&self) -> Option<&SavedLayer> {
        match self {
            Self::Sweeping(layer) | Self::Searching(_, layer) => Some(layer),
            Self::AtStart | Self::Finished => None,
        }
    }
}

impl EntryKey {
    pub(crate) fn all_of(subproblem: u64) -> std::ops::RangeInclusive<Self> {
        Self { subproblem, numbers: Numbers::Exact }..=Self {
            subproblem,
            numbers: Numbers::Rounded,
        }
    }
}

impl SavedLayer {
    pub(crate) fn states(&self) -> usize {
        self.files.iter().map(|file| file.states as usize).sum()
    }
}

impl LayerForm {
    pub(crate) fn key_words(&self) -> usize {
        let counter_bits: usize = self.counters.iter().map(|counter| counter.bits).sum();
        (self.window.len() + counter_bits).div_ceil(u64::BITS as usize)
    }

    pub(crate) fn state_words(&self) -> usize {
        self.key_words() + self.count_words
    }

    pub(crate) fn counts_same_tiles(&self, counters: &[CounterForm]) -> bool {
        let tile = |counter: &CounterForm| counter.tile;
        self.counters.iter().map(tile).eq(counters.iter().map(tile))
    }

    /// The indices in the window of the cells that `key` covers.
    pub(crate) fn covered<'a>(&'a self, key: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        (0..self.window.len()).filter(|&bit| bit_at(key, bit) == 1)
    }

    /// What each counter of `key` holds.
    pub(crate) fn copies<'a>(&'a self, key: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
        let mut start = self.window.len();
        self.counters.iter().map(move |counter| {
            let copies = (0..counter.bits).map(|bit| bit_at(key, start + bit) << bit).sum();
            start += counter.bits;
            copies
        })
    }

    /// Writes a value for each counter into `key`, where those bits must be 0.
    pub(crate) fn put_copies(&self, copies: impl Iterator<Item = u64>, key: &mut [u64]) {
        let mut position = self.window.len();
        for (counter, copies) in self.counters.iter().zip(copies) {
            for bit in 0..counter.bits {
                key[position / 64] |= (copies >> bit & 1) << (position % 64);
                position += 1;
            }
        }
    }
}

fn bit_at(key: &[u64], position: usize) -> u64 {
    key[position / 64] >> (position % 64) & 1
}
