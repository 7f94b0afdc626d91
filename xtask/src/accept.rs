//! `cargo xtask accept`: takes the pending snapshots as they are, such as those from a CI run.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{bail, Context, Result};

use crate::case::{Case, Part};
use crate::snapshot::Snapshot;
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
    for pending in cases.iter().map(|case| case.path(Part::Pending)) {
        Snapshot::read(&pending)
            .with_context(|| format!("{} is corrupt; delete it", shown(&pending)))?;
    }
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
