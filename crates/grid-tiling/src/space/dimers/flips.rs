//! Tilings by dominoes or lozenges as rows of bits, and the flips that lead from one to another.
//!
//! In a drawing, a lozenge is a domino too: triangles are a grid that lacks every second upright
//! one. A *face* is a smallest ring of cells. It can be tiled in two ways, and a *flip* goes from
//! one to the other:
//!
//! ```text
//! a b          a a          ^ v ^      a b b          a a b
//! a b   <-->   b b          v ^ v      a c c   <-->   c c b
//! ```
//!
//! Thurston showed that a tiling is a surface of heights, and that a flip to the right above raises
//! one point of it, or lowers it if the face starts at a white square. On a board with no hole,
//! flips connect all the tilings, and there is one highest and one lowest.
//!
//! Faces that share no tile flip at once, 64 bits at a time.

use grid_core::space::Layout;
use grid_core::Cell;
use itertools::Itertools;

use crate::puzzle::{parts, Id};
use crate::runtime::{bytes_of, Claim, OutOfMemory};
use crate::space::{BoardPuzzle, Bounds};

/// The most sets of dominoes that are in use at once.
const MOST_SETS: usize = 6;

/// The faces of a lattice, each known by its first cell.
struct Faces {
    /// The two ways to tile one.
    ways: [&'static [Domino]; 2],
    /// Between them, these visit each face once.
    passes: [Pass; 2],
}

/// A domino, by its upper or left cell within a face.
struct Domino {
    direction: usize,
    down: usize,
    right: u32,
}

const FLAT: usize = 0;
const UPRIGHT: usize = 1;

struct Pass {
    /// The faces of an even row, and those of an odd one.
    columns: [u64; 2],
    /// Whether the second way is the higher.
    rises: bool,
}

const EVERY_SECOND: u64 = 0x5555_5555_5555_5555;
const TWO_OF_FOUR: u64 = 0x3333_3333_3333_3333;

const OF_SQUARES: Faces = Faces {
    ways: [&[upright(0), upright(1)], &[flat(0, 0), flat(1, 0)]],
    passes: [
        Pass { columns: [EVERY_SECOND, !EVERY_SECOND], rises: true },
        Pass { columns: [!EVERY_SECOND, EVERY_SECOND], rises: false },
    ],
};

const OF_TRIANGLES: Faces = Faces {
    ways: [&[upright(0), flat(0, 1), flat(1, 1)], &[upright(2), flat(0, 0), flat(1, 0)]],
    passes: [
        Pass { columns: [TWO_OF_FOUR; 2], rises: true },
        Pass { columns: [!TWO_OF_FOUR; 2], rises: true },
    ],
};

const fn flat(down: usize, right: u32) -> Domino {
    Domino { direction: FLAT, down, right }
}

const fn upright(right: u32) -> Domino {
    Domino { direction: UPRIGHT, down: 0, right }
}

pub(crate) struct Flips {
    is_of_triangles: bool,
    rows: usize,
    /// For each placement, twice the number of its bit, and its direction.
    positions: Vec<u32>,
    /// The words in a row. Its last bit is never a cell, so nothing spills into the next row.
    row_words: usize,
    /// The faces that have all their dominoes among the placements.
    faces: Vec<u64>,
    _claim: Claim,
}

/// A set of dominoes of each direction, each as a bit at its upper or left cell.
#[derive(Clone, PartialEq)]
pub(crate) struct Dominoes([Vec<u64>; 2]);

impl Flips {
    /// The flips of a pairing, if it is on a flat board of squares or triangles with no hole.
    pub(crate) fn new(on_board: &BoardPuzzle) -> Result<Option<Self>, OutOfMemory> {
        let is_of_triangles = match on_board.layout() {
            Layout::Flat => false,
            Layout::Triangles { .. } => true,
            _ => return Ok(None),
        };
        let puzzle = &on_board.puzzle;
        let bounds = Bounds::around(puzzle.all_cells().map(|cell| on_board.place(cell)));
        let (rows, row_words) = (bounds.size.rows, bounds.size.columns / 64 + 1);
        // A spare row and a spare word let every face look below and to its right.
        let words = (rows + 1) * row_words + 1;
        let bytes =
            bytes_of::<u64>(2 * MOST_SETS * words) + bytes_of::<u32>(puzzle.placements().len());
        let _claim = puzzle.memory().reserve(bytes)?;
        let position = |placement| {
            let [one, other] = puzzle.pair(placement).map(|cell| on_board.place(cell));
            let Cell { row, column } = bounds.inside(one.min(other));
            let direction = if one.row == other.row { FLAT } else { UPRIGHT };
            (2 * (row * row_words * 64 + column) + direction) as u32
        };
        let positions = puzzle.placements().map(position).collect();
        let faces = vec![0; words];
        let mut flips = Self { is_of_triangles, rows, positions, row_words, faces, _claim };

        let all = flips.dominoes(&puzzle.placements().collect_vec());
        let [one, other] = if is_of_triangles { OF_TRIANGLES.ways } else { OF_SQUARES.ways };
        for word in 0..flips.words() {
            flips.faces[word] = all.holds(one, word, row_words) & all.holds(other, word, row_words);
        }
        // Euler's formula gives all the faces of the graph of cells. Any other one is a hole.
        let parts = parts::split(puzzle).bounds.len() - 1;
        let all_faces = (puzzle.placements().len() + parts).saturating_sub(puzzle.area());
        let faces: usize = flips.faces.iter().map(|word| word.count_ones() as usize).sum();
        Ok((faces == all_faces).then_some(flips))
    }

