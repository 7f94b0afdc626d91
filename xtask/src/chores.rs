//! What `site` and `dist` share.

use std::process::Command;

use anyhow::{ensure, Context, Result};

/// A command for the `program` on the `PATH`. If there is none, the error says how to get it.
pub(crate) fn tool(program: &str, advice: &str) -> Result<Command> {
    let path = which::which(program)
        .ok()
        .with_context(|| format!("no `{program}` was found: {advice}"))?;
    Ok(Command::new(path))
}

/// Runs `command`, which shows its own messages.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} has failed ({status})");
    Ok(())
}

/// What `command` prints.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
