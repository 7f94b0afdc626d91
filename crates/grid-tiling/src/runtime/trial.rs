//! Runs an engine under watch, so that it can be given up without ending the caller's run.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;

use crate::progress::Progress;
use crate::runtime::memory::Memory;
use crate::runtime::run::{Controls, Run};
use crate::runtime::run_error::RunError;
use crate::runtime::threads::lock;

/// Sees each report of a trial, and says whether to go on.
pub(crate) type Watch<'w> = &'w mut (dyn FnMut(Progress) -> ControlFlow<()> + Send);

/// Does `work` in a run of its own, with the threads, memory limit and checkpoint of `run`.
/// Gives `None` if `watch` breaks, or if the work does not fit the memory.
pub(crate) fn trial<T>(
    run: &Run<'_>,
    watch: Watch<'_>,
    work: impl FnOnce(&Run<'_>) -> Result<T, RunError>,
) -> Result<Option<T>, RunError> {
    trial_until(&AtomicBool::new(false), run, watch, work)
}

/// Like [`trial`], and also gives up between two reports if another thread sets `is_over`.
pub(crate) fn trial_until<T>(
    is_over: &AtomicBool,
    run: &Run<'_>,
    watch: Watch<'_>,
    work: impl FnOnce(&Run<'_>) -> Result<T, RunError>,
) -> Result<Option<T>, RunError> {
    let watch = Mutex::new(watch);
    let on_progress = |progress: Progress| {
        let passed_on =
            run.report(progress.done as usize, progress.total as usize, progress.states);
        if passed_on.is_err() || lock(&watch)(progress).is_break() {
            is_over.store(true, Relaxed);
        }
    };
    let controls = Controls {
        threads: run.threads().clone(),
        max_memory: Some(run.memory.limit()),
        on_progress: &on_progress,
        cancel: Some(is_over),
    };

    // What `run` holds counts against the trial too, but the program itself only once.
    let program = Memory::new(controls.max_memory, 0).used();
    let mut inner = Run::new(&controls, 0, run.memory.used().saturating_sub(program) as usize);
    inner.store = run.store;
    let base = inner.memory.peak();
    let outcome = work(&inner);
    // The memory is free again, but it counts towards the peak of `run` if that has room for it.
    drop(run.memory.reserve((inner.memory.peak() - base) as usize));
    run.stop_if_cancelled()?;
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(RunError::Cancelled | RunError::OutOfMemory) => Ok(None),
        Err(stop) => Err(stop),
    }
}
