//! `cargo xtask add`: more cases for a problem, from a folder, a zip or Competitive Companion.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Result};
use grid_judge::files::{is_hidden, shown};

use crate::import::{self, Wanted};
use crate::workspace::Workspace;

/// Add cases to a problem, never overwriting one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem that gets the cases
    problem: String,
    /// A folder, a zip, a problem package or Competitive Companion's JSON, of up to 256 MiB unpacked
    source: PathBuf,
    /// Where they go, in testdata/PROBLEM/
    #[arg(long, value_name = "FOLDER", default_value = "judge", value_parser = parse_folder)]
    to: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask add PROBLEM tests.zip
  cargo xtask add PROBLEM downloads/ --to samples";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.member(&options.problem)?.name();
    let samples = import::read(&options.source, Wanted::Cases, &workspace.scratch)?.samples;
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
        eprintln!("Run them and keep their snapshots with: cargo xtask verify {problem} --accept");
    }
    Ok(ExitCode::SUCCESS)
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    let is_plain = |part| matches!(part, Component::Normal(name) if !is_hidden(name));
    if text.is_empty() || !Path::new(text).components().all(is_plain) {
        return Err("expected a folder within the problem's cases, such as judge or samples");
    }
    Ok(text.into())
}
