//! Counts the tilings of a subtree, many partial tilings at a time.
//!
//! A plain search spends most of its time on branches that the processor cannot predict: whether
//! any placement fits, and whether another does. A count needs no order, so it keeps a stack of
//! *forks*, each a bitboard with the placements still to try on it. A round takes one placement
//! from each of the top forks, and then makes forks of the new bitboards:
//!
//! ```text
//! stack      A:pq  B:r  C:st
//! take       A:q   C:t              and the bitboards A+p, B+r and C+s
//! push       A:q   C:t  B+r:uv      nothing fits the other two
//! ```
//!
//! Each loop writes regardless, and moves its index by the outcome. The newest forks go first, so
//! the stack holds at most a few rounds for each level of the tree.

use crate::engine::search::table::{Bitboard, Fork, Table};
use crate::runtime::{Buffer, Memory, OutOfMemory};

/// The forks in a round. They stay in the innermost cache.
const ROUND: usize = 128;

pub(super) struct Stack<'a, const WORDS: usize> {
    pub(super) table: &'a Table,
    memory: &'a Memory,
    forks: Buffer<Fork<WORDS>>,
    height: usize,
    /// The bitboards that are to become forks.
    boards: Vec<Bitboard<WORDS>>,
    pub(super) tilings: u64,
}

impl<'a, const WORDS: usize> Stack<'a, WORDS> {
    /// A stack that will count the completions of `board`.
    pub(super) fn new(table: &'a Table, board: Bitboard<WORDS>, memory: &'a Memory) -> Self {
        Self { table, memory, forks: Buffer::default(), height: 0, boards: vec![board], tilings: 0 }
    }

    /// Does a round, and returns the number of new partial tilings. That is 0 at the end.
    pub(super) fn advance(&mut self) -> Result<usize, OutOfMemory> {
        let room = self.height + ROUND * self.table.most_groups;
        self.forks.fit(room.next_power_of_two(), self.height, self.memory)?;
        let free = &mut self.forks[self.height..];
        let new = write_forks(self.table, &self.boards, free, &mut self.tilings);
        self.table.sift(&mut free[..new]);
        self.height += drop_empty(&mut free[..new]);

        let taken = self.height.min(ROUND);
        self.height -= taken;
        let top = &mut self.forks[self.height..][..taken];
        self.boards.resize(taken, [0; WORDS]);
        self.height += take_placements(self.table, top, &mut self.boards);
        Ok(taken)
    }

    /// The bitboards whose completions are still to be counted, the deepest first.
    pub(super) fn unvisited(&self) -> Vec<Bitboard<WORDS>> {
        let mut boards = self.boards.clone();
        for &Fork { board, mut group } in self.forks[..self.height].iter().rev() {
            while !group.is_empty() {
                boards.push(self.table.place(board, group.take()));
            }
        }
        boards
    }
}

/// Writes the forks of some `boards`, and returns their number. Counts those that are `tilings`.
#[inline(never)]
fn write_forks<const WORDS: usize>(
    table: &Table,
    boards: &[Bitboard<WORDS>],
    forks: &mut [Fork<WORDS>],
    tilings: &mut u64,
) -> usize {
    let mut written = 0;
    for board in boards {
        let Some(groups) = table.groups(board) else {
            *tilings += u64::from(table.is_tiling(board));
            continue;
        };
        for &group in groups {
            forks[written] = Fork { board: *board, group };
            written += 1;
        }
    }
    written
}

/// Takes a placement from each fork, and writes the `boards` that they lead to. Moves the forks
/// that have more to the front, and returns their number.
#[inline(never)]
fn take_placements<const WORDS: usize>(
    table: &Table,
    forks: &mut [Fork<WORDS>],
    boards: &mut [Bitboard<WORDS>],
) -> usize {
    let mut kept = 0;
    for index in 0..forks.len() {
        let mut fork = forks[index];
        boards[index] = table.place(fork.board, fork.group.take());
        forks[kept] = fork;
        kept += usize::from(!fork.group.is_empty());
    }
    kept
}

/// Moves the forks that have a placement to the front, and returns their number.
#[inline(never)]
fn drop_empty<const WORDS: usize>(forks: &mut [Fork<WORDS>]) -> usize {
    let mut kept = 0;
    for index in 0..forks.len() {
        let is_empty = forks[index].group.is_empty();
        forks[kept] = forks[index];
        kept += usize::from(!is_empty);
    }
    kept
}
