//! Chooses the tiles first, the most valuable choice first, and then tries to fit them.
//!
//! With a dozen or two different pieces, a sweep's states hardly ever merge, for they differ in the
//! pieces that they have used. But few *selections* of pieces are both valuable and small enough,
//! and the first of those that fits is a best packing.
//!
//! A selection is made a tile at a time, from the largest. An exact knapsack of the smaller tiles
//! gives its *hope*, the most that it can come to, and a heap takes the greatest hope first. Each
//! partial selection gets a short try as well: if the large pieces do not fit, no choice of small
//! ones can help. A try that runs out of steps is made again in the next search, with more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clock::{Clock, Halt};
use super::fit::{Fitter, Verdict};
use super::shading::Shading;
use super::{Findings, Task};
use crate::memory::{bytes_of, Claim, OutOfMemory, Tab};
use crate::puzzle::symmetry::Symmetry;

/// The search recurses for each piece, and tallies every cell at each node.
const MOST_CELLS: usize = 1024;
/// One try of a complete selection may take this share of a search's steps.
const TRIES_OF_COMPLETE: u64 = 4;
const TRIES_OF_PARTIAL: u64 = 32;

/// How many copies are taken of the largest few tiles. The greatest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Selection {
    hope: u64,
    /// The number of tiles that are decided.
    depth: usize,
    /// The cells that are left over.
    room: usize,
    value: u64,
    copies: Vec<usize>,
}

pub(crate) struct Selections<'t> {
    task: Task<'t>,
    largest_first: Vec<usize>,
    /// `to_come[d][c]` is the most that `c` cells hold of the tiles in `largest_first[d..]`.
    to_come: Vec<Vec<u64>>,
    shadings: Vec<Shading>,
    fitter: Fitter<'t>,
    /// The tries of this search, and those that earlier searches have settled.
    verdicts: FxHashMap<Vec<usize>, Verdict>,
    verdicts_tab: Tab<'t>,
    _claim: Claim<'t>,
}

impl<'t> Selections<'t> {
    pub(crate) fn suit(task: Task<'_>) -> bool {
        task.puzzle.area() <= MOST_CELLS
    }

    /// Each of the `shadings` says which cells are dark. Any will do; a good one saves time.
    pub(crate) fn new(
        task: Task<'t>,
        symmetries: &[Symmetry<'_>],
        shadings: &[Vec<bool>],
    ) -> Result<Self, OutOfMemory> {
        let Task { puzzle, stock, .. } = task;
        let mut largest_first = stock.densest_first().to_vec();
        largest_first.sort_by_key(|&tile| Reverse(stock.items()[tile].area));
        let table_bytes = bytes_of::<u64>((largest_first.len() + 1) * (puzzle.area() + 1));
        let _claim = puzzle.memory().reserve(table_bytes + puzzle.placements().len())?;
        let mut best = vec![0; puzzle.area() + 1];
        let mut to_come = vec![best.clone()];
        for &tile in largest_first.iter().rev() {
            stock.items()[tile].add_to(&mut best);
            to_come.push(best.clone());
        }
        to_come.reverse();

        // A symmetry that swaps two tiles would change the selection.
        let keeps_tiles = |symmetry: &&Symmetry<'_>| symmetry.tiles.is_sorted();
        let symmetries = symmetries.iter().filter(keeps_tiles).collect_vec();
        let is_first_image = |placement| {
            symmetries.iter().all(|symmetry| puzzle.image(placement, symmetry) >= placement)
        };
        Ok(Self {
            task,
            largest_first,
            to_come,
            shadings: shadings.iter().map(|is_dark| Shading::new(task, is_dark)).collect(),
            fitter: Fitter::new(task, puzzle.placements().map(is_first_image).collect()),
            verdicts: FxHashMap::default(),
            verdicts_tab: Tab::new(puzzle.memory()),
            _claim,
        })
    }

    /// Looks for a packing that is worth at least `wanted`, for about so many `steps`.
    pub(crate) fn search(
        &mut self,
        wanted: u64,
        steps: u64,
        clock: &mut Clock,
    ) -> Result<Findings, Halt> {
        let Task { puzzle, stock, .. } = self.task;
        let last_step = clock.steps().saturating_add(steps);
        self.verdicts.retain(|_, verdict| *verdict != Verdict::Unknown);
        let room = puzzle.area();
        let copies = vec![0; stock.items().len()];
        let nothing = Selection { hope: self.to_come[0][room], depth: 0, room, value: 0, copies };
        let mut heap = BinaryHeap::from([nothing]);
        let mut heap_tab = Tab::new(puzzle.memory());
        let mut bound = wanted.saturating_sub(1);
        while let Some(selection) = heap.pop() {
            if selection.hope < wanted || clock.steps() > last_step {
                bound = bound.max(selection.hope);
                break;
            }
            if selection.value == selection.hope {
                let verdict = self.verdict(&selection, steps / TRIES_OF_COMPLETE, clock)?;
                if verdict != Verdict::DoesNotFit {
                    bound = bound.max(selection.value);
                }
                if verdict == Verdict::Fits {
                    return Ok(Findings {
                        packing: Some(self.fitter.placements().to_vec()),
                        bound,
                    });
                }
            } else if self.verdict(&selection, steps / TRIES_OF_PARTIAL, clock)?
                != Verdict::DoesNotFit
            {
                heap.extend(self.extensions(&selection).filter(|longer| longer.hope >= wanted));
                heap_tab.raise_to(heap.len() * self.selection_bytes())?;
            }
        }
        Ok(Findings { packing: None, bound: stock.rounded_down(bound) })
    }

    /// The selection with each number of copies of the next tile.
    fn extensions<'s>(&'s self, selection: &'s Selection) -> impl Iterator<Item = Selection> + 's {
        let tile = self.largest_first[selection.depth];
        let item = self.task.stock.items()[tile];
        (0..=item.copies.min(selection.room / item.area)).map(move |taken| {
            let depth = selection.depth + 1;
            let room = selection.room - taken * item.area;
            let value = selection.value + taken as u64 * item.value;
            let mut copies = selection.copies.clone();
            copies[tile] = taken;
            Selection { hope: value + self.to_come[depth][room], depth, room, value, copies }
        })
    }

    /// Whether the tiles fit. If a complete selection does, the fitter holds its placements.
    fn verdict(
        &mut self,
        selection: &Selection,
        steps: u64,
        clock: &mut Clock,
    ) -> Result<Verdict, Halt> {
        let copies = &selection.copies;
        clock.spend(100 + copies.len())?;
        let is_complete = selection.value == selection.hope;
        match self.verdicts.get(copies) {
            Some(Verdict::Fits | Verdict::Unknown) if is_complete => {}
            Some(&verdict) => return Ok(verdict),
            None => {}
        }
        let area = self.task.puzzle.area() - selection.room;
        clock
            .spend(self.task.puzzle.area() * copies.iter().sum::<usize>() * self.shadings.len())?;
        let verdict = if self.shadings.iter().all(|shading| shading.allows(copies, area)) {
            self.fitter.fit(copies, steps, clock)?
        } else {
            Verdict::DoesNotFit
        };
        self.verdicts.insert(copies.clone(), verdict);
        self.verdicts_tab.raise_to(self.verdicts.len() * self.selection_bytes())?;
        Ok(verdict)
    }

    /// What a selection takes in a heap or a map, either of which may have doubled.
    fn selection_bytes(&self) -> usize {
        2 * size_of::<Selection>() + bytes_of::<usize>(self.task.stock.items().len() + 2)
    }
}
