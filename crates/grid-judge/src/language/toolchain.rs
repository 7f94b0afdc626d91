//! Finding compilers and interpreters, and running them.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt};

use anyhow::{anyhow, bail, Context, Result};
use itertools::Itertools;

use super::table::{Language, ToolNames};
use crate::files::shown;
use crate::process::{Ending, Limits, Outcome, Program, Run};
use crate::{text, units};

/// The CPU time that one step of a build may take, unless [`TIME_VARIABLE`] says otherwise.
const BUILD_TIME: Duration = Duration::from_secs(60);
const TIME_VARIABLE: &str = "GRID_JUDGE_BUILD_TIME";

/// How a shell, and so a version manager's shim, exits when it finds no such command.
const NOT_FOUND: Ending = Ending::Exited(127);

/// The error for a program that this machine cannot build or run: its compiler or interpreter is
/// not installed, or its language is not in the table.
#[derive(Debug)]
pub struct MissingToolchain {
    source: PathBuf,
    cause: String,
}

impl MissingToolchain {
    pub(super) fn new(source: &Path, cause: String) -> Self {
        Self { source: source.into(), cause }
    }

    pub(super) fn for_unknown_language(source: &Path) -> Self {
        let mut extensions = Language::all().iter().map(|language| language.extensions[0]);
        let cause = format!(
            "it is neither executable nor in a known language (.{}); \
             give the command that runs it instead",
            extensions.join(", .")
        );
        Self::new(source, cause)
    }
}

impl fmt::Display for MissingToolchain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", shown(&self.source), self.cause)
    }
}

impl Error for MissingToolchain {}

impl ToolNames {
    /// The command that the variable holds, or else the first of the names that is installed.
    /// `source` is what it is needed for.
    pub(super) fn find(&self, source: &Path) -> Result<Program> {
        let Self { what, variable, names } = self;
        let missing = |cause| MissingToolchain::new(source, format!("no {what}: {cause}"));
        if let Some(path) = env::var_os(variable).and_then(|value| which::which(value).ok()) {
            return Ok(Program::new(path));
        }
        if let Some((name, arguments)) = words_in(variable)?.split_first() {
            let Ok(path) = which::which(name) else {
                bail!(missing(format!("{variable} names {name:?}, which is not installed")));
            };
            return Ok(Program::new(path).with_arguments(arguments));
        }
        if let Some(path) = names.iter().find_map(|name| which::which(name).ok()) {
            return Ok(Program::new(path));
        }
        #[cfg(windows)]
        if let Some(compiler) = names.contains(&"cl").then(msvc).flatten() {
            return Ok(compiler);
        }
        bail!(missing(format!("install {}, or set {variable} to one", names.join(" or "))))
    }
}

/// Outside a developer prompt, MSVC is not on the `PATH` and needs its environment set.
#[cfg(windows)]
fn msvc() -> Option<Program> {
    let command = find_msvc_tools::find(env::consts::ARCH, "cl.exe")?;
    let mut compiler = Program::new(command.get_program());
    for (name, value) in command.get_envs() {
        compiler = compiler.with_variable(name, value.unwrap_or_default());
    }
    Some(compiler)
}

pub(super) fn words_in(variable: &str) -> Result<Vec<String>> {
    text::split_words(&env::var(variable).unwrap_or_default()).context(format!("in {variable}"))
}

/// Runs one step in the building of `source`, and returns what it printed on stdout.
pub(super) fn run(step: &Program, source: &Path) -> Result<Vec<u8>> {
    let outcome = attempt(step, source)?;
    if outcome.ending != Ending::Exited(0) {
        return Err(compile_error(&outcome, source, None));
    }
    Ok(outcome.stdout)
}

/// Like [`run`], but a step that rejects the source is no error.
pub(super) fn attempt(step: &Program, source: &Path) -> Result<Outcome> {
    let time = match env::var(TIME_VARIABLE) {
        Ok(value) => units::parse_time(&value).map_err(|why| anyhow!("{TIME_VARIABLE}: {why}"))?,
        Err(_) => BUILD_TIME,
    };
    let cannot_build = || format!("cannot build {}", shown(source));
    log::debug!("running {step}");
    let run = Run::new(step).limits(Limits { time, ..Limits::TOOL });
    let outcome = run.finish().with_context(cannot_build)?;
    let tool = step.executable().display();
    match outcome.ending {
        NOT_FOUND => {
            let cause = format!("{tool} does not work: {}", text::head(&outcome.stderr, 1));
            bail!(MissingToolchain::new(source, cause.trim_end().into()))
        }
        Ending::Exited(_) => Ok(outcome),
        ending @ (Ending::OutOfTime | Ending::Stalled) => bail!(
            "{}: {tool} {ending}; set {TIME_VARIABLE} to allow more than {}",
            cannot_build(),
            units::time(time)
        ),
        ending => bail!("{}: {tool} {ending}\n{}", cannot_build(), text::tail(&outcome.stderr, 10)),
    }
}

pub(super) fn compile_error(
    outcome: &Outcome,
    source: &Path,
    hint: Option<String>,
) -> anyhow::Error {
    // MSVC reports on stdout.
    let said = [&outcome.stdout[..], &outcome.stderr].concat();
    let said = String::from_utf8_lossy(&said).replace("\r\n", "\n").replace('\t', "    ");
    let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
    anyhow!("compile error in {}{hint}\n{}", shown(source), text::head(said.as_bytes(), 40))
}
