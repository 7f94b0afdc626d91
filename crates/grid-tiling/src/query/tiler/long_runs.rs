//! Counts that are saved in a checkpoint, or shared among the ranks of a job.

use grid_core::Size;

use super::{Engine, Tiler};
use crate::error::Error;
use crate::runtime::checkpoint::index::Question;
use crate::runtime::checkpoint::store::Store;
use crate::runtime::checkpoint::{hash, Checkpoint};
use crate::runtime::run::{Run, RunError};

impl<'a> Tiler<'a> {
    /// Saves [`count`](Self::count), [`count_modulo`](Self::count_modulo), [`terms`](Self::terms)
    /// and [`sequence`](Self::sequence) as they go. The same call then goes on from the last save,
    /// with any threads and any memory limit. Other questions are not saved.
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

    /// Like [`run`](Self::run), with the checkpoint and the job, if there are any.
    pub(crate) fn run_count<T>(
        &self,
        size: Size,
        question: impl FnOnce() -> Question,
        work: impl FnOnce(&Run<'_>) -> Result<T, RunError>,
    ) -> Result<T, Error> {
        if self.checkpoint.is_none() && !self.ranks.is_job() {
            return self.run(size, work);
        }
        let store;
        let mut run = self.start(size)?;
        run.join(self.ranks);
        let outcome = match self.open(question(), &run) {
            Ok(opened) => {
                store = opened;
                run.store = store.as_ref();
                let outcome = run.stop_if_cancelled().and_then(|()| work(&run));
                // The tasks that are finished are kept even if the count is not. A count is given even
                // if it cannot be kept, but a cancelled run must not pass for a saved one.
                match (outcome, run.store.map_or(Ok(()), Store::commit)) {
                    (Err(RunError::Cancelled), Err(failure)) => Err(failure),
                    (outcome, _) => outcome,
                }
            }
            Err(stop) => Err(stop),
        };
        if outcome.is_err() {
            self.ranks.fail();
        }
        outcome.map_err(|stop| run.explain(stop))
    }

    /// Checks that all the ranks have the same `question`, and opens its checkpoint.
    fn open(&self, question: Question, run: &Run<'_>) -> Result<Option<Store<'a>>, RunError> {
        let Question { board, tiles, rules } = question;
        let settings = [self.engine as u64, self.checkpoint.is_some().into()];
        self.ranks.agree_on(hash([board, tiles, rules].into_iter().chain(settings)))?;
        let Some(checkpoint) = self.checkpoint else { return Ok(None) };
        let store = Store::open(checkpoint, question, self.ranks, &run.memory)?;
        if self.engine != Engine::Auto {
            store.check_engine(self.engine == Engine::Search)?;
        }
        Ok(Some(store))
    }
}
