//! The entry point: a set of tiles, and the settings under which questions about it are answered.
//!
//! - [`answers`] has a method for each question about a board, and [`sequences`] about a pattern.
//! - [`designing`] has those that a puzzle's designer asks.
//! - [`question`] turns the flags of a count into one checked [`Question`](question::Question).
//! - [`boards`] reads sizes and patterns, and [`packer`] holds the settings of a packing.
//! - [`setup`] reads a board and its tiles for a front end that has no files.

pub(crate) mod answers;
pub(crate) mod boards;
mod designing;
pub(crate) mod packer;
pub(crate) mod question;
mod sequences;
pub(crate) mod setup;

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

use grid_core::board::MAX_CELLS;
use grid_core::tiles::TileSet;

use crate::error::Error;
use crate::progress::Progress;
use crate::runtime::checkpoint::index::Fingerprint;
use crate::runtime::checkpoint::store::Store;
use crate::runtime::checkpoint::{hash, Checkpoint};
use crate::runtime::ranks::{Ranks, ALONE};
use crate::runtime::threads::Threads;
use crate::runtime::{Controls, Result, Run, RunError};
use crate::space::flat::FaultFree;
use crate::space::{check_tiles, Start};
use crate::strategy::{Engine, Rules};

/// Counts, lists and draws the tilings of boards by one set of tiles.
///
/// No result depends on the threads or on the memory limit. A question that cannot honour one of
/// the settings fails with [`Error::Refused`].
#[derive(Clone)]
pub struct Tiler<'a> {
    tiles: Arc<TileSet>,
    distinct: bool,
    fault_free: bool,
    engine: Engine,
    controls: Controls<'a>,
    checkpoint: Option<&'a Checkpoint>,
    ranks: &'a Ranks,
}

/// Like [`Tiler::new`], without a copy of the tiles.
impl From<TileSet> for Tiler<'_> {
    fn from(tiles: TileSet) -> Self {
        Self {
            tiles: Arc::new(tiles),
            distinct: false,
            fault_free: false,
            engine: Engine::default(),
            controls: Controls::default(),
            checkpoint: None,
            ranks: &ALONE,
        }
    }
}

impl<'a> Tiler<'a> {
    /// A tiler that uses all cores and up to half of the machine's memory.
    pub fn new(tiles: &TileSet) -> Self {
        tiles.clone().into()
    }

    /// The tiles that it lays.
    pub fn tiles(&self) -> &TileSet {
        &self.tiles
    }

