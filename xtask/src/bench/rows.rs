//! Holding measurements against their targets, as rows of a Markdown table.

use std::fmt;
use std::iter;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{bail, Result};
use grid_judge::problem::{Comparison, Mismatch};
use grid_judge::units::{self, figure};
use grid_workspace::cli::markdown_table;
use itertools::Itertools;

use super::measure::{self, Measurement, Subject};

/// Our program, what it is held against, and the targets.
pub(super) struct Experiment {
    pub(super) ours: Subject,
    pub(super) comparison: Comparison,
    /// The lines that our output must start with.
    pub(super) answer: Option<String>,
    pub(super) max_time: Option<Duration>,
    pub(super) max_memory: Option<u64>,
    pub(super) yardsticks: Vec<Yardstick>,
}

pub(super) struct Yardstick {
    pub(super) reference: Reference,
    pub(super) speed: Option<Speed>,
    /// The most memory that we may use, as a multiple of the reference's.
    pub(super) memory: Option<f64>,
    pub(super) same_output: bool,
}

pub(super) enum Reference {
    Program(Subject),
    TimeLimit(Duration),
}

#[derive(Clone, Copy)]
pub(super) enum Speed {
    /// We are at least this many times as fast.
    Faster(f64),
    /// We take at most this many times as long.
    Within(f64),
}

struct Target {
    text: String,
    is_met: bool,
}

#[derive(Default)]
pub(super) struct Table {
    rows: Vec<[String; 9]>,
    has_miss: bool,
}

impl Yardstick {
    /// A yardstick that is only there to be seen.
    pub(super) fn new(reference: Reference) -> Self {
        Self { reference, speed: None, memory: None, same_output: false }
    }

    /// A program with a target for our time beside it.
    pub(super) fn timed(subject: Subject, speed: Speed) -> Self {
        Self { speed: Some(speed), ..Self::new(Reference::Program(subject)) }
    }
}

impl Table {
    /// Measures an experiment, and adds a row for each yardstick.
    pub(super) fn add(
        &mut self,
        experiment: &Experiment,
        runs: Option<NonZeroUsize>,
    ) -> Result<()> {
        let programs =
            experiment.yardsticks.iter().filter_map(|yardstick| match &yardstick.reference {
                Reference::Program(subject) => Some(subject),
                Reference::TimeLimit(_) => None,
            });
        let measured = measure::side_by_side(
            &iter::once(&experiment.ours).chain(programs).collect_vec(),
            runs,
        )?;
        let (ours, mut theirs) = (&measured[0], measured[1..].iter());
        if let Some(answer) = &experiment.answer {
            let lines = ours.stdout.split_inclusive(|&byte| byte == b'\n');
            let start = lines.take(answer.lines().count()).collect_vec().concat();
            require_same(
                "our output is not the declared answer",
                Comparison::Lines.mismatch(answer.as_bytes(), &start),
            )?;
        }

        let mut rows = Vec::new();
        for yardstick in &experiment.yardsticks {
            rows.push(match &yardstick.reference {
                Reference::TimeLimit(limit) => {
                    against(yardstick, ours, "the time limit", *limit, None)
                }
                Reference::Program(Subject { name, .. }) => {
                    let theirs = theirs.next().expect("each program was measured");
                    if yardstick.same_output {
                        require_same(
                            &format!("the output of {name} is not ours"),
                            experiment.mismatch(theirs, ours),
                        )?;
                    }
                    against(yardstick, ours, name, theirs.time, Some(theirs.peak_bytes))
                }
            });
        }
        if rows.is_empty() {
            rows.push(Default::default());
        }
        rows[0].1.extend(experiment.own_targets(ours));

        let mut work = [
            experiment.ours.name.clone(),
            ours.runs.to_string(),
            units::time(ours.time),
            if ours.peak_bytes > 0 { units::size(ours.peak_bytes) } else { String::new() },
        ];
        for ([yardstick, time, memory, ratio], targets) in rows {
            self.has_miss |= targets.iter().any(|target| !target.is_met);
            let [name, runs, our_time, our_memory] = std::mem::take(&mut work);
            self.rows.push([
                name,
                runs,
                our_time,
                our_memory,
                yardstick,
                time,
                memory,
                ratio,
                targets.iter().join("; "),
            ]);
        }
        Ok(())
    }

    /// Adds a row for a benchmark that could not be measured.
    pub(super) fn add_failure(&mut self, name: &str) {
        self.has_miss = true;
        self.rows.push([name, "", "", "", "", "", "", "", "FAILED"].map(String::from));
    }

    pub(super) fn all_met(&self) -> bool {
        !self.has_miss
    }
}

impl Experiment {
    /// One with no targets but those of its yardsticks.
    pub(super) fn new(ours: Subject, yardsticks: Vec<Yardstick>) -> Self {
        let comparison = Comparison::Lines;
        Self { ours, comparison, answer: None, max_time: None, max_memory: None, yardsticks }
    }

    fn own_targets(&self, ours: &Measurement) -> impl Iterator<Item = Target> {
        let time =
            self.max_time.map(|most| Target { text: units::time(most), is_met: ours.time <= most });
        let memory = self
            .max_memory
            .map(|most| Target { text: units::size(most), is_met: ours.peak_bytes <= most });
        time.into_iter().chain(memory)
    }

    /// Where there are many right answers, outputs cannot be held against each other.
    fn mismatch(&self, theirs: &Measurement, ours: &Measurement) -> Option<Mismatch> {
        self.comparison
            .mismatch(&ours.stdout, &theirs.stdout)
            .filter(|_| self.comparison != Comparison::Checker)
    }
}

/// The cells that describe a yardstick, and how we did against its targets.
fn against(
    yardstick: &Yardstick,
    ours: &Measurement,
    name: &str,
    time: Duration,
    peak_bytes: Option<u64>,
) -> ([String; 4], Vec<Target>) {
    let share = ours.time.div_duration_f64(time);
    let faster = |ratio: f64| format!("{}x faster", figure(ratio));
    let of_time = |ratio: f64| format!("{}x its time", figure(ratio));
    let (ratio, speed) = match yardstick.speed {
        Some(Speed::Faster(least)) => (
            faster(1.0 / share),
            Some(Target { text: faster(least), is_met: 1.0 / share >= least }),
        ),
        Some(Speed::Within(most)) => {
            (of_time(share), Some(Target { text: of_time(most), is_met: share <= most }))
        }
        None if share < 1.0 => (faster(1.0 / share), None),
        None => (of_time(share), None),
    };
    let memory = yardstick.memory.zip(peak_bytes).map(|(most, theirs)| Target {
        text: format!("{}x its memory", figure(most)),
        is_met: ours.peak_bytes as f64 <= most * theirs as f64,
    });
    let cells =
        [name.into(), units::time(time), peak_bytes.map(units::size).unwrap_or_default(), ratio];
    (cells, speed.into_iter().chain(memory).collect())
}

fn require_same(complaint: &str, mismatch: Option<Mismatch>) -> Result<()> {
    match mismatch {
        Some(mismatch) => {
            let evidence = mismatch.evidence();
            bail!("{complaint}: {mismatch}\n{evidence}")
        }
        None => Ok(()),
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.text, if self.is_met { "met" } else { "MISSED" })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heading = [
            "Work",
            "Runs",
            "Time",
            "Memory",
            "Against",
            "Its time",
            "Its memory",
            "Ratio",
            "Target",
        ];
        f.write_str(&markdown_table(&[&[heading.map(String::from)], &self.rows[..]].concat()))
    }
}
