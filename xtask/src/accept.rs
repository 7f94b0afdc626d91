//! `cargo xtask accept`: takes the pending snapshots as they are, such as those from a CI run.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};

use crate::case::{Case, Kind, Part};
use crate::compare::Comparison;
use crate::snapshot::{self, Snapshot, Stdout};
use crate::text;
use crate::workspace::{shown, Workspace};

/// Turn every .snap.new file into its snapshot, without running anything
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  gh run download RUN --name snapshots-Linux --dir testdata && cargo xtask accept")]
pub(crate) struct Options {
    /// Look in this folder instead of testdata/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?.with_testdata(options.testdata.as_deref())?;
    let mut cases = Case::find(&workspace.testdata)?;
    cases.retain(|case| case.is_runnable() && case.has(Part::Pending));
    if cases.is_empty() {
        bail!("no case in {} has a .snap.new file", shown(&workspace.testdata));
    }
    cases.iter().try_for_each(|case| check(&workspace, case))?;
    for case in &cases {
        let snapshot = case.path(Part::Snapshot);
        fs::rename(case.path(Part::Pending), &snapshot)
            .with_context(|| format!("cannot write {}", shown(&snapshot)))?;
    }
    for case in &cases {
        writeln!(io::stdout(), "accepted {}", text::visible(&case.name))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A pending snapshot may come from a run that had other answers.
fn check(workspace: &Workspace, case: &Case) -> Result<()> {
    let path = case.path(Part::Pending);
    let corrupt = || format!("{} is corrupt; delete it", shown(&path));
    let snapshot = Snapshot::read(&path).with_context(corrupt)?;
    let (problem, name) = case.name.split_once('/').unwrap_or_default();
    let (Ok(problem), Some(answer)) = (workspace.problem(problem), case.answer()?) else {
        return Ok(());
    };
    let is_right = match (snapshot.stdout().with_context(corrupt)?, problem.comparison) {
        _ if Kind::of(name) == Kind::Invalid => true,
        // These need a checker or the whole output, so they are left to the next `verify`.
        (_, Comparison::Checker) | (Stdout::Cut(_), Comparison::Float(_)) => true,
        (Stdout::Whole(output), comparison) => comparison.mismatch(&answer, &output).is_none(),
        (Stdout::Cut(digest), comparison) => digest == snapshot::fingerprint(&answer, comparison),
    };
    ensure!(is_right, "{} contradicts the case's right answer; delete it", shown(&path));
    Ok(())
}
