//! Packs cell by cell, and keeps only the most hopeful partial packings: a beam search.
//!
//! At its first undecided cell `?`, a partial packing either lays a tile or leaves the cell empty.
//!
//! ```text
//! a a a . b b
//! c a d d d b      `.` was left empty. What can still be added depends only on
//! c c ? d _ b      the undecided cells, and on the copies that are left.
//! c _ _ _ _ _
//! ```
//!
//! Those that agree on both are one *state*, and only the most valuable is kept. A state's *hope*
//! is its value plus a bound on what can be added: the lesser of the fractional knapsack and the
//! prices of what is left. A state whose hope is below the value that is wanted is dropped.
//!
//! If more states than the *width* wait at a cell, the least hopeful are cut. No packing that was
//! lost in that way is worth more than the greatest hope that was cut, so even a narrow sweep
//! gives a true bound, and one that cuts nothing is exact. It costs O(width × placements).

mod counters;
mod queue;
mod trail;

use std::collections::BTreeMap;

use super::clock::Clock;
use super::masks::{Cells, WORD};
use super::prices::Prices;
use super::{Findings, Instance};
use crate::puzzle::Id;
use crate::runtime::{OutOfMemory, Result};
use counters::CopiesLeft;
use queue::Queue;
use trail::{Link, Trail};

/// So many sides of outline lower a state's rank as much as one empty cell does. Found by trial.
const SIDES_PER_CELL: u64 = 16;
/// The steps that it takes to store a state, and to sort it among the others.
const STEPS_PER_STATE: usize = 30;

/// What one sweep looks for, and how hard.
#[derive(Clone, Copy)]
pub(crate) struct Beam<'p> {
    /// The least value that is of interest.
    pub(crate) wanted: u64,
    /// The most states that go on from one cell.
    pub(crate) width: usize,
    /// Decides among states of equal rank.
    pub(crate) seed: u64,
    pub(crate) prices: Option<&'p Prices>,
}

/// A partial packing, but for its key: the cells ahead that are decided, and the copies left.
#[derive(Clone, Copy)]
struct State {
    value: u64,
    /// The total of the prices, less the losses of its placements and the prices of its empty cells.
    priced: u64,
    undecided: u32,
    /// By how many sides the outline of the undecided cells has grown. A ragged outline hides
    /// losses that the hope does not show yet.
    outline: i32,
    link: Link,
}

pub(crate) fn pack(instance: Instance<'_>, beam: Beam<'_>, clock: &mut Clock) -> Result<Findings> {
    let puzzle = instance.puzzle;
    let reach = puzzle.reach();
    clock.spend(puzzle.placements().len() + puzzle.area())?;
    let board_words = puzzle.area().div_ceil(WORD);
    let window = ((reach as usize).div_ceil(WORD) + 1).min(board_words);
    let degrees = puzzle.all_cells().map(|cell| puzzle.neighbours(cell).len());
    let sweep = BeamSearch {
        instance,
        beam,
        reach,
        window,
        sides: degrees.max().unwrap_or(0) as i32,
        side_cost: (instance.stock.density() / SIDES_PER_CELL) as i64,
        least_hope: beam.wanted.saturating_mul(instance.stock.scale()),
        decided: Cells { words: vec![0; board_words + window + 1] },
        counters: CopiesLeft::new(instance.stock),
        key: Vec::new(),
        queues: BTreeMap::new(),
        trail: Trail::new(puzzle.memory()),
        best: None,
        greatest_cut: 0,
        steps: 0,
    };
    sweep.run(clock)
}

struct BeamSearch<'t> {
    instance: Instance<'t>,
    beam: Beam<'t>,
    /// The greatest distance from the first cell of a placement to its last.
    reach: Id,
    /// The words of `decided` that a key holds. All before them are full, and all after them empty.
    window: usize,
    /// The most neighbours that a cell has.
    sides: i32,
    /// What a side of outline takes from a state's rank.
    side_cost: i64,
    least_hope: u64,
    /// The cells of the state in hand that are covered, or left empty.
    decided: Cells,
    /// The copies that the state in hand has left.
    counters: CopiesLeft,
    key: Vec<u64>,
    /// The states that wait, by their first undecided cell.
    queues: BTreeMap<Id, Queue>,
    trail: Trail,
    /// The best finished packing.
    best: Option<State>,
    greatest_cut: u64,
    /// The steps that the clock has not been told of.
    steps: usize,
}

