//! Tells which placements fit a bitboard without trying any.
//!
//! A bitboard has a bit for each covered cell and each spent supply; see [`layout`]. For each cell,
//! and each byte of the cells after it or of the supplies, a *sieve* maps the byte to the set of
//! placements that it leaves possible. The sets' intersection is the answer: five look-ups in place
//! of 63 trials for pentominoes.
//!
//! ```text
//! placements   p  q  r
//! first byte   1  0  1     it has a cell of `q` covered
//! second byte  1  1  0     it has the tile of `r` spent
//! fitting      1  0  0
//! ```

mod board;
mod fork;
mod layout;
mod sieves;

use std::iter;

use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, RunError};
pub(super) use board::{first_difference, Bitboard, WORD};
use board::{first_open, BYTE};
pub(super) use fork::Fork;
use fork::{pass, Group, SIEVES_PER_PASS};
use layout::{BitLayout, SupplyCounter};
use sieves::{add_walls, Catalogue, Rule, Sieve};

/// A set of placements is one word, so a cell with more has several groups.
const GROUP_SIZE: usize = WORD;
/// The most bits for cells and limited tiles, at one for each.
const MOST_BITS: usize = 1024;
/// The lengths of a bitboard in words. The largest has room for counters of several bits.
pub(super) const SMALL: usize = 2;
pub(super) const MEDIUM: usize = 4;
pub(super) const LARGE: usize = 32;

pub(super) struct Table {
    /// The length of a bitboard.
    pub(super) words: usize,
    /// The most groups at any cell.
    pub(super) most_groups: usize,
    layout: BitLayout,
    /// A bitboard for each placement, end to end: what it adds.
    additions: Vec<u64>,
    /// The groups of each cell, less any placement that overdraws a supply all by itself.
    groups: Vec<Vec<Group>>,
    sieves: Vec<Sieve>,
    /// The sieves of a group for the cells ahead, and then for the supplies. Every group has as many.
    cell_sieves: usize,
    supply_sieves: usize,
    _claim: Claim,
}

/// Refuses more cells and limited tiles than a search takes.
pub(crate) fn check_width(cells_and_tiles: usize) -> Result<()> {
    let bits = cells_and_tiles + 1;
    if bits > MOST_BITS {
        return Err(RunError::TooWide { bits, limit: MOST_BITS });
    }
    Ok(())
}

/// The length of the puzzle's bitboard, unless it is too wide for one.
pub(super) fn bitboard_words(puzzle: &Puzzle) -> Result<usize> {
    check_width(puzzle.area() + puzzle.limits.len())?;
    let bits = BitLayout::new(puzzle).counter_bits.end;
    let shortest = [SMALL, MEDIUM, LARGE].into_iter().find(|words| bits <= words * WORD);
    shortest.ok_or(RunError::TooWide { bits, limit: LARGE * WORD })
}

impl Table {
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self> {
        let words = bitboard_words(puzzle)?;
        let layout = BitLayout::new(puzzle);
        let all_words = words * puzzle.placements().len();
        let claim = puzzle.memory().reserve(bytes_of::<u64>(all_words))?;
        let mut additions = vec![0; all_words];
        let cell_sieves = (puzzle.reach() as usize).div_ceil(BYTE);
        let supply_sieves = layout.counter_bits.len().div_ceil(BYTE);

        let mut catalogue = Catalogue::new(claim);
        let mut groups = Vec::with_capacity(puzzle.area());
        for cell in puzzle.all_cells() {
            let placements = puzzle.starting_at(cell);
            let mut of_cell = Vec::new();
            for first in placements.clone().step_by(GROUP_SIZE) {
                let mut members = 0;
                let mut rules = vec![Rule::default(); (cell_sieves + supply_sieves) * BYTE];
                let (ahead, supplies) = rules.split_at_mut(cell_sieves * BYTE);
                for placement in (first..placements.end).take(GROUP_SIZE) {
                    let member = 1 << (placement - first);
                    // The first cell is open, or the group would not be asked.
                    for &other in &puzzle.cells(placement)[1..] {
                        ahead[(other - cell - 1) as usize].needed_by |= member;
                    }
                    let addition = &mut additions[placement as usize * words..][..words];
                    let need =
                        |bit: usize| supplies[bit - layout.counter_bits.start].needed_by |= member;
                    if layout.write_placement(puzzle, placement, addition, need) {
                        members |= member;
                    }
                }
                add_walls(ahead, members, cell, puzzle);
                of_cell.push(Group { first, members, first_sieve: catalogue.start(rules)? as u32 });
            }
            groups.push(of_cell);
        }

        let Catalogue { sieves, claim: _claim, .. } = catalogue;
        Ok(Self {
            words,
            most_groups: groups.iter().map(Vec::len).max().unwrap_or(0),
            layout,
            additions,
            groups,
            sieves,
            cell_sieves,
            supply_sieves,
            _claim,
        })
    }

    /// The most reads of its tables for one partial tiling.
    pub(super) fn lookups(&self) -> usize {
        self.most_groups * (self.cell_sieves + self.supply_sieves + 2)
    }

