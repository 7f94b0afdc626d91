//! The arguments that say what the problem is.

use std::path::Path;
use std::time::Instant;

use anyhow::{ensure, Context, Result};
use grid_judge::cli::CommandLine;
use grid_judge::format::Override;
use grid_judge::judge::{self, Tools};
use grid_judge::problem::{Allowance, Comparison, Files, Package, Problem, Protocol, Role, Source};
use grid_judge::{format, text, units, Scratch};

#[derive(clap::Args)]
pub(crate) struct ProblemFlags {
    /// Let this program decide whether an output is right
    #[arg(long, value_name = "S", conflicts_with = "compare")]
    checker: Option<String>,
    /// lines, tokens, exact, float, float=1e-9 or kattis [default: the package's, or lines]
    #[arg(long, value_name = "MODE", conflicts_with = "interactor")]
    compare: Option<Comparison>,
    #[command(flatten)]
    running: RunningFlags,
}

// Those that matter even where no output is judged.
#[derive(clap::Args)]
pub(crate) struct RunningFlags {
    /// Let the solver converse with this program, which decides
    #[arg(long, value_name = "S")]
    interactor: Option<String>,
    /// How the checker or the interactor is called [default: the package's, or testlib]
    #[arg(long)]
    protocol: Option<Protocol>,
    /// The solver reads the file IN and writes the file OUT; `-` is stdin or stdout
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], action = clap::ArgAction::Set)]
    files: Vec<String>,
}

/// The user's cache folder, where built programs are kept.
pub(crate) fn scratch() -> Result<Scratch> {
    let cache = dirs::cache_dir().context("there is no cache folder; set HOME")?;
    Ok(Scratch::new(cache.join("grid-judge")))
}

/// The problem's programs for these roles.
pub(crate) fn build(problem: &Problem, roles: &[Role], scratch: &Scratch) -> Result<Tools> {
    let mut tools = Tools::default();
    timed("building", || tools.build(problem, roles, scratch))?;
    Ok(tools)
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

impl RunningFlags {
    /// Applies the flags. `has_checker` says that `--protocol` may be meant for a `--checker`.
    pub(crate) fn apply(&self, package: &mut Package, has_checker: bool) -> Result<()> {
        if let Some(interactor) = &self.interactor {
            self.replace_tool(package, Role::Interactor, interactor);
        }
        let problem = &mut package.problem;
        if let Some(protocol) = self.protocol.filter(|_| !has_checker && self.interactor.is_none())
        {
            let is_used = problem.is_decided_by_tool();
            ensure!(is_used, "--protocol does not apply: there is no checker or interactor");
            problem.protocol = protocol;
        }
        if let [input, output] = &self.files[..] {
            let file = |name: &String| Some(name.clone()).filter(|name| name != "-");
            problem.set_files(Files { input: file(input), output: file(output) })?;
        }
        Ok(())
    }

    fn replace_tool(&self, package: &mut Package, role: Role, tool: &str) {
        let problem = &mut package.problem;
        // The package's way of judging, with its flags, gives way to this one.
        if role == Role::Interactor || !problem.is_interactive {
            problem.comparison = Comparison::default();
            problem.checker_arguments.clear();
            package.cases.iter_mut().for_each(|case| case.checker_arguments.clear());
        }
        problem.other_protocols.insert(role, self.protocol.unwrap_or_default());
        problem.set_source(role, Source::Typed(tool.to_owned()));
    }
}

impl ProblemFlags {
    /// Reads the problem, says what was left out, and applies the flags.
    pub(crate) fn open(
        &self,
        folder: &Path,
        limits: Allowance,
        scratch: &Scratch,
    ) -> Result<Package> {
        self.open_with(folder, limits, &[], scratch)
    }

    /// The same for a caller that sets `more` by itself.
    pub(crate) fn open_with(
        &self,
        folder: &Path,
        limits: Allowance,
        more: &[Override],
        scratch: &Scratch,
    ) -> Result<Package> {
        let given = [
            (Override::Comparison, self.compare.is_some() || self.checker.is_some()),
            (Override::Interactor, self.running.interactor.is_some()),
            (Override::TimeLimit, limits.time.is_some()),
            (Override::MemoryLimit, limits.memory.is_some()),
            (Override::Files, !self.running.files.is_empty()),
        ];
        let overrides = given.into_iter().filter_map(|(what, is_given)| is_given.then_some(what));
        let overrides = Vec::from_iter(overrides.chain(more.iter().copied()));
        let mut package = timed("reading", || format::open_with(folder, &overrides, scratch))?;
        package.notes.drain(..).for_each(text::note);
        self.running.apply(&mut package, self.checker.is_some())?;
        if let Some(checker) = &self.checker {
            self.running.replace_tool(&mut package, Role::Checker, checker);
        }
        let problem = &mut package.problem;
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
    pub(crate) fn repeat(&self, start: &str, folder: &Path) -> CommandLine {
        let RunningFlags { interactor, protocol, files } = &self.running;
        let protocol = protocol.map(|protocol| format!("{protocol:?}").to_lowercase());
        let mut command = CommandLine::new(start);
        if folder.as_os_str() != "." {
            command = command.word(folder.display());
        }
        if let [input, output] = &files[..] {
            command = command.word("--files").word(input).word(output);
        }
        command
            .flag("--checker", self.checker.as_ref())
            .flag("--interactor", interactor.as_ref())
            .flag("--protocol", protocol)
            .flag("--compare", self.compare)
    }
}
