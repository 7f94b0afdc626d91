//! The copies that are left of each tile, packed into a few words of a key.

use crate::engine::packing::masks::WORD;
use crate::engine::packing::Instance;
use crate::math::bits::width_of;

#[derive(Clone)]
pub(super) struct CopiesLeft {
    words: Vec<u64>,
    /// One for each tile, and last one for all placements.
    counters: Vec<Counter>,
    /// For each tile, the twin that is to be used up first.
    better_twins: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
enum Counter {
    /// It cannot run out, or has no copies at all, so states need not count it.
    Fixed(usize),
    Field {
        word: usize,
        shift: usize,
        mask: u64,
    },
}

impl CopiesLeft {
    /// All the copies of `instance`.
    pub(super) fn new(instance: Instance<'_>) -> Self {
        let stock = instance.stock;
        let tiles = stock.items().iter().enumerate();
        let of_tiles = tiles.map(|(tile, item)| (item.copies, stock.can_run_out(tile)));
        let of_all = instance.copies().map_or((usize::MAX, false), |copies| (copies, true));
        let mut words = Vec::new();
        let mut counters = Vec::with_capacity(stock.items().len() + 1);
        let mut shift = WORD;
        for (copies, can_run_out) in of_tiles.chain([of_all]) {
            if copies == 0 || !can_run_out {
                counters.push(Counter::Fixed(copies));
                continue;
            }
            let width = width_of(copies as u64);
            if shift + width > WORD {
                words.push(0);
                shift = 0;
            }
            let word = words.len() - 1;
            words[word] |= (copies as u64) << shift;
            counters.push(Counter::Field { word, shift, mask: (1 << width) - 1 });
            shift += width;
        }
        let mut better_twins = vec![None; stock.items().len()];
        for pair in stock.twins().iter().flat_map(|twins| twins.windows(2)) {
            better_twins[pair[1]] = Some(pair[0]);
        }
        Self { words, counters, better_twins }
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

    /// The placements that are still to be laid, if their number is fixed.
    #[inline]
    pub(super) fn left_in_all(&self) -> usize {
        self.left(self.counters.len() - 1)
    }

    /// Whether the next placement may be of `tile`.
    #[inline]
    pub(super) fn allows(&self, tile: usize) -> bool {
        self.left(tile) > 0
            && self.left_in_all() > 0
            && self.better_twins[tile].is_none_or(|twin| self.left(twin) == 0)
    }

    /// Uses a copy of `tile`, which it must allow.
    pub(super) fn take(&mut self, tile: usize) {
        for counter in [self.counters[tile], self.counters[self.counters.len() - 1]] {
            if let Counter::Field { word, shift, .. } = counter {
                self.words[word] -= 1 << shift;
            }
        }
    }
}
