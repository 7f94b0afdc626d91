//! The report on stdout: a line for each case, in a fixed order, as soon as those before it are in.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use console::Style;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::{github, tally, Entry};
use crate::text;
use crate::units::MIB;

pub(crate) struct Terminal {
    shown: Vec<Entry>,
    /// Entries that finished before their turn, by index.
    early: HashMap<usize, Entry>,
    /// Hidden unless stderr is a terminal.
    progress: ProgressBar,
    /// The workspace's root, if this is a GitHub Actions job.
    annotate_from: Option<PathBuf>,
}

impl Terminal {
    pub(crate) fn new(count: usize, root: &Path) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cases, {elapsed}");
        let progress = ProgressBar::new(count as u64).with_style(style.expect("a valid template"));
        if !progress.is_hidden() {
            progress.enable_steady_tick(Duration::from_millis(200));
        }
        let annotate_from = github::is_active().then(|| root.to_owned());
        Self { shown: Vec::with_capacity(count), early: HashMap::new(), progress, annotate_from }
    }

    /// Takes the result of the case with this index.
    pub(crate) fn insert(&mut self, index: usize, entry: Entry) {
        self.progress.inc(1);
        self.early.insert(index, entry);
        while let Some(entry) = self.early.remove(&self.shown.len()) {
            self.push(entry);
        }
    }

    /// Shows an entry after all the others.
    pub(crate) fn push(&mut self, entry: Entry) {
        let style = if entry.passed() { Style::new().green() } else { Style::new().red().bold() };
        let mut lines = format!("{:7} ", style.apply_to(entry.label()));
        let _ = match &entry.result {
            Ok(judgement) => {
                let seconds = judgement.usage.cpu.as_secs_f64();
                let mebibytes = judgement.usage.peak_bytes as f64 / MIB as f64;
                write!(lines, "{seconds:6.3} s {mebibytes:6.1} MiB  {}", entry.title())
            }
            Err(_) => write!(lines, "{:19}  {}", "", entry.title()),
        };
        match entry.reason() {
            _ if !entry.passed() => {
                lines += &format!("\n{}", entry.details());
                lines
                    .extend(self.annotate_from.iter().map(|root| github::annotation(&entry, root)));
            }
            note if note.is_empty() => {}
            note => lines += &format!("  ({note})"),
        }
        self.progress.suspend(|| print(lines));
        self.shown.push(entry);
    }

    /// Ends the report. `unanswered` names the cases that rest on a snapshot alone.
    pub(crate) fn finish(self, unanswered: &[String]) -> Vec<Entry> {
        self.progress.finish_and_clear();
        if !unanswered.is_empty() {
            let names = unanswered.iter().take(10).map(text::visible).join(", ");
            let more = unanswered.len().saturating_sub(10);
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let note = "these rest on a snapshot alone, with no .out file to say what is right";
            let _ = writeln!(io::stderr(), "note: {note}: {names}{more}");
        }
        print(tally(&self.shown));
        self.shown
    }
}

/// A closed pipe is ignored: the run goes on quietly, so that its exit status stays true.
fn print(lines: String) {
    let _ = io::stdout().write_all((lines + "\n").as_bytes());
}
