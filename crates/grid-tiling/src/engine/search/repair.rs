//! Finds a tiling that keeps to the supplies, by repairing one that does not.
//!
//! A search that places tiles one after another spends the easy ones first, and learns only at the
//! far end of the board that the awkward ones are left. Here the board is always full. Each move
//! lifts a few neighbouring tiles and fills that *window* again, in a way that brings the tally no
//! further from the supplies. With two `I3` too many and two `L3` too few:
//!
//! ```text
//! a a a      . . .      c c d
//! b b b      . . .      c d d
//! ```
//!
//! Each missing or spare copy has a price, which rises for as long as the fault lasts. So an awkward
//! tile is soon worth the place of an easier one, and the fault moves on until it is easy to mend.
//! Local search calls this the breakout method. A full board has the right area and the right
//! number of cells of each colour, so no rule is needed for those.
//!
//! A move takes about a millisecond, whatever the size of the board. The method never shows that
//! there is no tiling. Its random choices come from a fixed seed.

mod tally;
mod window;

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory, Result, Run};
use tally::Tally;
use window::Window;

/// The tiles in a window. Small ones are quick to fill, and large ones have more fillings.
const TILES_IN_A_WINDOW: RangeInclusive<u32> = 4..=8;
/// The search of one window ends after so many steps.
const STEPS_PER_WINDOW: u64 = 4000;
/// The tiles that are drawn in looking for a spare one, and for one that fits a window closely.
const DRAWS_FOR_A_SPARE: usize = 16;
const DRAWS_FOR_A_NEIGHBOUR: usize = 4;

/// A tiling, and how far it is from the supplies.
pub(crate) struct Repair {
    /// The placement on each cell.
    owners: Vec<Id>,
    tally: Tally,
    random: ChaCha8Rng,
    _claim: Claim,
}

impl Repair {
    /// Starts from a `tiling` that may break any of the puzzle's limits.
    pub(crate) fn new(puzzle: &Puzzle, tiling: &[Id]) -> Result<Self, OutOfMemory> {
        let mut repair = Self {
            _claim: puzzle.memory().reserve(bytes_of::<Id>(puzzle.area()))?,
            owners: vec![0; puzzle.area()],
            tally: Tally::new(puzzle),
            random: ChaCha8Rng::seed_from_u64(0),
        };
        repair.lay(puzzle, tiling);
        Ok(repair)
    }

    /// Goes on for about `most_steps`. Gives the tiling, in rising order, once it is within the limits.
    pub(crate) fn advance(
        &mut self,
        puzzle: &Puzzle,
        most_steps: u64,
        run: &Run<'_>,
    ) -> Result<Option<Vec<Id>>> {
        let mut steps = 0;
        while self.tally.cost() > 0 {
            if steps > most_steps {
                log::debug!(
                    "repair: {} cells are still in the wrong tiles",
                    self.tally.faulty_cells()
                );
                return Ok(None);
            }
            let done = puzzle.area().saturating_sub(self.tally.faulty_cells());
            run.report(done, puzzle.area(), steps)?;
            steps += self.refill_a_window(puzzle);
        }
        Ok(Some(self.owners.iter().copied().sorted_unstable().dedup().collect()))
    }

    /// Makes one move, and gives the steps that it took.
    fn refill_a_window(&mut self, puzzle: &Puzzle) -> u64 {
        let cost = self.tally.cost();
        let lifted = self.choose_tiles(puzzle);
        for &placement in &lifted {
            self.tally.take_back(self.tally.account(puzzle, placement));
        }
        let window = Window::new(puzzle, &lifted, &self.tally, &mut self.random);
        let (filling, steps) = window.cheapest_filling(&mut self.tally, cost, STEPS_PER_WINDOW);
        self.lay(puzzle, &filling.unwrap_or(lifted));
        if self.tally.cost() == cost {
            self.tally.raise_prices();
        }
        steps
    }

    fn lay(&mut self, puzzle: &Puzzle, placements: &[Id]) {
        for &placement in placements {
            self.tally.spend(self.tally.account(puzzle, placement));
            for &cell in puzzle.cells(placement) {
                self.owners[cell as usize] = placement;
            }
        }
    }

    /// Some tiles that lie close together. A compact window has more fillings than a ragged one.
    fn choose_tiles(&mut self, puzzle: &Puzzle) -> Vec<Id> {
        let wanted = self.random.random_range(TILES_IN_A_WINDOW) as usize;
        let mut chosen = Vec::new();
        let mut area = 0;
        // The tile beyond each side of a cell on the window's outline.
        let mut beyond = vec![self.choose_first_tile(puzzle)];
        while chosen.len() < wanted {
            let drawn =
                (0..DRAWS_FOR_A_NEIGHBOUR).filter_map(|_| beyond.choose(&mut self.random).copied());
            let contact = |tile: &Id| beyond.iter().filter(|&other| other == tile).count();
            let Some(next) = drawn.max_by_key(contact) else { break };
            area += puzzle.cells(next).len();
            if area > Window::MOST_CELLS {
                break;
            }
            chosen.push(next);
            for &cell in puzzle.cells(next) {
                beyond.extend(puzzle.neighbours(cell).iter().map(|&it| self.owners[it as usize]));
            }
            beyond.retain(|tile| !chosen.contains(tile));
        }
        chosen
    }

    /// A spare copy must be lifted to be mended, so those are preferred.
    fn choose_first_tile(&mut self, puzzle: &Puzzle) -> Id {
        let mut tile = 0;
        for _ in 0..DRAWS_FOR_A_SPARE {
            // Drawn as a `u32`, so that the result is the same on every machine.
            tile = self.owners[self.random.random_range(puzzle.all_cells()) as usize];
            if self.tally.has_spare(self.tally.account(puzzle, tile)) {
                break;
            }
        }
        tile
    }
}
