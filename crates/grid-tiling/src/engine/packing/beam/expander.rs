//! Makes the successors of states, and queues those that have any hope.

use std::collections::BTreeMap;
use std::ops::Range;

use super::counters::CopiesLeft;
use super::queue::Queue;
use super::trail::Link;
use super::{Beam, State};
use crate::engine::packing::clock::Clock;
use crate::engine::packing::masks::{Cells, WORD};
use crate::engine::packing::prices::Prices;
use crate::engine::packing::{Instance, Score};
use crate::puzzle::Id;
use crate::runtime::{OutOfMemory, Result};

/// So many sides of outline lower a state's rank as much as one empty cell does. Found by trial.
const SIDES_PER_CELL: u64 = 16;
/// The steps that it takes to store a state, and to sort it among the others.
const STEPS_PER_STATE: usize = 30;

pub(super) struct Expander<'t> {
    instance: Instance<'t>,
    beam: Beam<'t>,
    /// The greatest distance from the first cell of a placement to its last.
    reach: Id,
    /// The words of `decided` that a key holds. All before them are full, and all after them empty.
    window: usize,
    /// The most neighbours that a cell has.
    sides: i32,
    /// What a side of outline takes from a state's rank.
    side_cost: Score,
    smallest_area: usize,
    least_hope: Score,
    /// The cells of the state in hand that are covered, or left empty.
    decided: Cells,
    /// The copies that the state in hand has left.
    counters: CopiesLeft,
    key: Vec<u64>,
    /// The states that wait, by their first undecided cell.
    pub(super) queues: BTreeMap<Id, Queue>,
    /// The best finished packing.
    pub(super) best: Option<State>,
    /// The steps that the clock has not been told of.
    steps: usize,
}

impl<'t> Expander<'t> {
    /// An expander in which the state that has decided nothing waits.
    pub(super) fn new(instance: Instance<'t>, beam: Beam<'t>) -> Result<Self, OutOfMemory> {
        let Instance { puzzle, stock, weights, .. } = instance;
        let reach = puzzle.reach();
        let board_words = puzzle.area().div_ceil(WORD);
        let window = ((reach as usize).div_ceil(WORD) + 1).min(board_words);
        let degrees = puzzle.all_cells().map(|cell| puzzle.neighbours(cell).len());
        let areas = stock.densest_first().iter().map(|&tile| stock.items()[tile].area);
        let mut expander = Self {
            instance,
            beam,
            reach,
            window,
            sides: degrees.max().unwrap_or(0) as i32,
            // Among weights, the outline only breaks ties.
            side_cost: weights.map_or((stock.density() / SIDES_PER_CELL).into(), |_| 1),
            smallest_area: areas.min().unwrap_or(1),
            least_hope: beam.wanted,
            decided: Cells { words: vec![0; board_words + window + 1] },
            counters: CopiesLeft::new(instance),
            key: Vec::new(),
            queues: BTreeMap::new(),
            best: None,
            steps: 0,
        };
        let priced = beam.prices.map_or(Score::MAX, |prices| prices.total);
        let undecided = puzzle.area() as u32;
        expander.offer(State { score: 0, priced, undecided, outline: 0, link: Link::START }, 0)?;
        Ok(expander)
    }

    /// An expander for another thread, in which nothing waits.
    pub(super) fn fork(&self) -> Self {
        let (decided, counters) = (self.decided.clone(), self.counters.clone());
        Self { decided, counters, key: Vec::new(), queues: BTreeMap::new(), best: None, ..*self }
    }

    /// Keeps a finished packing, if it is the best.
    pub(super) fn finish(&mut self, state: State) {
        if state.score >= self.least_hope {
            self.least_hope = state.score + self.instance.unit();
            self.best = Some(state);
        }
    }