    pub(super) fn cells(&self) -> usize {
        self.groups.len()
    }

    /// The bits of a bitboard that are in use.
    pub(super) fn bits(&self) -> usize {
        self.layout.counter_bits.end
    }

    pub(super) fn counters(&self) -> &[SupplyCounter] {
        &self.layout.counters
    }

    /// What each placement adds to a bitboard, but for those that no tiling can have.
    pub(super) fn additions(&self) -> impl Iterator<Item = (Id, &[u64])> + Clone {
        let all = (0..).zip(self.additions.chunks(self.words));
        all.filter(|(_, addition)| addition.iter().any(|&word| word != 0))
    }

    /// The cells that `board` has covered.
    pub(super) fn covered(&self, board: &[u64]) -> usize {
        let (whole, rest) = (self.cells() / WORD, self.cells() % WORD);
        let last = board[whole] & ((1 << rest) - 1);
        board[..whole].iter().chain([&last]).map(|word| word.count_ones() as usize).sum()
    }

    /// The bitboard of the partial tiling that `path` makes.
    pub(super) fn follow<const WORDS: usize>(&self, path: &[Id]) -> Bitboard<WORDS> {
        debug_assert_eq!(WORDS, self.words);
        let board = self.with_copies(iter::repeat(0)).expect("no supply is below 0");
        path.iter().fold(board, |board, &placement| self.place(board, placement))
    }

    /// The copies of each limited tile that `board` has used, unless it has used too many.
    pub(super) fn copies(&self, board: &[u64]) -> Option<Vec<u64>> {
        self.layout.copies(board)
    }

    /// The bitboard that covers no cell but has used such `copies`, if the supplies allow.
    pub(super) fn with_copies<const WORDS: usize>(
        &self,
        copies: impl Iterator<Item = u64>,
    ) -> Option<Bitboard<WORDS>> {
        let mut board = [0; WORDS];
        self.layout.write_copies(copies, &mut board).then_some(board)
    }

    /// `board` with a `placement` that fits it.
    #[inline(always)]
    pub(super) fn place<const WORDS: usize>(
        &self,
        mut board: Bitboard<WORDS>,
        placement: Id,
    ) -> Bitboard<WORDS> {
        let addition = &self.additions.as_chunks::<WORDS>().0[placement as usize];
        for index in 0..WORDS {
            board[index] += addition[index];
        }
        board
    }

    /// Whether `child` is `board` with this `placement`, which need not fit it.
    pub(super) fn leads_to<const WORDS: usize>(
        &self,
        board: Bitboard<WORDS>,
        placement: Id,
        child: &Bitboard<WORDS>,
    ) -> bool {
        let addition = &self.additions.as_chunks::<WORDS>().0[placement as usize];
        (0..WORDS).all(|index| child[index] - board[index] == addition[index])
    }

    /// Whether every cell is covered, with the copies that the supplies ask for.
    pub(super) fn is_tiling<const WORDS: usize>(&self, board: &Bitboard<WORDS>) -> bool {
        first_open(board) == self.cells() && self.layout.meets_supplies(board)
    }

    /// The groups of placements that begin at the first open cell, or `None` if there is none.
    #[inline(always)]
    pub(super) fn groups<const WORDS: usize>(&self, board: &Bitboard<WORDS>) -> Option<&[Group]> {
        self.groups.get(first_open(board)).map(Vec::as_slice)
    }

    /// Leaves in each fork only the placements that fit its bitboard.
    ///
    /// It takes all the forks through a few sieves before it goes on to the next. With such short
    /// loops the processor has many look-ups under way at once.
    #[inline(always)]
    pub(super) fn sift<const WORDS: usize>(&self, forks: &mut [Fork<WORDS>]) {
        if forks.is_empty() {
            return;
        }
        for done in (0..self.cell_sieves).step_by(SIEVES_PER_PASS) {
            let start = |board: &Bitboard<WORDS>| first_open(board) + 1 + done * BYTE;
            pass(forks, &self.sieves[done..], self.cell_sieves - done, start);
        }
        for done in (0..self.supply_sieves).step_by(SIEVES_PER_PASS) {
            let start = self.layout.counter_bits.start + done * BYTE;
            let sieves = &self.sieves[self.cell_sieves + done..];
            pass(forks, sieves, self.supply_sieves - done, |_| start);
        }
    }

    /// `board` with each placement that fits it, in rising order.
    pub(super) fn children<'a, const WORDS: usize>(
        &'a self,
        board: &'a Bitboard<WORDS>,
    ) -> impl Iterator<Item = Bitboard<WORDS>> + 'a {
        let mut groups = self.groups(board).unwrap_or_default().iter();
        let mut fork = [Fork { board: *board, group: Group::default() }];
        iter::from_fn(move || {
            while fork[0].group.is_empty() {
                fork[0].group = *groups.next()?;
                self.sift(&mut fork);
            }
            Some(self.place(*board, fork[0].group.take()))
        })
    }
}
