//! `--trace` and `--trace-steps`.

use std::num::NonZeroU64;

use super::positive;
use crate::program;

/// The flags that show a textbook method at work.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct TraceArgs {
    /// Draw the steps of a textbook method on stderr
    #[arg(long)]
    trace: bool,

    /// Draw up to N steps for each input, and then only the result
    #[arg(long, value_name = "N", default_value = "200", requires = "trace")]
    #[arg(value_parser = positive::<NonZeroU64>)]
    trace_steps: NonZeroU64,
}

impl TraceArgs {
    /// Whether a trace is wanted.
    pub fn is_on(&self) -> bool {
        self.trace
    }

    /// What draws the steps for one input.
    pub fn tracer(&self) -> Tracer {
        Tracer { most: self.trace.then_some(self.trace_steps.get()), seen: 0 }
    }
}

/// Writes the first steps of a method to stderr, and its last.
#[derive(Debug)]
pub struct Tracer {
    most: Option<u64>,
    seen: u64,
}

impl Tracer {
    /// Takes the next step. Its `text` is made only if it is shown.
    pub fn step(&mut self, is_last: bool, text: impl FnOnce() -> String) {
        let Some(most) = self.most else { return };
        if is_last || self.seen < most {
            program::trace(text());
        } else if self.seen == most {
            program::trace(format!(
                "the trace stops after {most} steps; --trace-steps raises that\n"
            ));
        }
        self.seen += 1;
    }
}
