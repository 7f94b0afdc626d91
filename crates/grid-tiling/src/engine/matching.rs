//! Finds and lists perfect matchings, with no dead ends.
//!
//! An *alternating path* goes from a black cell by a placement that is not in the matching, then
//! by one that is, and so on. If it leads from one uncovered cell to another, swapping the two kinds
//! covers both:
//!
//! ```text
//! A   b = C   d      becomes      A = b   C = d
//! ```
//!
//! If there is no such path, no matching covers more cells (Berge's theorem). Each round searches
//! from all uncovered black cells at once, and takes as many separate paths as it finds. A round
//! costs O(n) for `n` cells, and about √n rounds are usual.

use crate::puzzle::pairs::Pairs;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run};

/// Stands for no placement.
const NONE: Id = Id::MAX;

pub(crate) struct Matching {
    pairs: Pairs,
    /// The placement that covers each cell.
    cover: Vec<Id>,
    /// The placement by which the search reached each white cell.
    reached_by: Vec<Id>,
    /// The white cells that it reached.
    reached: Vec<Id>,
    /// Whether a path from this black cell has been taken in this round.
    is_served: Vec<bool>,
    _claim: Claim,
}

/// A black cell in the search's queue, and the uncovered one that its path starts from.
#[derive(Clone, Copy)]
struct Visit {
    cell: Id,
    root: Id,
}

/// Cells of one colour that have too few neighbours between them. By Hall's theorem, there is
/// such a set whenever there is no tiling and the colours are equally many.
pub(crate) struct Shortage {
    pub(crate) first_cell: Id,
    pub(crate) cells: usize,
    pub(crate) neighbours: usize,
}

impl Matching {
    /// A matching that covers as many cells as any.
    pub(crate) fn largest(pairs: Pairs, run: &Run<'_>) -> Result<Self> {
        let area = pairs.all_cells().len();
        // Three lists of cells, the queue, the listing's two lists, and the flags.
        let _claim = run.memory.reserve(bytes_of::<Id>(6 * area) + area)?;
        let mut roots: Vec<Id> = pairs.all_cells().filter(|&cell| pairs.is_black(cell)).collect();
        let mut matching = Self {
            pairs,
            cover: vec![NONE; area],
            reached_by: vec![NONE; area],
            reached: Vec::new(),
            is_served: vec![false; area],
            _claim,
        };
        while matching.augment(&roots, 0) {
            roots.retain(|&cell| matching.cover[cell as usize] == NONE);
            run.report(area.saturating_sub(2 * roots.len()), area, 0)?;
        }
        Ok(matching)
    }

    pub(crate) fn is_perfect(&self) -> bool {
        !self.cover.contains(&NONE)
    }

    /// Its placements, in rising order.
    pub(crate) fn placements(&self) -> Vec<Id> {
        let cells = self.pairs.all_cells();
        cells.filter(|&cell| self.starts_at(cell)).map(|cell| self.cover[cell as usize]).collect()
    }

    /// Why the matching is not perfect, if a black cell is uncovered. The paths from that cell
    /// reach one white cell fewer than black ones, and those are all their neighbours.
    pub(crate) fn shortage(&mut self) -> Option<Shortage> {
        let pairs = &self.pairs;
        let is_left = |&cell: &Id| pairs.is_black(cell) && self.cover[cell as usize] == NONE;
        let first_cell = pairs.all_cells().find(is_left)?;
        self.augment(&[first_cell], 0);
        let neighbours = self.reached.len();
        Some(Shortage { first_cell, cells: neighbours + 1, neighbours })
    }

    /// Every tiling, from this one on. The matching must be perfect.
    pub(crate) fn into_listing(self) -> Listing {
        Listing { first_tried: self.cover.clone(), matching: self, has_begun: false }
    }

    fn starts_at(&self, cell: Id) -> bool {
        let placement = self.cover[cell as usize];
        placement != NONE && self.pairs.cells(placement)[0] == cell
    }

