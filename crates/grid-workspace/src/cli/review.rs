//! `cargo xtask review`: the snapshots, answers and inputs that differ from a revision, as Markdown.

mod difference;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::files::with_slashes;
use grid_judge::format::testdata::Part;
use grid_judge::report::github::SUMMARY_BUDGET;
use grid_judge::text::{self, code_block, code_span};
use itertools::Itertools;

use self::difference::{Difference, Differences, Status};
use crate::external::git::{Change, Revision};
use crate::snapshot::rests_on_snapshot;
use crate::workspace::{Workspace, PENDING, SNAPSHOT};

/// Print the snapshots, answers and inputs that differ from a revision, as Markdown
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask review
  cargo xtask review --base main")]
pub struct Options {
    /// The revision to compare the working tree with
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    base: String,
}

/// A list of more files than this is folded away.
const MOST_UNFOLDED: usize = 10;
/// A list of inputs or cases is cut here.
const MOST_LISTED: usize = 100;
/// A larger input is not shown.
const MOST_INPUT_BYTES: u64 = 1000;
const MOST_INPUT_LINES: usize = 20;

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let base = Revision::find(&workspace.root, &options.base)?;
    let Differences { outputs: differences, inputs } = difference::all(&workspace, &base)?;

    let mut markdown = format!("## Snapshots and answers since {}\n\n", code_span(&options.base));
    match (differences.is_empty(), inputs.is_empty()) {
        (true, true) => markdown += "No changes.\n",
        (true, false) => markdown += "No snapshot or answer differs, but inputs do.\n",
        (false, _) => markdown += &totals(&differences),
    }
    let input = |(change, path): &(Change, String)| {
        format!("{} {}", Status::Settled(*change), code_span(path))
    };
    markdown += &list("### Inputs", inputs.iter().map(input).collect());
    let mut left = differences.len();
    for group in group(&differences) {
        let section = section(&workspace.root, &group);
        if markdown.len() + section.len() > SUMMARY_BUDGET {
            markdown += &format!("\nAnd {left} more; see `git diff`.\n");
            break;
        }
        markdown += &section;
        left -= group.len();
    }
    markdown += &unanswered(&workspace)?;
    io::stdout().write_all(markdown.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn totals(differences: &[Difference]) -> String {
    let count = |status| differences.iter().filter(|one| one.status == status).count();
    let settled = [Change::Changed, Change::Added, Change::Removed].map(Status::Settled);
    let settled = settled.map(|status| format!("{} {status}", count(status))).join(", ");
    match count(Status::Pending) {
        0 => format!("{settled}.\n"),
        pending => format!(
            "{settled}, {pending} pending. If the pending snapshots are right, keep them with \
             `cargo xtask accept`.\n"
        ),
    }
}

/// Gathers the files that differ in the same way, in the order of the first of each.
fn group(differences: &[Difference]) -> Vec<Vec<&Difference>> {
    let mut groups = differences.iter().into_group_map_by(|one| one.likeness());
    differences.iter().filter_map(|one| groups.remove(&one.likeness())).collect()
}

fn section(root: &Path, group: &[&Difference]) -> String {
    let first = group[0];
    let diff = match &first.diff {
        None => "Its name is not UTF-8; see `git diff`.\n".into(),
        Some(lines) if lines.is_empty() => "No line of output differs.\n".into(),
        Some(lines) => code_block("diff", lines),
    };
    let diff = diff + &small_input(root, &first.path).unwrap_or_default();
    if group.len() == 1 {
        return format!("\n### {} {}\n\n{diff}", first.status, code_span(&first.path));
    }
    let mut files = group.iter().map(|one| format!("- {}\n", code_span(&one.path))).join("");
    if group.len() > MOST_UNFOLDED {
        files = format!("<details><summary>The files</summary>\n\n{files}\n</details>\n");
    }
    format!("\n### {} in the same way: {} files\n\n{diff}\n{files}", first.status, group.len())
}

/// The input of the case that the file `output` belongs to, if it can be read at a glance. For a
/// generated input, that is the generator's arguments.
fn small_input(root: &Path, output: &str) -> Option<String> {
    let (_, stem) = Part::among(Path::new(output), &[SNAPSHOT, PENDING])?;
    let mut paths =
        ["in", "gen", "args"].iter().map(|end| format!("{}.{end}", with_slashes(&stem)));
    let path = paths.find(|path| root.join(path).is_file())?;
    let file = root.join(&path);
    // A link could bring a file from outside the repository into a public summary.
    file.symlink_metadata()
        .ok()
        .filter(|found| found.is_file() && found.len() <= MOST_INPUT_BYTES)?;
    let bytes = std::fs::read(file).ok()?;
    let lines = text::lines(&bytes).map(|line| text::visible(line) + "\n").collect_vec();
    let block = code_block("text", &lines.concat());
    let is_small = (1..=MOST_INPUT_LINES).contains(&lines.len());
    is_small.then(|| format!("\nFor the input {}:\n\n{block}", code_span(&path)))
}

/// A list of the cases whose snapshot is all that says what is right.
fn unanswered(workspace: &Workspace) -> Result<String> {
    let mut names = Vec::new();
    for member in &workspace.members {
        for case in workspace.cases(member)? {
            if rests_on_snapshot(&case, member) {
                let name = format!("{}/{}", member.name(), case.name());
                names.push(code_span(&name));
            }
        }
    }
    let heading =
        "### Cases that rest on a snapshot alone\n\nNo `.out` file says what is right for:";
    Ok(list(heading, names))
}

/// Nothing if there are no items.
fn list(heading: &str, mut items: Vec<String>) -> String {
    if items.is_empty() {
        return String::new();
    }
    if items.len() > MOST_LISTED {
        items.splice(MOST_LISTED.., [format!("and {} more", items.len() - MOST_LISTED)]);
    }
    format!("\n{heading}\n\n- {}\n", items.join("\n- "))
}
