//! An [`Index`] as bytes. Everything is a little-endian 64-bit word, and a list is its length and
//! then its items.

use num_bigint::BigUint;
use xxhash_rust::xxh64::xxh64;

use super::index::{
    CounterForm, Entry, EntryKey, Fingerprint, Index, LayerForm, Numbers, SavedLayer, Standing,
    StatesFile,
};
use crate::error::CheckpointFault;

const MAGIC: &[u8; WORD] = b"GRIDWORK";
const VERSION: u64 = 1;
const WORD: usize = size_of::<u64>();

const EXACT: u64 = 0;
const ROUNDED: u64 = u64::MAX;

const AT_START: u64 = 0;
const SWEEPING: u64 = 1;
const SEARCHING: u64 = 2;
const FINISHED: u64 = 3;

pub(super) fn encode(index: &Index) -> Vec<u8> {
    let mut out = Encoder { bytes: MAGIC.to_vec() };
    let Fingerprint { board, tiles, rules } = index.question;
    for word in [VERSION, board, tiles, rules, index.layers] {
        out.word(word);
    }
    out.list(index.entries.iter(), |out, (key, entry)| out.entry(*key, entry));
    out.word(xxh64(&out.bytes, 0));
    out.bytes
}

pub(super) fn decode(bytes: &[u8]) -> Result<Index, CheckpointFault> {
    // Every version starts with the magic word and its number, and ends with the same checksum.
    let (body, checksum) = bytes.split_last_chunk().ok_or(CheckpointFault::Damaged)?;
    if xxh64(body, 0) != u64::from_le_bytes(*checksum) {
        return Err(CheckpointFault::Damaged);
    }
    let mut input = Decoder { bytes: body.strip_prefix(MAGIC).ok_or(CheckpointFault::Damaged)? };
    match input.word() {
        Some(VERSION) => input.index().ok_or(CheckpointFault::Damaged),
        Some(version) => Err(CheckpointFault::UnknownVersion(version)),
        None => Err(CheckpointFault::Damaged),
    }
}

struct Encoder {
    bytes: Vec<u8>,
}

impl Encoder {
    fn word(&mut self, word: u64) {
        self.bytes.extend(word.to_le_bytes());
    }

    fn size(&mut self, size: usize) {
        self.word(size as u64);
    }

    fn list<T>(&mut self, items: impl ExactSizeIterator<Item = T>, put: impl Fn(&mut Self, T)) {
        self.size(items.len());
        for item in items {
            put(self, item);
        }
    }

    fn number(&mut self, number: &BigUint) {
        self.list(number.iter_u64_digits(), Self::word);
    }

    fn entry(&mut self, key: EntryKey, entry: &Entry) {
        self.word(key.subproblem);
        self.word(match key.numbers {
            Numbers::Exact => EXACT,
            Numbers::Modulo(modulus) => modulus,
            Numbers::Rounded => ROUNDED,
        });
        self.list(entry.counts.iter(), Self::number);
        match &entry.standing {
            Standing::AtStart => self.word(AT_START),
            Standing::Sweeping(layer) => {
                self.word(SWEEPING);
                self.layer(layer);
            }
            Standing::Searching(found, layer) => {
                self.word(SEARCHING);
                self.number(found);
                self.layer(layer);
            }
            Standing::Finished => self.word(FINISHED),
        }
    }

    fn layer(&mut self, layer: &SavedLayer) {
        self.list(layer.order.iter().copied(), Self::word);
        self.size(layer.form.done);
        self.list(layer.form.window.iter().copied(), Self::size);
        self.list(layer.form.counters.iter(), |out, counter| {
            out.size(counter.tile);
            out.size(counter.bits);
        });
        self.size(layer.form.count_words);
        self.word(layer.number);
        self.list(layer.files.iter(), |out, file| {
            out.word(file.states);
            out.word(file.checksum);
        });
    }
}

/// Each method returns `None` if the bytes do not hold what it reads.
struct Decoder<'a> {
    bytes: &'a [u8],
}

impl Decoder<'_> {
    fn word(&mut self) -> Option<u64> {
        let (word, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(u64::from_le_bytes(*word))
    }

    fn size(&mut self) -> Option<usize> {
        self.word()?.try_into().ok()
    }

    /// Memory is allocated as items arrive, so a length that promises too much costs nothing.
    fn list<T, C: FromIterator<T>>(&mut self, get: impl Fn(&mut Self) -> Option<T>) -> Option<C> {
        (0..self.word()?).map(|_| get(self)).collect()
    }

    fn number(&mut self) -> Option<BigUint> {
        let length = self.size()?.checked_mul(WORD)?;
        Some(BigUint::from_bytes_le(self.bytes.split_off(..length)?))
    }

    fn index(&mut self) -> Option<Index> {
        let question =
            Fingerprint { board: self.word()?, tiles: self.word()?, rules: self.word()? };
        let index = Index { question, layers: self.word()?, entries: self.list(Self::entry)? };
        self.bytes.is_empty().then_some(index)
    }

    fn entry(&mut self) -> Option<(EntryKey, Entry)> {
        let subproblem = self.word()?;
        let numbers = match self.word()? {
            EXACT => Numbers::Exact,
            ROUNDED => Numbers::Rounded,
            modulus => Numbers::Modulo(modulus),
        };
        let counts = self.list(Self::number)?;
        let standing = match self.word()? {
            AT_START => Standing::AtStart,
            SWEEPING => Standing::Sweeping(self.layer()?),
            SEARCHING => Standing::Searching(self.number()?, self.layer()?),
            FINISHED => Standing::Finished,
            _ => return None,
        };
        Some((EntryKey { subproblem, numbers }, Entry { counts, standing }))
    }

    fn layer(&mut self) -> Option<SavedLayer> {
        let order: Vec<_> = self.list(Self::word)?;
        let form = LayerForm {
            done: self.size()?,
            window: self.list(Self::size)?,
            counters: self.list(Self::counter)?,
            count_words: u32::try_from(self.word()?).ok()? as usize,
        };
        let ahead = form.done..order.len();
        let is_sound = !ahead.is_empty()
            && form.count_words > 0
            && form.window.is_sorted_by(|one, other| one < other)
            && form.window.iter().all(|cell| ahead.contains(cell));
        let number = self.word()?;
        let files =
            self.list(|input| Some(StatesFile { states: input.word()?, checksum: input.word()? }))?;
        is_sound.then_some(SavedLayer { order, form, number, files })
    }

    fn counter(&mut self) -> Option<CounterForm> {
        let counter = CounterForm { tile: self.size()?, bits: self.size()? };
        (counter.bits <= u64::BITS as usize).then_some(counter)
    }
}
