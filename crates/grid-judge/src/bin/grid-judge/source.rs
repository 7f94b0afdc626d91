//! The arguments that say what the problem is.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{ensure, Context, Result};
use grid_judge::cli::CommandLine;
use grid_judge::format::Override;
use grid_judge::judge::{self, Tools};
use grid_judge::problem::{Allowance, Comparison, Package, Protocol, Role, Source};
use grid_judge::{format, text, units, Scratch};

#[derive(clap::Args)]
pub(crate) struct ProblemArguments {
    /// A folder or a zip: cases, a Kattis package or a problem of library-checker-problems
    #[arg(default_value = ".", value_name = "DIR")]
    pub(crate) folder: PathBuf,
    /// Let this program decide whether an output is right
    #[arg(long, value_name = "S", conflicts_with = "compare")]
    checker: Option<String>,
    /// Let the solver converse with this program, which decides
    #[arg(long, value_name = "S", conflicts_with = "compare")]
    interactor: Option<String>,
    /// How the checker or the interactor is called [default: the package's, or testlib]
    #[arg(long)]
    protocol: Option<Protocol>,
    /// lines, tokens, exact, float, float=1e-9 or kattis [default: the package's, or lines]
    #[arg(long, value_name = "MODE")]
    compare: Option<Comparison>,
}

/// The user's cache folder, where built programs are kept.
pub(crate) fn scratch() -> Result<Scratch> {
    let cache = dirs::cache_dir().context("there is no cache folder; set HOME")?;
    Ok(Scratch::new(cache.join("grid-judge")))
}

/// Does `work`, and logs how long that took.
pub(crate) fn timed<T>(phase: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    log::debug!("{phase} took {}", units::time(start.elapsed()));
    result
}

/// Works out the time limit of a package that states none.
pub(crate) fn settle_time_limit(
    package: &mut Package,
    tools: &Tools,
    scratch: &Scratch,
) -> Result<()> {
    let time =
        timed("settling the time limit", || judge::infer_time_limit(package, tools, scratch));
    if let Some(time) = time.context("cannot work out the time limit")? {
        let shown = units::time(time);
        text::note(format!("the time limit is {shown}, worked out from the package's solutions"));
        package.problem.limits.time = time;
    }
    Ok(())
}

impl ProblemArguments {
    /// Reads the problem, says what was left out, and applies the flags.
    pub(crate) fn open(&self, limits: Allowance, scratch: &Scratch) -> Result<Package> {
        let given = [
            (Override::Comparison, self.compare.is_some() || self.checker.is_some()),
            (Override::Interactor, self.interactor.is_some()),
            (Override::TimeLimit, limits.time.is_some()),
            (Override::MemoryLimit, limits.memory.is_some()),
        ];
        let overrides = given.into_iter().filter_map(|(what, is_given)| is_given.then_some(what));
        let overrides = Vec::from_iter(overrides);
        let mut package =
            timed("reading", || format::open_with(&self.folder, &overrides, scratch))?;
        package.notes.drain(..).for_each(text::note);
        let problem = &mut package.problem;
        for (role, value) in [(Role::Interactor, &self.interactor), (Role::Checker, &self.checker)]
        {
            let Some(value) = value else { continue };
            // The package's way of judging, with its flags, gives way to this one.
            if role == Role::Interactor || !problem.is_interactive {
                problem.comparison = Comparison::default();
                problem.checker_arguments.clear();
                package.cases.iter_mut().for_each(|case| case.checker_arguments.clear());
            }
            problem.other_protocols.insert(role, self.protocol.unwrap_or_default());
            problem.set_source(role, Source::Typed(value.clone()));
        }
        if self.checker.is_none() && self.interactor.is_none() {
            let is_used = self.protocol.is_none() || problem.is_decided_by_tool();
            ensure!(is_used, "--protocol does not apply: there is no checker or interactor");
            problem.protocol = self.protocol.unwrap_or(problem.protocol);
        }
        if let Some(comparison) = self.compare {
            ensure!(!problem.is_interactive, "--compare does not apply: the interactor decides");
            ensure!(
                problem.passes == 1,
                "--compare does not apply: the problem has several passes"
            );
            problem.comparison = comparison;
            package.cases.iter_mut().for_each(|case| case.comparison = None);
        }
        Ok(package)
    }

    /// The start of a command that repeats this one.
    pub(crate) fn repeat(&self, start: &str) -> CommandLine {
        let protocol = self.protocol.map(|protocol| format!("{protocol:?}").to_lowercase());
        let mut command = CommandLine::new(start);
        if self.folder.as_os_str() != "." {
            command = command.word(self.folder.display());
        }
        command
            .flag("--checker", self.checker.as_ref())
            .flag("--interactor", self.interactor.as_ref())
            .flag("--protocol", protocol)
            .flag("--compare", self.compare)
    }
}
