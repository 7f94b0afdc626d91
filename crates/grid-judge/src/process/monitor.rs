//! When to stop a running program, and what its ending was.
//!
//! The time limit is on CPU time, so waiting for a core costs nothing. That alone would never stop
//! a program that sleeps, so time during which none of its threads wants a core is limited too.

use std::time::{Duration, Instant};

use super::{Ending, Limits, Usage};

/// How often a running program is sampled.
pub(super) const INTERVAL: Duration = Duration::from_millis(10);

/// A program and its descendants at one moment.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) cpu: Duration,
    pub(super) resident_bytes: u64,
    /// Whether any thread is running or waiting for a core.
    pub(super) runnable: bool,
}

/// How long a program under `limits` may sleep in all.
pub(super) fn sleep_limit(limits: Limits) -> Duration {
    2 * limits.time + Duration::from_secs(1)
}

pub(super) struct Monitor {
    limits: Limits,
    /// In a conversation it is for the moderator to say whether a wait is sleep.
    is_conversing: bool,
    started: Instant,
    sampled: Instant,
    latest: Sample,
    idle: Duration,
    peak_bytes: u64,
}

impl Monitor {
    pub(super) fn start(limits: Limits, is_conversing: bool) -> Self {
        let now = Instant::now();
        Self {
            limits,
            is_conversing,
            started: now,
            sampled: now,
            latest: Sample::default(),
            idle: Duration::ZERO,
            peak_bytes: 0,
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn until_next_sample(&self) -> Duration {
        INTERVAL.saturating_sub(self.sampled.elapsed())
    }

    /// Takes a sample, and gives the reason to stop the program if there is one.
    pub(super) fn record(&mut self, sample: Sample) -> Option<Ending> {
        if !sample.runnable {
            // A long gap means that we were held up ourselves, and says little of the program.
            self.idle += self.sampled.elapsed().min(10 * INTERVAL);
        }
        self.sampled = Instant::now();
        // Between `vfork` and `exec` two processes report the same memory, so a total must last
        // for two samples to count. The system reports each process's own peak exactly.
        self.peak_bytes =
            self.peak_bytes.max(sample.resident_bytes.min(self.latest.resident_bytes));
        self.latest = sample;

        if let Some(excess) = self.excess(self.latest.cpu, self.peak_bytes) {
            return Some(excess);
        }
        let sleep_limit = sleep_limit(self.limits);
        let has_overslept = self.idle > sleep_limit || self.elapsed() > 50 * sleep_limit;
        if has_overslept && !self.is_conversing {
            return Some(Ending::Stalled);
        }
        None
    }

    /// Combines the samples with the system's final account.
    pub(super) fn conclude(&self, ending: Ending, mut usage: Usage) -> (Ending, Usage) {
        usage.cpu = usage.cpu.max(self.latest.cpu);
        usage.peak_bytes = usage.peak_bytes.max(self.peak_bytes);
        let excess = match ending {
            Ending::Exited(_) | Ending::Crashed(_) => self.excess(usage.cpu, usage.peak_bytes),
            _ => None,
        };
        (excess.unwrap_or(ending), usage)
    }

    fn excess(&self, cpu: Duration, bytes: u64) -> Option<Ending> {
        if bytes > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if cpu > self.limits.time {
            Some(Ending::OutOfTime)
        } else {
            None
        }
    }
}
