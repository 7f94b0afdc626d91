//! `cargo xtask accept`: keeps the pending snapshots, such as those from a CI run.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use grid_judge::cli;
use grid_judge::files::{self, shown};
use grid_judge::format::testdata::CaseFiles;
use grid_judge::judge::Judge;
use grid_judge::problem::Role;
use itertools::Itertools;
use rayon::prelude::*;

use crate::external::phase;
use crate::programs::{self, Request};
use crate::snapshot;
use crate::workspace::{Filter, Member, Workspace, PENDING, SNAPSHOT};

/// Turn .snap.new files into their snapshots, if the solvers still print just that
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask accept PROBLEM/judge
  gh run download RUN --name snapshots-Linux-1 --dir testdata && cargo xtask accept")]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
}

/// Which pending snapshots are meant.
#[derive(clap::Args)]
pub(super) struct Choice {
    #[command(flatten)]
    filter: Filter,
    /// Look in this folder instead of testdata/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
}

impl Choice {
    pub(super) fn workspace(&self) -> Result<Workspace> {
        Workspace::find()?.with_testdata(self.testdata.as_deref())
    }

    /// At least one case for each pattern.
    pub(super) fn pending<'a>(
        &self,
        workspace: &'a Workspace,
    ) -> Result<Vec<(&'a Member, Vec<CaseFiles>)>> {
        let chosen = self.filter.choose(workspace)?;
        let pending = snapshot::pending(workspace, &chosen)?;
        let none_in = |place: &Path| format!("no case in {} has a .snap.new file", shown(place));
        for pattern in &chosen.patterns {
            let named = pending.iter().filter(|(member, _)| pattern.names(member.name()));
            let is_met = named.flat_map(|(_, cases)| cases).any(|case| pattern.covers(case));
            ensure!(
                is_met,
                none_in(&workspace.testdata.join(&pattern.problem).join(&pattern.path))
            );
        }
        ensure!(!pending.is_empty(), none_in(&workspace.testdata));
        Ok(pending)
    }
}

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = options.choice.workspace()?;
    let pending = options.choice.pending(&workspace)?;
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
        writeln!(io::stdout(), "accepted {}", member.title_of(case))?;
    }
    Ok(ExitCode::SUCCESS)
}
