//! One problem, made ready to be judged.

use std::path::Path;

use anyhow::{ensure, Result};
use grid_judge::cli::verify::Flags;
use grid_judge::cli::watch::Watch;
use grid_judge::files::shown;
use grid_judge::judge::{self, Tools};
use grid_judge::problem::{Package, Role};
use grid_judge::report::Entry;
use grid_judge::{text, Scratch};

use super::contestant::Contestant;
use super::Options;
use crate::source::{self, timed};

/// A problem with its tools, and the programs that are judged on it.
pub(super) struct Contest<'a> {
    pub(super) folder: &'a Path,
    pub(super) package: Package,
    pub(super) tools: Tools,
    pub(super) contestants: Vec<Contestant>,
    /// An entry for each solution that does not compile.
    pub(super) unbuilt: Vec<Entry>,
}

impl<'a> Contest<'a> {
    /// Opens and builds the problem in `folder`, under `name` if that is given. `None` means that
    /// it has no case that `--case` names.
    pub(super) fn prepare(
        folder: &'a Path,
        name: Option<&str>,
        options: &Options,
        mut watch: Option<&mut Watch>,
        scratch: &Scratch,
    ) -> Result<Option<Self>> {
        let flags = &options.flags;
        let mut package = options.problem.open(folder, flags.limits, scratch)?;
        flags.apply(&mut package.problem);
        if let Some(name) = name {
            package.problem.name = name.to_owned();
        }
        let place = shown(folder);
        ensure!(
            !package.cases.is_empty(),
            "found no cases in {place}; expected pairs such as 1.in and 1.out"
        );
        if options.case.as_ref().is_some_and(|pattern| !package.has_case(pattern)) {
            return Ok(None);
        }
        ensure!(
            flags.solver.is_some() || !package.solutions.is_empty(),
            "{place} has no solution of its own; give one with --solver"
        );
        if let Some(watch) = &mut watch {
            watch.follow([folder.to_owned()])?;
            watch.follow_programs(&package.problem)?;
        }
        let tools = flags.in_parallel(|| build_tools(&mut package, flags, scratch))??;
        if let Some(pattern) = &options.case {
            package.select(pattern);
        }
        if let Some(shard) = options.shard {
            package.narrow(|cases| shard.keep_own(cases));
        }

        let (contestants, unbuilt) = match flags.solver {
            Some(_) => {
                (vec![Contestant::new(tools.require(Role::Solver)?.clone(), None)], Vec::new())
            }
            None if package.cases.is_empty() => (Vec::new(), Vec::new()),
            None => {
                let build = || Contestant::shipped(&package, flags.debug, scratch);
                timed("building the solutions", || flags.in_parallel(build))??
            }
        };
        if let Some(watch) = watch {
            watch
                .follow_built(tools.programs().chain(contestants.iter().map(|one| &one.program)))?;
        }
        Ok(Some(Self { folder, package, tools, contestants, unbuilt }))
    }
}

/// Builds the tools, and settles what must be known before any verdict is given.
fn build_tools(package: &mut Package, flags: &Flags, scratch: &Scratch) -> Result<Tools> {
    let mut roles = package.problem.roles_for(&package.cases);
    roles.push(Role::Grader);
    if flags.solver.is_some() {
        roles.push(Role::Solver);
    }
    let tools = source::build(&package.problem, &roles, scratch)?;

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
