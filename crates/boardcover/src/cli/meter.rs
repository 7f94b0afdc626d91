//! Shows the progress of a long run: as a bar on a terminal, or as lines for the log of a job.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use boardcover::Progress;
use grid_core::cli::ByteSize;
use grid_core::program;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

/// A run shorter than this shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
/// Each line of a log waits as long as the run has taken so far, within these bounds.
const SHORTEST_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(super) struct Meter {
    started: Instant,
    display: Option<Mutex<Display>>,
    /// In a job, only rank 0 does.
    speaks: bool,
}

enum Display {
    Bar { bar: Option<ProgressBar>, due: Instant },
    Lines { due: Instant },
}

impl Meter {
    /// A bar, if stderr is a terminal and holds no log.
    pub(super) fn new() -> Self {
        let has_bar = io::stderr().is_terminal() && !log::log_enabled!(log::Level::Debug);
        let display = has_bar.then(|| Mutex::new(Display::hidden_bar()));
        Self { started: Instant::now(), display, speaks: true }
    }

    /// The meter of one rank of a job. Launchers give no rank a terminal, so rank 0 writes lines.
    pub(super) fn of_rank(rank: usize) -> Self {
        let started = Instant::now();
        let speaks = rank == 0;
        let display = speaks.then(|| Mutex::new(Display::Lines { due: started + SHORTEST_WAIT }));
        Self { started, display, speaks }
    }

    pub(super) fn show(&self, progress: Progress) {
        self.with_display(|display| match display {
            Display::Bar { bar, due } if Instant::now() >= *due => {
                *due = Instant::now() + REFRESH;
                let bar = bar.get_or_insert_with(new_bar);
                bar.set_message(self.details(progress));
                bar.set_length(progress.total);
                bar.set_position(progress.done);
            }
            Display::Lines { due } if Instant::now() >= *due => {
                *due = Instant::now() + self.started.elapsed().min(LONGEST_WAIT);
                let Progress { done, total, .. } = progress;
                program::tell(format_args!("{done}/{total} cells, {}", self.details(progress)));
            }
            _ => {}
        });
    }

    /// Makes way for results. The bar comes back if the run goes quiet again.
    pub(super) fn clear(&self) {
        self.with_display(|display| {
            if let Display::Bar { .. } = display {
                *display = Display::hidden_bar();
            }
        });
    }

    /// Writes a note, unless another rank speaks for this one.
    pub(super) fn note(&self, message: impl fmt::Display) {
        if self.speaks {
            self.clear();
            program::note(message);
        }
    }

    fn details(&self, progress: Progress) -> String {
        let states = HumanCount(progress.states);
        let memory = ByteSize(progress.bytes);
        format!("{states} states, {memory}, {:.0} s", self.started.elapsed().as_secs_f64())
    }

    fn with_display(&self, change: impl FnOnce(&mut Display)) {
        if let Some(display) = &self.display {
            change(&mut display.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}

impl Display {
    fn hidden_bar() -> Self {
        Self::Bar { bar: None, due: Instant::now() + DELAY }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} cells, {wide_msg}");
    ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
