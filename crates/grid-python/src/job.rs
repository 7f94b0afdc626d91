//! Work on a thread of its own, so that the caller's can wait for Ctrl-C and report progress.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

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

/// Waking a thread costs more than finding an easy tiling, so a turn may go on for this long.
const LONGEST_TURN: Duration = Duration::from_millis(1);
/// A turn gives one item more for every so many before it. A caller who takes a few gets no more.
const ITEMS_FOR_ONE_MORE: usize = 8;

/// An item, or the end of the work.
type Reply<T> = Result<Option<T>, Error>;

/// Work that gives its items in turns, and does nothing until the caller asks for the next turn.
pub(crate) struct Job<T> {
    requests: Sender<()>,
    /// The caller waits on this, and not on the replies, so as to be woken once in a turn.
    turn_ends: Receiver<()>,
    is_in_turn: bool,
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

/// The time between a request and the next wait.
struct Turn {
    start: Instant,
    /// The items of all the earlier turns.
    earlier: usize,
    items: usize,
}

impl Turn {
    fn after(earlier: usize) -> Self {
        Self { start: Instant::now(), earlier, items: 0 }
    }

    fn is_over(&self) -> bool {
        self.items > self.earlier / ITEMS_FOR_ONE_MORE || self.start.elapsed() > LONGEST_TURN
    }
}

/// Hands an item over, and waits if that ends the turn. False if no more are wanted.
pub(crate) type Give<'g, T> = &'g mut dyn FnMut(T) -> bool;

impl<T: Send + 'static> Job<T> {
    pub(crate) fn new(
        py: Python<'_>,
        puzzle: &Puzzle,
        work: impl FnOnce(&Tiler<'_>, Boards, Give<'_, T>) -> Result<(), Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (requests, from_caller) = mpsc::channel();
        let (to_caller, replies) = mpsc::channel();
        let (end_turn, turn_ends) = mpsc::channel();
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
            if from_caller.recv().is_err() {
                return;
            }
            let mut turn = Turn::after(0);
            let mut give = |item| {
                let mut is_wanted = to_caller.send(Ok(Some(item))).is_ok();
                turn.items += 1;
                if is_wanted && turn.is_over() {
                    is_wanted = end_turn.send(()).is_ok() && from_caller.recv().is_ok();
                    turn = Turn::after(turn.earlier + turn.items);
                }
                is_wanted
            };
            let _ = to_caller.send(work(&tiler, boards, &mut give).map(|()| None));
            let _ = end_turn.send(());
        })?;
        let on_progress = puzzle.progress.as_ref().map(|it| it.clone_ref(py));
        let replies = Some(replies);
        Ok(Self { requests, turn_ends, is_in_turn: false, replies, shared, on_progress, is_saved })
    }

    /// The next item. After an exception there are no more.
    pub(crate) fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        let Some(replies) = self.replies.take() else { return Ok(None) };
        loop {
            if let Ok(reply) = replies.try_recv() {
                self.replies = matches!(reply, Ok(Some(_))).then_some(replies);
                return reply.map_err(exception);
            }
            if !self.is_in_turn {
                let _ = self.requests.send(());
                self.is_in_turn = true;
            }
            match self.wait(py, PAUSE) {
                Ok(()) => self.is_in_turn = false,
                Err(RecvTimeoutError::Timeout) => self.attend(py)?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "Gridwork has panicked; please report that",
                    ))
                }
            }
        }
    }

    /// Runs signal handlers and reports progress. An exception from either stops the work.
    fn attend(&mut self, py: Python<'_>) -> PyResult<()> {
        let outcome = py.check_signals().and_then(|()| self.report(py));
        if outcome.is_err() {
            self.shared.is_cancelled.store(true, Relaxed);
            let _ = self.wait(py, if self.is_saved { Duration::MAX } else { LONGEST_WAIT });
        }
        outcome
    }

    /// Waits for the end of the turn, and lets other Python threads run meanwhile.
    fn wait(&mut self, py: Python<'_>, time: Duration) -> Result<(), RecvTimeoutError> {
        let turn_ends = &mut self.turn_ends;
        py.detach(move || turn_ends.recv_timeout(time))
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

impl<T> Drop for Job<T> {
    /// The work may be looking for an item that nobody will take.
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }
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
