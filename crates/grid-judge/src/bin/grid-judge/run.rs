//! `grid-judge run`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::run::Flags;
use grid_judge::format::{self, Override};
use grid_judge::problem::{Package, Role, Source};

use crate::source::{self, RunningFlags};

/// Show what a solution prints, and its time and memory, with no answer needed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A source file, a program or a command line
    solver: String,
    /// Take the settings and the cases from this folder or zip [default: the current folder]
    #[arg(long, value_name = "DIR")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    running: RunningFlags,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  grid-judge run mine.cpp big.in samples/1
  echo 2 3 | grid-judge run mine.py
  grid-judge run mine.cpp 1.in --interactor interactor.cpp";

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let scratch = source::scratch()?;
    let flags = &options.flags;
    let folder = options.problem.as_deref().unwrap_or(Path::new("."));
    // A folder that is only where the user stands may hold anything, and is not searched.
    let is_problem = options.problem.is_some() || format::has_manifest(folder);
    let mut package = match is_problem || flags.names_cases() {
        true => format::open_with(folder, &Override::ALL, &scratch)?,
        false => Package::bare(folder),
    };
    options.running.apply(&mut package, false)?;
    let selected = flags.select(&package.cases)?;
    let problem = &mut package.problem;
    problem.set_source(Role::Solver, Source::Typed(options.solver.clone()));
    problem.build.is_debug = flags.debug;
    let tools = source::build(problem, &Flags::roles(problem, &selected), &scratch)?;
    flags.run(problem, &tools, selected, &scratch)
}
