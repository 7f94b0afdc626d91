//! The copies that are left of each tile, packed into a few words of a key.

use crate::engine::packing::masks::WORD;
use crate::engine::packing::stock::Stock;
use crate::math::bits::width_of;

pub(super) struct CopiesLeft {
    words: Vec<u64>,
    counters: Vec<Counter>,
}

#[derive(Clone, Copy)]
enum Counter {
    /// The tile cannot run out, or has no copies at all, so states need not count it.
    Fixed(usize),
    Field {
        word: usize,
        shift: usize,
        mask: u64,
    },
}

impl CopiesLeft {
    /// All the copies of `stock`.
    pub(super) fn new(stock: &Stock) -> Self {
        let mut words = Vec::new();
        let mut counters = Vec::with_capacity(stock.items().len());
        let mut shift = WORD;
        for (tile, item) in stock.items().iter().enumerate() {
            if item.copies == 0 || !stock.can_run_out(tile) {
                counters.push(Counter::Fixed(item.copies));
                continue;
            }
            let width = width_of(item.copies as u64);
            if shift + width > WORD {
                words.push(0);
                shift = 0;
            }
            let word = words.len() - 1;
            words[word] |= (item.copies as u64) << shift;
            counters.push(Counter::Field { word, shift, mask: (1 << width) - 1 });
            shift += width;
        }
        Self { words, counters }
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn load(&mut self, words: &[u64]) {
        self.words.copy_from_slice(words);
    }

    #[inline]
    pub(super) fn left(&self, tile: usize) -> usize {
        match self.counters[tile] {
            Counter::Fixed(copies) => copies,
            Counter::Field { word, shift, mask } => (self.words[word] >> shift & mask) as usize,
        }
    }

    /// Uses a copy of `tile`, which must have one left.
    pub(super) fn take(&mut self, tile: usize) {
        if let Counter::Field { word, shift, .. } = self.counters[tile] {
            self.words[word] -= 1 << shift;
        }
    }
}