    /// Covers `cell` with the next placement that some tiling has, if one comes before
    /// `first_tried`. The placements that start before `cell` stay.
    fn advance(&mut self, puzzle: &Puzzle, cell: Id, first_tried: Id) -> bool {
        let all = puzzle.starting_at(cell);
        let old = self.cover[cell as usize];
        let circle = (old + 1..all.end).chain(all.start..old);
        for new in circle.take_while(|&new| new != first_tried) {
            let displaced = self.cover[self.pairs.other(new, cell) as usize];
            if displaced < all.start {
                continue;
            }
            self.set(old, NONE);
            self.set(displaced, NONE);
            self.set(new, new);
            let freed = puzzle.cells(old).iter().chain(puzzle.cells(displaced)).copied();
            let is_root =
                |&cell: &Id| self.pairs.is_black(cell) && self.cover[cell as usize] == NONE;
            let roots: Vec<Id> = freed.filter(is_root).collect();
            // Two placements may have the same cells, and then none is freed.
            if roots.is_empty() || self.augment(&roots, all.end) {
                return true;
            }
            self.set(old, old);
            self.set(displaced, displaced);
        }
        false
    }

    /// Notes `cover` for both cells of `placement`.
    fn set(&mut self, placement: Id, cover: Id) {
        for cell in self.pairs.cells(placement) {
            self.cover[cell as usize] = cover;
        }
    }

    /// One round of breadth-first search from the uncovered black cells `roots`, which leaves the
    /// placements before `first_free` as they are. Says whether it covered any.
    fn augment(&mut self, roots: &[Id], first_free: Id) -> bool {
        for white in self.reached.drain(..) {
            self.reached_by[white as usize] = NONE;
        }
        for &root in roots {
            self.is_served[root as usize] = false;
        }
        let mut queue: Vec<Visit> = roots.iter().map(|&cell| Visit { cell, root: cell }).collect();
        let mut next = 0;
        while let Some(&Visit { cell, root }) = queue.get(next) {
            next += 1;
            for index in 0..self.pairs.covering(cell).len() {
                let placement = self.pairs.covering(cell)[index];
                let white = self.pairs.other(placement, cell);
                let held_by = self.cover[white as usize];
                let is_open = held_by >= first_free && self.reached_by[white as usize] == NONE;
                if self.is_served[root as usize] || !is_open {
                    continue;
                }
                self.reached_by[white as usize] = placement;
                self.reached.push(white);
                if held_by == NONE {
                    self.swap_path_to(white);
                    self.is_served[root as usize] = true;
                } else {
                    queue.push(Visit { cell: self.pairs.other(held_by, white), root });
                }
            }
        }
        roots.iter().any(|&root| self.is_served[root as usize])
    }

    fn swap_path_to(&mut self, mut white: Id) {
        loop {
            let placement = self.reached_by[white as usize];
            let black = self.pairs.other(placement, white);
            let old = self.cover[black as usize];
            self.set(placement, placement);
            if old == NONE {
                return;
            }
            white = self.pairs.other(old, black);
        }
    }
}

/// A backtracking search in the order of the cells, which keeps a whole tiling at all times. So it
/// enters a branch only after a path has shown that the branch has a tiling.
pub(crate) struct Listing {
    matching: Matching,
    /// For each cell, the placement that its branches started with. They go on in a circle.
    first_tried: Vec<Id>,
    has_begun: bool,
}

impl Listing {
    /// The placements of the next tiling, in rising order.
    pub(crate) fn next(&mut self, puzzle: &Puzzle, run: &Run<'_>) -> Result<Option<Vec<Id>>> {
        let Self { matching, first_tried, has_begun } = self;
        if !std::mem::replace(has_begun, true) {
            return Ok(Some(matching.placements()));
        }
        for cell in matching.pairs.all_cells().rev() {
            run.stop_if_cancelled()?;
            if matching.starts_at(cell)
                && matching.advance(puzzle, cell, first_tried[cell as usize])
            {
                let later = cell as usize + 1..;
                first_tried[later.clone()].copy_from_slice(&matching.cover[later]);
                return Ok(Some(matching.placements()));
            }
        }
        Ok(None)
    }
}
