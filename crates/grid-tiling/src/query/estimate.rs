//! What a count would take, found in a few seconds from trials that are cut short.
//!
//! The count itself gets the first half second, and if it ends there is nothing to guess. Otherwise
//! each engine that might do it is tried on something smaller, and the result is scaled up:
//!
//! - [`narrower`] sweeps ever wider rectangles of the same tiles.
//! - [`first_rows`] sweeps the start of the board, which says more where supplies are limited.
//! - [`search`] probes the tree, and times a part of it.
//! - [`determinant`] counts dominoes on two small squares.
//!
//! The trials are timed, so an estimate is for this machine, with its threads and its present load.

mod attempt;
mod determinant;
mod first_rows;
mod narrower;
mod search;

use std::time::{Duration, Instant};

use grid_core::board::{Board, Square};
use grid_core::tiles::Supply;
use grid_core::Size;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::error::Error;
use crate::math::arithmetic::{Counting, Exact, Modulus};
use crate::puzzle::symmetry::Symmetry;
use crate::query::count::choice::LONG_SEARCH;
use crate::query::tiler::{Engine, Tiler};
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;
use crate::space::obstacle;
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
/// The work of a search is in nanoseconds, and a second has so many.
const NANOSECONDS: f64 = 1e9;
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
struct Job<'a, A> {
    tiler: &'a Tiler<'a>,
    arithmetic: &'a A,
    run: &'a Run<'a>,
    started: Instant,
    /// The number of open cells, and the rectangle around them.
    area: usize,
    size: Size,
    /// `None` if the board is too large to be made a puzzle in good time.
    arranged: Option<&'a Arranged>,
    symmetries: &'a [Symmetry],
}

impl Tiler<'_> {
    /// What [`count`](Self::count) would take on this machine, or with a `modulus`,
    /// [`count_modulo`](Self::count_modulo). It returns within ten seconds.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(60, 60), |_| Square::Open);
    /// let estimate = grid_tiling::Tiler::new(&tiles).max_memory(4 << 20).estimate(&board, None)?;
    /// assert!(!estimate.fits());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, board: &Board, modulus: Option<Modulus>) -> Result<Estimate, Error> {
        let mut estimate = self.run(board.size(), |run| match modulus {
            // Distinct tilings are counted exactly in any case.
            Some(modulus) if !self.distinct => self.estimate_board(board, &modulus, run),
            _ => self.estimate_board(board, &Exact, run),
        })?;
        estimate.seconds = estimate.seconds.min(LARGEST_FIGURE);
        estimate.bytes = estimate.bytes.min(LARGEST_FIGURE);
        Ok(estimate)
    }

    fn estimate_board(
        &self,
        board: &Board,
        arithmetic: &impl Counting,
        run: &Run<'_>,
    ) -> Result<Estimate, RunError> {
        let started = Instant::now();
        let (area, size) = open_cells(board);
        let tiles = self.tiles.tiles().iter();
        let cells_per_site: usize = tiles.map(|tile| tile.orientations().len() * tile.area()).sum();
        let mut is_ruled_out = !obstacle::can_fill(area, self.tiles);
        let mut arranged = None;
        if !is_ruled_out && area.saturating_mul(cells_per_site) <= MOST_PLACED_CELLS {
            // If not even the puzzle fits the memory, the board is judged by its size.
            if let Ok(fillable) = Arranged::if_fillable(board, self.tiles, &run.memory) {
                is_ruled_out = fillable.is_none();
                arranged = fillable;
            }
        }
        let arranged = arranged.as_ref();
        let symmetries = arranged.and_then(|it| it.on_board.symmetries(self.tiles).ok());
        let symmetries = symmetries.as_deref().unwrap_or_default();
        let job = Job { tiler: self, arithmetic, run, started, area, size, arranged, symmetries };

        let is_determinant = !is_ruled_out && determinant::suits(&job);
        let is_worth_trying =
            arranged.is_some() && (!is_determinant || determinant::is_small(area));
        let mut is_out_of_memory = false;
        if is_ruled_out || is_worth_trying {
            let whole =
                attempt(run, FIRST_ATTEMPT, |run| self.count_board(board, arithmetic, run))?;
            if let Some(count) = &whole.count {
                let log_count =
                    if is_ruled_out { Some(log10(count)) } else { job.log_count(count) };
                return Ok(job.estimate(log_count, whole.seconds, whole.bytes));
            }
            is_out_of_memory = whole.is_out_of_memory;
        }

        let mut estimate =
            if is_determinant { determinant::estimate(&job)? } else { job.by_better_engine()? };
        if self.distinct {
            // Nearly every tiling has no symmetry of its own.
            let classes =
                |all: f64| (all - (symmetries.len() as f64 + 1.0).log10()).max(all.min(0.0));
            estimate.log_count = estimate.log_count.map(classes);
        }
        Ok(if is_out_of_memory { estimate.past_the_limit() } else { estimate })
    }
}