    /// Expands a `range` of the states that have waited at `cell`. Their links must be recorded.
    pub(super) fn expand_all(
        &mut self,
        queue: &Queue,
        range: Range<usize>,
        cell: Id,
        clock: &mut Clock,
    ) -> Result<()> {
        for (state, key) in queue.states(range) {
            self.expand(state, key, cell)?;
            clock.spend(std::mem::take(&mut self.steps))?;
        }
        Ok(())
    }

    /// Marks the whole words before `cell` as decided. Those before `last` are so already.
    pub(super) fn advance(&mut self, last: Id, cell: Id) {
        self.decided.words[last as usize / WORD..cell as usize / WORD].fill(u64::MAX);
    }

    /// Offers every successor of a state whose first undecided cell is `cell`.
    fn expand(&mut self, state: State, key: &[u64], cell: Id) -> Result<(), OutOfMemory> {
        let puzzle = self.instance.puzzle;
        self.load(key, cell);
        for placement in puzzle.starting_at(cell) {
            self.steps += 1;
            let loss = self.beam.prices.map_or(0, |prices| prices.losses[placement as usize]);
            if state.priced - loss < self.least_hope || !self.can_lay(placement) {
                continue;
            }
            let cells = puzzle.cells(placement);
            let next = State {
                score: state.score + self.instance.score(placement),
                priced: state.priced - loss,
                undecided: state.undecided - cells.len() as u32,
                link: state.link.then(placement),
                ..state
            };
            self.counters.take(self.instance.tile(placement));
            self.decide(next, cells, cell)?;
            self.load(key, cell);
        }
        let next = self.with_empty(state, cell);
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
            && self.counters.allows(self.instance.tile(placement))
    }

    /// `state`, charged for leaving `cell` empty.
    fn with_empty(&self, state: State, cell: Id) -> State {
        let price = self.beam.prices.map_or(0, |prices| prices.list.of_cells[cell as usize]);
        State { priced: state.priced - price, undecided: state.undecided - 1, ..state }
    }

    /// Decides `cells`, which `state` has paid for, and offers it. Any cell beside them that no
    /// tile can cover now is left empty at once, so that the loss shows early.
    fn decide(&mut self, mut state: State, cells: &[Id], first: Id) -> Result<(), OutOfMemory> {
        let puzzle = self.instance.puzzle;
        self.steps += 4;
        if self.hope(state, first) < self.least_hope {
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

    /// The most that the state in hand may come to. It has decided all before `from`.
    fn hope(&self, state: State, from: Id) -> Score {
        let Instance { stock, weights, .. } = self.instance;
        let undecided = state.undecided as usize;
        let wasted = |prices: &Prices| prices.least_cost(stock.left_over(undecided), from);
        let priced = state.priced - self.beam.prices.map_or(0, wasted);
        if weights.is_none() {
            let to_come = stock.fractional(undecided, |tile| self.counters.left(tile));
            return priced.min(state.score + Score::from(to_come));
        }
        let owed = self.instance.copies().map_or(0, |_| self.counters.left_in_all());
        if owed * self.smallest_area > undecided {
            return Score::MIN;
        }
        priced
    }

    /// Queues the state in hand, unless it is hopeless or finished. It has decided all before `from`.
    fn offer(&mut self, state: State, from: Id) -> Result<(), OutOfMemory> {
        let hope = self.hope(state, from);
        if hope < self.least_hope {
            return Ok(());
        }
        if state.undecided == 0 {
            self.finish(state);
            return Ok(());
        }
        let cell = self.decided.first_absent(from);
        self.key.clear();
        self.key.extend_from_slice(&self.decided.words[cell as usize / WORD..][..self.window]);
        self.key.extend_from_slice(self.counters.words());
        self.steps += STEPS_PER_STATE + self.key.len();
        let rank = hope - Score::from(state.outline) * self.side_cost;
        let new_queue = || Queue::new(self.beam, self.key.len(), self.instance.puzzle.memory());
        self.queues.entry(cell).or_insert_with(new_queue).push(state, &self.key, hope, rank)
    }
}
