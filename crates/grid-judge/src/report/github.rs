//! Annotations and the step summary of a GitHub Actions job.

use std::env;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use fs_err::OpenOptions;

use super::entry::{tally, Entry};
use crate::files;
use crate::text::{self, code_block, code_span};

/// GitHub drops a step's whole summary if it passes 1 MiB.
pub const SUMMARY_BUDGET: usize = 900 << 10;

/// GitHub shows no more error annotations than this for a step.
const MOST_ANNOTATIONS: usize = 10;

pub(super) fn is_active() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The workflow command that marks a failure on its case's file.
pub(super) fn annotation(entry: &Entry, root: &Path) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = files::with_slashes(entry.file.strip_prefix(root).unwrap_or(&entry.file));
    format!(
        "::error file={},title={}::{}\n",
        property(&text::visible(file)),
        property(&format!("{} {}", entry.label(), entry.title())),
        data(entry.details().trim()),
    )
}

/// Adds the failures, with their diffs, to the step's summary if there is one. `remedy` is
/// Markdown that stands above them.
pub(crate) fn summarise(entries: &[Entry], remedy: &str) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = OpenOptions::new().create(true).append(true).open(path);
    let written = file.and_then(|mut file| file.write_all(summary(entries, remedy).as_bytes()));
    written.context("cannot write the step summary")
}

/// Every failure has its section, or else a line, if the sections would not all fit.
fn summary(entries: &[Entry], remedy: &str) -> String {
    let mut summary = format!("## verify: {}\n\n{remedy}", tally(entries));
    let failures = Vec::from_iter(entries.iter().filter(|entry| !entry.passed()));
    if failures.len() > MOST_ANNOTATIONS {
        summary +=
            &format!("GitHub annotates only {MOST_ANNOTATIONS} failures. All are below.\n\n");
    }
    let line = |entry: &&Entry| format!("- {} {}\n", entry.label(), code_span(&entry.title()));
    let lines = Vec::from_iter(failures.iter().map(line));
    let mut reserved: usize = lines.iter().map(String::len).sum();
    let mut detailed = 0;
    for (entry, line) in failures.iter().zip(&lines) {
        let section = section(entry);
        reserved -= line.len();
        if summary.len() + section.len() + reserved > SUMMARY_BUDGET {
            summary += "### The others\n\nThe log has their details.\n\n";
            break;
        }
        summary += &section;
        detailed += 1;
    }
    for (index, line) in lines.iter().enumerate().skip(detailed) {
        if summary.len() > SUMMARY_BUDGET {
            return summary + &format!("- and {} more\n", lines.len() - index);
        }
        summary += line;
    }
    summary
}

fn section(entry: &Entry) -> String {
    let mut section = format!("### {} {}\n\n", entry.label(), code_span(&entry.title()));
    section += &code_block("text", &entry.reason());
    for exhibit in entry.exhibits() {
        section += &format!("\n{}\n\n", code_span(&exhibit.title));
        if !exhibit.lines.is_empty() {
            section += &code_block(if exhibit.is_diff { "diff" } else { "text" }, &exhibit.lines);
        }
    }
    if let Some(command) = &entry.repeat {
        section += &format!("\n{}", code_block("sh", command));
    }
    section + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_names_every_failure_even_if_their_details_do_not_fit() {
        let failure = |number: usize| {
            let error = anyhow::anyhow!("x".repeat(10_000));
            Entry::new("play", &number.to_string(), Path::new("1.in"), Err(error))
        };
        let summary = summary(&Vec::from_iter((0..120).map(failure)), "");
        assert!(summary.len() < 1 << 20);
        assert!((0..120).all(|number| summary.contains(&format!("error `play/{number}`"))));
    }
}
