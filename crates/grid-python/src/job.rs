//! Work on a thread of its own, so that the caller's can wait for Ctrl-C and report progress.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use grid_tiling::{Boards, Checkpoint, Error, Progress, Tiler};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::puzzle::{exception, Puzzle};

/// The time between two looks at the signals.
const PAUSE: Duration = Duration::from_millis(100);
/// What cannot be cancelled, such as listing the placements of a vast board, is left to end alone.
const LONGEST_WAIT: Duration = Duration::from_millis(400);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// An item, or the end of the work.
type Reply<T> = Result<Option<T>, Error>;

/// Work that gives its items one at a time, and does nothing between two requests.
pub(crate) struct Job<T> {
    requests: Sender<()>,
    /// `None` once the work has ended.
    replies: Option<Receiver<Reply<T>>>,
    shared: Arc<Shared>,
    on_progress: Option<Py<PyAny>>,
    is_saved: bool,
}

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    progress: Mutex<Option<Progress>>,
}

/// Hands an item over, and waits. False if no more are wanted.
pub(crate) type Give<'g, T> = &'g dyn Fn(T) -> bool;

impl<T: Send + 'static> Job<T> {
    pub(crate) fn new(
        py: Python<'_>,
        puzzle: &Puzzle,
        work: impl FnOnce(&Tiler<'_>, Boards, Give<'_, T>) -> Result<(), Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (requests, from_caller) = mpsc::channel();
        let (to_caller, replies) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let (tiler, boards, own) = (puzzle.tiler.clone(), puzzle.boards.clone(), shared.clone());
        let checkpoint = puzzle.checkpoint.as_ref().map(Checkpoint::new);
        let is_saved = checkpoint.is_some();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let on_progress = |progress| {
                if let Ok(mut latest) = own.progress.try_lock() {
                    *latest = Some(progress);
                }
            };
            let mut tiler = tiler.on_progress(&on_progress).cancel_on(&own.is_cancelled);
            if let Some(checkpoint) = &checkpoint {
                tiler = tiler.checkpoint(checkpoint);
            }
            let give = |item| to_caller.send(Ok(Some(item))).is_ok() && from_caller.recv().is_ok();
            if from_caller.recv().is_ok() {
                let _ = to_caller.send(work(&tiler, boards, &give).map(|()| None));
            }
        })?;
        let on_progress = puzzle.progress.as_ref().map(|it| it.clone_ref(py));
        Ok(Self { requests, replies: Some(replies), shared, on_progress, is_saved })
    }

    /// The next item. After an exception there are no more.
    pub(crate) fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        let Some(mut replies) = self.replies.take() else { return Ok(None) };
        let _ = self.requests.send(());
        loop {
            match wait(py, &mut replies, PAUSE) {
                Ok(reply) => {
                    self.replies = matches!(reply, Ok(Some(_))).then_some(replies);
                    return reply.map_err(exception);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "Gridwork has panicked; please report that",
                    ))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(interruption) = py.check_signals().and_then(|()| self.report(py)) {
                self.shared.is_cancelled.store(true, Relaxed);
                let _ = wait(
                    py,
                    &mut replies,
                    if self.is_saved { Duration::MAX } else { LONGEST_WAIT },
                );
                return Err(interruption);
            }
        }
    }

    fn report(&self, py: Python<'_>) -> PyResult<()> {
        let latest = self.shared.progress.lock().ok().and_then(|mut latest| latest.take());
        if let (Some(Progress { done, total, states, bytes, .. }), Some(on_progress)) =
            (latest, &self.on_progress)
        {
            on_progress.call1(py, (done, total, states, bytes))?;
        }
        Ok(())
    }
}

/// Lets other Python threads run meanwhile.
fn wait<T: Send>(
    py: Python<'_>,
    replies: &mut Receiver<T>,
    time: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || replies.recv_timeout(time))
}

/// The one result of `work`.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    puzzle: &Puzzle,
    work: impl FnOnce(&Tiler<'_>, Boards) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let mut job = Job::new(py, puzzle, |tiler, boards, give| {
        give(work(tiler, boards)?);
        Ok(())
    })?;
    Ok(job.next(py)?.expect("the work gives an item, or fails"))
}
