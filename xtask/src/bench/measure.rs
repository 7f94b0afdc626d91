//! Timing programs side by side.
//!
//! The programs take turns, so that a machine which speeds up or slows down treats them alike, and
//! the one that goes first changes each round. Time is on the wall clock, from start to exit.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use grid_judge::process::{Input, Limits, Outcome, Program, Run, Usage};
use grid_judge::units::MIB;
use grid_judge::{language, text, Scratch};
use indicatif::ProgressBar;
use itertools::Itertools;

/// With no number of runs given, rounds go on for this long, within these bounds.
const BUDGET: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 501;

/// A first run shorter than this only warms the caches. To a longer one they make no difference.
const WARM_UP: Duration = Duration::from_secs(1);

const LIMITS: Limits = Limits { time: Duration::from_secs(3600), memory: 16 * 1024 * MIB };

/// Something whose runs are timed.
pub(super) struct Subject {
    pub(super) name: String,
    run: Box<dyn Fn() -> Result<Outcome>>,
}

pub(super) enum Stdin {
    Empty,
    File(PathBuf),
    Pipe(PathBuf),
}

pub(super) struct Measurement {
    /// The median.
    pub(super) time: Duration,
    /// The median of the runs' peaks.
    pub(super) peak_bytes: u64,
    pub(super) runs: usize,
    /// Of the first run.
    pub(super) stdout: Vec<u8>,
}

/// A measurement for each subject, in their order.
pub(super) fn side_by_side(
    subjects: &[&Subject],
    runs: Option<NonZeroUsize>,
) -> Result<Vec<Measurement>> {
    let progress = ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear);
    let title = text::visible(&subjects[0].name);
    progress.set_message(title.clone());
    let started = Instant::now();
    let first: Vec<Outcome> = subjects.iter().map(|subject| subject.run()).try_collect()?;
    let counted =
        |outcome: &Outcome| Vec::from_iter(Some(outcome.usage).filter(|u| u.wall >= WARM_UP));
    let mut usages = first.iter().map(counted).collect_vec();

    for round in 1.. {
        progress.set_message(format!("{title}: round {round}"));
        for turn in 0..subjects.len() {
            let index = (round + turn) % subjects.len();
            if usages[index].len() < round {
                usages[index].push(subjects[index].run()?.usage);
            }
        }
        let is_enough =
            round >= MOST_ROUNDS || round >= FEWEST_ROUNDS && started.elapsed() > BUDGET;
        if runs.map_or(is_enough, |runs| round >= runs.get()) {
            break;
        }
    }
    let measurement = |(first, usages): (Outcome, Vec<Usage>)| Measurement {
        time: median(usages.iter().map(|usage| usage.wall)),
        peak_bytes: median(usages.iter().map(|usage| usage.peak_bytes)),
        runs: usages.len(),
        stdout: first.stdout,
    };
    Ok(first.into_iter().zip(usages).map(measurement).collect())
}

impl Subject {
    pub(super) fn new(name: &str, program: Program) -> Self {
        Self::with_stdin(name, program, Stdin::Empty)
    }

    pub(super) fn with_stdin(name: &str, program: Program, stdin: Stdin) -> Self {
        let quoted_name = format!("{name:?}");
        Self::custom(name, move || {
            let input = match &stdin {
                Stdin::Empty => Input::Empty,
                Stdin::File(path) => Input::File(path),
                Stdin::Pipe(path) => Input::Pipe(path),
            };
            Run::new(&program).input(input).limits(LIMITS).finish()?.require_success(&quoted_name)
        })
    }

    /// One whose run is more than starting a program. What counts is the usage that `run` gives.
    pub(super) fn custom(name: &str, run: impl Fn() -> Result<Outcome> + 'static) -> Self {
        Self { name: name.into(), run: Box::new(run) }
    }

    pub(super) fn run(&self) -> Result<Outcome> {
        (self.run)()
    }
}

/// A command line that runs in `folder`.
pub(super) fn command_in(
    folder: &Path,
    words: &[impl AsRef<str>],
    scratch: &Scratch,
) -> Result<Program> {
    language::from_words(words, folder, &language::Options::default(), scratch)
}

/// The middle value; of two, the larger.
fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> T {
    let sorted = values.sorted_unstable().collect_vec();
    sorted[sorted.len() / 2]
}
