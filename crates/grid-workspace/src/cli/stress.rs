//! `cargo xtask stress`: hunts for an input on which a solver is wrong, and makes it small.

use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::stress::{Caller, Flags};
use grid_judge::cli::CommandLine;

use crate::programs::{self, Request};
use crate::workspace::Workspace;

/// Find a small input on which a solver disagrees with a reference, crashes or is too slow
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem whose generator, reference and limits to use
    problem: String,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask stress PROBLEM
  cargo xtask stress PROBLEM --solver mine.cpp --save testdata/PROBLEM/judge/found.in
  cargo xtask stress PROBLEM --generator gen.py --reference slow.py --cases 300";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&options.problem)?;
    let mut problem = member.problem.clone();
    options.flags.apply(&mut problem);
    let request = Request { member, problem: &problem, roles: options.flags.roles() };
    let tools = programs::build(&workspace, request)?;
    let caller = Caller {
        problem: &problem,
        scratch: &workspace.scratch,
        cases_folder: &workspace.testdata,
        command: CommandLine::new("cargo xtask stress").word(member.name()),
        add_command: Some(CommandLine::new("cargo xtask add").word(member.name())),
    };
    options.flags.run(&caller, tools)
}
