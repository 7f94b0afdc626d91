//! Domino tilings as rows of bits, and the flips that lead from one to another.
//!
//! A *flip* turns two dominoes that fill a 2x2 square:
//!
//! ```text
//! a a          a b
//! b b   <-->   a b
//! ```
//!
//! Call a flip *upward* if it lays the dominoes flat on a square whose first cell is black, or stands
//! them upright on one whose first cell is white. Thurston showed that a tiling is a surface of
//! heights, and that such a flip raises one point of it. On a board with no hole, flips connect all
//! the tilings, and there is one highest and one lowest.
//!
//! Squares whose first cells have one colour share no domino, so 64 bits of them flip at once.

use grid_core::Cell;
use itertools::Itertools;

use super::FlatPuzzle;
use crate::puzzle::{parts, Id};
use crate::runtime::{bytes_of, Claim, OutOfMemory};
use crate::space::Bounds;

/// Every second bit, from bit 0.
const EVEN_BITS: u64 = u64::MAX / 3;
/// The most sets of dominoes that are in use at once.
const MOST_SETS: usize = 6;

pub(crate) struct Flips {
    rows: usize,
    /// For each placement, twice the number of its bit, and one more if it stands upright.
    positions: Vec<u32>,
    /// The words in a row. Its last bit is never a cell, so nothing spills into the next row.
    row_words: usize,
    /// The squares that have all four dominoes among the placements, each at its first cell.
    squares: Vec<u64>,
    _claim: Claim,
}

/// A set of dominoes, each as a bit at its upper or left cell.
#[derive(Clone, PartialEq)]
pub(crate) struct Dominoes {
    flat: Vec<u64>,
    upright: Vec<u64>,
}

impl Flips {
    /// The flips of a puzzle of dominoes, unless it has a hole.
    pub(crate) fn new(on_board: FlatPuzzle<'_>) -> Result<Option<Self>, OutOfMemory> {
        let puzzle = &on_board.puzzle;
        let bounds = Bounds::around(puzzle.all_cells().map(|cell| on_board.place(cell)));
        let row_words = bounds.size.columns / 64 + 1;
        // A spare row and a spare word let every square look below and to its right.
        let words = (bounds.size.rows + 1) * row_words + 1;
        let bytes =
            bytes_of::<u64>(2 * MOST_SETS * words) + bytes_of::<u32>(puzzle.placements().len());
        let _claim = puzzle.memory().reserve(bytes)?;
        let position = |placement| {
            let (first, is_upright) = on_board.domino(placement);
            let Cell { row, column } = bounds.inside(on_board.place(first));
            2 * (row * row_words * 64 + column) as u32 + u32::from(is_upright)
        };
        let positions = puzzle.placements().map(position).collect();
        let rows = bounds.size.rows;
        let mut flips = Self { rows, positions, row_words, squares: vec![0; words], _claim };

        let all = flips.dominoes(&puzzle.placements().collect_vec());
        for word in 0..flips.words() {
            flips.squares[word] = all.flat_pairs(word, row_words) & all.upright_pairs(word);
        }
        // Euler's formula gives the faces of the graph of cells. Any that is no square is a hole.
        let parts = parts::split(puzzle).bounds.len() - 1;
        let faces = (puzzle.placements().len() + parts).saturating_sub(puzzle.area());
        let squares: usize = flips.squares.iter().map(|word| word.count_ones() as usize).sum();
        Ok((faces == squares).then_some(flips))
    }

    /// The words that hold the board's cells.
    pub(crate) fn words(&self) -> usize {
        self.rows * self.row_words
    }

    pub(crate) fn dominoes(&self, placements: &[Id]) -> Dominoes {
        let empty = vec![0; self.squares.len()];
        let mut dominoes = Dominoes { flat: empty.clone(), upright: empty };
        for &placement in placements {
            let (word, bit, is_upright) = self.position(placement);
            let words = if is_upright { &mut dominoes.upright } else { &mut dominoes.flat };
            words[word] |= bit;
        }
        dominoes
    }

    /// The placements of `dominoes`, in rising order.
    pub(crate) fn placements(&self, dominoes: &Dominoes) -> Vec<Id> {
        let is_in = |&placement: &Id| {
            let (word, bit, is_upright) = self.position(placement);
            let words = if is_upright { &dominoes.upright } else { &dominoes.flat };
            words[word] & bit != 0
        };
        (0..self.positions.len() as Id).filter(is_in).collect()
    }

    fn position(&self, placement: Id) -> (usize, u64, bool) {
        let position = self.positions[placement as usize];
        let bit = position / 2;
        (bit as usize / 64, 1 << (bit % 64), position % 2 == 1)
    }

    /// Offers each square one flip: upward if its bit in `coins` is set, and otherwise downward.
    /// If one tiling is nowhere below another, the same coins keep it so.
    pub(crate) fn toss(&self, tiling: &mut Dominoes, coins: &[u64]) {
        for is_black in [true, false] {
            for row in 0..self.rows {
                let columns =
                    if row.is_multiple_of(2) == is_black { EVEN_BITS } else { !EVEN_BITS };
                let words = row * self.row_words..(row + 1) * self.row_words;
                for (&coins, word) in coins[words.clone()].iter().zip(words) {
                    let wants_flat = if is_black { coins } else { !coins };
                    let to_flat = tiling.upright_pairs(word) & wants_flat;
                    let to_upright = tiling.flat_pairs(word, self.row_words) & !wants_flat;
                    let flipped = (to_flat | to_upright) & self.squares[word] & columns;
                    tiling.flip(word, flipped, self.row_words);
                }
            }
        }
    }
}

impl Dominoes {
    /// The squares in one word that hold two flat dominoes.
    fn flat_pairs(&self, word: usize, row_words: usize) -> u64 {
        self.flat[word] & self.flat[word + row_words]
    }

    /// The squares in one word that hold two upright dominoes.
    fn upright_pairs(&self, word: usize) -> u64 {
        let on_the_right = self.upright[word] >> 1 | self.upright[word + 1] << 63;
        self.upright[word] & on_the_right
    }

    /// Each of `squares` loses the two dominoes that it has, and gains the other two.
    fn flip(&mut self, word: usize, squares: u64, row_words: usize) {
        self.flat[word] ^= squares;
        self.flat[word + row_words] ^= squares;
        self.upright[word] ^= squares | squares << 1;
        self.upright[word + 1] ^= squares >> 63;
    }
}
