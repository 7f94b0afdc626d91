//! Counts what a staged sweep does, so that the caller can judge whether it pays.

use super::kernel::LANES;
use super::plan::StagePlan;
use super::spans::Footprints;

/// Totals since the sweep last started, with the stage that is about to run.
#[derive(Default)]
pub(crate) struct Work {
    /// The greatest distance from the first cell of a placement to its last.
    pub(crate) reach: usize,
    /// Whether it started from a saved layer.
    pub(crate) is_resumed: bool,
    pub(crate) cells_done: usize,
    pub(crate) cells_left: usize,
    /// What the plans have taken: nodes of graphs, classes to compile, and bytes of tables.
    pub(crate) nodes: f64,
    pub(crate) classes: f64,
    pub(crate) table_bytes: f64,
    pub(crate) stages: f64,
    /// What the stages have moved and added, in all planes together.
    pub(crate) words: f64,
    pub(crate) contexts: f64,
    pub(crate) row_additions: f64,
    /// The states and the words of counts, summed over the cells and not over the stages.
    pub(crate) states_by_cell: f64,
    pub(crate) words_by_cell: f64,
}

impl Work {
    /// No work yet, after so many cells as are `resumed`.
    pub(super) fn new(footprints: &Footprints, resumed: usize) -> Self {
        Self {
            reach: footprints.reach() as usize,
            is_resumed: resumed > 0,
            cells_left: footprints.cells().len() - resumed,
            ..Self::default()
        }
    }

    pub(super) fn add_plan(&mut self, plan: &StagePlan) {
        self.nodes += plan.nodes as f64;
        self.classes += plan.programs.len() as f64;
        self.table_bytes += plan.bytes() as f64;
    }

    /// Adds a stage of so many `cells`, on counts of so many `planes`.
    pub(super) fn add_stage(&mut self, plan: &StagePlan, cells: usize, planes: usize) {
        let before = &plan.before;
        for (class, program) in before.classes.iter().zip(&plan.programs) {
            let batches = before.size(class).div_ceil(LANES);
            self.row_additions += (planes * batches * program.additions.len()) as f64;
        }
        let states = before.states.midpoint(plan.after.states) as f64;
        self.stages += 1.0;
        self.words += planes as f64 * states;
        self.contexts += (planes * plan.after.sources.len()) as f64;
        self.states_by_cell += cells as f64 * states;
        self.words_by_cell += (cells * planes) as f64 * states;
        self.cells_done += cells;
        self.cells_left -= cells;
    }
}
