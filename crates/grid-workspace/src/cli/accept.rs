//! `cargo xtask accept`: keeps the pending snapshots, such as those from a CI run.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::judge::Judge;
use grid_judge::problem::Role;
use grid_judge::{cli, text};
use itertools::Itertools;
use rayon::prelude::*;

use crate::external::phase;
use crate::programs::{self, Request};
use crate::snapshot;
use crate::workspace::{Workspace, PENDING, SNAPSHOT};

/// Turn every .snap.new file into its snapshot, if the solvers still print just that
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
    ensure!(!pending.is_empty(), "no case in {} has a .snap.new file", shown(&workspace.testdata));
    let requests = pending
        .iter()
        .map(|(member, cases)| Request::for_cases(member, &member.problem, cases).with_solver());
    let built = programs::build_all(&workspace, &requests.collect_vec())?;

    let mut outcomes = Vec::new();
    for ((member, cases), tools) in pending.iter().zip(built) {
        let tools = tools?;
        let solver = tools.require(Role::Solver)?;
        let judge = Judge::new(&member.problem, &tools, solver, &workspace.scratch);
        let confirmed = cases.par_iter().map(|case| {
            let snapshot = snapshot::confirm(member, &judge, case);
            anyhow::Ok((member, case, snapshot.with_context(|| shown(&case.path(PENDING)))?))
        });
        phase("judging", || outcomes.par_extend(confirmed));
    }
    let (confirmed, refusals): (Vec<_>, Vec<_>) = outcomes.into_iter().partition_result();
    refusals.iter().for_each(cli::print_error);
    ensure!(
        refusals.is_empty(),
        "accepted nothing; `cargo xtask verify` renews the pending snapshots"
    );

    for (_, case, snapshot) in &confirmed {
        snapshot.write(&case.path(SNAPSHOT))?;
        files::remove(&case.path(PENDING))?;
    }
    for (member, case, _) in &confirmed {
        let title = text::visible(format!("{}/{}", member.name(), case.name()));
        writeln!(io::stdout(), "accepted {title}")?;
    }
    Ok(ExitCode::SUCCESS)
}
