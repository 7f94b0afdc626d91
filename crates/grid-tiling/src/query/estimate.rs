//! What a count would take, found in a few seconds from trials that are cut short.
//!
//! The count itself gets the first half second, and if it ends there is nothing to guess. Otherwise
//! the strategy that the count would run is priced. Each of its engines is tried on something
//! smaller, and the result is scaled up:
//!
//! - [`narrower`] sweeps ever wider [frames](Frame) of the same space and tiles.
//! - [`first_rows`] sweeps the start of the board, which says more where supplies are limited.
//! - [`search`] probes the tree, and times a part of it.
//! - [`subsets`] has a forecast for the two sweeps over sets of pieces.
//! - [`determinant`] times the first primes, of the board or of a smaller frame.
//!
//! The trials are timed, so an estimate is for this machine, with its threads and its present load.

mod attempt;
mod determinant;
mod first_rows;
mod narrower;
mod search;
mod subsets;

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use web_time::Instant;

use super::count::count;
use crate::puzzle::Symmetry;
use crate::runtime::{Result, Run, RunError};
use crate::space::{reasons, Arranged, Frame, Space};
use crate::strategy::{self, prepare, Aim, Effort, Probed, Rules, Strategy};
use attempt::attempt;

/// The time that the count itself is given.
const FIRST_ATTEMPT: Duration = Duration::from_millis(500);
/// The time for all the sweeps. A short search may follow them.
const ALL_SWEEPS: Duration = Duration::from_secs(7);
/// A board whose placements have more cells than this takes too long even to be made a puzzle.
const MOST_PLACED_CELLS: usize = 1_000_000;
/// Even when that time is up, a trial gets this long.
const SHORTEST_TRIAL: Duration = Duration::from_millis(50);
/// A run that ran out of memory needs at least so many times the limit.
const SHORTFALL: f64 = 1.1;
/// A sweep that is only just too slow is given up with about this share of its memory.
const SHARE_WHEN_LOST: f64 = 0.25;
/// A larger figure counts as this much, so that none is infinite.
const LARGEST_FIGURE: f64 = 1e300;

/// What a count is likely to take, and to give. The time and the memory are usually within a factor
/// of three.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The decimal logarithm of a rough count, if one can be had. With no tiling it is minus infinity.
    pub log_count: Option<f64>,
    /// The time on the wall clock.
    pub seconds: f64,
    /// The most memory at once. If that is above the limit, the count would fail.
    pub bytes: f64,
    /// The memory limit in force, in bytes.
    pub memory_limit: u64,
}

impl Estimate {
    /// Whether the count would stay within the memory limit.
    pub fn fits(&self) -> bool {
        self.bytes <= self.memory_limit as f64
    }

    /// The same, for a run that has been seen not to fit.
    fn past_the_limit(self) -> Self {
        Self { bytes: self.bytes.max(SHORTFALL * self.memory_limit as f64), ..self }
    }
}

/// The count that is to be estimated.
struct Subject<'a> {
    rules: Rules<'a>,
    run: &'a Run<'a>,
    started: Instant,
    /// The number of open cells, and the open board around them.
    area: usize,
    frame: Frame,
    /// `None` if the board is too large to be made a puzzle in good time.
    arranged: Option<&'a Arranged>,
    symmetries: &'a [Symmetry],
}

