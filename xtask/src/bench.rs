//! `cargo xtask bench`: whole-process speed and memory, beside yardsticks measured in the same run.

mod init;
mod installed;
mod manifest;
mod measure;
mod plan;
mod rows;
mod runner;
mod scale;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::{bail, Context, Result};
use grid_judge::{cli, language, text};
use grid_workspace::workspace::{Member, Workspace};

use self::plan::Planner;
use self::rows::Table;

/// Measure the solvers against the yardsticks in each problem's bench.toml
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// [default: every problem with a bench.toml]
    problem: Option<String>,
    /// Also measure this, on the benchmarks in the judge's format and any that --only names
    #[arg(long, value_name = "S")]
    solver: Option<String>,
    /// Only the benchmarks with this in their name; may be repeated
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Include the benchmarks that take minutes
    #[arg(long)]
    slow: bool,
    /// Run each program this many times [default: the benchmark's, or what fits in a few seconds]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Measure `verify` itself instead
    #[arg(long, conflicts_with_all = ["problem", "solver", "only", "slow"])]
    runner: bool,
    /// Measure `verify` in a generated workspace of 200 problems instead
    #[arg(long, conflicts_with_all = ["problem", "solver", "only", "slow", "runner"])]
    workspace: bool,
    /// Install `grid-judge` under target/, and measure that instead
    #[arg(long, conflicts_with_all = ["problem", "solver", "only", "slow", "runner", "workspace"])]
    installed: bool,
    /// Measure `verify` in a workspace from `init` instead, with two cold builds
    #[arg(long, conflicts_with_all = ["problem", "solver", "only", "slow"])]
    #[arg(conflicts_with_all = ["runner", "workspace", "installed"])]
    init: bool,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask bench
  cargo xtask bench PROBLEM --only 500x500 --solver mine.cpp
  cargo xtask bench --runner
  cargo xtask bench --workspace";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let mut workspace = Workspace::find()?;
    workspace.profile = "release";
    let mut all_met = true;
    let mut show = |title: &str, table: Table| {
        all_met &= table.all_met();
        writeln!(io::stdout(), "### {title}\n\n{table}")
    };
    if options.runner {
        show("verify", runner::measure(&workspace, options.runs)?)?;
    } else if options.installed {
        show("grid-judge", installed::measure(&workspace, options.runs)?)?;
    } else if options.init {
        show("a new workspace", init::measure(&workspace, options.runs)?)?;
    } else if options.workspace {
        show("200 problems", scale::measure(&workspace, options.runs)?)?;
    } else {
        let mut yardstick = None;
        if let Some(value) = &options.solver {
            let program =
                language::resolve(value, &language::Options::default(), &workspace.scratch)?;
            yardstick = Some((value.as_str(), program));
        }
        for Suite { member, all, chosen } in options.suites(&workspace)? {
            let planner = Planner::new(&workspace, member, &all)?;
            let mut table = Table::default();
            for benchmark in chosen.iter().map(|&index| &all[index]) {
                let yardstick =
                    yardstick.as_ref().filter(|_| benchmark.is_plain() || !options.only.is_empty());
                let measured = planner
                    .plan(benchmark, yardstick)
                    .and_then(|experiment| table.add(&experiment, options.runs.or(benchmark.runs)));
                // Minutes of other measurements should not be lost to one that fails.
                if let Err(error) = measured.with_context(|| benchmark.name.clone()) {
                    cli::print_error(&error);
                    table.add_failure(&benchmark.name);
                }
            }
            show(member.name(), table)?;
        }
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A problem's benchmarks, and the indices of those to run.
struct Suite<'a> {
    member: &'a Member,
    all: Vec<manifest::Benchmark>,
    chosen: Vec<usize>,
}

impl Options {
    fn suites<'a>(&self, workspace: &'a Workspace) -> Result<Vec<Suite<'a>>> {
        let members = match &self.problem {
            Some(name) => std::slice::from_ref(workspace.member(name)?),
            None => {
                for broken in &workspace.broken {
                    text::note(format!("left out {}: {}", broken.name, broken.error()));
                }
                &workspace.members
            }
        };
        let (mut suites, mut names, mut left_out) = (Vec::new(), Vec::new(), 0);
        for member in members {
            let all = manifest::read(member)?;
            names.extend(all.iter().map(|benchmark| benchmark.name.clone()));
            let is_named = |&index: &usize| {
                self.only.is_empty() || self.only.iter().any(|text| all[index].name.contains(text))
            };
            let (chosen, slow): (Vec<_>, Vec<_>) =
                (0..all.len()).filter(is_named).partition(|&index| self.slow || !all[index].slow);
            left_out += slow.len();
            if !chosen.is_empty() {
                suites.push(Suite { member, all, chosen });
            }
        }
        if left_out > 0 {
            text::note(format!("{left_out} left out as slow; --slow includes them"));
        }
        if suites.is_empty() && left_out == 0 && !names.is_empty() {
            bail!("--only matches none of the benchmarks:\n{}", names.join("\n"));
        } else if suites.is_empty() {
            bail!("found no benchmark to run; a problem declares them in its crate's bench.toml");
        }
        Ok(suites)
    }
}
