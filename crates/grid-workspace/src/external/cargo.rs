//! Asking Cargo about a workspace, and having it build.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use cargo_metadata::{Artifact, Message, Metadata};

use super::logged;

/// What came of `cargo build`.
pub(crate) struct Build {
    /// Only what is up to date: nothing that is merely left from an earlier build.
    pub(crate) artifacts: Vec<Artifact>,
    /// False if Cargo did not get as far as compiling, as when it cannot find a dependency.
    pub(crate) has_started: bool,
    pub(crate) is_success: bool,
}

/// The Cargo that started us, set to run in `folder`.
pub(crate) fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    cargo
}

/// The workspace around `folder`, from `cargo metadata` with these flags.
pub(crate) fn metadata(folder: &Path, flags: &[&str]) -> Result<Metadata> {
    let mut cargo = command(folder);
    cargo.args(["metadata", "--format-version=1", "--color=never"]).args(flags);
    let failure = "Cargo cannot read the workspace; mend the manifest that it names here";
    Ok(serde_json::from_slice(&logged::stdout(&mut cargo, failure)?)?)
}

/// Runs a `cargo build`, whose errors go to the user.
pub(crate) fn build(cargo: &mut Command) -> Result<Build> {
    cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let output = logged::output(cargo)?;
    let is_success = output.status.success();
    let mut build = Build { artifacts: Vec::new(), has_started: false, is_success };
    for message in Message::parse_stream(&output.stdout[..]) {
        match message? {
            Message::CompilerArtifact(artifact) => build.artifacts.push(artifact),
            Message::BuildFinished(_) => build.has_started = true,
            _ => {}
        }
    }
    Ok(build)
}
