//! The stages of one whole sweep, cut to suit its goal.

use super::crew::Crew;
use super::key;
use super::schedule::{Footprints, Span};
use super::stage::Stage;
use super::walk::Walk;
use super::{GivesUp, Halt};
use crate::engine::goal::Goal;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::subproblem::Pass;

/// With this share of the window, a stage is as short as it can usefully be.
const LEAST_SHARE: f64 = 0.1;

pub(super) struct Course<'a> {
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

impl<'a> Course<'a> {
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
        Stage::new(self.puzzle, &self.spans[index], next_local, self.spared_from)
    }

    /// Gives `pass` the counts that the goal asks for. If a stage proves too long, it starts again
    /// with shorter ones. That shows in the first rows, so little is lost.
    pub(super) fn sweep(&mut self, pass: &Pass<'_>, crew: Crew<'_>) -> Result<(), Halt> {
        loop {
            let saved = pass.saved_layer();
            self.cut(saved.as_ref().map_or(0, |layer| layer.form.done));
            match Walk::new(self, saved.as_ref(), pass, crew).and_then(Walk::finish) {
                Err(Halt::StageTooLong) if self.local_share > LEAST_SHARE => {
                    self.local_share *= 0.75;
                }
                outcome => return outcome,
            }
        }
    }

    /// Cuts the cells into spans, one of which starts after `resumed` cells.
    fn cut(&mut self, resumed: usize) {
        let cells_before = |cell: Id| (cell - self.footprints.cells().start) as usize;
        let is_needed = |cell: Id| self.goal.stops_after(cells_before(cell));
        let is_stop = |cell: Id| is_needed(cell) || cells_before(cell) == resumed;
        let mut spans = self.footprints.cut(&is_stop, self.local_share);
        if let Goal::Halves(_) = self.goal {
            share_local_cells(spans.iter_mut().filter(|span| is_needed(span.cells.end)).collect());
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
