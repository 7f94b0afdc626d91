//! When stages are better than the merging sweep, and how long they should be.
//!
//! A longer stage takes the counts through memory less often, but has fewer contexts in a class to
//! share its planning, and more slots to fit the cache. Half the window is a good local part. On a
//! long strip the plans are used over and over, so more of it may be local.
//!
//! Whether contexts do fall into large classes depends on the tiles, and shows only as the sweep
//! goes. So it keeps an account of its work, and gives up if merging would be quicker. The account
//! is of operations, not of time, so the choice is the same on every run.

use super::kernel::LANES;
use super::plan::Plan;
use super::schedule::Footprints;
use crate::puzzle::parts::Part;
use crate::puzzle::Puzzle;

/// Layers with fewer estimated states than 2 to this power are quicker to merge.
const LEAST_LAYER_BITS: f64 = 11.0;
/// The share of the window that may be local, on a short board and on a long one.
const LOCAL_SHARE: f64 = 0.56;
const LOCAL_SHARE_IF_LONG: f64 = 0.8;
/// A class should have no more local states than 2 to this power, for its slots to fit the cache.
const MOST_LOCAL_BITS: f64 = 14.0;
/// A sweep's plans begin to repeat after it has gone about so many times the reach of a placement.
const SETTLING_REACHES: usize = 4;
/// A board is long if it has so many times the reach of a placement.
const LONG_REACHES: usize = 32;
/// The first row seldom pays for its planning, so some nanoseconds may be lost on it. They follow the
/// estimated states, within bounds, since that estimate is far too high for tiles that seldom fit.
const STAKE_PER_STATE: f64 = 0.002;
const LEAST_STAKE: f64 = 5e5;
const MOST_STAKE: f64 = 1e7;

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The share of the window that a stage of several cells may touch.
    pub(super) local_share: f64,
    /// Without an account, the sweep does not give up however slow it is.
    pub(super) account: Option<Account>,
}

impl Tuning {
    pub(super) fn is_worth_trying(part: &Part) -> bool {
        layer_bits(part) >= LEAST_LAYER_BITS
    }

    pub(super) fn new(puzzle: &Puzzle, part: &Part, footprints: &Footprints) -> Self {
        let cells = part.cells.len();
        let settling = SETTLING_REACHES * footprints.reach() as usize;
        let is_long = cells > LONG_REACHES * footprints.reach() as usize;
        let share = if is_long { LOCAL_SHARE_IF_LONG } else { LOCAL_SHARE };
        let local_share = share.min(MOST_LOCAL_BITS / layer_bits(part));

        let placements = part.cells.clone().map(|cell| puzzle.starting_at(cell).len());
        let account = Account {
            placements: placements.max().unwrap_or(0) as f64,
            planned_share: (settling as f64 / cells as f64).min(1.0),
            stake: (STAKE_PER_STATE * part.cost.states()).clamp(LEAST_STAKE, MOST_STAKE),
            cells_left: cells,
            ..Account::default()
        };
        Self { local_share, account: Some(account) }
    }
}

/// The logarithm of the estimated states in an average layer.
fn layer_bits(part: &Part) -> f64 {
    (part.cost.states() / part.cells.len() as f64).log2()
}

/// The work so far, and what merging would have taken. The prices are in nanoseconds, as measured
/// on a range of tiles. Only their ratios matter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Account {
    /// The most placements at one cell.
    placements: f64,
    /// The share of the stages that will need a plan of their own.
    planned_share: f64,
    /// The loss that is borne without giving up.
    stake: f64,
    /// The cells that must be done before the account is judged.
    trial_cells: usize,
    cells_done: usize,
    cells_left: usize,
    staged: f64,
    merged: f64,
}

impl Account {
    /// Starts after so many `cells`. The first stages from a saved layer are slow, so they get time
    /// to settle: as many cells as a placement can `reach`.
    pub(super) fn resume_after(&mut self, cells: usize, reach: usize) {
        self.cells_left -= cells;
        self.trial_cells = reach;
    }

    pub(super) fn add_planning(&mut self, plan: &Plan) {
        let nodes = plan.nodes as f64 * (100.0 + 3.0 * self.placements);
        let classes = plan.programs.len() as f64 * 2000.0;
        let tables = plan.bytes() as f64 * 5.0;
        self.staged += (nodes + classes + tables) * self.planned_share;
    }

    /// Adds a stage of so many `cells`, on counts of so many `planes`.
    pub(super) fn add_running(&mut self, plan: &Plan, cells: usize, planes: usize) {
        let before = &plan.before.shape;
        let mut row_operations = 0;
        for (class, program) in before.classes.iter().zip(&plan.programs) {
            let batches = before.size(class).div_ceil(LANES);
            row_operations += batches * program.additions.len();
        }
        let states = before.states.midpoint(plan.after.shape.states) as f64;
        let contexts = plan.after.shape.sources.len() as f64;
        let planes = planes as f64;
        self.staged +=
            10_000.0 + planes * (3.0 * states + 5.0 * contexts + 4.0 * row_operations as f64);
        self.merged += cells as f64 * states * (6.0 + 0.8 * self.placements + 1.5 * planes);
        self.cells_done += cells;
        self.cells_left -= cells;
    }

    /// Whether the sweep is behind, and going on would lose more than starting again.
    pub(super) fn is_losing(&self) -> bool {
        let loss = self.staged - self.merged;
        self.cells_done >= self.trial_cells
            && loss > self.stake
            && loss * self.cells_left as f64 > self.merged * self.cells_done as f64
    }
}