pub(crate) fn estimate(space: Space<'_>, rules: Rules<'_>, run: &Run<'_>) -> Result<Estimate> {
    let started = Instant::now();
    // Distinct tilings are counted exactly in any case.
    let rules = if rules.distinct { rules.exact() } else { rules };
    let (area, frame) = (space.area(), Frame::around(space));
    let tiles = rules.tiles.tiles().iter();
    let cells_per_site: usize = tiles.map(|tile| tile.orientations().len() * tile.area()).sum();
    let mut is_ruled_out = !reasons::can_fill(space.covered(), rules.tiles);
    let mut arranged = None;
    if !is_ruled_out && area.saturating_mul(cells_per_site) <= MOST_PLACED_CELLS {
        match prepare::arranged(space, rules.tiles, Effort::BeforeCount, run) {
            Ok(None) => is_ruled_out = true,
            Ok(fillable) => arranged = fillable,
            // If not even the puzzle fits the memory, the board is judged by its size.
            Err(RunError::OutOfMemory) => {}
            Err(error) => return Err(error),
        }
    }
    let arranged = arranged.as_ref();
    let symmetries = arranged.and_then(|it| it.on_board.handy_symmetries(rules.tiles).ok());
    let symmetries = symmetries.as_deref().unwrap_or_default();
    let subject = Subject { rules, run, started, area, frame, arranged, symmetries };
    if is_ruled_out {
        let bytes = attempt(run, FIRST_ATTEMPT, |_| Ok(BigUint::ZERO))?.bytes;
        let seconds = started.elapsed().as_secs_f64();
        return Ok(subject.estimate(Some(f64::NEG_INFINITY), seconds, bytes));
    }

    let aim = match arranged {
        Some(arranged) => Aim::Count { arranged, symmetries, run },
        None => Aim::CountBySize(space),
    };
    let strategy = strategy::choose(aim, rules)?;
    let mut is_out_of_memory = false;
    if arranged.is_some() {
        log::debug!("trying the count itself");
        let whole = attempt(run, FIRST_ATTEMPT, |run| count(space, rules, run))?;
        if let Some(count) = &whole.count {
            return Ok(subject.estimate(subject.log_count(count), whole.seconds, whole.bytes));
        }
        is_out_of_memory = whole.is_out_of_memory;
    }

    log::debug!("pricing that engine by smaller trials");
    let mut estimate = subject.price(strategy)?;
    if rules.distinct {
        // Nearly every tiling has no symmetry of its own.
        let all_symmetries = arranged.and_then(|it| it.on_board.symmetries(rules.tiles).ok());
        let group = all_symmetries.map_or(1, |others| others.len() + 1);
        let classes = |all: f64| (all - (group as f64).log10()).max(all.min(0.0));
        estimate.log_count = estimate.log_count.map(classes);
    }
    estimate.seconds = estimate.seconds.min(LARGEST_FIGURE);
    estimate.bytes = estimate.bytes.min(LARGEST_FIGURE);
    Ok(if is_out_of_memory { estimate.past_the_limit() } else { estimate })
}

impl Subject<'_> {
    fn price(&self, strategy: Strategy<'_>) -> Result<Estimate> {
        match strategy {
            Strategy::Determinant(surface) => return determinant::estimate(self, surface),
            Strategy::Search | Strategy::QuickSearch(_) => return search::estimate(self),
            Strategy::Subsets { most_work, other } => {
                let arranged = self.arranged.expect("this strategy is chosen for a puzzle");
                let by_subsets = subsets::estimate(self, arranged, most_work)?;
                return by_subsets.map_or_else(|| self.price(*other), Ok);
            }
            _ => {}
        }
        let by_rows = if self.has_limits() { first_rows::estimate(self)? } else { None };
        let sweep = by_rows.map_or_else(|| narrower::estimate(self), Ok)?;
        let Some(arranged) = self.arranged else { return Ok(sweep) };

        // A probe may give a rough count even where no search would take over.
        let search = match &strategy {
            Strategy::Race(probed) => search::timed(self, arranged, probed)?,
            _ if sweep.fits() && !self.has_limits() => return Ok(sweep),
            _ => match Probed::as_last_resort(arranged.puzzle(), self.symmetries, self.run)? {
                Some(probed) => search::timed(self, arranged, &probed)?,
                None => return Ok(sweep),
            },
        };
        // The sweep goes first, and grows until it has lost or has filled the memory.
        let share = match strategy {
            Strategy::Race(_) if !sweep.fits() || search.seconds < sweep.seconds => {
                (SHARE_WHEN_LOST * search.seconds / sweep.seconds).min(1.0)
            }
            Strategy::SweepElseSearch if !sweep.fits() => 1.0,
            _ => return Ok(Estimate { log_count: sweep.log_count.or(search.log_count), ..sweep }),
        };
        let swept_bytes = (share * sweep.bytes).min(sweep.memory_limit as f64);
        Ok(Estimate { bytes: search.bytes.max(swept_bytes), ..search })
    }

    fn estimate(&self, log_count: Option<f64>, seconds: f64, bytes: f64) -> Estimate {
        Estimate { log_count, seconds, bytes, memory_limit: self.run.memory.limit() }
    }

    /// The logarithm of what an engine has given, unless that is only a remainder.
    fn log_count(&self, count: &BigUint) -> Option<f64> {
        self.rules.modulus.is_none().then(|| log10(count))
    }

    fn time_left(&self) -> Duration {
        ALL_SWEEPS.saturating_sub(self.started.elapsed()).max(SHORTEST_TRIAL)
    }

    /// Whether some supply must be counted.
    fn has_limits(&self) -> bool {
        match self.arranged {
            Some(arranged) => !arranged.puzzle().limits.is_empty(),
            None => self.rules.limited_tile().is_some(),
        }
    }

    fn fills_its_frame(&self) -> bool {
        self.area == self.frame.area()
    }
}

fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(u64::BITS.into());
    let leading = (number >> dropped).to_f64().expect("a word is in range");
    leading.log10() + dropped as f64 * std::f64::consts::LOG10_2
}
