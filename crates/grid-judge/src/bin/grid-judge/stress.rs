//! `grid-judge stress`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::stress::{Caller, Flags};
use grid_judge::problem::{Comparison, Package};
use grid_judge::{files, text};

use crate::source::{self, ProblemFlags};

/// Find a small input on which a solver disagrees with a reference, crashes or is too slow
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A folder or a zip: cases, or a problem package
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  grid-judge stress --solver mine.cpp --generator gen.py --reference slow.py
  grid-judge stress --solver mine.cpp --generator gen.py --checker check.cpp --save found.in";

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let scratch = source::scratch()?;
    let mut package = options.problem.open(&options.folder, options.flags.limits, &scratch)?;
    options.flags.apply(&mut package.problem);
    adopt_flags_of_last_case(&mut package);
    let tools = source::build(&package.problem, &options.flags.roles(), &scratch)?;
    if options.flags.limits.time.is_none() {
        source::settle_time_limit(&mut package, &tools, &scratch)?;
    }
    let caller = Caller {
        problem: &package.problem,
        scratch: &scratch,
        cases_folder: &files::resolved(&options.folder),
        command: options.problem.repeat("grid-judge stress", &options.folder),
        add_command: None,
    };
    options.flags.run(&caller, tools)
}

/// Where cases have validator flags of their own, generated inputs must get some too.
fn adopt_flags_of_last_case(package: &mut Package) {
    let Some(case) = package.cases.last() else { return };
    if case.comparison.is_none() && case.checker_arguments.is_empty() {
        return;
    }
    let problem = &mut package.problem;
    if let Some(comparison) = case.comparison.filter(|_| problem.comparison != Comparison::Checker)
    {
        problem.comparison = comparison;
    }
    problem.checker_arguments.extend_from_slice(&case.checker_arguments);
    text::note(format!("the cases' validator flags differ; those of {} are used", case.name));
}
