//! The stages of one whole sweep, cut to suit its goal.

use super::front::{Front, Middle};
use super::key;
use super::spans::{Footprints, Span};
use super::stage::Stage;
use super::GivesUp;
use crate::engine::goal::Goal;
use crate::puzzle::{Id, Puzzle};

/// With this share of the window, a stage is as short as it can usefully be.
const LEAST_SHARE: f64 = 0.1;
/// The local cells at a pivot, as a share of those in other stages. Found by trial.
const MIDDLE_SHARE: f64 = 0.75;

pub(super) struct Schedule<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// The share of the window that a stage of several cells may touch.
    local_share: f64,
    pub(super) gives_up: GivesUp<'a>,
    pub(super) spans: Vec<Span>,
    pub(super) footprints: Footprints,
    pub(super) goal: Goal,
    /// Cells from here on need no way to be covered, because a prefix of the part ends before them.
    spared_from: Id,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        footprints: Footprints,
        goal: Goal,
        local_share: f64,
        gives_up: GivesUp<'a>,
    ) -> Self {
        let cells = footprints.cells();
        let spared_from = match goal {
            // The rows repeat, so copies of a prefix's tiling cover any cell that is not near the end.
            Goal::Prefixes(period) if period < cells.len() => {
                cells.end.saturating_sub(footprints.reach())
            }
            _ => cells.end,
        };
        Self { puzzle, local_share, gives_up, spans: Vec::new(), footprints, goal, spared_from }
    }

    pub(super) fn stage(&self, index: usize) -> Stage {
        let next_local = self.spans.get(index + 1).map_or(0, |next| next.local);
        let span = &self.spans[index];
        let front =
            Front { puzzle: self.puzzle, pivot: self.goal.pivot(), first: span.cells.start };
        Stage::new(front, span, next_local, self.spared_from)
    }

    /// Whether the goal needs a stage with this `index`.
    pub(super) fn is_needed(&self, index: usize) -> bool {
        let first = self.footprints.cells().start;
        self.spans.get(index).is_some_and(|span| match self.goal {
            Goal::Halves(seam) => (span.cells.end - first) as usize <= seam.longer_half(),
            Goal::Prefixes(_) | Goal::Turned(_) => true,
        })
    }

    /// Makes the next [`cut`](Self::cut) give shorter stages, if they can usefully be shorter.
    pub(super) fn shorten(&mut self) -> bool {
        let can_shorten = self.local_share > LEAST_SHARE;
        if can_shorten {
            self.local_share *= 0.75;
        }
        can_shorten
    }

    /// Cuts the cells into spans, one of which starts after `resumed` cells.
    pub(super) fn cut(&mut self, resumed: usize) {
        let cells_before = |cell: Id| (cell - self.footprints.cells().start) as usize;
        let is_needed = |cell: Id| self.goal.stops_after(cells_before(cell));
        let is_stop = |cell: Id| is_needed(cell) || cells_before(cell) == resumed;
        let mut spans = self.footprints.cut(&is_stop, self.local_share);
        if let Goal::Halves(_) = self.goal {
            share_local_cells(spans.iter_mut().filter(|span| is_needed(span.cells.end)).collect());
        }
        if let Some(pivot) = self.goal.pivot() {
            // The join needs local cells that are their own image, so one more stage only regroups.
            let local = Middle::new(self.puzzle, pivot).local(MIDDLE_SHARE * self.local_share);
            spans.retain(|span| span.cells.end <= pivot.half());
            spans.push(Span { cells: pivot.half()..pivot.half(), local, recurs: false });
        }
        self.spans = spans;
    }
}

/// Gives the last spans of both halves the same local cells after them, as the join needs.
fn share_local_cells(spans: Vec<&mut Span>) {
    let mut shared = 0;
    for span in &spans {
        shared |= key::slide(span.local, span.cells.len());
    }
    for span in spans {
        span.local |= shared.unbounded_shl(span.cells.len() as u32);
    }
}
