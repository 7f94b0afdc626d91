//! Work that `--verbose` tells of.

use std::process::{Command, Output};
use std::time::Instant;

use anyhow::{ensure, Context, Result};
use grid_judge::cli::CommandLine;
use grid_judge::units;

/// Does `work`, and logs how long it took.
pub(crate) fn phase<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    log::info!("{name} took {}", units::time(started.elapsed()));
    result
}

/// Runs a command to its end, whatever its exit status.
pub(crate) fn output(command: &mut Command) -> Result<Output> {
    let program = command.get_program().display().to_string();
    let words = command.get_args().map(|word| word.display());
    log::debug!("{}", words.fold(CommandLine::new("running").word(&program), CommandLine::word));
    command.output().with_context(|| format!("cannot run {program}"))
}

/// What a command prints. If it fails, the error is `failure` and then the command's own words.
pub(crate) fn stdout(command: &mut Command, failure: &str) -> Result<Vec<u8>> {
    let output = output(command)?;
    ensure!(output.status.success(), "{failure}\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
