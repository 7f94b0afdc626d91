//! What the engines share during one call: memory, threads, progress, and the reasons to stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

use crate::error::Error;
use crate::progress::Progress;
use crate::runtime::checkpoint::store::Store;
use crate::runtime::memory::Memory;
use crate::runtime::ranks::{Parting, Ranks, ALONE};
use crate::runtime::run_error::RunError;
use crate::runtime::threads::{lock, Threads};

/// The caller's settings for every run.
#[derive(Clone)]
pub(crate) struct Controls<'a> {
    pub(crate) threads: Threads,
    pub(crate) max_memory: Option<u64>,
    pub(crate) on_progress: &'a (dyn Fn(Progress) + Sync),
    pub(crate) cancel: Option<&'a AtomicBool>,
}

impl Default for Controls<'_> {
    fn default() -> Self {
        Self { threads: Threads::new(None), max_memory: None, on_progress: &|_| {}, cancel: None }
    }
}

/// One call to the library, from its start to its result.
pub(crate) struct Run<'a> {
    pub(crate) memory: Memory,
    /// The checkpoint, if the run has one.
    pub(crate) store: Option<&'a Store<'a>>,
    ranks: &'a Ranks,
    controls: Controls<'a>,
    progress: Mutex<Progress>,
    /// Stays set even if the caller clears its flag, since some work has been skipped by then.
    was_cancelled: AtomicBool,
    /// One thread has settled the question, so that the work of the others is of no use.
    is_settled: AtomicBool,
    deferrals: AtomicUsize,
}

impl<'a> Run<'a> {
    /// A run on a board of so many `cells`, which takes `board_bytes` of the memory limit.
    pub(crate) fn new(controls: &Controls<'a>, cells: usize, board_bytes: usize) -> Self {
        Self {
            memory: Memory::new(controls.max_memory, board_bytes),
            store: None,
            ranks: &ALONE,
            controls: controls.clone(),
            progress: Mutex::new(Progress { total: cells as u64, ..Progress::default() }),
            was_cancelled: AtomicBool::new(false),
            is_settled: AtomicBool::new(false),
            deferrals: AtomicUsize::new(0),
        }
    }

    /// Makes this one rank's part in a run of all the `ranks`.
    pub(crate) fn join(&mut self, ranks: &'a Ranks) {
        self.memory.share_machine(ranks.on_this_machine);
        self.ranks = ranks;
    }

    pub(crate) fn ranks(&self) -> &'a Ranks {
        self.ranks
    }

    /// Refuses work that every rank of a job would have to do in full.
    pub(crate) fn need_one_process(&self, reason: &'static str) -> Result<(), RunError> {
        if self.ranks.is_job() {
            return Err(RunError::NotSpread(reason));
        }
        Ok(())
    }

    pub(crate) fn threads(&self) -> &Threads {
        &self.controls.threads
    }

    /// Tells the caller how far the run has got, and stops it if the caller has cancelled it.
    pub(crate) fn report(&self, done: usize, total: usize, states: u64) -> Result<(), RunError> {
        let progress =
            Progress { done: done as u64, total: total as u64, states, bytes: self.memory.peak() };
        *lock(&self.progress) = progress;
        (self.controls.on_progress)(progress);
        self.stop_if_cancelled()
    }

    /// Once this has failed, it fails for the rest of the run, except during a deferral.
    pub(crate) fn stop_if_cancelled(&self) -> Result<(), RunError> {
        let is_cancelled = self.is_cancel_pending() && self.deferrals.load(Relaxed) == 0;
        if is_cancelled || self.is_settled.load(Relaxed) {
            return Err(RunError::Cancelled);
        }
        Ok(())
    }

    /// Stops all work for the rest of the run, as if that had been cancelled.
    pub(crate) fn settle(&self) {
        self.is_settled.store(true, Relaxed);
    }

    /// Whether the caller has cancelled the run, even if that is deferred.
    pub(crate) fn is_cancel_pending(&self) -> bool {
        if self.controls.cancel.is_some_and(|flag| flag.load(Relaxed)) {
            self.was_cancelled.store(true, Relaxed);
        }
        self.was_cancelled.load(Relaxed)
    }

    /// Keeps [`stop_if_cancelled`](Self::stop_if_cancelled) from stopping the run, until each such
    /// call has been followed by one to [`allow_cancelling`](Self::allow_cancelling).
    pub(crate) fn defer_cancelling(&self) {
        self.deferrals.fetch_add(1, Relaxed);
    }

    pub(crate) fn allow_cancelling(&self) {
        self.deferrals.fetch_sub(1, Relaxed);
    }

    /// The error that tells the caller why the run stopped, and how far it got.
    pub(crate) fn explain(&self, stop: RunError) -> Error {
        let progress = Progress { bytes: self.memory.peak(), ..*lock(&self.progress) };
        match stop {
            RunError::OutOfMemory
            | RunError::LayerTooLarge
            | RunError::Parted(Parting::StartAgain) => Error::OutOfMemory {
                limit: self.memory.limit(),
                needed: self.memory.wanted(),
                progress,
            },
            RunError::TooWide { bits, limit } => Error::TooWide { bits, limit },
            RunError::TooLarge => Error::TooLarge,
            RunError::Cancelled | RunError::OutOfTime => Error::Cancelled { progress },
            RunError::NoRecurrence(reason) => Error::NoRecurrence(reason),
            RunError::Io(error) => Error::Io { kind: error.kind(), message: error.to_string() },
            RunError::Checkpoint(path, fault) => Error::Checkpoint { path, fault },
            RunError::NotSpread(reason) => {
                Error::refused("mpi", format!("this count cannot be spread over ranks: {reason}"))
            }
            RunError::Parted(Parting::Disagreement) => self.explain(RunError::NotSpread(
                "they do not all see the same puzzle and the same checkpoint",
            )),
            RunError::Parted(Parting::Failed(rank)) => Error::OtherRank { rank },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clearing_the_flag_does_not_revive_a_run() {
        let flag = AtomicBool::new(true);
        let controls = Controls { cancel: Some(&flag), ..Controls::default() };
        let run = Run::new(&controls, 0, 0);
        assert!(run.stop_if_cancelled().is_err());
        flag.store(false, Relaxed);
        assert!(run.stop_if_cancelled().is_err());
        assert!(Run::new(&controls, 0, 0).stop_if_cancelled().is_ok());
    }
}
