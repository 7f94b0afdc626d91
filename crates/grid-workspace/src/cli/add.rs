//! `cargo xtask add`: more cases for a problem, from stdin, a folder, a zip or Competitive Companion.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Result};
use grid_judge::files::{is_hidden, shown};

use crate::import::{self, Sample, Wanted};
use crate::workspace::{SnapshotScope, Workspace};

/// Add cases to a problem, never overwriting one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem that gets the cases
    problem: String,
    /// A folder, a zip, a package or Competitive Companion's JSON, of up to 256 MiB; `-` is one input
    /// on stdin
    source: PathBuf,
    /// Where they go, in testdata/PROBLEM/
    #[arg(long, value_name = "FOLDER", default_value = "judge", value_parser = parse_folder)]
    to: PathBuf,
    /// What to call the case from stdin [default: added]
    #[arg(long)]
    name: Option<String>,
    /// The right answer to the case from stdin
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,
    /// A file that holds that answer
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    answer_file: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask add PROBLEM tests.zip
  cargo xtask add PROBLEM downloads/ --to samples
  echo 2 3 | cargo xtask add PROBLEM - --answer 5";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&options.problem)?;
    let problem = member.name();
    let samples = options.samples(&workspace)?;
    ensure!(!samples.is_empty(), "{} has no tests", shown(&options.source));
    let folder = workspace.testdata.join(problem).join(&options.to);
    let stored = import::store(&samples, &folder)?;

    let mut stdout = io::stdout().lock();
    for outcome in &stored {
        writeln!(stdout, "{outcome}")?;
    }
    let added = stored.iter().filter(|outcome| outcome.is_new()).count();
    writeln!(stdout, "{added} added to {}, {} skipped", shown(&folder), stored.len() - added)?;
    if added > 0 {
        let has_snapshots = matches!(member.snapshots, SnapshotScope::All | SnapshotScope::Stdout);
        let accept = if has_snapshots { " --accept" } else { "" };
        eprintln!("Run them with: cargo xtask verify {problem}{accept}");
    }
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn samples(&self, workspace: &Workspace) -> Result<Vec<Sample>> {
        if self.source != Path::new("-") {
            ensure!(
                self.name.is_none() && self.answer.is_none() && self.answer_file.is_none(),
                "--name, --answer and --answer-file are for a case from stdin; give - as the source"
            );
            return Ok(import::read(&self.source, Wanted::Cases, &workspace.scratch)?.samples);
        }
        let typed = self.answer.as_ref().map(|text| format!("{text}\n").into_bytes());
        let answer = self.answer_file.as_deref().map(import::read_answer).transpose()?.or(typed);
        Ok(vec![import::read_stdin(self.name.as_deref().unwrap_or("added"), answer)?])
    }
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    let is_plain = |part| matches!(part, Component::Normal(name) if !is_hidden(name));
    if text.is_empty() || !Path::new(text).components().all(is_plain) {
        return Err("expected a folder within the problem's cases, such as judge or samples");
    }
    Ok(text.into())
}
