//! Tries a bundle as a judge would, before anybody submits it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{bail, ensure, Result};
use grid_judge::format::testdata::Part;
use grid_judge::judge::{Judge, Tools};
use grid_judge::problem::Kind;
use grid_judge::process::Program;
use grid_judge::text;
use itertools::Itertools;
use rayon::prelude::*;

use super::crates::Outside;
use crate::external::{self, cargo};
use crate::snapshot::SnapshotMode;
use crate::workspace::{Member, Workspace};

/// The name and version of a compiler, such as `rustc 1.75.0`.
pub(crate) fn compiler_version(rustc: &Path) -> Result<String> {
    let output = external::output(Command::new(rustc).arg("--version"))?;
    let said = String::from_utf8_lossy(&output.stdout);
    ensure!(said.starts_with("rustc "), "{} is not a Rust compiler", rustc.display());
    Ok(text::visible(said.split_whitespace().take(2).join(" ")))
}

/// Builds `source` into a program beside it, with nothing but `libraries` from outside.
pub(super) fn compile(rustc: &Path, source: &Path, libraries: &[OsString]) -> Result<Program> {
    let executable = source.with_extension(std::env::consts::EXE_EXTENSION);
    let mut command = bare(rustc, source, libraries);
    let output =
        external::output(command.args(["-O", "--cap-lints=allow", "-o"]).arg(&executable))?;
    ensure!(output.status.success(), "it does not compile\n{}", text::head(&output.stderr, 40));
    Ok(Program::new(executable))
}

/// Has Cargo build the `outside` packages, and gives rustc's flags for using them. The keys are
/// the names that the code uses.
pub(super) fn build_libraries(
    workspace: &Workspace,
    member: &Member,
    outside: &BTreeMap<String, Outside>,
) -> Result<Vec<OsString>> {
    if outside.is_empty() {
        return Ok(Vec::new());
    }
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--release", "--no-default-features"]);
    cargo.arg("--manifest-path").arg(&member.package()?.manifest_path);
    // Apart from the usual build, which this one, having fewer features, would replace. Under
    // link-time optimisation Cargo would leave no machine code for bare rustc to link.
    cargo.arg("--target-dir").arg(workspace.scratch.join("allowed"));
    cargo.env("CARGO_PROFILE_RELEASE_LTO", "false").env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
    let build = cargo::build(&mut cargo)?;
    ensure!(build.is_success, "{} does not compile", member.name());

    let mut flags = Vec::new();
    for built in build.artifacts {
        let is_library = built.target.is_lib() || built.target.is_proc_macro();
        let Some(file) = built.filenames.first().filter(|_| is_library) else { continue };
        flags.extend(file.parent().map(|folder| format!("-Ldependency={folder}")));
        let names = outside.iter().filter(|(_, outside)| outside.library == built.target.name);
        flags.extend(names.map(|(name, _)| format!("--extern={name}={file}")));
    }
    Ok(flags.into_iter().unique().map(OsString::from).collect())
}

/// Runs `solver` on the cases that a judge might have, and gives their number.
pub(crate) fn judge(
    workspace: &Workspace,
    member: &Member,
    tools: &Tools,
    solver: &Program,
) -> Result<usize> {
    let mut cases = workspace.cases(member)?;
    cases.retain(|case| {
        case.kind() == Kind::Judge && case.is_runnable() && !case.has(Part::Arguments)
    });
    let judge = Judge::new(&member.problem, tools, solver, &workspace.scratch);
    let entries = cases.par_iter().map(|case| SnapshotMode::AsAnswers.judge(member, &judge, case));
    if let Some(entry) = entries.find_first(|entry| !entry.passed()) {
        eprint!("{} {}\n{}", entry.label(), entry.title(), entry.details());
        bail!("it fails {}", entry.title());
    }
    Ok(cases.len())
}

/// A compiler with none of the variables that Cargo set for the runner, which `env!` would see.
pub(super) fn bare(compiler: &Path, source: &Path, libraries: &[OsString]) -> Command {
    let mut command = Command::new(compiler);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO") && name != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    command.args(["--edition=2021", "--crate-name=solver"]).arg(source).args(libraries);
    command
}
