//! Writes a layer to a checkpoint, and makes one from a checkpoint.
//!
//! A [`Shape`] depends on where the stages were cut and on the number of ranks. So a checkpoint
//! holds only keys and counts, and the layer that is read back has a [plain](Shape::plain) shape.
//! One stage later it is as regular as any.
//!
//! A rank has no room for all the keys, so it reads the states three times: to find which contexts
//! have the same local states, to list those of one context in each class, and to place its counts.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::counts::{Counts, DIGIT_BITS};
use super::key::{self, Key};
use super::layer::StagedLayer;
use super::numbers::Numbers;
use super::shape::{Bundle, ClaimedShape, Shape, Slab, Source};
use crate::math::bits::width_of;
use crate::math::sort;
use crate::runtime::checkpoint::index::{LayerForm, SavedLayer};
use crate::runtime::{bytes_of, Claim, OutOfMemory, Pass, Result};

const WORD_BITS: usize = u64::BITS as usize;
/// What a context takes in the tables while a layer is read.
const BYTES_PER_CONTEXT: usize = 96;

/// Saves the layer after so many cells as are `done`.
pub(super) fn save(layer: &StagedLayer, done: usize, pass: &Pass<'_>) -> Result<()> {
    let StagedLayer { shape, counts } = layer;
    let bounds = counts.planes.iter().rev().map(|plane| plane.bound);
    let greatest = bounds.fold(BigUint::ZERO, |high, bound| (high << DIGIT_BITS) + bound);
    let form = LayerForm {
        done,
        window: (done..pass.labels().len()).take(Key::BITS as usize).collect(),
        counters: Vec::new(),
        count_words: greatest.iter_u64_digits().len().max(1),
    };

    let own_rank = pass.subproblem.run.ranks().own;
    let _claim = pass.subproblem.run.memory.reserve(bytes_of::<[Key; 4]>(shape.sources.len()))?;
    let mut sources: Vec<_> =
        shape.keyed_sources().filter(|(_, source)| source.rank as usize == own_rank).collect();
    sort::by_key(&mut sources, |(_, source)| (source.class, source.start));
    pass.save(None, &form, &|out| {
        let mut count = vec![0; form.count_words];
        for of_class in sources.chunk_by(|(_, one), (_, other)| one.class == other.class) {
            let local_states = shape.written_states(of_class[0].1.class);
            for (context, source) in of_class {
                for (local, position) in local_states.iter().zip(source.start..) {
                    add_up_digits(counts, position, &mut count);
                    out.put(&[context | local], &count)?;
                }
            }
        }
        Ok(())
    })
}

/// Writes the count at `position` to `words`, which have room for it.
fn add_up_digits(counts: &Counts, position: usize, words: &mut [u64]) {
    let mut planes = counts.planes.iter();
    let mut sum = 0u128;
    // Where the next digit starts in `sum`.
    let mut shift = 0;
    for word in words {
        while shift < WORD_BITS {
            sum += u128::from(planes.next().map_or(0, |plane| plane[position])) << shift;
            shift += DIGIT_BITS;
        }
        *word = sum as u64;
        sum >>= WORD_BITS;
        shift -= WORD_BITS;
    }
}

/// The `saved` layer, ready for a stage with these `local` cells.
pub(super) fn load(saved: &SavedLayer, local: Key, pass: &Pass<'_>) -> Result<StagedLayer> {
    let (ranks, memory) = (pass.subproblem.run.ranks(), &pass.subproblem.run.memory);
    let loader = Loader { saved, local, pass };
    let mut scratch_claim = Claim::new(memory);
    let survey = loader.survey(&mut scratch_claim)?;
    let mut claim =
        memory.reserve(bytes_of::<(Slab, Source, [Bundle; 2])>(survey.contexts.len()))?;
    let rows = loader.local_states(&survey.contexts, &mut claim)?;
    let shape = Shape::plain(&survey.contexts, rows, local, ranks.count);

    let planes = match pass.numbers {
        Numbers::Exact => survey.count_bits.div_ceil(DIGIT_BITS).max(1),
        Numbers::Modulo(_) | Numbers::Rounded => 1,
    };
    let states = shape.spread.written_by(ranks.own);
    let mut counts = Counts::zeros(pass.numbers, planes, states, memory)?;
    loader.place_counts(&shape, &mut counts)?;
    Ok(StagedLayer { shape: Arc::new(ClaimedShape { shape, claim }), counts })
}

struct Loader<'a> {
    saved: &'a SavedLayer,
    local: Key,
    pass: &'a Pass<'a>,
}

struct Survey {
    /// In rising order, each with its class.
    contexts: Vec<(Key, u32)>,
    /// The width of the greatest count.
    count_bits: usize,
}

