//! Makes the sieves of a table. Where rows repeat, like cells share theirs, which spares the cache.
//!
//! A sieve rules out the placements that need a bit of its byte clear. It also rules out those that
//! would wall in an open cell, as far as its byte shows. That costs nothing in the search:
//!
//! ```text
//! # # # # #      The byte holds `a` to `h`. If `a` is open and `b` is covered, a placement at `*`
//! * a b c d      that covers `e` and `f`, but not `a`, leaves `a` with no open neighbour.
//! e f g h .
//! ```

use rustc_hash::FxHashMap;

use super::board::BYTE;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory};

/// For each value of a byte, the placements that it leaves possible.
pub(super) type Sieve = [u64; 1 << BYTE];

/// What one bit of a bitboard means for the placements of a group.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Rule {
    /// The placements that need the bit clear.
    pub(super) needed_by: u64,
    /// If it is a cell, the placements that leave it open, and its neighbours in other bytes covered.
    walled_by: u64,
    /// Its neighbours in the same byte.
    neighbours: u8,
}

/// Completes the `rules` for the cells after `first`, which say so far what the `members` need.
pub(super) fn add_walls(rules: &mut [Rule], members: u64, first: Id, puzzle: &Puzzle) {
    for (cell, bit) in (first + 1..puzzle.area() as Id).zip(0..rules.len()) {
        let mut walled_by = members & !rules[bit].needed_by;
        let mut neighbours = 0;
        // The cells up to the first are covered in any case.
        for &other in puzzle.neighbours(cell).iter().filter(|&&other| other > first) {
            let other_bit = (other - first - 1) as usize;
            if other_bit / BYTE == bit / BYTE {
                neighbours |= 1 << (other_bit % BYTE);
            } else {
                walled_by &= rules.get(other_bit).map_or(0, |rule| rule.needed_by);
            }
        }
        if walled_by != 0 && !puzzle.stands_alone(cell) {
            rules[bit] = Rule { walled_by, neighbours, ..rules[bit] };
        }
    }
}

/// The sieves so far, each set of them once.
pub(super) struct Catalogue {
    pub(super) sieves: Vec<Sieve>,
    /// Where the sieves for some rules start.
    starts: FxHashMap<Vec<Rule>, usize>,
    pub(super) claim: Claim,
}

impl Catalogue {
    pub(super) fn new(claim: Claim) -> Self {
        Self { sieves: Vec::new(), starts: FxHashMap::default(), claim }
    }

    /// The number of the first of the sieves for the `rules` of some bytes.
    pub(super) fn start(&mut self, rules: Vec<Rule>) -> Result<usize, OutOfMemory> {
        if let Some(&start) = self.starts.get(&rules) {
            return Ok(start);
        }
        let start = self.sieves.len();
        self.claim.add(bytes_of::<Sieve>(rules.len() / BYTE) + bytes_of::<Rule>(rules.len()))?;
        self.sieves.reserve_exact(rules.len() / BYTE);
        self.sieves.extend(rules.chunks(BYTE).map(sieve));
        self.starts.insert(rules, start);
        Ok(start)
    }
}

fn sieve(rules: &[Rule]) -> Sieve {
    // A byte leaves possible what all of its bits do. So the entries with a bit set follow from
    // those below them: `sieve[0b0110] = sieve[0b0010] & !rules[2].needed_by`.
    let mut sieve = [u64::MAX; 1 << BYTE];
    for (bit, rule) in rules.iter().enumerate() {
        for lower in 0..1 << bit {
            sieve[lower | 1 << bit] = sieve[lower] & !rule.needed_by;
        }
    }

    for (bit, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.walled_by != 0) {
        for byte in (0..=u8::MAX).filter(|byte| byte & 1 << bit == 0) {
            let mut walling = rule.walled_by;
            let mut open_neighbours = rule.neighbours & !byte;
            while open_neighbours != 0 {
                walling &= rules[open_neighbours.trailing_zeros() as usize].needed_by;
                open_neighbours &= open_neighbours - 1;
            }
            sieve[usize::from(byte)] &= !walling;
        }
    }
    sieve
}
