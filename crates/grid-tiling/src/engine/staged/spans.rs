//! Cuts a sweep into stages.
//!
//! The cells are first cut into *lines*, which are a board's rows or diagonals, found without
//! coordinates. Each line is then cut evenly, into as few stages as keep the local part small. So
//! like rows get like stages.
//!
//! ```text
//!               bit 0 of a key
//!               v
//! # # # # # # # S S S l . . .      S  the stage's cells
//! . . . . . . l l l l l            l  the other local cells; the dots are the context
//! ```
//!
//! The cost is a few operations for each cell of each placement.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::front::Front;
use super::key::{self, Key};
use crate::engine::pivot::Pivot;
use crate::puzzle::{Id, Puzzle};

/// The cells of a stage.
pub(super) struct Span {
    pub(super) cells: Range<Id>,
    /// The cells that its placements touch, and perhaps some more.
    pub(super) local: Key,
    /// Whether a later span has the same length and the same local cells.
    pub(super) recurs: bool,
}

/// A line is cut here at the latest, since the search for its stages is quadratic in its length.
const LONGEST_LINE: usize = 256;
/// A narrower window counts as this wide. Shorter stages would cost more than their few states.
const NARROW_WINDOW: u32 = 12;
/// The share of the window that may be local, on a short board and on a long one.
const LOCAL_SHARE: f64 = 0.56;
const LOCAL_SHARE_IF_LONG: f64 = 0.8;
/// A board is long if it has so many times the reach of a placement.
const LONG_REACHES: usize = 32;
/// A class should have no more local states than 2 to this power, for its slots to fit the cache.
const MOST_LOCAL_BITS: f64 = 14.0;

/// The cells that each step of a sweep reads or writes.
pub(super) struct Footprints {
    first: Id,
    /// One for each cell.
    steps: Vec<Footprint>,
}

/// Bit 0 of its keys is the step's own cell.
struct Footprint {
    touched: Key,
    /// The cells that earlier steps have touched.
    window: Key,
    starts_line: bool,
}

impl Footprints {
    /// Returns `None` if a placement is too long for a key.
    pub(super) fn new(puzzle: &Puzzle, cells: Range<Id>, pivot: Option<Pivot>) -> Option<Self> {
        let mut steps = Vec::with_capacity(cells.len());
        let mut window = 0;
        let mut last_touched = 0;
        let mut is_in_row = false;
        for cell in cells.clone() {
            let reached = puzzle.cells_of_all(puzzle.starting_at(cell));
            if reached.iter().any(|&other| other - cell >= Key::BITS) {
                return None;
            }
            let covered = 1 | key::of(reached, cell);
            let touched = Front { puzzle, pivot, first: cell }.footprint().unwrap_or(covered);
            // In a row each cell is beside the last. In a diagonal only their placements overlap.
            let is_beside_last = puzzle.neighbours(cell).iter().any(|&other| other + 1 == cell);
            let starts_line = covered & last_touched == 0 || (is_in_row && !is_beside_last);
            steps.push(Footprint { touched, window, starts_line });
            window = (window | touched) >> 1;
            last_touched = covered >> 1;
            is_in_row = is_beside_last;
        }
        Some(Self { first: cells.start, steps })
    }

    pub(super) fn cells(&self) -> Range<Id> {
        self.first..self.first + self.steps.len() as Id
    }

    /// The greatest distance from the first cell of a placement to its last.
    pub(super) fn reach(&self) -> Id {
        self.steps.iter().map(|step| step.touched.ilog2()).max().unwrap_or(0)
    }

    /// The share of the window that a stage should touch, if a layer has 2^`layer_bits` states.
    ///
    /// A longer stage takes the counts through memory less often, but has fewer contexts in a class
    /// to share its planning. On a long strip the plans are used over and over, so that matters less.
    pub(super) fn local_share(&self, layer_bits: f64) -> f64 {
        let is_long = self.steps.len() > LONG_REACHES * self.reach() as usize;
        let share = if is_long { LOCAL_SHARE_IF_LONG } else { LOCAL_SHARE };
        share.min(MOST_LOCAL_BITS / layer_bits)
    }

    /// Cuts the cells into spans, with a cut before each cell that `is_stop`. At each step of a span
    /// of several cells, at most `local_share` of the window is local.
    pub(super) fn cut(&self, is_stop: &dyn Fn(Id) -> bool, local_share: f64) -> Vec<Span> {
        let mut spans = Vec::new();
        let mut start = 0;
        for end in 1..=self.steps.len() {
            let ends_line = self.steps.get(end).is_none_or(|next| next.starts_line);
            if ends_line || end - start == LONGEST_LINE || is_stop(self.first + end as Id) {
                spans.append(&mut self.cut_line(start..end, local_share));
                start = end;
            }
        }

        let mut later = FxHashSet::default();
        for span in spans.iter_mut().rev() {
            span.recurs = !later.insert((span.cells.len() as u64, span.local));
        }
        spans
    }

    fn cut_line(&self, line: Range<usize>, local_share: f64) -> Vec<Span> {
        let windows = self.steps[line.clone()].iter().map(|step| step.window.count_ones());
        let most_local = (local_share * f64::from(windows.fold(NARROW_WINDOW, u32::max))) as u32;
        let cut_into = |stages: usize| {
            let bound = |stage: usize| line.start + stage * line.len() / stages;
            (0..stages).map(|stage| self.span(bound(stage)..bound(stage + 1), most_local)).collect()
        };
        (1..=line.len()).find_map(cut_into).expect("a span of one cell is never too large")
    }

    /// The span of some `steps`, unless it is too large.
    fn span(&self, steps: Range<usize>, most_local: u32) -> Option<Span> {
        let cells = self.first + steps.start as Id..self.first + steps.end as Id;
        let steps = &self.steps[steps];
        let mut local = 0;
        for (offset, step) in (0..).zip(steps) {
            if step.touched.leading_zeros() < offset {
                return None;
            }
            local |= step.touched << offset;
        }
        let is_small = |(offset, step): (usize, &Footprint)| {
            let local_window = (local >> offset) & (step.window | step.touched);
            // The step's own cell is left behind.
            (local_window >> 1).count_ones() <= most_local
        };
        let is_allowed = steps.len() == 1 || steps.iter().enumerate().all(is_small);
        is_allowed.then_some(Span { cells, local, recurs: false })
    }
}
