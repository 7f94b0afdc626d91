//! `cargo xtask answers`: writes a problem's missing answers from its reference.

use std::collections::HashMap;
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::answers::Flags;
use grid_judge::judge::Tools;
use grid_judge::problem::{Case, CaseInput};

use crate::programs::{self, Request};
use crate::snapshot::Snapshot;
use crate::workspace::{Member, Workspace, SNAPSHOT};

/// Write the answers that are missing from the reference, and check those that are there
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem whose cases to answer
    problem: String,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask answers PROBLEM
  cargo xtask answers PROBLEM --reference slow.py";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&options.problem)?;
    let mut problem = member.problem.clone();
    options.flags.apply(&mut problem)?;
    let cases = workspace.runnable_cases(member)?;
    let request = Request { member, problem: &problem, roles: Flags::roles(&problem, &cases) };
    let tools = programs::build(&workspace, request)?;
    let place = |case: &Case| Ok(case.file.with_extension("out"));
    let status = Flags::run(&problem, tools.clone(), &cases, place, &workspace.scratch)?;
    record_inputs(&workspace, member, &tools, &cases)?;
    Ok(status)
}

/// Keeps the digest of each generated input that has just got its answer. `before` are the cases as
/// they were.
fn record_inputs(
    workspace: &Workspace,
    member: &Member,
    tools: &Tools,
    before: &[Case],
) -> Result<()> {
    let unanswered: HashMap<_, _> = before
        .iter()
        .filter(|case| case.answer.is_none())
        .map(|case| (&*case.name, case))
        .collect();
    let folder = workspace.scratch.temporary_folder()?;
    let input = folder.path().join("input");
    for files in workspace.cases(member)?.iter().filter(|case| member.keeps_only_digest(case)) {
        let source = unanswered.get(files.name()).map(|case| &case.input);
        if let Some(CaseInput::Generated(arguments)) = source {
            tools.generate(arguments, &input)?;
            Snapshot::of_input(&input)?.write(&files.path(SNAPSHOT))?;
        }
    }
    Ok(())
}
