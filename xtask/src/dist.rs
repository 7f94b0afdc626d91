//! `cargo xtask dist`: an archive of the programs, for people who have no Rust.

mod archive;

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::Result;
use grid_workspace::workspace::Workspace;

use crate::chores;
use archive::Entry;

const PROGRAMS: [&str; 3] = ["boardcover", "tetromino", "grid-judge"];
const DOCUMENTS: [&str; 3] = ["README.md", "CHANGELOG.md", "LICENSE"];
/// Each shell, and what it wants before and after a program's name in that of its script.
const SHELLS: [(&str, &str, &str); 4] =
    [("bash", "", ".bash"), ("zsh", "_", ""), ("fish", "", ".fish"), ("powershell", "", ".ps1")];

/// Build the programs for this machine, and pack them with completions and checksums in target/dist
#[derive(clap::Args)]
pub(crate) struct Options {}

pub(crate) fn run(_: &Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let mut build = workspace.cargo();
    build.args(["build", "--locked", "--release", "--bins"]);
    chores::run(build.args(PROGRAMS.map(|program| format!("--package={program}"))))?;

    let mut entries = Vec::new();
    for program in PROGRAMS {
        entries.extend(with_completions(program, &workspace.target.join("release"))?);
    }
    for name in DOCUMENTS {
        entries.push(Entry::file(name, fs_err::read(workspace.root.join(name))?));
    }
    let host = chores::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let name = format!("gridwork-{}-{}", env!("CARGO_PKG_VERSION"), host.trim());
    let written = archive::write(&workspace.target.join("dist"), &name, entries)?;
    written.iter().for_each(|path| println!("{}", path.display()));
    Ok(ExitCode::SUCCESS)
}

/// A `program` from `folder`, and the scripts that it prints.
fn with_completions(program: &str, folder: &Path) -> Result<Vec<Entry>> {
    let name = format!("{program}{EXE_SUFFIX}");
    let path = folder.join(&name);
    let mut entries = vec![Entry::program(&name, fs_err::read(&path)?)];
    for (shell, prefix, suffix) in SHELLS {
        let script = chores::output(Command::new(&path).args(["completions", shell]))?;
        entries.push(Entry::file(&format!("completions/{prefix}{program}{suffix}"), script.into()));
    }
    Ok(entries)
}
