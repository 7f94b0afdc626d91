//! A sorted list of states with their values, kept in blocks.
//!
//! Blocks let threads write their pieces of a layer without knowing how long the others are. Every
//! value of a layer is stored in the same number of words: as many as the largest needs.

use crate::math::bits::Bits;
use crate::runtime::{Buffer, Memory, OutOfMemory};

pub(super) struct Layer<K> {
    /// None is empty, and the keys rise from the first to the last.
    blocks: Vec<Block<K>>,
    /// The words in each value.
    pub(super) words: usize,
}

#[derive(Default)]
pub(super) struct Block<K> {
    pub(super) keys: Buffer<K>,
    pub(super) values: Buffer<u64>,
    /// The number of states. The buffers may be longer.
    pub(super) length: usize,
    /// The union of the arithmetic's high bits of all the values.
    pub(super) high_bits: u64,
}

/// Some consecutive states of one block.
#[derive(Clone, Copy)]
pub(super) struct States<'l, K> {
    pub(super) keys: &'l [K],
    pub(super) values: &'l [u64],
    /// The words in each value.
    pub(super) words: usize,
}

impl<K: Bits> Layer<K> {
    pub(super) fn new(blocks: Vec<Block<K>>, words: usize) -> Self {
        debug_assert!(blocks.iter().all(|block| block.length > 0), "no block is empty");
        Self { blocks, words }
    }

    pub(super) fn copy(&self, memory: &Memory) -> Result<Self, OutOfMemory> {
        let mut blocks = Vec::with_capacity(self.blocks.len());
        for block in &self.blocks {
            blocks.push(Block::copy_of(block.states(self.words), block.high_bits, memory)?);
        }
        Ok(Self::new(blocks, self.words))
    }

    /// The number of states.
    pub(super) fn len(&self) -> usize {
        self.blocks.iter().map(|block| block.length).sum()
    }

    pub(super) fn high_bits(&self) -> u64 {
        self.blocks.iter().fold(0, |bits, block| bits | block.high_bits)
    }

    pub(super) fn blocks(&self) -> impl ExactSizeIterator<Item = States<'_, K>> {
        self.blocks.iter().map(|block| block.states(self.words))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &K> {
        self.blocks().flat_map(|block| block.keys)
    }

    /// Each key with its stored value.
    pub(super) fn states(&self) -> impl Iterator<Item = (K, &[u64])> {
        self.blocks().flat_map(States::iter)
    }

    pub(super) fn value_of(&self, key: K) -> Option<&[u64]> {
        let (block, index) = self.find(key)?;
        Some(&self.blocks[block].values[index * self.words..][..self.words])
    }

    /// Overwrites the count of the state `key`. Returns `None` if there is no such state.
    pub(super) fn set_count(&mut self, key: K, count: &[u64]) -> Option<()> {
        let (block, index) = self.find(key)?;
        let block = &mut self.blocks[block];
        block.values[index * self.words..][..self.words].copy_from_slice(count);
        block.high_bits |= count[self.words - 1];
        Some(())
    }

    /// The block that holds `key`, and its index there.
    fn find(&self, key: K) -> Option<(usize, usize)> {
        let block = self.blocks.partition_point(|block| block.keys[0] <= key).checked_sub(1)?;
        let index = self.blocks[block].states(self.words).keys.binary_search(&key).ok()?;
        Some((block, index))
    }

    /// Pads every value with zeros to so many `words`.
    pub(super) fn widen(&mut self, words: usize, memory: &Memory) -> Result<(), OutOfMemory> {
        let old_words = self.words;
        for block in &mut self.blocks {
            // A block that is nearly empty may have far more keys than long values would be worth.
            let room = block.keys.len().min(2 * block.length);
            block.values.fit(room * words, block.length * old_words, memory)?;
            // From the back, so that no value is overwritten before it has moved.
            for index in (0..block.length).rev() {
                let old = index * old_words..(index + 1) * old_words;
                block.values.copy_within(old, index * words);
                block.values[index * words + old_words..(index + 1) * words].fill(0);
            }
            block.high_bits = 0;
        }
        self.words = words;
        Ok(())
    }

    pub(super) fn into_blocks(self) -> Vec<Block<K>> {
        self.blocks
    }
}

impl<K: Bits> Block<K> {
    pub(super) fn copy_of(
        states: States<'_, K>,
        high_bits: u64,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let mut block = Self { length: states.keys.len(), high_bits, ..Self::default() };
        block.keys.fit(states.keys.len(), 0, memory)?;
        block.values.fit(states.values.len(), 0, memory)?;
        block.keys.copy_from_slice(states.keys);
        block.values.copy_from_slice(states.values);
        Ok(block)
    }

    fn states(&self, words: usize) -> States<'_, K> {
        let keys = &self.keys[..self.length];
        States { keys, values: &self.values[..self.length * words], words }
    }
}

impl<'l, K: Bits> States<'l, K> {
    /// Each key with its stored value.
    pub(super) fn iter(self) -> impl Iterator<Item = (K, &'l [u64])> {
        self.keys.iter().copied().zip(self.values.chunks(self.words))
    }

    pub(super) fn split_at(self, index: usize) -> (Self, Self) {
        let (front_keys, back_keys) = self.keys.split_at(index);
        let (front_values, back_values) = self.values.split_at(index * self.words);
        let front = Self { keys: front_keys, values: front_values, ..self };
        let back = Self { keys: back_keys, values: back_values, ..self };
        (front, back)
    }
}
