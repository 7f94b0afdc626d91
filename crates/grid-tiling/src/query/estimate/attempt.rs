//! Runs an engine against the clock, and records what it did.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

use crate::progress::Progress;
use crate::runtime::{trial_until, Result, Run, RunError};

/// One step may take far longer than all before it, so it is cut short this long after the time.
const GRACE: Duration = Duration::from_millis(300);
/// An attempt leaves an eighth of the memory limit free, up to this much, for the code and the
/// threads of the methods that were tried before it.
const MOST_MARGIN: u64 = 2 << 20;

pub(super) struct Attempt {
    /// `None` if the time or the memory ran out.
    pub(super) count: Option<BigUint>,
    pub(super) is_out_of_memory: bool,
    pub(super) seconds: f64,
    /// The most memory at once, and how much of it any run starts with.
    pub(super) bytes: f64,
    pub(super) base_bytes: f64,
    /// The reports of the last pass.
    pub(super) reports: Vec<Progress>,
}

/// Does `work` until it ends, or until its first report after the time that is `allowed`.
pub(super) fn attempt(
    run: &Run<'_>,
    allowed: Duration,
    work: impl FnOnce(&Run<'_>) -> Result<BigUint>,
) -> Result<Attempt> {
    let started = Instant::now();
    let mut reports: Vec<Progress> = Vec::new();
    let mut watch = |progress: Progress| {
        if progress.done == 0 {
            reports.clear();
        }
        reports.push(progress);
        if started.elapsed() > allowed {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    let mut base_bytes = 0.0;
    let mut bytes = 0.0;
    let mut is_out_of_memory = false;
    let measured = |run: &Run<'_>| {
        base_bytes = run.memory.peak() as f64;
        let margin = run.memory.reserve(MOST_MARGIN.min(run.memory.limit() / 8) as usize);
        let outcome = work(run);
        bytes = (run.memory.peak() - margin.map_or(0, |claim| claim.bytes() as u64)) as f64;
        is_out_of_memory = matches!(outcome, Err(RunError::OutOfMemory));
        outcome
    };
    let is_over = &AtomicBool::new(false);
    let count = thread::scope(|scope| {
        // Dropping the sender wakes the timer. If it cannot start, the reports still end the work.
        let (_sender, receiver) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let _ = receiver.recv_timeout(allowed + GRACE);
            is_over.store(true, Relaxed);
        });
        trial_until(is_over, run, &mut watch, measured)
    })?;
    let seconds = started.elapsed().as_secs_f64();
    Ok(Attempt { count, is_out_of_memory, seconds, bytes, base_bytes, reports })
}

impl Attempt {
    /// The states of a sweep, summed over the cells that it has passed.
    pub(super) fn states(&self) -> f64 {
        let steps = self.reports.windows(2);
        let states = steps.map(|pair| pair[1].states * pair[1].done.saturating_sub(pair[0].done));
        states.sum::<u64>().max(1) as f64
    }

    /// The states in the largest layer of a sweep.
    pub(super) fn largest_layer(&self) -> f64 {
        self.reports.iter().map(|report| report.states).fold(1, u64::max) as f64
    }

    /// The memory, if all but the base grew by a `factor`.
    pub(super) fn bytes_times(&self, factor: f64) -> f64 {
        self.base_bytes + (self.bytes - self.base_bytes) * factor
    }
}