impl Loader<'_> {
    /// Shows `visit` the context, the local state and the count of every state.
    fn read(&self, mut visit: impl FnMut(Key, Key, &[u64]) -> Result<()>) -> Result<()> {
        let form = &self.saved.form;
        let is_like_ours = form.key_words() == 1
            && form.counters.is_empty()
            && form.window.last() == Some(&(form.done + form.window.len() - 1));
        self.pass.read_states(self.saved, |saved_key, count| {
            let mut key = 0;
            if is_like_ours {
                key = saved_key[0];
            } else {
                for index in form.covered(saved_key) {
                    let offset = u32::try_from(form.window[index] - form.done).ok();
                    let bit = offset.and_then(|offset| Key::checked_shl(1, offset));
                    key |= bit.ok_or_else(|| self.pass.subproblem.damaged())?;
                }
            }
            visit(key & !self.local, key & self.local, count)
        })
    }

    /// Tells the classes apart by a hash of their local states. If two should ever have the same
    /// hash, a state will be missing from its class, and the checkpoint is refused.
    fn survey(&self, claim: &mut Claim) -> Result<Survey> {
        let mut hashes: FxHashMap<Key, u64> = FxHashMap::default();
        let mut count_bits = vec![0; self.saved.form.count_words];
        self.read(|context, local, count| {
            let hash = hashes.entry(context).or_default();
            *hash = hash.wrapping_add(key::scrambled(local));
            for (bits, word) in count_bits.iter_mut().zip(count) {
                *bits |= word;
            }
            Ok(claim.raise_to(hashes.len() * BYTES_PER_CONTEXT)?)
        })?;
        u32::try_from(hashes.len()).map_err(|_| OutOfMemory)?;

        let mut keys: Vec<Key> = hashes.keys().copied().collect();
        keys.sort_unstable();
        let mut classes: FxHashMap<u64, u32> = FxHashMap::default();
        let mut contexts = Vec::with_capacity(hashes.len());
        for context in keys {
            let new_class = classes.len() as u32;
            contexts.push((context, *classes.entry(hashes[&context]).or_insert(new_class)));
        }
        let top = count_bits.iter().rposition(|&bits| bits != 0).unwrap_or(0);
        Ok(Survey { contexts, count_bits: top * WORD_BITS + width_of(count_bits[top]) })
    }

    /// The local states of each class, in rising order.
    fn local_states(&self, contexts: &[(Key, u32)], claim: &mut Claim) -> Result<Vec<Vec<Key>>> {
        let mut first_of_class: FxHashMap<Key, usize> = FxHashMap::default();
        for &(context, class) in contexts {
            if class as usize == first_of_class.len() {
                first_of_class.insert(context, class as usize);
            }
        }
        let mut rows = vec![Vec::new(); first_of_class.len()];
        self.read(|context, local, _| {
            if let Some(&class) = first_of_class.get(&context) {
                claim.add(2 * size_of::<Key>())?;
                rows[class].push(local);
            }
            Ok(())
        })?;
        for states in &mut rows {
            states.sort_unstable();
        }
        Ok(rows)
    }

    /// Fills in the counts that this rank holds.
    fn place_counts(&self, shape: &Shape, counts: &mut Counts) -> Result<()> {
        let ranks = self.pass.subproblem.run.ranks();
        let own_sources = shape.keyed_sources().filter(|(_, it)| it.rank as usize == ranks.own);
        let own_sources: FxHashMap<Key, &Source> = own_sources.collect();
        self.read(|context, local, count| {
            let Some(source) = own_sources.get(&context) else { return Ok(()) };
            let index = shape.rows[source.class as usize].binary_search(&local);
            let position = source.start + index.map_err(|_| self.pass.subproblem.damaged())?;
            for (digit, plane) in counts.planes.iter_mut().enumerate() {
                let word = match counts.numbers {
                    Numbers::Exact => digit_of(count, digit),
                    Numbers::Modulo(_) | Numbers::Rounded => count[0],
                };
                plane[position] = word;
                plane.bound |= word;
            }
            Ok(())
        })?;
        for plane in &mut counts.planes {
            plane.bound = ranks.union(plane.bound)?;
        }
        Ok(())
    }
}

/// One digit of the count whose `words` are given.
fn digit_of(words: &[u64], digit: usize) -> u64 {
    let start = digit * DIGIT_BITS;
    let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
    let two_words = word(start / WORD_BITS) | word(start / WORD_BITS + 1) << WORD_BITS;
    (two_words >> (start % WORD_BITS)) as u64 & ((1 << DIGIT_BITS) - 1)
}
