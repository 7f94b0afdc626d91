//! The report for people: a line for each case, in a fixed order, as soon as those before it are in.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use console::Style;
use indicatif::{ProgressBar, ProgressStyle};

use super::entry::{tally, Entry, GroupEntry};
use super::github;
use crate::text;
use crate::units::MIB;

/// The most failed cases that are listed again at the end.
const MOST_LISTED: usize = 50;

/// How a report is shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Manner {
    /// Cases that pass are left out.
    pub(crate) is_quiet: bool,
    /// Stdout is taken by a report for programs.
    pub(crate) is_on_stderr: bool,
}

/// The report of a run that is still going.
pub struct Terminal {
    manner: Manner,
    shown: Vec<Entry>,
    /// The index of the case whose turn it is.
    next: usize,
    /// Entries that finished before their turn, by index.
    early: HashMap<usize, Entry>,
    /// Hidden unless stderr is a terminal.
    progress: ProgressBar,
    /// The folder that annotations' paths start at, if this is a GitHub Actions job.
    annotate_from: Option<PathBuf>,
    /// What stands between the list of failures and the tally.
    explanation: Option<String>,
    printer: Printer,
}

/// Prints on, whatever happens, so that a run ends with its true status and its other reports.
#[derive(Default)]
pub(crate) struct Printer {
    is_on_stderr: bool,
    failure: Option<io::Error>,
}

impl Terminal {
    pub(crate) fn new(count: usize, root: &Path, manner: Manner) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cases, {elapsed}");
        let progress = ProgressBar::new(count as u64).with_style(style.expect("a valid template"));
        if !progress.is_hidden() {
            progress.enable_steady_tick(Duration::from_millis(200));
        }
        Self {
            manner,
            shown: Vec::with_capacity(count),
            next: 0,
            early: HashMap::new(),
            progress,
            annotate_from: github::is_active().then(|| root.to_owned()),
            explanation: None,
            printer: Printer { is_on_stderr: manner.is_on_stderr, failure: None },
        }
    }

    /// Takes the result of the case with this index.
    pub(crate) fn insert(&mut self, index: usize, entry: Entry) {
        self.progress.inc(1);
        self.early.insert(index, entry);
        while let Some(entry) = self.early.remove(&self.next) {
            self.next += 1;
            self.push(entry);
        }
    }

    /// Drops the results that have come in for cases after this index.
    pub(crate) fn forget_after(&mut self, index: usize) {
        self.early.retain(|&other, _| other <= index);
    }

    /// Shows an entry after all the others.
    pub fn push(&mut self, entry: Entry) {
        if entry.is_minor_failure() {
            let mut lines = self.line(&entry);
            if let Some(root) = &self.annotate_from {
                lines += &format!("\n{}", github::annotation(&entry, root).trim_end());
            }
            self.say(&lines);
        } else if !entry.passed() {
            let mut lines = format!("{}\n{}", self.line(&entry), entry.details());
            if let Some(root) = &self.annotate_from {
                lines += &github::annotation(&entry, root);
            }
            self.say(&lines);
        } else if !self.manner.is_quiet {
            self.say(&self.line(&entry));
        }
        self.shown.push(entry);
    }

    /// The entries so far, in order.
    pub fn entries(&self) -> &[Entry] {
        &self.shown
    }

    /// Shows a scored group's result.
    pub fn show_group(&mut self, group: &GroupEntry) {
        let by = group.solver.as_ref().map(|solver| format!(" by {solver}")).unwrap_or_default();
        let title = text::visible(format!("{}/{}{by}", group.problem, group.name));
        let score = format!("scores {}", (group.score * 1e6).round() / 1e6);
        self.say(&format!("{:7} {score:>19}  {title}", group.verdict));
    }

    /// Shows lines, which must be safe to print.
    pub fn say(&mut self, lines: &str) {
        self.progress.suspend(|| self.printer.print(format!("{lines}\n")));
    }

    /// Keeps lines, which must be safe to print, to show just above the tally.
    pub fn explain_tally(&mut self, lines: String) {
        self.explanation = Some(lines);
    }

    /// Ends the report with the cases that failed and the tally. An error means that some of the
    /// report was lost.
    pub(crate) fn finish(mut self) -> (Vec<Entry>, Result<()>) {
        self.progress.finish_and_clear();
        // A minor failure needs no second line.
        let failed = Vec::from_iter(self.shown.iter().filter(|entry| entry.needs_a_look()));
        let mut lines = String::new();
        for entry in failed.iter().take(MOST_LISTED) {
            lines += &format!("  failed: {} {}\n", entry.label(), entry.title());
        }
        if failed.len() > MOST_LISTED {
            lines += &format!("  and {} more\n", failed.len() - MOST_LISTED);
        }
        if let Some(explanation) = &self.explanation {
            lines += &format!("{explanation}\n");
        }
        self.say(&(lines + &tally(&self.shown)));
        (self.shown, self.printer.finish())
    }

    /// The verdict, the time, the memory and the case.
    fn line(&self, entry: &Entry) -> String {
        let style = if entry.passed() {
            Style::new().green()
        } else if entry.is_minor_failure() {
            Style::new().yellow()
        } else {
            Style::new().red().bold()
        };
        let style = if self.manner.is_on_stderr { style.for_stderr() } else { style };
        let label = style.apply_to(entry.label());
        let Ok(account) = &entry.result else {
            return format!("{label:7} {:19}  {}", "", entry.title());
        };
        let seconds = account.usage.cpu.as_secs_f64();
        let mebibytes = account.usage.peak_bytes as f64 / MIB as f64;
        let line = format!("{label:7} {seconds:6.3} s {mebibytes:6.1} MiB  {}", entry.title());
        if entry.is_expected {
            format!("{line}  (expected)")
        } else if (entry.passed() || entry.is_minor_failure()) && !account.reason.is_empty() {
            format!("{line}  ({})", account.reason)
        } else {
            line
        }
    }
}

impl Printer {
    pub(crate) fn print(&mut self, text: impl AsRef<[u8]>) {
        let written = if self.is_on_stderr {
            io::stderr().write_all(text.as_ref())
        } else {
            io::stdout().write_all(text.as_ref())
        };
        // A closed pipe is no loss: its reader has had enough.
        if let Err(error) = written {
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.failure.get_or_insert(error);
            }
        }
    }

    /// An error means that something was not printed.
    pub(crate) fn finish(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err).context("cannot write the report")
    }
}
