//! `grid-judge answers`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Result};
use grid_judge::cli::answers::Flags;
use grid_judge::files::shown;
use grid_judge::format::{self, Override};
use grid_judge::problem::Case;

use crate::source::{self, ProblemFlags};

/// Write the answers that are missing from a reference, and check those that are there
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A folder of cases, or a problem package
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  grid-judge answers --reference slow.py
  grid-judge answers tests --reference main.cpp --compare float=1e-9";

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let folder = &options.folder;
    ensure!(!folder.is_file(), "{} is not a folder; answers are written into one", shown(folder));
    let scratch = source::scratch()?;
    let mut package =
        options.problem.open_with(folder, options.flags.limits, &[Override::Answers], &scratch)?;
    options.flags.apply(&mut package.problem)?;
    let (problem, cases) = (&package.problem, &package.cases);
    let tools = source::build(problem, &Flags::roles(problem, cases), &scratch)?;
    let place = |case: &Case| format::answer_path(&package, case);
    Flags::run(problem, tools, cases, place, &scratch)
}
