//! Follows the window along a part, and makes the plan for each cell.

use std::ops::Range;
use std::sync::Arc;

use super::layer::Layer;
use super::layout::{reached, Layout};
use super::plan::{Plan, Transition, Trap};
use crate::math::bits::Bits;
use crate::puzzle::{Id, Puzzle};

/// Smaller layers are quicker to sweep than to prune.
const WORTH_PRUNING: usize = 256;

#[derive(Clone)]
pub(super) struct Planner<K> {
    layout: Arc<Layout>,
    window: Frontier,
    window_bits: K,
    guards: K,
}

impl<K: Bits> Planner<K> {
    pub(super) fn new(puzzle: &Puzzle, layout: Arc<Layout>, cells: Range<Id>) -> Self {
        let mut window =
            Frontier { to_come: cells, cells: Vec::with_capacity(layout.widest_window) };
        window.widen(puzzle, &mut |_| {});
        let window_bits = !K::below(layout.counters.end);
        Self { guards: layout.counters.guards(), layout, window, window_bits }
    }

    /// The cell that the next step is for.
    pub(super) fn cell(&self) -> Id {
        self.window.to_come.start
    }

    /// The cells that have a bit in the keys before that step, from the top bit down.
    pub(super) fn window(&self) -> &[Id] {
        &self.window.cells
    }

    /// The states of `layer` that cover nothing ahead and have used every tile that they must.
    pub(super) fn finished<'l>(
        &'l self,
        layer: &'l Layer<K>,
    ) -> impl Iterator<Item = (K, &'l [u64])> + 'l {
        // The window is the high bits of a key, so those with an empty one come first.
        let flush = layer.states().take_while(|(key, _)| !key.meets(self.window_bits));
        flush.filter(|&(key, _)| self.layout.counters.are_met(key))
    }

    /// Fills in the plan for the next cell, whose layer has so many `states`, and moves on.
    pub(super) fn plan_next(&mut self, puzzle: &Puzzle, plan: &mut Plan<K>, states: usize) {
        plan.guards = self.guards;
        plan.window_bits = self.window_bits;
        plan.origin_bits = K::below(self.layout.origin_width());
        plan.traps.clear();
        plan.transitions.clear();
        let passing = Transition { placement: None, cells: K::NONE, change: K::top(), traps: 0..0 };
        plan.transitions.push(passing);
        let mut increments = Vec::new();
        let is_at_cut = self.layout.cuts.contains(&self.cell());
        for placement in puzzle.starting_at(self.cell()) {
            let cells = puzzle.cells(placement);
            let ahead = self.bits(&cells[1..]).expect("the window holds the placement");
            let first_trap = plan.traps.len();
            if states >= WORTH_PRUNING {
                self.find_traps(puzzle, cells, &mut plan.traps);
            }
            if is_at_cut {
                plan.traps.push(Trap { around: self.window_bits, walls: ahead });
            }
            self.layout.counters.increments(puzzle, placement, &mut increments);
            for increment in &increments {
                plan.transitions.push(Transition {
                    placement: Some(placement),
                    cells: ahead | increment.needs_clear,
                    change: ahead | increment.added,
                    traps: first_trap..plan.traps.len(),
                });
            }
        }

        plan.openings.clear();
        self.window.leave_current_cell();
        self.window.widen(puzzle, &mut |index| {
            let bit = K::WIDTH - 1 - index;
            let opening = K::single(bit) | K::below(bit);
            plan.openings.push(opening & self.window_bits);
        });
        debug_assert!(self.window.cells.len() <= self.layout.widest_window);
    }

    /// Adds the ways in which a placement on `cells` can be the last wall around an open cell.
    fn find_traps(&self, puzzle: &Puzzle, cells: &[Id], traps: &mut Vec<Trap<K>>) {
        let first_new = traps.len();
        for &wall in cells {
            for &cell in puzzle.neighbours(wall) {
                if cell <= self.cell() || cell >= self.layout.spared_from || cells.contains(&cell) {
                    continue;
                }
                let Some(trap) = self.trap_at(puzzle, cell) else { continue };
                if !traps[first_new..].contains(&trap) {
                    traps.push(trap);
                }
            }
        }
    }

    /// The trap around `cell`, unless some neighbour is still out of reach or a tile fits it alone.
    fn trap_at(&self, puzzle: &Puzzle, cell: Id) -> Option<Trap<K>> {
        // The neighbours up to the current cell are covered in every successor.
        let walls =
            self.bits(puzzle.neighbours(cell).iter().filter(|&&wall| wall > self.cell()))?;
        if puzzle.stands_alone(cell) {
            return None;
        }
        // A cell outside the window is open in every state.
        let inside = self.bits(&[cell]).unwrap_or(K::NONE);
        Some(Trap { around: walls | inside, walls })
    }

    /// The bits of `cells`, if all are in the window.
    fn bits<'c>(&self, cells: impl IntoIterator<Item = &'c Id>) -> Option<K> {
        let mut bits = K::NONE;
        for &cell in cells {
            let index = self.window.find(cell).ok()?;
            bits = bits | K::single(K::WIDTH - 1 - index);
        }
        Some(bits)
    }
}

/// The cells that have a bit in a key.
#[derive(Clone)]
struct Frontier {
    /// The current cell and all after it.
    to_come: Range<Id>,
    /// In rising order. The first has the top bit.
    cells: Vec<Id>,
}

impl Frontier {
    /// The index that `cell` has, or else the one that it would have.
    #[inline]
    fn find(&self, cell: Id) -> Result<usize, usize> {
        // Most windows have no gaps.
        let guess = (cell - self.to_come.start) as usize;
        if self.cells.get(guess) == Some(&cell) {
            return Ok(guess);
        }
        self.cells.binary_search(&cell)
    }

    fn leave_current_cell(&mut self) {
        debug_assert_eq!(self.cells[0], self.to_come.start);
        self.to_come.start += 1;
        self.cells.remove(0);
    }

    /// Lets in the current cell and all that its placements reach. Tells `make_way` the index of
    /// each that comes in before an old cell; one that comes in after them all moves only zeros.
    fn widen(&mut self, puzzle: &Puzzle, make_way: &mut dyn FnMut(usize)) {
        if self.to_come.is_empty() {
            return;
        }
        let last_old = self.cells.last().copied();
        for &cell in reached(puzzle, &self.to_come.start) {
            if let Err(index) = self.find(cell) {
                if last_old.is_some_and(|last| cell < last) {
                    make_way(index);
                }
                self.cells.insert(index, cell);
            }
        }
    }
}
