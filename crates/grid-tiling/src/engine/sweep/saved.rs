//! Writes a layer to a checkpoint, and makes one from a checkpoint.
//!
//! A saved key has its first cell in bit 0, and ours has it in the top bit. The staged sweep may
//! have saved the layer, so the keys come in any order. They are read first and sorted, and the
//! counts are read in a second pass, which takes no more memory than a step does.

use std::collections::BinaryHeap;

use super::counters::Counters;
use super::layer::{Block, Layer, States};
use super::layout::INDEX_BITS;
use crate::math::bits::Bits;
use crate::runtime::checkpoint::index::{CounterForm, LayerForm, SavedLayer};
use crate::runtime::{bytes_of, Memory, Pass, Result};

const WORD_BITS: usize = u64::BITS as usize;

/// What the bits of a layer's keys stand for.
pub(super) struct KeyMeaning<'a> {
    /// The steps that lead to the layer.
    pub(super) done: usize,
    /// The position in the part of the cell that each bit is for, from the top bit down.
    pub(super) window: Vec<usize>,
    pub(super) counters: &'a Counters,
    pub(super) counter_forms: Vec<CounterForm>,
}

impl KeyMeaning<'_> {
    pub(super) fn save<K: Bits>(&self, layer: &Layer<K>, pass: &Pass<'_>) -> Result<()> {
        let form = LayerForm {
            done: self.done,
            window: self.window.clone(),
            counters: self.counter_forms.clone(),
            count_words: layer.words,
        };
        let window_bits = !K::below(self.counters.end);
        pass.save(None, &form, &|out| {
            let mut saved_key = vec![0; form.key_words()];
            for (key, count) in layer.states() {
                saved_key.fill(0);
                for (index, word) in saved_key.iter_mut().take(K::WIDTH / WORD_BITS).enumerate() {
                    let lowest_bit = K::WIDTH - WORD_BITS * (index + 1);
                    *word = (key & window_bits).word_at(lowest_bit).reverse_bits();
                }
                form.put_copies(self.counters.copies(key), &mut saved_key);
                out.put(&saved_key, count)?;
            }
            Ok(())
        })
    }

    pub(super) fn load<K: Bits>(
        &self,
        saved: &SavedLayer,
        pass: &Pass<'_>,
        memory: &Memory,
    ) -> Result<Layer<K>> {
        let form = &saved.form;
        let damaged = || pass.subproblem.damaged();
        if !form.counts_same_tiles(&self.counter_forms) {
            return Err(damaged());
        }
        let our_bit = |cell| Some(K::single(K::WIDTH - 1 - self.window.binary_search(cell).ok()?));
        let our_bits: Vec<Option<K>> = form.window.iter().map(our_bit).collect();
        let our_key = |saved_key: &[u64]| {
            let mut key = self.counters.key_with::<K>(form.copies(saved_key))?;
            for index in form.covered(saved_key) {
                key = key | our_bits[index]?;
            }
            Some(key)
        };

        let keys_claim = memory.reserve(bytes_of::<K>(saved.states()))?;
        let mut keys = Vec::with_capacity(saved.states());
        let mut words = 1;
        pass.read_states(saved, |saved_key, count| {
            keys.push(our_key(saved_key).ok_or_else(damaged)?);
            words = words.max(count.iter().rposition(|&word| word != 0).unwrap_or(0) + 1);
            Ok(())
        })?;
        // Our own saves are in order. The standard sort would be compiled for each width of key.
        if !keys.is_sorted() {
            keys = BinaryHeap::from(keys).into_sorted_vec();
        }
        if !keys.is_sorted_by(|one, other| one < other) {
            return Err(damaged());
        }

        let mut blocks = Vec::new();
        for keys in keys.chunks(1 << INDEX_BITS) {
            let values = &vec![0; keys.len() * words];
            blocks.push(Block::copy_of(States { keys, values, words }, 0, memory)?);
        }
        drop((keys, keys_claim));
        let mut layer = Layer::new(blocks, words);
        pass.read_states(saved, |saved_key, count| {
            let key = our_key(saved_key);
            key.and_then(|key| layer.set_count(key, &count[..words])).ok_or_else(damaged)
        })?;
        Ok(layer)
    }
}
