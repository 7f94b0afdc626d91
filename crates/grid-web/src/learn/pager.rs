//! Picks one page out of the steps of a method as they go by.

use std::ops::ControlFlow;

use super::{Page, Start, Step};

const STEPS_PER_PAGE: usize = 64;
/// A lesson ends here, so that no page takes more than about a second.
const LAST_STEP: u64 = 30_000_000;

pub(super) struct Pager {
    start: Start,
    /// The index of the next step.
    index: u64,
    steps: Vec<Step>,
    is_last: bool,
}

impl Pager {
    pub(super) fn new(start: Start) -> Self {
        Self { start, index: 0, steps: Vec::new(), is_last: false }
    }

    /// Takes the next `step` if it is on the page, and breaks at the end of that.
    pub(super) fn offer(
        &mut self,
        is_goal: bool,
        is_last: bool,
        step: impl FnOnce() -> Step,
    ) -> ControlFlow<()> {
        self.is_last = is_last || self.index == LAST_STEP;
        let begins_page = match self.start {
            Start::At(first) => self.index == first,
            Start::GoalAfter(earlier) => is_goal && self.index > earlier,
        };
        if begins_page || self.is_last || !self.steps.is_empty() {
            self.steps.push(step());
        }
        self.index += 1;
        if self.is_last || self.steps.len() == STEPS_PER_PAGE {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    pub(super) fn into_page(self, cells: Vec<Vec<String>>) -> Page {
        let Self { index, steps, is_last, .. } = self;
        Page { cells, first: index - steps.len() as u64, steps, is_last }
    }
}
