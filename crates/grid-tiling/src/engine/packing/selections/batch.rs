//! Selections that are fitted together. A set of them is a bit mask, the most valuable lowest.

use super::Selection;
use crate::engine::packing::masks::WORD;
use crate::engine::packing::stock::Stock;
use crate::engine::packing::Instance;
use crate::math::bits::{Bits, U256};

pub(super) type Members = U256;

/// Tiles that are twins. The first is laid for them all.
pub(super) struct Shape {
    pub(super) tiles: Vec<usize>,
    /// A *filler* has one cell and may lie on any, so it needs no search.
    pub(super) is_filler: bool,
}

impl Shape {
    pub(super) fn all(instance: Instance<'_>) -> Vec<Self> {
        let puzzle = instance.puzzle;
        let shape = |tiles: Vec<usize>| {
            let is_filled = |cell| puzzle.starting_at(cell).any(|id| instance.tile(id) == tiles[0]);
            Self { is_filler: puzzle.all_cells().all(is_filled), tiles }
        };
        instance.stock.twins().into_iter().map(shape).collect()
    }
}

pub(super) struct SelectionBatch<'b> {
    pub(super) selections: &'b [Selection],
    pub(super) shapes: &'b [Shape],
    /// `with_more[t][k]` are those that have more than `k` copies of tile `t` and its twins.
    with_more: Vec<Vec<Members>>,
    /// `within[c]` are those that cover at most `c` cells, leaving out fillers.
    within: Vec<Members>,
}

impl<'b> SelectionBatch<'b> {
    /// The `selections` must fall in value, and be no more than a mask holds.
    pub(super) fn new(selections: &'b [Selection], shapes: &'b [Shape], stock: &Stock) -> Self {
        let mut with_more = vec![Vec::new(); stock.items().len()];
        let mut within = vec![Members::NONE; stock.area() + 1];
        for (index, selection) in selections.iter().enumerate() {
            let member = Members::single(index);
            let mut area = 0;
            for Shape { tiles, .. } in shapes.iter().filter(|shape| !shape.is_filler) {
                let copies = tiles.iter().map(|&tile| selection.copies[tile]).sum();
                let masks = &mut with_more[tiles[0]];
                masks.resize(masks.len().max(copies), Members::NONE);
                for mask in &mut masks[..copies] {
                    *mask = *mask | member;
                }
                area += copies * stock.items()[tiles[0]].area;
            }
            within[area] = within[area] | member;
        }
        for area in 1..within.len() {
            within[area] = within[area] | within[area - 1];
        }
        Self { selections, shapes, with_more, within }
    }

    pub(super) fn all(&self) -> Members {
        self.within[self.within.len() - 1]
    }

    /// Those that have more than so many `copies` of `tile`. None has, for a filler.
    #[inline]
    pub(super) fn with_more(&self, tile: usize, copies: usize) -> Members {
        self.with_more[tile].get(copies).copied().unwrap_or(Members::NONE)
    }

    /// Those that cover at most so many `cells`, leaving out fillers.
    #[inline]
    pub(super) fn within(&self, cells: usize) -> Members {
        self.within[cells]
    }

    /// Those that are worth more than the one at `index`.
    pub(super) fn better_than(&self, index: usize) -> Members {
        let value = self.selections[index].value;
        Members::below(self.selections.partition_point(|other| other.value > value))
    }
}

/// The number of bits that are set.
#[inline]
pub(super) fn size<B: Bits>(set: B) -> usize {
    let words = (0..B::WIDTH).step_by(WORD).map(|index| set.word_at(index));
    words.filter(|&word| word != 0).map(|word| word.count_ones() as usize).sum()
}

/// The lowest bit of a set that is not empty.
#[inline]
pub(super) fn lowest<B: Bits>(set: B) -> usize {
    let mut words = (0..B::WIDTH).step_by(WORD).map(|index| (index, set.word_at(index)));
    let (index, word) = words.find(|&(_, word)| word != 0).expect("a bit is set");
    index + word.trailing_zeros() as usize
}
