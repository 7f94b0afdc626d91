//! Counts the work of a packing, and stops it when its time is up.
//!
//! Work is counted in *steps* of five or ten nanoseconds. The methods share the work by steps and never
//! by time, so that a run with no time limit always goes the same way.

use std::time::{Duration, Instant};

use crate::runtime::{Result, Run, RunError};

/// The time and the caller's flag are looked at once in so many steps.
const STEPS_PER_LOOK: u64 = 1 << 16;
/// A step takes no longer than this, even on a slow machine.
const SLOW_STEP_NANOS: u64 = 20;

pub(crate) struct Clock<'r> {
    run: &'r Run<'r>,
    deadline: Option<Instant>,
    steps: u64,
    next_look: u64,
}

impl<'r> Clock<'r> {
    pub(crate) fn new(run: &'r Run<'r>, deadline: Option<Instant>) -> Self {
        Self { run, deadline, steps: 0, next_look: STEPS_PER_LOOK }
    }

    pub(crate) fn run(&self) -> &'r Run<'r> {
        self.run
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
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
