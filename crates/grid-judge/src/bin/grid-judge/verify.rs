//! `grid-judge verify`: judges one solver, or each solution that the problem ships.

mod contestant;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Result};
use grid_judge::cli::shard::Shard;
use grid_judge::cli::verify::Flags;
use grid_judge::cli::watch::{self, Watch};
use grid_judge::files::shown;
use grid_judge::judge::{self, Judge, Tools};
use grid_judge::problem::{Package, Role};
use grid_judge::report::Entry;
use grid_judge::{text, Scratch};
use itertools::Itertools;

use self::contestant::Contestant;
use crate::source::{self, timed, ProblemFlags};

/// Judge a solution on a folder of cases or a problem package
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A folder or a zip: cases, or a problem package
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    problem: ProblemFlags,
    /// Only this case, or those in this group, or those that this glob matches
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Only part I of N of the cases, counting from 1; groups are not scored
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Judge again after each save, failures first
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  grid-judge verify --solver mine.cpp --watch
  grid-judge verify samples --solver mine.py --time-limit 10s --compare float=1e-9
  grid-judge verify tests --solver mine.cpp --interactor interactor.cpp
  grid-judge verify package.zip";

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    options.flags.check_reports()?;
    if options.watch {
        watch::repeat(&options.flags, |watch| verify(options, Some(watch)))
    } else {
        verify(options, None)
    }
}

fn verify(options: &Options, mut watch: Option<&mut Watch>) -> Result<ExitCode> {
    let flags = &options.flags;
    let scratch = source::scratch()?;
    let mut package = options.problem.open(&options.folder, flags.limits, &scratch)?;
    flags.apply(&mut package.problem);
    let folder = shown(&options.folder);
    ensure!(
        !package.cases.is_empty(),
        "found no cases in {folder}; expected pairs such as 1.in and 1.out"
    );
    ensure!(
        flags.solver.is_some() || !package.solutions.is_empty(),
        "{folder} has no solution of its own; give one with --solver"
    );
    if let Some(watch) = &mut watch {
        watch.ignore(&scratch.join(""));
        watch.follow([options.folder.clone()])?;
        watch.follow_programs(&package.problem)?;
    }
    let tools = flags.in_parallel(|| prepare(&mut package, flags, &scratch))??;
    if let Some(pattern) = &options.case {
        package.select(pattern);
        ensure!(!package.cases.is_empty(), "{folder} has no case {pattern:?}");
    }
    if let Some(shard) = options.shard {
        package.narrow(|cases| shard.keep_own(cases));
    }

    let (contestants, unbuilt) = match flags.solver {
        Some(_) => (vec![Contestant::new(tools.require(Role::Solver)?.clone(), None)], Vec::new()),
        None if package.cases.is_empty() => (Vec::new(), Vec::new()),
        None => {
            let build = || Contestant::shipped(&package, flags.debug, &scratch);
            timed("building the solutions", || flags.in_parallel(build))??
        }
    };
    let mut work = contestants.iter().cartesian_product(&package.cases).collect_vec();
    if let Some(watch) = &mut watch {
        watch.follow_built(tools.programs().chain(contestants.iter().map(|one| &one.program)))?;
        work.sort_by_cached_key(|(_, case)| !watch.failed(&package.problem.name, &case.name));
    }
    let here = std::env::current_dir()?;
    let mut terminal = flags.judge_all(&work, &here, |&(contestant, case)| {
        let judge = Judge::new(&package.problem, &tools, &contestant.program, &scratch);
        let mut entry = contestant.entry(flags.limit(judge), case);
        if !entry.passed() {
            entry.repeat = Some(options.repeat(&entry));
        }
        entry
    })?;

    let mut groups = Vec::new();
    for contestant in &contestants {
        groups.extend(contestant.sum_up(&package, &tools, &mut terminal));
    }
    for entry in unbuilt {
        terminal.push(entry);
    }
    if let Some(watch) = watch {
        watch.remember(terminal.entries());
    }
    flags.finish(terminal, &groups, "")
}

/// Builds the tools, and settles what must be known before any verdict is given.
fn prepare(package: &mut Package, flags: &Flags, scratch: &Scratch) -> Result<Tools> {
    let mut roles = package.problem.roles_for(&package.cases);
    roles.push(Role::Grader);
    if flags.solver.is_some() {
        roles.push(Role::Solver);
    }
    let mut tools = Tools::default();
    timed("building", || tools.build(&package.problem, &roles, scratch))?;

    if flags.solver.is_none() {
        for reason in timed("validating", || judge::validate_inputs(package, scratch))? {
            text::note(format!("skipped an input validator: {reason}"));
        }
    }
    if flags.limits.time.is_none() {
        source::settle_time_limit(package, &tools, scratch)?;
    }
    Ok(tools)
}

impl Options {
    /// The command that judges one case in the same way.
    fn repeat(&self, entry: &Entry) -> String {
        let command = self
            .problem
            .repeat("grid-judge verify", &self.folder)
            .flag("--case", Some(&entry.name));
        self.flags.repeat(command).to_string()
    }
}