    /// The words that hold the board's cells.
    pub(crate) fn words(&self) -> usize {
        self.rows * self.row_words
    }

    pub(crate) fn dominoes(&self, placements: &[Id]) -> Dominoes {
        let mut dominoes = Dominoes([FLAT, UPRIGHT].map(|_| vec![0; self.faces.len()]));
        for &placement in placements {
            let (direction, word, bit) = self.position(placement);
            dominoes.0[direction][word] |= bit;
        }
        dominoes
    }

    /// The placements of `dominoes`, in rising order.
    pub(crate) fn placements(&self, dominoes: &Dominoes) -> Vec<Id> {
        let is_in = |&placement: &Id| {
            let (direction, word, bit) = self.position(placement);
            dominoes.0[direction][word] & bit != 0
        };
        (0..self.positions.len() as Id).filter(is_in).collect()
    }

    fn position(&self, placement: Id) -> (usize, usize, u64) {
        let position = self.positions[placement as usize] as usize;
        let bit = position / 2;
        (position % 2, bit / 64, 1 << (bit % 64))
    }

    /// Offers each face one flip: upward if its bit in `coins` is set, and otherwise downward.
    /// If one tiling is nowhere below another, the same coins keep it so.
    pub(crate) fn toss(&self, tiling: &mut Dominoes, coins: &[u64]) {
        if self.is_of_triangles {
            self.toss_faces(&OF_TRIANGLES, tiling, coins);
        } else {
            self.toss_faces(&OF_SQUARES, tiling, coins);
        }
    }

    /// This is inlined so that the loops over a face's dominoes unroll.
    #[inline(always)]
    fn toss_faces(&self, faces: &Faces, tiling: &mut Dominoes, coins: &[u64]) {
        let ([first, second], row_words) = (faces.ways, self.row_words);
        for pass in &faces.passes {
            for row in 0..self.rows {
                let words = row * row_words..(row + 1) * row_words;
                for (&coins, word) in coins[words.clone()].iter().zip(words) {
                    let wants_second = if pass.rises { coins } else { !coins };
                    let to_second = tiling.holds(first, word, row_words) & wants_second;
                    let to_first = tiling.holds(second, word, row_words) & !wants_second;
                    let flipped = (to_second | to_first) & self.faces[word] & pass.columns[row % 2];
                    tiling.toggle(first, word, flipped, row_words);
                    tiling.toggle(second, word, flipped, row_words);
                }
            }
        }
    }
}

impl Dominoes {
    /// The faces in one word that hold all the dominoes of a `way`.
    #[inline(always)]
    fn holds(&self, way: &[Domino], word: usize, row_words: usize) -> u64 {
        let mut faces = u64::MAX;
        for domino in way {
            let words = &self.0[domino.direction][word + domino.down * row_words..];
            faces &= words[0] >> domino.right | words[1].unbounded_shl(64 - domino.right);
        }
        faces
    }

    /// Each of `faces` loses the dominoes of a `way`, or gains them.
    #[inline(always)]
    fn toggle(&mut self, way: &[Domino], word: usize, faces: u64, row_words: usize) {
        for domino in way {
            let words = &mut self.0[domino.direction][word + domino.down * row_words..];
            words[0] ^= faces << domino.right;
            words[1] ^= faces.unbounded_shr(64 - domino.right);
        }
    }
}
