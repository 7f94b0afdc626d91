//! The entry point to the fast engines, and the settings that they share.

mod long_runs;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use grid_core::board::{self, Square};
use grid_core::tiles::TileSet;
use grid_core::Size;

use crate::error::Error;
use crate::progress::Progress;
use crate::runtime::checkpoint::Checkpoint;
use crate::runtime::memory::bytes_of;
use crate::runtime::ranks::{Ranks, ALONE};
use crate::runtime::run::{Controls, Run, RunError};
use crate::runtime::threads::Threads;
use crate::space::dominoes;

/// Counts, lists and draws the tilings of boards by one set of tiles.
///
/// No result depends on the threads or on the memory limit.
///
/// ```
/// use grid_tiling::{Error, Tiler};
/// use grid_core::board::{Board, Square};
/// use grid_core::tiles::TileSet;
///
/// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
/// let board = Board::from_fn(grid_core::Size::new(60, 60), |_| Square::Open);
/// let outcome = Tiler::new(&tiles).max_memory(4 << 20).count(&board);
/// assert!(matches!(outcome, Err(Error::OutOfMemory { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tiler<'a> {
    pub(crate) tiles: &'a TileSet,
    pub(crate) distinct: bool,
    pub(crate) engine: Engine,
    controls: Controls<'a>,
    /// The bytes that the caller uses for each tiling that it is shown.
    pub(crate) set_aside: usize,
    checkpoint: Option<&'a Checkpoint>,
    ranks: &'a Ranks,
}

impl<'a> Tiler<'a> {
    /// A tiler that uses all cores and up to half of the machine's memory.
    pub fn new(tiles: &'a TileSet) -> Self {
        Self {
            tiles,
            distinct: false,
            engine: Engine::default(),
            controls: Controls::default(),
            set_aside: 0,
            checkpoint: None,
            ranks: &ALONE,
        }
    }

    /// Treats two tilings as the same if a turn or flip takes one to the other. Only those turns
    /// and flips count that leave the open cells, the tiles and their supplies unchanged.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Overrides the choice of engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses so many threads. They start only for a run that is worth them.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.controls.threads = Threads::new(Some(threads));
        self
    }

    /// Stops a run with [`Error::OutOfMemory`] before its working memory passes `bytes`.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.controls.max_memory = Some(bytes);
        self
    }

    /// Counts `bytes` against the limit for what a visitor does with a tiling, such as drawing it.
    pub fn set_aside(self, bytes: usize) -> Self {
        Self { set_aside: bytes, ..self }
    }

    /// Calls `on_progress` as a run goes: often, and from any thread.
    pub fn on_progress(mut self, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        self.controls.on_progress = on_progress;
        self
    }

    /// Stops a run with [`Error::Cancelled`] soon after `flag` is set, from any thread.
    ///
    /// The engines look at the flag as they go. Listing a board's placements, which comes before
    /// that, is not interrupted.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Error, Progress, Tiler};
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(60, 60), |_| Square::Open);
    /// let flag = AtomicBool::new(false);
    /// let watch = |progress: Progress| flag.store(progress.states > 1000, Ordering::Relaxed);
    /// let outcome = Tiler::new(&tiles).on_progress(&watch).cancel_on(&flag).count(&board);
    /// assert!(matches!(outcome, Err(Error::Cancelled { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.controls.cancel = Some(flag);
        self
    }

    /// Whether the methods for dominoes may be used.
    pub(crate) fn pairs_off(&self) -> bool {
        self.engine == Engine::Auto && dominoes::are_pairings(self.tiles)
    }

    /// Does `work` on a board of `size`, and says how far it got if it stops short.
    pub(crate) fn run<T>(
        &self,
        size: Size,
        work: impl FnOnce(&Run<'_>) -> Result<T, RunError>,
    ) -> Result<T, Error> {
        let run = self.start(size)?;
        let outcome = run.stop_if_cancelled().and_then(|()| work(&run));
        outcome.map_err(|stop| run.explain(stop))
    }

    fn start(&self, size: Size) -> Result<Run<'_>, Error> {
        if size.area() > board::MAX_CELLS {
            return Err(Error::TooLarge);
        }
        let inputs = bytes_of::<Square>(size.area()) + self.tiles.bytes();
        Ok(Run::new(&self.controls, size.area(), inputs))
    }
}

/// How tilings are counted. Every engine gives the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is likely to be quickest: the sweep, the search where supplies are limited, or a
    /// determinant or a matching for dominoes on a wide board.
    #[default]
    Auto,
    /// Merges partial tilings that have the same frontier. Its cost follows the board's width.
    Sweep,
    /// Visits each tiling, in little memory. Takes up to 1023 open cells and tiles together.
    Search,
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::Ordering::Relaxed;

    use grid_core::board::Board;
    use grid_core::Turns;

    use super::*;

    fn open(rows: usize, columns: usize) -> Board {
        Board::from_fn(Size::new(rows, columns), |_| Square::Open)
    }

    /// Each of these would take very long, or run out of memory, if it were not cancelled.
    #[test]
    fn every_engine_stops_when_it_is_cancelled() {
        let cases = [
            ("L3", Engine::Sweep, 60, false),
            ("L3", Engine::Search, 18, false),
            ("Y5", Engine::Auto, 60, true),
        ];
        for (list, engine, side, lists) in cases {
            let tiles = TileSet::parse(list, Turns::Free).unwrap();
            let flag = AtomicBool::new(false);
            let watch = |progress: Progress| {
                flag.fetch_or(progress.states > 10_000, Relaxed);
            };
            let tiler = Tiler::new(&tiles).engine(engine).max_memory(64 << 20);
            let tiler = tiler.on_progress(&watch).cancel_on(&flag);
            let error = if lists {
                tiler.tilings(&open(side, side), ControlFlow::Break).err()
            } else {
                tiler.count(&open(side, side)).err()
            };
            assert!(matches!(error, Some(Error::Cancelled { .. })), "{engine:?}: {error:?}");
        }
    }

    #[test]
    fn no_tiling_is_shown_after_a_run_is_cancelled() {
        let tiles = TileSet::parse("L3", Turns::Free).unwrap();
        for engine in [Engine::Sweep, Engine::Search] {
            let flag = AtomicBool::new(false);
            let tiler = Tiler::new(&tiles).engine(engine).cancel_on(&flag);
            let outcome = tiler.random_tilings(&open(6, 6), 1, |_| {
                assert!(!flag.swap(true, Relaxed), "a second tiling was shown");
                ControlFlow::<()>::Continue(())
            });
            assert!(matches!(outcome, Err(Error::Cancelled { .. })), "{engine:?}: {outcome:?}");
        }
    }
}
