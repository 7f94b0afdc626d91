//! Fits a given number of copies of each tile on the board, or proves that they do not fit.
//!
//! This is Knuth's Algorithm X with room to spare. Each node has the list of placements that are
//! still possible. The *slack* is the number of cells that those can cover, less the area that is
//! still to be laid, and it must not fall below 0. The search branches on the tile or the cell that
//! has the fewest placements. A cell may also stay empty, which uses up slack.
//!
//! Tiles of one cell fit wherever there is room, so they are laid last, with no search.

use super::clock::{Clock, Halt};
use super::masks::{Cells, WORD};
use super::Task;
use crate::memory::{bytes_of, Tab};
use crate::puzzle::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Fits,
    DoesNotFit,
    /// The search ran out of steps.
    Unknown,
}

/// What a node of the search decides.
#[derive(Clone, Copy)]
enum Branch {
    /// Where the next copy lies. Copies are laid in the order of their placements.
    Tile(usize),
    /// What covers the cell, if anything.
    Cell { cell: Id, may_stay_empty: bool },
}

pub(super) struct Fitter<'t> {
    task: Task<'t>,
    /// Whether each placement is the first among its images under the board's symmetries.
    is_first_image: Vec<bool>,
    /// The copies of each tile that are still to be laid.
    needed: Vec<usize>,
    laid: Vec<Id>,
    taken: Cells,
    /// The possible placements of each node on the path, end to end.
    possible: Vec<Id>,
    over_cell: Vec<usize>,
    of_tile: Vec<usize>,
    last_step: u64,
    tab: Tab<'t>,
}

impl<'t> Fitter<'t> {
    pub(super) fn new(task: Task<'t>, is_first_image: Vec<bool>) -> Self {
        let area = task.puzzle.area();
        let tiles = task.stock.items().len();
        Self {
            task,
            is_first_image,
            needed: vec![0; tiles],
            laid: Vec::new(),
            taken: Cells { words: vec![0; area.div_ceil(WORD)] },
            possible: Vec::new(),
            over_cell: vec![0; area],
            of_tile: vec![0; tiles],
            last_step: 0,
            tab: Tab::new(task.puzzle.memory()),
        }
    }

    /// The placements that the last call to [`fit`](Self::fit) found, if they fit.
    pub(super) fn placements(&self) -> &[Id] {
        &self.laid
    }

    /// Tries for so many `steps` to fit so many `copies` of each tile. Their area must fit.
    pub(super) fn fit(
        &mut self,
        copies: &[usize],
        steps: u64,
        clock: &mut Clock,
    ) -> Result<Verdict, Halt> {
        let Task { puzzle, masks, stock } = self.task;
        self.needed.copy_from_slice(copies);
        self.laid.clear();
        self.taken.words.fill(0);
        self.possible.clear();
        self.last_step = clock.steps().saturating_add(steps);
        self.make_room(puzzle.placements().len())?;
        for placement in puzzle.placements() {
            if copies[self.task.tile(placement)] > 0 && puzzle.cells(placement).len() > 1 {
                self.possible.push(placement);
            }
        }
        clock.spend(puzzle.placements().len())?;

        let larger = stock.items().iter().zip(copies).filter(|(item, _)| item.area > 1);
        let verdict =
            self.search(0, larger.map(|(item, copies)| item.area * copies).sum(), clock)?;
        if verdict == Verdict::Fits {
            for placement in puzzle.placements() {
                if self.needed[self.task.tile(placement)] > 0 && masks.fits(placement, &self.taken)
                {
                    self.lay(placement);
                }
            }
            debug_assert!(self.needed.iter().all(|&copies| copies == 0));
        }
        Ok(verdict)
    }

