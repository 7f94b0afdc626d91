//! The states of a strip, and the ways from one to the next.
//!
//! As in a sweep, a state is the set of cells ahead that are covered, and the copies that have been
//! used of each limited tile. Those are finitely many, since copies beyond a minimum need no count.

use std::mem;

use rustc_hash::FxHashMap;

use super::seams::{self, Cells, Line, MOST_STATES, TOO_MANY_STATES};
use super::{Ends, Lines};
use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Limit, Puzzle};
use crate::runtime::{Claim, Result, Run, RunError};

/// What a state or an edge takes at most while the matrix is built, with a hash table's slack.
const BYTES_PER_ITEM: usize = 3 * size_of::<(State, Id)>();

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    covered: Cells,
    /// A digit for each [`Counter`].
    copies: u64,
    /// The cell of the line that it stands before.
    cell: Id,
    /// The number of the state that it started from.
    start: Id,
}

/// A placement, as seen from its first cell.
#[derive(Clone, Copy, Default)]
struct Move {
    cells: Cells,
    counter: Option<Counter>,
}

/// The digit of a state that counts the copies of one tile.
#[derive(Clone, Copy)]
struct Counter {
    limit: Limit,
    /// The value of a 1 in it.
    unit: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: Id,
    pub(super) to: Id,
}

/// All the states that can be reached, numbered together.
pub(super) struct StateGraph {
    states: Vec<State>,
    pub(super) edges: Vec<Edge>,
    /// A strip starts in one of the first so many states.
    pub(super) starts: usize,
    /// The states in which it may end.
    pub(super) ends: Vec<Id>,
    _claim: Claim,
}

impl StateGraph {
    pub(super) fn explore(puzzle: &Puzzle, lines: Lines, run: &Run<'_>) -> Result<Self> {
        let width = lines.width as Id;
        let counters = Counter::for_each_of(&puzzle.limits).ok_or(TOO_MANY_STATES)?;
        let moves = (0..width).map(|cell| moves_at(cell, puzzle, &counters));
        let moves: Vec<Vec<Move>> = moves.collect::<Result<_>>()?;
        let mut claim = Claim::new(&run.memory);
        let seams = match lines.ends {
            Ends::Open => vec![0],
            Ends::Joined | Ends::Twisted => {
                let cells_of = |moves: &Vec<Move>| moves.iter().map(|it| it.cells).collect();
                Line(moves.iter().map(cells_of).collect()).seams(run)?
            }
        };
        let start_at = |(&covered, start)| State { covered, start, ..State::default() };
        let mut states: Vec<State> = seams.iter().zip(0..).map(start_at).collect();
        let starts = states.len();
        let mut numbers: FxHashMap<State, Id> = states.iter().copied().zip(0..).collect();
        let mut edges = Vec::new();

        let mut from = 0;
        while let Some(&state) = states.get(from) {
            if states.len() > MOST_STATES {
                return Err(TOO_MANY_STATES);
            }
            run.stop_if_cancelled()?;
            claim.raise_to((states.len() + edges.len() / 4) * BYTES_PER_ITEM)?;
            // A covered cell is passed over, as if by a placement of no cells.
            let passing = [Move::default()];
            let choices =
                if state.covered & 1 == 1 { &passing[..] } else { &moves[state.cell as usize] };
            for next in choices.iter().filter_map(|choice| state.after(choice, width)) {
                let to = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as Id - 1
                });
                edges.push(Edge { from: from as Id, to });
            }
            from += 1;
        }

        let goal = |&seam: &Cells| match lines.ends {
            Ends::Open | Ends::Joined => Some(seam),
            Ends::Twisted => seams::reversed(seam, lines.width),
        };
        let goals: Vec<_> = seams.iter().map(goal).collect();
        let is_end = |&state: &Id| {
            let State { covered, copies, cell, start } = states[state as usize];
            let is_met = |counter: &Counter| counter.digit(copies) >= counter.limit.least;
            cell == 0 && Some(covered) == goals[start as usize] && counters.iter().all(is_met)
        };
        let ends = (0..states.len() as Id).filter(is_end).collect();
        Ok(Self { states, edges, starts, ends, _claim: claim })
    }

    /// The cell of the line that a state stands before.
    pub(super) fn cell(&self, state: Id) -> usize {
        self.states[state as usize].cell as usize
    }

    /// Whether each state leads to an end.
    pub(super) fn lead_to_an_end(&self) -> Vec<bool> {
        let backwards = self.edges.iter().map(|edge| (edge.to, edge.from));
        let sources = Lists::grouped(self.states.len(), backwards);
        let mut leads_there = vec![false; self.states.len()];
        let mut to_visit = self.ends.clone();
        while let Some(state) = to_visit.pop() {
            if !mem::replace(&mut leads_there[state as usize], true) {
                to_visit.extend(sources.get(state).iter().filter(|&&it| !leads_there[it as usize]));
            }
        }
        leads_there
    }
}

impl State {
    /// The state before the next cell, if `choice` fits.
    fn after(self, choice: &Move, width: Id) -> Option<Self> {
        if choice.cells & self.covered != 0 {
            return None;
        }
        let copies =
            choice.counter.map_or(Some(self.copies), |it| it.with_one_more(self.copies))?;
        let covered = (self.covered | choice.cells) >> 1;
        Some(Self { covered, copies, cell: (self.cell + 1) % width, ..self })
    }
}

impl Counter {
    /// `None` if their digits do not fit a word.
    fn for_each_of(limits: &[Limit]) -> Option<Vec<Self>> {
        let mut counters = Vec::new();
        let mut unit = 1u64;
        for &limit in limits {
            let counter = Self { limit, unit };
            unit = unit.checked_mul(counter.highest().checked_add(1)?)?;
            counters.push(counter);
        }
        Some(counters)
    }

    fn is_endless(self) -> bool {
        self.limit.most == u64::MAX
    }

    fn highest(self) -> u64 {
        if self.is_endless() {
            self.limit.least
        } else {
            self.limit.most
        }
    }

    fn digit(self, copies: u64) -> u64 {
        copies / self.unit % (self.highest() + 1)
    }

    /// `None` if the supply has run out.
    fn with_one_more(self, copies: u64) -> Option<u64> {
        if self.digit(copies) < self.highest() {
            return Some(copies + self.unit);
        }
        self.is_endless().then_some(copies)
    }
}

/// The placements that start at `cell`.
fn moves_at(cell: Id, puzzle: &Puzzle, counters: &[Counter]) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for placement in puzzle.starting_at(cell) {
        let bits = (puzzle.last(placement) - cell + 1) as usize;
        if bits > Cells::BITS as usize {
            return Err(RunError::TooWide { bits, limit: Cells::BITS as usize });
        }
        let cells = puzzle.cells(placement).iter().map(|&other| 1 << (other - cell)).sum();
        let counter = counters.iter().find(|it| puzzle.copies(placement, &it.limit) > 0).copied();
        moves.push(Move { cells, counter });
    }
    Ok(moves)
}
