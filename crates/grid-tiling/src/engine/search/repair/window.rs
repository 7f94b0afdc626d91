//! Fills a few cells as cheaply as it can, by branch and bound on a bitboard.

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::tally::Tally;
use crate::puzzle::{Id, Puzzle};

/// Listing so many of a window's placements takes about as long as a step of the search.
const PLACEMENTS_PER_STEP: usize = 8;

/// The cells under some lifted tiles. Bit `i` stands for the `i`th of them.
pub(super) struct Window {
    /// The placements that begin at each cell and stay in the window, in a random order.
    candidates: Vec<Vec<Fitting>>,
    /// The steps that listing them took.
    steps: u64,
}

#[derive(Clone, Copy)]
struct Fitting {
    cells: u128,
    placement: Id,
    account: usize,
}

impl Window {
    pub(super) const MOST_CELLS: usize = u128::BITS as usize;

    pub(super) fn new(
        puzzle: &Puzzle,
        lifted: &[Id],
        tally: &Tally,
        random: &mut ChaCha8Rng,
    ) -> Self {
        let cells = lifted.iter().flat_map(|&placement| puzzle.cells(placement));
        let cells = cells.copied().sorted_unstable().collect_vec();
        let bit = |cell: &Id| Some(1u128 << cells.binary_search(cell).ok()?);
        let mut candidates = Vec::with_capacity(cells.len());
        let mut listed = 0;
        for &cell in &cells {
            let mut here = Vec::new();
            for placement in puzzle.starting_at(cell) {
                if let Some(cells) = puzzle.cells(placement).iter().rev().map(bit).sum() {
                    let account = tally.account(puzzle, placement);
                    here.push(Fitting { cells, placement, account });
                }
            }
            listed += puzzle.starting_at(cell).len();
            here.shuffle(random);
            candidates.push(here);
        }
        Self { candidates, steps: (listed / PLACEMENTS_PER_STEP) as u64 }
    }

    /// The cheapest filling that is met in `most_steps` and leaves the tally's cost at no more than
    /// `most_cost`, and the steps that were taken. The tally ends as it began.
    pub(super) fn cheapest_filling(
        &self,
        tally: &mut Tally,
        most_cost: u64,
        most_steps: u64,
    ) -> (Option<Vec<Id>>, u64) {
        let mut search = Filler {
            window: self,
            wanted: tally.wanted(),
            tally,
            cost_to_beat: most_cost + 1,
            steps_left: most_steps,
            path: Vec::new(),
            best: None,
        };
        let cells = self.candidates.len();
        search.fill((0..cells).map(|cell| 1u128 << cell).sum());
        (search.best, 1 + self.steps + most_steps - search.steps_left)
    }
}

struct Filler<'a> {
    window: &'a Window,
    tally: &'a mut Tally,
    wanted: Vec<usize>,
    cost_to_beat: u64,
    steps_left: u64,
    path: Vec<Id>,
    best: Option<Vec<Id>>,
}

impl Filler<'_> {
    fn fill(&mut self, open: u128) {
        let least_cost = self.tally.least_cost(&self.wanted, open.count_ones().into());
        if least_cost >= self.cost_to_beat || self.steps_left == 0 {
            return;
        }
        if open == 0 {
            self.cost_to_beat = least_cost;
            self.best = Some(self.path.clone());
            return;
        }
        self.steps_left -= 1;
        for candidate in &self.window.candidates[open.trailing_zeros() as usize] {
            if candidate.cells & !open == 0 {
                self.tally.spend(candidate.account);
                self.path.push(candidate.placement);
                self.fill(open & !candidate.cells);
                self.path.pop();
                self.tally.take_back(candidate.account);
            }
        }
    }
}
