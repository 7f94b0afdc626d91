//! `cargo xtask run`: shows what a solver prints, with no answer needed.

use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::run::Flags;
use grid_judge::problem::{Role, Source};

use crate::programs::{self, Request};
use crate::workspace::Workspace;

/// Show what a solution prints, and its time and memory, with no answer needed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem whose solver to run
    problem: String,
    /// Run this source file, program or command line instead
    #[arg(long, value_name = "S")]
    solver: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask run PROBLEM samples/1 big.in
  echo 2 3 | cargo xtask run PROBLEM --debug";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&options.problem)?;
    let flags = &options.flags;
    let cases = match workspace.runnable_cases(member) {
        // A faulty case is no reason not to run a file.
        Err(_) if !flags.names_cases() => Vec::new(),
        cases => cases?,
    };
    let selected = flags.select(&cases)?;

    let mut problem = member.problem.clone();
    problem.build.is_debug = flags.debug;
    if let Some(solver) = options.solver {
        problem.set_source(Role::Solver, Source::Typed(solver));
    }
    let request = Request { member, problem: &problem, roles: Flags::roles(&problem, &selected) };
    let tools = programs::build(&workspace, request)?;
    flags.run(&problem, &tools, selected, &workspace.scratch)
}