impl<A: Counting> Job<'_, A> {
    /// Follows the choice that a count would make.
    fn by_better_engine(&self) -> Result<Estimate, RunError> {
        if self.tiler.engine == Engine::Search {
            return search::estimate(self);
        }
        let has_limits = self.has_limits();
        let by_rows = if has_limits { first_rows::estimate(self)? } else { None };
        let sweep = match by_rows {
            Some(estimate) => estimate,
            None => narrower::estimate(self)?,
        };
        if !has_limits && sweep.fits() {
            return Ok(sweep);
        }

        let Some(search) = search::if_usable(self)? else { return Ok(sweep) };
        let is_raced = has_limits && search.seconds * NANOSECONDS <= LONG_SEARCH;
        let sweep_ends = sweep.fits() && (!is_raced || sweep.seconds <= search.seconds);
        if self.tiler.engine == Engine::Sweep || sweep_ends {
            return Ok(Estimate { log_count: sweep.log_count.or(search.log_count), ..sweep });
        }
        // The sweep goes first, and grows until it has lost or has filled the memory.
        let share = if is_raced {
            (SHARE_WHEN_LOST * search.seconds / sweep.seconds).min(1.0)
        } else {
            1.0
        };
        let swept_bytes = (share * sweep.bytes).min(sweep.memory_limit as f64);
        Ok(Estimate { bytes: search.bytes.max(swept_bytes), ..search })
    }

    fn estimate(&self, log_count: Option<f64>, seconds: f64, bytes: f64) -> Estimate {
        Estimate { log_count, seconds, bytes, memory_limit: self.run.memory.limit() }
    }

    /// The logarithm of what an engine has given, unless that is only a remainder.
    fn log_count(&self, count: &BigUint) -> Option<f64> {
        self.arithmetic.modulus().is_none().then(|| log10(count))
    }

    fn time_left(&self) -> Duration {
        ALL_SWEEPS.saturating_sub(self.started.elapsed()).max(SHORTEST_TRIAL)
    }

    /// Whether some supply must be counted.
    fn has_limits(&self) -> bool {
        let is_limited = |supply: Supply| supply != Supply::UNLIMITED && supply.most() != Some(0);
        match self.arranged {
            Some(arranged) => !arranged.puzzle().limits.is_empty(),
            None => self.tiler.tiles.tiles().iter().any(|tile| is_limited(tile.supply())),
        }
    }

    fn is_rectangle(&self) -> bool {
        self.area == self.size.area()
    }

    fn width(&self) -> usize {
        self.size.rows.min(self.size.columns)
    }

    fn length(&self) -> usize {
        self.size.rows.max(self.size.columns)
    }
}

/// The number of open cells, and the size of the rectangle around them.
fn open_cells(board: &Board) -> (usize, Size) {
    let open = || board.iter().filter(|&(_, &square)| square == Square::Open).map(|(cell, _)| cell);
    let extent = |ends: Option<(usize, usize)>| ends.map_or(0, |(first, last)| last - first + 1);
    let rows = extent(open().map(|cell| cell.row).minmax().into_option());
    let columns = extent(open().map(|cell| cell.column).minmax().into_option());
    (open().count(), Size::new(rows, columns))
}

fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(u64::BITS.into());
    let leading = (number >> dropped).to_f64().expect("a word is in range");
    leading.log10() + dropped as f64 * std::f64::consts::LOG10_2
}
