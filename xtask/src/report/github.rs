//! Annotations and the step summary of a GitHub Actions job.

use std::env;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::{tally, Entry};
use crate::text::{self, code_block, code_span};
use crate::verdict::Verdict;
use crate::workspace;

/// GitHub drops a step's whole summary if it passes 1 MiB.
pub(crate) const SUMMARY_BUDGET: usize = 900 << 10;

pub(super) fn is_active() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// The workflow command that marks a failure on its case's file.
pub(super) fn annotation(entry: &Entry, root: &Path) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = workspace::with_slashes(entry.file.strip_prefix(root).unwrap_or(&entry.file));
    format!(
        "::error file={},title={}::{}\n",
        property(&text::visible(file)),
        property(&format!("{} {}", entry.label(), entry.title())),
        data(entry.details().trim()),
    )
}

/// Adds the failures, with their diffs, to the step's summary if there is one.
pub(crate) fn summarise(entries: &[Entry]) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = OpenOptions::new().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(summary(entries).as_bytes()))
        .with_context(|| format!("cannot write the step summary to {}", path.display()))
}

fn summary(entries: &[Entry]) -> String {
    let mut summary = format!("## verify: {}\n\n", tally(entries));
    let verdicts = entries.iter().flat_map(|entry| &entry.result).map(|judged| judged.verdict);
    if verdicts.into_iter().any(|verdict| matches!(verdict, Verdict::New | Verdict::Changed)) {
        let run = env::var("GITHUB_RUN_ID").ok().and_then(|id| id.parse::<u64>().ok());
        let run = run.map_or("RUN".into(), |id| id.to_string());
        summary += "If the new outputs are right, run `cargo xtask verify --accept`, or take them \
                    from this run:\n\n";
        let system = env::var("RUNNER_OS").unwrap_or("Linux".into());
        let artifact = text::visible(&*text::shell_word(&format!("snapshots-{system}")));
        let download = format!("gh run download {run} --name {artifact} --dir testdata");
        summary += &code_block("sh", &format!("{download} && cargo xtask accept"));
        summary += "\n";
    }
    let mut failures = entries.iter().filter(|entry| !entry.passed());
    while let Some(entry) = failures.next() {
        let section = section(entry);
        if summary.len() + section.len() > SUMMARY_BUDGET {
            return summary + &format!("The log has {} more.\n", failures.count() + 1);
        }
        summary += &section;
    }
    summary
}

fn section(entry: &Entry) -> String {
    let mut section = format!("### {} {}\n\n", entry.label(), code_span(&entry.title()));
    section += &code_block("text", &entry.reason());
    for exhibit in entry.result.iter().flat_map(|judgement| &judgement.exhibits) {
        section += &format!("\n{}\n\n", code_span(&exhibit.title));
        if !exhibit.lines.is_empty() {
            section += &code_block(if exhibit.is_diff { "diff" } else { "text" }, &exhibit.lines);
        }
    }
    section.extend(entry.repeat.iter().map(|command| format!("\n{}", code_block("sh", command))));
    section + "\n"
}
