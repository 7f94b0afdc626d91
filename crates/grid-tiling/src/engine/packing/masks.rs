//! Placements as bit masks, so that a word or two show whether one fits.

use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory};

pub(super) const WORD: usize = u64::BITS as usize;

/// A set of cells.
#[derive(Clone)]
pub(super) struct Cells {
    pub(super) words: Vec<u64>,
}

impl Cells {
    pub(super) fn contains(&self, cell: Id) -> bool {
        self.words[cell as usize / WORD] & bit(cell) != 0
    }

    pub(super) fn insert(&mut self, cell: Id) {
        self.words[cell as usize / WORD] |= bit(cell);
    }

    /// The first cell that is not in the set. All the cells before `start` must be in it.
    pub(super) fn first_absent(&self, start: Id) -> Id {
        let mut word = start as usize / WORD;
        while self.words[word] == u64::MAX {
            word += 1;
        }
        (word * WORD) as Id + self.words[word].trailing_ones()
    }
}

fn bit(cell: Id) -> u64 {
    1 << (cell as usize % WORD)
}

/// The cells that a placement has in one word of a set.
#[derive(Clone, Copy)]
struct WordMask {
    word: usize,
    bits: u64,
}

pub(crate) struct Masks {
    pieces: Vec<WordMask>,
    /// Placement `p` is `pieces[starts[p]..starts[p + 1]]`.
    starts: Vec<Id>,
    /// The placements over each cell.
    over: Lists,
    _claim: Claim,
}

impl Masks {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, OutOfMemory> {
        let by_word = |placement| {
            puzzle.cells(placement).chunk_by(|&one, &other| one / u64::BITS == other / u64::BITS)
        };
        let placements = puzzle.placements();
        let piece_count = placements.clone().map(|placement| by_word(placement).count()).sum();
        let placed_cells = puzzle.cells_of_all(placements.clone()).len();
        let ids = placements.len() + placed_cells + 2 * puzzle.area();
        let _claim =
            puzzle.memory().reserve(bytes_of::<WordMask>(piece_count) + bytes_of::<Id>(ids))?;

        let mut pieces = Vec::with_capacity(piece_count);
        let mut starts = Vec::with_capacity(placements.len() + 1);
        for placement in placements {
            starts.push(pieces.len() as Id);
            for cells in by_word(placement) {
                let bits = cells.iter().map(|&cell| bit(cell)).sum();
                pieces.push(WordMask { word: cells[0] as usize / WORD, bits });
            }
        }
        starts.push(pieces.len() as Id);
        Ok(Self { pieces, starts, over: puzzle.covering(), _claim })
    }

    /// The placements over a cell, in rising order.
    pub(super) fn over(&self, cell: Id) -> &[Id] {
        self.over.get(cell)
    }

    /// Whether a placement avoids the `taken` cells.
    #[inline]
    pub(super) fn fits(&self, placement: Id, taken: &Cells) -> bool {
        self.pieces(placement).iter().all(|piece| taken.words[piece.word] & piece.bits == 0)
    }

    #[inline]
    fn pieces(&self, placement: Id) -> &[WordMask] {
        let placement = placement as usize;
        &self.pieces[self.starts[placement] as usize..self.starts[placement + 1] as usize]
    }
}
