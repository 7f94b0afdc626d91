//! `cargo xtask accept`: takes the pending snapshots as they are, such as those from a CI run.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::format::testdata::CaseFiles;
use grid_judge::problem::Kind;
use grid_judge::text;
use itertools::Itertools;

use crate::snapshot::{self, Snapshot, Stdout};
use crate::workspace::{Member, Workspace, PENDING, SNAPSHOT};

/// Turn every .snap.new file into its snapshot, without running anything
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  gh run download RUN --name snapshots-Linux-1 --dir testdata && cargo xtask accept")]
pub struct Options {
    /// Look in this folder instead of testdata/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?.with_testdata(options.testdata.as_deref())?;
    let pending = snapshot::pending(&workspace)?;
    if pending.is_empty() {
        bail!("no case in {} has a .snap.new file", shown(&workspace.testdata));
    }
    let checked = pending.iter().map(|(member, case)| read_checked(member, case));
    let snapshots: Vec<Snapshot> = checked.try_collect()?;
    for ((_, case), snapshot) in pending.iter().zip(snapshots) {
        snapshot.write(&case.path(SNAPSHOT))?;
        files::remove(&case.path(PENDING))?;
    }
    for (member, case) in &pending {
        let title = text::visible(format!("{}/{}", member.name(), case.name()));
        writeln!(io::stdout(), "accepted {title}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A pending snapshot may come from a run that had other answers or other settings.
fn read_checked(member: &Member, case: &CaseFiles) -> Result<Snapshot> {
    let problem = &member.problem;
    let path = case.path(PENDING);
    let corrupt = || format!("{} is corrupt; delete it", shown(&path));
    let snapshot = Snapshot::read(&path).with_context(corrupt)?.within(member.snapshots);
    let Some(answer) = case.case()?.read_answer()? else { return Ok(snapshot) };
    let is_right = match (snapshot.stdout().with_context(corrupt)?, problem.comparison) {
        _ if case.kind() == Kind::Invalid => true,
        // These need a checker or the whole output, so they are left to the next `verify`.
        _ if problem.is_decided_by_tool() => true,
        (Stdout::Cut(_), comparison) if comparison.has_tolerance() => true,
        (Stdout::Whole(output), comparison) => comparison.mismatch(&answer, &output).is_none(),
        (Stdout::Cut(digest), comparison) => digest == snapshot::fingerprint(&answer, comparison),
    };
    ensure!(is_right, "{} contradicts the case's right answer; delete it", shown(&path));
    Ok(snapshot)
}