    /// Lays so much `area` more, from the placements in `possible[start..]`.
    fn search(&mut self, start: usize, area: usize, clock: &mut Clock) -> Result<Verdict, Halt> {
        if area == 0 {
            return Ok(Verdict::Fits);
        }
        loop {
            if clock.steps() > self.last_step {
                return Ok(Verdict::Unknown);
            }
            clock.spend(self.over_cell.len() / 2 + 2 * (self.possible.len() - start))?;
            let Some(branch) = self.choose(start, area) else { return Ok(Verdict::DoesNotFit) };
            let end = self.possible.len();
            for index in start..end {
                let placement = self.possible[index];
                if !self.is_option(placement, branch) {
                    continue;
                }
                self.lay(placement);
                self.make_room(end - start)?;
                self.list_what_follows(start, placement, branch);
                clock.spend(end - start)?;
                let rest = area - self.task.puzzle.cells(placement).len();
                let verdict = self.search(end, rest, clock)?;
                if verdict != Verdict::DoesNotFit {
                    return Ok(verdict);
                }
                self.possible.truncate(end);
                self.take_back(placement);
            }
            let Branch::Cell { may_stay_empty: true, .. } = branch else {
                return Ok(Verdict::DoesNotFit);
            };
            let mut kept = start;
            for index in start..end {
                if !self.is_option(self.possible[index], branch) {
                    self.possible[kept] = self.possible[index];
                    kept += 1;
                }
            }
            self.possible.truncate(kept);
        }
    }

    /// The narrowest branch, or `None` if the placements in `possible[start..]` are too few.
    fn choose(&mut self, start: usize, area: usize) -> Option<Branch> {
        let Task { puzzle, stock, .. } = self.task;
        self.over_cell.fill(0);
        self.of_tile.fill(0);
        for &placement in &self.possible[start..] {
            self.of_tile[self.task.tile(placement)] += 1;
            for &cell in puzzle.cells(placement) {
                self.over_cell[cell as usize] += 1;
            }
        }
        let mut narrowest = None;
        let mut fewest = usize::MAX;
        for (tile, item) in stock.items().iter().enumerate() {
            let needed = self.needed[tile];
            if needed == 0 || item.area == 1 {
                continue;
            }
            if self.of_tile[tile] < needed {
                return None;
            }
            if self.of_tile[tile] < fewest {
                fewest = self.of_tile[tile];
                narrowest = Some(Branch::Tile(tile));
            }
        }
        let coverable = self.over_cell.iter().copied().zip(0..).filter(|&(count, _)| count > 0);
        let slack = coverable.clone().count().checked_sub(area)?;
        let (count, cell) = coverable.min()?;
        // The first branch is on a tile, which lets it skip symmetric images. An empty cell rules
        // out little, so the more slack there is, the less a branch on a cell is worth.
        if !self.laid.is_empty() && (count + slack) * (slack + 1) < fewest {
            return Some(Branch::Cell { cell, may_stay_empty: slack > 0 });
        }
        narrowest
    }

    fn is_option(&self, placement: Id, branch: Branch) -> bool {
        match branch {
            Branch::Tile(tile) => {
                let is_image = self.laid.is_empty() && !self.is_first_image[placement as usize];
                self.task.tile(placement) == tile && !is_image
            }
            Branch::Cell { cell, .. } => self.task.puzzle.cells(placement).contains(&cell),
        }
    }

    /// Appends those of `possible[start..]` that are still possible now that `laid` is laid.
    fn list_what_follows(&mut self, start: usize, laid: Id, branch: Branch) {
        for index in start..self.possible.len() {
            let placement = self.possible[index];
            if !self.task.masks.fits(placement, &self.taken) {
                continue;
            }
            let tile = self.task.tile(placement);
            let is_passed =
                matches!(branch, Branch::Tile(same) if same == tile && placement < laid);
            if self.needed[tile] > 0 && !is_passed {
                self.possible.push(placement);
            }
        }
    }

    fn lay(&mut self, placement: Id) {
        self.task.masks.toggle(placement, &mut self.taken);
        self.needed[self.task.tile(placement)] -= 1;
        self.laid.push(placement);
    }

    fn take_back(&mut self, placement: Id) {
        self.task.masks.toggle(placement, &mut self.taken);
        self.needed[self.task.tile(placement)] += 1;
        self.laid.pop();
    }

    /// Claims so many more possible `placements`, in a list that may have doubled.
    fn make_room(&mut self, placements: usize) -> Result<(), Halt> {
        Ok(self.tab.raise_to(2 * bytes_of::<Id>(self.possible.len() + placements))?)
    }
}
