//! `cargo xtask answers`: writes a problem's missing answers from its reference.

use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::answers::Flags;
use grid_judge::problem::Case;

use crate::programs::{self, Request};
use crate::workspace::Workspace;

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
    Flags::run(&problem, tools, &cases, place, &workspace.scratch)
}
