//! Depth-first search with conflict-directed backjumping, for boards too wide to count.
//!
//! A tile that spoils a cell in the next row is found out only a row later. Plain backtracking
//! would first try every arrangement of the tiles in between, which is exponential in the width.
//! Here each dead end names the tiles that caused it, and the search goes straight back to the
//! latest of them. Nothing that it skips holds a tiling, so it is still exhaustive.

use std::ops::Range;

use num_integer::gcd;

use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run};

/// Stands for the owner of a cell that no placement covers. It is greater than any depth.
const OPEN: Id = Id::MAX;
/// The steps between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 12;
/// An allowance for each cell's owner, bounds, place on the path and list of depths to blame.
const IDS_PER_CELL: usize = 22;
/// With no unlimited tile any period is right, and one with many divisors tells the most.
const DEFAULT_PERIOD: usize = 60;

/// The tilings of a puzzle, each found when it is asked for. Every call must get the same puzzle.
pub(crate) struct Listing {
    partial: PartialTiling,
    /// The choice that the search goes on with, until it has ended.
    choice: Option<Choice>,
    steps: u64,
    _claim: Claim,
}

impl Listing {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self> {
        let placed_cells = puzzle.cells_of_all(puzzle.placements()).len();
        let id_bytes = bytes_of::<Id>(placed_cells + IDS_PER_CELL * puzzle.area());
        let _claim = puzzle.memory().reserve(id_bytes + bytes_of::<Choice>(puzzle.area()))?;
        let partial = PartialTiling::new(puzzle);
        let choice = Some(partial.choice_from(puzzle, 0));
        Ok(Self { partial, choice, steps: 0, _claim })
    }

    /// Searches until it has a tiling for [`next`](Self::next), or knows that there is none. Gives
    /// `false` after `most_steps` in all. A step places a tile or jumps back.
    pub(crate) fn finds_first_within(
        &mut self,
        puzzle: &Puzzle,
        most_steps: u64,
        run: &Run<'_>,
    ) -> Result<bool> {
        while let Some(choice) = &self.choice {
            if self.steps.is_multiple_of(REPORT_INTERVAL) {
                run.report(choice.cell as usize, puzzle.area(), self.steps)?;
            }
            if self.steps > most_steps {
                return Ok(false);
            }
            let is_new_tiling = choice.cell as usize == puzzle.area()
                && !choice.blame.is_on_everything()
                && self.partial.has_used_required_tiles(puzzle);
            if is_new_tiling {
                break;
            }
            self.choice = self.choice.take().and_then(|choice| self.partial.step(puzzle, choice));
            self.steps += 1;
        }
        Ok(true)
    }

    /// The placements of the next tiling, in rising order.
    pub(crate) fn next(&mut self, puzzle: &Puzzle, run: &Run<'_>) -> Result<Option<&[Id]>> {
        self.finds_first_within(puzzle, u64::MAX, run)?;
        let Some(choice) = &mut self.choice else { return Ok(None) };
        choice.blame.everything();
        Ok(Some(&self.partial.path))
    }
}

/// The choice of a placement for one cell.
struct Choice {
    cell: Id,
    untried: Range<Id>,
    blame: Blame,
}

/// The earlier choices, by depth, that are why those tried here have failed.
#[derive(Default)]
struct Blame {
    /// Every depth below this one is to blame.
    all_below: Id,
    others: Vec<Id>,
}

impl Blame {
    fn everything(&mut self) {
        self.all_below = Id::MAX;
    }

    fn is_on_everything(&self) -> bool {
        self.all_below == Id::MAX
    }

    /// The deepest choice that is to blame, on a path of so many placements.
    fn deepest(&self, path_length: Id) -> Option<Id> {
        let deepest_of_all_below = self.all_below.min(path_length).checked_sub(1);
        self.others.iter().copied().max().max(deepest_of_all_below)
    }

    /// Takes over the blame of a `later` choice, as far as it falls on depths below `depth`.
    fn inherit(&mut self, later: Self, depth: Id) {
        self.all_below = self.all_below.max(later.all_below.min(depth));
        let still_to_name = self.all_below..depth;
        self.others.extend(later.others.into_iter().filter(|other| still_to_name.contains(other)));
        self.others.sort_unstable();
        self.others.dedup();
    }
}

/// Why a placement cannot be made.
enum Blocker {
    /// The placement at this depth is the first that overlaps.
    Tile(Id),
    /// The limited tiles that rule it out were all placed below this depth.
    Supplies(Id),
}

struct PartialTiling {
    /// The placements that cover each cell.
    covering: Lists,
    /// The depth of the placement on each cell.
    owners: Vec<Id>,
    path: Vec<Id>,
    choices: Vec<Choice>,
    /// For each of the puzzle's limits, the depths of the copies on the path.
    copies: Vec<Vec<Id>>,
    /// The area of every unlimited tile is a multiple of this.
    period: usize,
}

impl PartialTiling {
    fn new(puzzle: &Puzzle) -> Self {
        let unlimited = puzzle.placements().filter(|&placement| is_unlimited(puzzle, placement));
        let areas = unlimited.map(|placement| puzzle.cells(placement).len());
        Self {
            covering: puzzle.covering(),
            owners: vec![OPEN; puzzle.area()],
            path: Vec::new(),
            choices: Vec::new(),
            copies: vec![Vec::new(); puzzle.limits.len()],
            period: areas.reduce(gcd).unwrap_or(DEFAULT_PERIOD),
        }
    }

