//! Counts the work of a packing, and stops it when its time is up.
//!
//! Work is counted in *steps* of five or ten nanoseconds. The methods share the work by steps and never
//! by time, and cut it up without regard to the threads, so that a run with no time limit always goes
//! the same way.

use std::time::Duration;

use web_time::Instant;

use crate::runtime::{Result, Run, RunError};

/// The time and the caller's flag are looked at once in so many steps.
const STEPS_PER_LOOK: u64 = 1 << 16;
/// A step takes no longer than this, even on a slow machine.
const SLOW_STEP_NANOS: u64 = 20;
/// About how long it takes, for each cell that a packing covers, to list it and show it.
const HANDOVER_PER_CELL: Duration = Duration::from_nanos(150);

pub(crate) struct Clock<'r> {
    run: &'r Run<'r>,
    deadline: Option<Instant>,
    steps: u64,
    next_look: u64,
    /// Whether it counts one of several jobs that run side by side.
    is_fork: bool,
}

impl<'r> Clock<'r> {
    pub(crate) fn new(run: &'r Run<'r>, deadline: Option<Instant>) -> Self {
        Self { run, deadline, steps: 0, next_look: STEPS_PER_LOOK, is_fork: false }
    }

    /// A clock with the same deadline, for a job of its own.
    pub(crate) fn fork(&self) -> Self {
        Self::new(self.run, self.deadline)
    }

    pub(crate) fn run(&self) -> &'r Run<'r> {
        self.run
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Tells the caller how far a sweep has come, unless others run beside it.
    pub(crate) fn report(&self, done: usize, total: usize, states: usize) -> Result<()> {
        if self.is_fork {
            return Ok(());
        }
        self.run.report(done, total, states as u64)
    }

    /// Counts work that is done. Once this has failed, it always fails.
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps as u64;
        if self.steps >= self.next_look {
            self.look(Duration::ZERO)?;
            self.next_look = self.steps + STEPS_PER_LOOK;
        }
        Ok(())
    }

    /// Counts work that is to come and cannot be interrupted. Fails if it might end too late.
    pub(crate) fn book(&mut self, steps: usize) -> Result<()> {
        self.look(Duration::from_nanos((steps as u64).saturating_mul(SLOW_STEP_NANOS)))?;
        self.spend(steps)
    }

    /// Stops earlier, to leave time for handing over so many more covered `cells`.
    pub(crate) fn leave_time_for(&mut self, cells: usize) {
        let earlier = |deadline: Instant| {
            deadline.checked_sub(HANDOVER_PER_CELL * cells as u32).unwrap_or_else(Instant::now)
        };
        self.deadline = self.deadline.map(earlier);
    }

    /// Does `work` on all `items`, on the run's threads, and counts the steps of them all.
    pub(crate) fn map<T: Send, R: Send>(
        &mut self,
        items: Vec<T>,
        work: impl Fn(T, &mut Clock<'r>) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let Self { run, deadline, .. } = *self;
        let outcomes = run.threads().map(items, |item| {
            let mut clock = Clock { is_fork: true, ..Clock::new(run, deadline) };
            (work(item, &mut clock), clock.steps)
        });
        let (outcomes, steps): (Vec<_>, Vec<u64>) = outcomes.unzip();
        self.spend(steps.iter().sum::<u64>() as usize)?;
        outcomes.into_iter().collect()
    }

    /// The result of some work, or `None` if the run can answer without it. Only a run with a time
    /// limit can. Any other must not depend on its memory, and ends when that runs out.
    pub(crate) fn optional<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(RunError::OutOfTime) => Ok(None),
            Err(RunError::OutOfMemory) if self.deadline.is_some() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    #[cold]
    fn look(&self, ahead: Duration) -> Result<()> {
        self.run.stop_if_cancelled()?;
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if left.is_some_and(|left| left <= ahead) {
            return Err(RunError::OutOfTime);
        }
        Ok(())
    }
}
