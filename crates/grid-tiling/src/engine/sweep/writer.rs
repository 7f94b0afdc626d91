//! Adds up sorted successors into the blocks of a new layer.

use super::batch::Batch;
use super::layer::Block;
use super::layout::INDEX_BITS;
use super::sums::{Adder, Terms};
use crate::engine::spares::Spares;
use crate::math::bits::Bits;
use crate::runtime::{bytes_of, Memory, OutOfMemory};

/// Where keys or values are wide, a block holds fewer states so as to stay within this.
const BLOCK_BYTES: usize = 192 << 10;
/// However small the step, a block has room for so many states, so that later steps can use it.
const SMALLEST_BLOCK: usize = 64;
/// A block is full when one part in so many is free. Filling the rest would take ever shorter turns.
const FREE_SHARE: usize = 64;

pub(super) struct Writer<'s, K> {
    blocks: Vec<Block<K>>,
    /// The most states in a block.
    capacity: usize,
    words: usize,
    adder: &'s dyn Adder<K>,
    spares: &'s Spares<Block<K>>,
    memory: &'s Memory,
}

impl<'s, K: Bits> Writer<'s, K> {
    /// A writer for the successors of one `piece` of a step.
    pub(super) fn new(
        piece: &Batch<'_, K>,
        adder: &'s dyn Adder<K>,
        spares: &'s Spares<Block<K>>,
        memory: &'s Memory,
    ) -> Self {
        let words = piece.words;
        let state_bytes = size_of::<K>() + bytes_of::<u64>(words);
        let fitting = (BLOCK_BYTES / state_bytes).clamp(1, 1 << INDEX_BITS);
        let needed = piece.candidates.next_power_of_two().max(SMALLEST_BLOCK);
        Self { blocks: Vec::new(), capacity: fitting.min(needed), words, adder, spares, memory }
    }

    /// Appends the `successors` of `batch`, which come after all earlier ones.
    pub(super) fn add(
        &mut self,
        mut successors: &[K],
        batch: &Batch<'_, K>,
    ) -> Result<(), OutOfMemory> {
        let origin_bits = batch.plan.origin_bits;
        while !successors.is_empty() {
            self.make_room()?;
            let block = self.blocks.last_mut().expect("there is a block with room");

            // Take as many as must fit, and then the rest of those that are the same as the last.
            let mut taken = successors.len().min(self.capacity - block.length);
            let last_state = successors[taken - 1] | origin_bits;
            taken += successors[taken..].iter().take_while(|&&next| next <= last_state).count();
            let (now, later) = successors.split_at(taken);
            successors = later;

            let keys = &mut block.keys[block.length..];
            let values = &mut block.values[block.length * self.words..];
            let terms = Terms {
                successors: now,
                segments: &batch.segments,
                origin_bits,
                words: self.words,
            };
            let sums = self.adder.add_up(&terms, keys, values);
            batch.plan.slide(&mut keys[..sums.states]);
            block.length += sums.states;
            block.high_bits |= sums.high_bits;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Vec<Block<K>> {
        self.blocks
    }

    /// Starts a block, unless the last one has room.
    fn make_room(&mut self) -> Result<(), OutOfMemory> {
        let free = self.blocks.last().map_or(0, |block| self.capacity - block.length);
        if free <= self.capacity / FREE_SHARE {
            let mut block = Block { length: 0, high_bits: 0, ..self.spares.take() };
            block.keys.fit(self.capacity, 0, self.memory)?;
            block.values.fit(self.capacity * self.words, 0, self.memory)?;
            self.blocks.push(block);
        }
        Ok(())
    }
}