    /// The choice for the first open cell from `start` on, or for one past the last cell.
    fn choice_from(&self, puzzle: &Puzzle, start: Id) -> Choice {
        let end = puzzle.area() as Id;
        let cell = (start..end).find(|&cell| self.owners[cell as usize] == OPEN);
        let untried = cell.map_or(0..0, |cell| puzzle.starting_at(cell));
        Choice { cell: cell.unwrap_or(end), untried, blame: Blame::default() }
    }

    /// Places a tile or jumps back, and gives the choice to go on with, if any is left.
    fn step(&mut self, puzzle: &Puzzle, mut choice: Choice) -> Option<Choice> {
        let cell = choice.cell;
        if let Some(placement) = self.next_fitting(puzzle, &mut choice) {
            self.place(puzzle, placement, choice);
            return Some(self.choice_from(puzzle, cell));
        }
        if (cell as usize) < puzzle.area() {
            self.blame_blockers(puzzle, &mut choice);
        } else {
            choice.blame.everything();
        }
        self.jump_back(puzzle, choice.blame)
    }

    /// Takes untried placements from `choice`, up to the first that can be made.
    fn next_fitting(&self, puzzle: &Puzzle, choice: &mut Choice) -> Option<Id> {
        choice.untried.find(|&placement| self.blocker(puzzle, placement).is_none())
    }

    fn blocker(&self, puzzle: &Puzzle, placement: Id) -> Option<Blocker> {
        let owners = puzzle.cells(placement).iter().map(|&cell| self.owners[cell as usize]);
        let first_owner = owners.fold(OPEN, Id::min);
        if first_owner != OPEN {
            return Some(Blocker::Tile(first_owner));
        }
        if is_unlimited(puzzle, placement) || self.supplies_allow(puzzle, placement) {
            return None;
        }
        let latest = self.copies.iter().filter_map(|depths| depths.last()).max();
        Some(Blocker::Supplies(latest.map_or(0, |depth| depth + 1)))
    }

    /// Whether there are copies for a placement, and what is then left could still make up the area.
    /// A spare monomino that is used too early would otherwise be missed only at the last cell.
    ///
    /// Bit `r` of `remainders` is set if the limited tiles can end up with an area of `r` modulo the
    /// period. Adding an area rotates the set. With a period of 3, and 1 or 2 dominoes to place:
    ///
    /// ```text
    /// before            001
    /// 1 domino          100     shifted by 2
    /// 2 dominoes        010     shifted by 4 % 3
    /// after             110     so the board's area must leave 1 or 2
    /// ```
    fn supplies_allow(&self, puzzle: &Puzzle, placement: Id) -> bool {
        let period = self.period;
        debug_assert!(2 * period <= u128::BITS as usize, "a shifted set fits");
        let mut remainders = 1u128;
        for (limit, depths) in puzzle.limits.iter().zip(&self.copies) {
            let used = depths.len() as u64 + puzzle.copies(placement, limit);
            let mut shifted = 0;
            // After a period of copies, the remainders repeat.
            for copies in (used.max(limit.least)..=limit.most).take(period) {
                shifted |= remainders << (copies as usize * limit.area % period);
            }
            let wrapped_round = shifted >> period;
            remainders = (shifted | wrapped_round) & ((1 << period) - 1);
        }
        remainders & (1 << (puzzle.area() % period)) != 0
    }

    /// Every placement over the cell has either failed further on or is blocked.
    fn blame_blockers(&self, puzzle: &Puzzle, choice: &mut Choice) {
        let blame = &mut choice.blame;
        for &placement in self.covering.get(choice.cell) {
            match self.blocker(puzzle, placement) {
                Some(Blocker::Tile(depth)) => blame.others.push(depth),
                Some(Blocker::Supplies(depth)) => blame.all_below = blame.all_below.max(depth),
                None => {}
            }
        }
    }

    fn has_used_required_tiles(&self, puzzle: &Puzzle) -> bool {
        let mut limits = puzzle.limits.iter().zip(&self.copies);
        limits.all(|(limit, depths)| depths.len() as u64 >= limit.least)
    }

    fn place(&mut self, puzzle: &Puzzle, placement: Id, choice: Choice) {
        let depth = self.path.len() as Id;
        for &cell in puzzle.cells(placement) {
            self.owners[cell as usize] = depth;
        }
        for (limit, depths) in puzzle.limits.iter().zip(&mut self.copies) {
            for _ in 0..puzzle.copies(placement, limit) {
                depths.push(depth);
            }
        }
        self.path.push(placement);
        self.choices.push(choice);
    }

    /// Takes back placements up to the latest that is to blame, whose choice inherits the rest.
    fn jump_back(&mut self, puzzle: &Puzzle, blame: Blame) -> Option<Choice> {
        let depth = blame.deepest(self.path.len() as Id)?;
        for placement in self.path.drain(depth as usize..) {
            for &cell in puzzle.cells(placement) {
                self.owners[cell as usize] = OPEN;
            }
        }
        for depths in &mut self.copies {
            depths.truncate(depths.partition_point(|&earlier| earlier < depth));
        }
        self.choices.truncate(depth as usize + 1);
        let mut choice = self.choices.pop()?;
        choice.blame.inherit(blame, depth);
        Some(choice)
    }
}

/// Whether a placement uses no tile whose supply is limited.
fn is_unlimited(puzzle: &Puzzle, placement: Id) -> bool {
    puzzle.limits.iter().all(|limit| puzzle.copies(placement, limit) == 0)
}