impl BeamSearch<'_> {
    fn run(mut self, clock: &mut Clock) -> Result<Findings> {
        let Instance { puzzle, stock, .. } = self.instance;
        let priced = self.beam.prices.map_or(u64::MAX, |prices| prices.total);
        let undecided = puzzle.area() as u32;
        self.offer(State { value: 0, priced, undecided, outline: 0, link: Link::START }, 0)?;
        let mut full_words = 0;
        while let Some((cell, mut queue)) = self.queues.pop_first() {
            queue.thin();
            self.greatest_cut = self.greatest_cut.max(queue.greatest_cut());
            clock.run().report(cell as usize, puzzle.area(), queue.len() as u64)?;
            let word = cell as usize / WORD;
            self.decided.words[full_words..word].fill(u64::MAX);
            full_words = word;
            for (state, key) in queue.states() {
                self.expand(state, key, cell)?;
                clock.spend(std::mem::take(&mut self.steps))?;
            }
            if self.trail.is_overgrown() {
                let waiting = self.queues.values_mut().flat_map(Queue::links);
                self.trail.prune(waiting.chain(self.best.as_mut().map(|best| &mut best.link)))?;
            }
        }
        let found = self.best.map_or(self.beam.wanted.saturating_sub(1), |best| best.value);
        Ok(Findings {
            packing: self.best.map(|best| self.trail.placements(best.link)),
            bound: stock.rounded_down(found.max(self.greatest_cut / stock.scale())),
        })
    }

    /// Offers every successor of a state whose first undecided cell is `cell`.
    fn expand(&mut self, state: State, key: &[u64], cell: Id) -> Result<(), OutOfMemory> {
        let Instance { puzzle, stock, .. } = self.instance;
        let link = self.trail.record(state.link)?;
        self.load(key, cell);
        for placement in puzzle.starting_at(cell) {
            self.steps += 1;
            if !self.can_lay(placement) {
                continue;
            }
            let tile = self.instance.tile(placement);
            let cells = puzzle.cells(placement);
            let loss = self.beam.prices.map_or(0, |prices| prices.losses[placement as usize]);
            let next = State {
                value: state.value + stock.items()[tile].value,
                priced: state.priced - loss,
                undecided: state.undecided - cells.len() as u32,
                link: link.then(placement),
                ..state
            };
            self.counters.take(tile);
            self.decide(next, cells, cell)?;
            self.load(key, cell);
        }
        let next = self.with_empty(State { link, ..state }, cell);
        self.decide(next, &[cell], cell)
    }

    /// Makes the state with this `key` the one in hand.
    fn load(&mut self, key: &[u64], cell: Id) {
        let (window, counters) = key.split_at(self.window);
        self.decided.words[cell as usize / WORD..][..self.window].copy_from_slice(window);
        self.counters.load(counters);
    }

    #[inline]
    fn can_lay(&self, placement: Id) -> bool {
        self.instance.masks.fits(placement, &self.decided)
            && self.counters.left(self.instance.tile(placement)) > 0
    }

    /// `state`, charged for leaving `cell` empty.
    fn with_empty(&self, state: State, cell: Id) -> State {
        let price = self.beam.prices.map_or(0, |prices| prices.of_cells[cell as usize]);
        State { priced: state.priced - price, undecided: state.undecided - 1, ..state }
    }

    /// Decides `cells`, which `state` has paid for, and offers it. Any cell beside them that no
    /// tile can cover now is left empty at once, so that the loss shows early.
    fn decide(&mut self, mut state: State, cells: &[Id], first: Id) -> Result<(), OutOfMemory> {
        let puzzle = self.instance.puzzle;
        self.steps += 4;
        if self.hope(state) < self.least_hope {
            return Ok(());
        }
        for &cell in cells {
            state.outline += self.mark(cell);
        }
        for &cell in cells {
            self.steps += 6;
            for &beside in puzzle.neighbours(cell) {
                let is_open = beside <= first + self.reach && !self.decided.contains(beside);
                if is_open && !self.can_cover(beside, first) {
                    state = self.with_empty(state, beside);
                    state.outline += self.mark(beside);
                }
            }
        }
        self.offer(state, first)
    }

    /// Marks a cell as decided, and gives the change in the outline.
    fn mark(&mut self, cell: Id) -> i32 {
        self.decided.insert(cell);
        let neighbours = self.instance.puzzle.neighbours(cell).iter();
        let exposed = neighbours.filter(|&&beside| !self.decided.contains(beside)).count();
        2 * exposed as i32 - self.sides
    }

    /// Whether a placement that begins after `first` can cover `cell`.
    fn can_cover(&mut self, cell: Id, first: Id) -> bool {
        let earliest = self.instance.puzzle.starting_at(first).end;
        for &placement in self.instance.masks.over(cell).iter().rev() {
            if placement < earliest {
                break;
            }
            self.steps += 1;
            if self.can_lay(placement) {
                return true;
            }
        }
        false
    }

    fn hope(&self, state: State) -> u64 {
        let stock = self.instance.stock;
        let to_come = stock.fractional(state.undecided as usize, |tile| self.counters.left(tile));
        state.priced.min(state.value * stock.scale() + to_come)
    }

    /// Queues the state in hand, unless it is hopeless or finished. It has decided all before `from`.
    fn offer(&mut self, state: State, from: Id) -> Result<(), OutOfMemory> {
        let hope = self.hope(state);
        if hope < self.least_hope {
            return Ok(());
        }
        if state.undecided == 0 {
            let stock = self.instance.stock;
            self.least_hope = stock.next_above(state.value) * stock.scale();
            self.best = Some(state);
            return Ok(());
        }
        let cell = self.decided.first_absent(from);
        self.key.clear();
        self.key.extend_from_slice(&self.decided.words[cell as usize / WORD..][..self.window]);
        self.key.extend_from_slice(self.counters.words());
        self.steps += STEPS_PER_STATE + self.key.len();
        let rank = hope as i64 - i64::from(state.outline) * self.side_cost;
        let new_queue = || Queue::new(self.beam, self.key.len(), self.instance.puzzle.memory());
        self.queues.entry(cell).or_insert_with(new_queue).push(state, &self.key, hope, rank)
    }
}