    /// Treats two tilings as the same if a turn, a flip or a shift round a join takes one to the
    /// other. Only those count that leave the open cells, the tiles and their supplies unchanged.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Keeps only the tilings in which a tile crosses every inner grid line. The board must then be
    /// a flat rectangle of squares, which may have pieces on it.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let board = Board::filled(grid_core::Size::new(5, 6), Square::Open);
    /// assert_eq!(grid_tiling::Tiler::new(&dominoes).fault_free(true).count(&board)?, 6u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fault_free(self, fault_free: bool) -> Self {
        Self { fault_free, ..self }
    }

    /// Overrides the choice of engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses up to so many threads. They start only for a run that is worth them.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.controls.threads = Threads::new(Some(threads));
        self
    }

    /// Stops a run with [`Error::OutOfMemory`] before its working memory passes `bytes`.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.controls.max_memory = Some(bytes);
        self
    }

    /// Calls `on_progress` as a run goes: often, and from any thread.
    pub fn on_progress(mut self, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        self.controls.on_progress = on_progress;
        self
    }

    /// Stops a run with [`Error::Cancelled`] soon after `flag` is set, from any thread.
    ///
    /// The engines look at the flag as they go. Listing a board's placements, which comes before
    /// that, is not interrupted. [`checkpoint`](Self::checkpoint) has an example.
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.controls.cancel = Some(flag);
        self
    }

    /// Saves [`count`](Self::count), [`count_modulo`](Self::count_modulo) and
    /// [`terms`](Self::terms) as they go. The same call then goes on from the last save, with any
    /// threads and any memory limit. Other questions refuse a checkpoint.
    ///
    /// A run that is [cancelled](Self::cancel_on) is saved before it stops. A folder holds one
    /// question, and any other is refused with [`Error::Checkpoint`].
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Checkpoint, Progress, Tiler};
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(9, 9), |_| Square::Open);
    /// let folder = tempfile::tempdir()?;
    /// let checkpoint = Checkpoint::new(&folder);
    ///
    /// let flag = AtomicBool::new(false);
    /// let watch = |progress: Progress| flag.store(progress.done > 20, Ordering::Relaxed);
    /// let tiler = Tiler::new(&tiles).checkpoint(&checkpoint).on_progress(&watch).cancel_on(&flag);
    /// assert!(tiler.count(&board).is_err());
    /// assert_eq!(Tiler::new(&tiles).checkpoint(&checkpoint).count(&board)?, 1193600u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkpoint(self, checkpoint: &'a Checkpoint) -> Self {
        Self { checkpoint: Some(checkpoint), ..self }
    }

    /// Shares the states of a sweep among the ranks of `job`, for the same questions that a
    /// [`checkpoint`](Self::checkpoint) saves. Every rank must make the same call, and each gets
    /// the count. The memory limit is then for each rank.
    #[cfg(feature = "mpi")]
    pub fn spread_over(self, job: &'a crate::runtime::ranks::mpi::MpiJob) -> Self {
        Self { ranks: &job.ranks, ..self }
    }

    fn rules(&self) -> Rules<'_> {
        let Self { distinct, engine, .. } = *self;
        let fault_free = self.fault_free.then(FaultFree::default);
        Rules { tiles: &self.tiles, distinct, engine, modulus: None, fault_free }
    }

    fn check_indices(&self, counted: &[usize]) -> Result<(), Error> {
        match counted.iter().find(|&&index| index >= self.tiles.tiles().len()) {
            Some(index) => Err(Error::refused("by", format!("no tile has the index {index}"))),
            None => Ok(()),
        }
    }

    /// The rules for what is left at `start`, and a run on its board.
    fn begin<'s>(
        &'s self,
        start: Start<'s>,
        kind: QuestionKind,
    ) -> Result<(Rules<'s>, Run<'a>), Error> {
        let layout = start.space().layout();
        check_tiles(layout.lattice(), layout.wrap(), &self.tiles)?;
        let cells = start.space().size().area();
        if cells > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        let Some(tiles) = start.tiles_left(&self.tiles) else {
            return Err(Error::refused("board", "the position was made with other tiles"));
        };
        let run = self.new_run(kind, cells, cells)?;
        let fault_free = self.fault_free.then(|| FaultFree { pieces: start.pieces() });
        if fault_free.is_some_and(|it| it.rectangle(start.space()).is_none()) {
            return Err(Error::refused("fault-free", NO_RECTANGLE));
        }
        Ok((Rules { tiles, fault_free, ..self.rules() }, run))
    }

    /// A run on so many `cells`, for whose board the caller holds so many `bytes`.
    fn new_run(
        &self,
        (name, honoured): QuestionKind,
        cells: usize,
        bytes: usize,
    ) -> Result<Run<'a>, Error> {
        let settings = [
            ("distinct", self.distinct),
            ("fault-free", self.fault_free),
            ("engine", self.engine != Engine::Auto),
            ("checkpoint", self.checkpoint.is_some()),
            ("mpi", self.ranks.is_job()),
        ];
        for (setting, is_set) in settings {
            if is_set && !honoured.contains(&setting) {
                return Err(Error::refused(
                    setting,
                    format!("--{setting} does not go with {name}"),
                ));
            }
        }
        let run = Run::new(&self.controls, cells, bytes + self.tiles.bytes());
        // A cancelled count still goes through its checkpoint and its job, to be saved and to end them.
        if !honoured.contains(&"checkpoint") {
            run.stop_if_cancelled().map_err(|error| run.explain(error))?;
        }
        Ok(run)
    }

    /// Does `work` with the checkpoint and the job, if there are any.
    fn run_saved<T>(
        &self,
        run: Run<'a>,
        fingerprint: impl FnOnce() -> Fingerprint,
        work: impl FnOnce(&Run<'_>) -> Result<T>,
    ) -> Result<T, Error> {
        let mut store = None;
        let mut run = run;
        let mut outcome = Ok(());
        if self.checkpoint.is_some() || self.ranks.is_job() {
            run.join(self.ranks);
            outcome = self.open(fingerprint(), &run).map(|opened| store = opened);
            run.store = store.as_ref();
        }
        let outcome = outcome.and_then(|()| run.stop_if_cancelled()).and_then(|()| work(&run));
        // What is finished is kept even if the count is not. A count is given even if it cannot be
        // kept, but a cancelled run must not pass for a saved one.
        let outcome = match (outcome, run.store.map_or(Ok(()), Store::commit)) {
            (Err(RunError::Cancelled), Err(failure)) => Err(failure),
            (outcome, _) => outcome,
        };
        outcome.map_err(|error| {
            self.ranks.fail();
            run.explain(error)
        })
    }

    /// Checks that all the ranks have the same question, and opens its checkpoint.
    fn open(&self, fingerprint: Fingerprint, run: &Run<'_>) -> Result<Option<Store<'a>>> {
        let Fingerprint { board, tiles, rules } = fingerprint;
        let settings = [self.engine as u64, self.checkpoint.is_some().into()];
        self.ranks.agree_on(hash([board, tiles, rules].into_iter().chain(settings)))?;
        let Some(checkpoint) = self.checkpoint else { return Ok(None) };
        let store = Store::open(checkpoint, fingerprint, self.ranks, &run.memory)?;
        if self.engine != Engine::Auto {
            store.check_engine(self.engine == Engine::Search)?;
        }
        Ok(Some(store))
    }
}

const NO_RECTANGLE: &str =
    "--fault-free needs a flat rectangle of squares, with no cell that is blocked or may stay empty";

/// A question as a refusal calls it, and those of the optional settings that it honours.
type QuestionKind = (&'static str, &'static [&'static str]);

const COUNT: QuestionKind = ("a count", &["distinct", "engine", "checkpoint", "mpi"]);
const FAULT_FREE: QuestionKind = ("a fault-free count", &["distinct", "fault-free", "engine"]);
const FAR_TERMS: QuestionKind = ("a far term from a recurrence", &["checkpoint", "mpi"]);
const TABLE: QuestionKind = ("a table by copies", &["distinct", "fault-free", "engine"]);
const ESTIMATE: QuestionKind = ("an estimate", &["distinct", "engine"]);
const LISTING: QuestionKind = ("a list of tilings", &["distinct", "fault-free", "engine"]);
const LIMIT: QuestionKind = ("--limit", &["distinct", "fault-free", "engine"]);
const CHALLENGE: QuestionKind = ("a challenge", &["fault-free", "engine"]);
const RECURRENCE: QuestionKind = ("a recurrence", &[]);
const OBSTACLE: QuestionKind = ("the search for an obstacle", &["distinct"]);
const PACKING: QuestionKind = ("a packing", &[]);
