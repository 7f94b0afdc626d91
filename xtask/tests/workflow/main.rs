//! From an empty folder to a submission: `init`, `new`, `add`, `stress` and `bundle`, end to end.

mod bundling;
mod guide;
mod importing;
mod manual;
mod packages;
mod released;
mod scaffolding;
mod shrinking;
mod starting;
mod stressing;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use support::Sandbox;
use toml::Table;
use walkdir::WalkDir;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The runner, in this workspace itself.
fn xtask(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments).current_dir(repository());
    // Failures that are meant must not show on a pull request.
    command.env_remove("GITHUB_ACTIONS").env_remove("GITHUB_STEP_SUMMARY");
    command
}

/// A workspace of somebody's own, with this one's settings, that depends on its `grid-core`.
fn sandbox_with_grid_core() -> Sandbox {
    let sandbox = Sandbox::empty().with_shared_target();
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();

    let mut root: Table = sandbox.read("Cargo.toml").parse().unwrap();
    root["workspace"] = read("Cargo.toml").parse::<Table>().unwrap()["workspace"].clone();
    root["workspace"]["members"] = vec!["crates/*"].into();
    let core = repository().join("crates/grid-core");
    root["workspace"]["dependencies"]["grid-core"]["path"] = core.to_str().unwrap().into();
    sandbox.write("Cargo.toml", root.to_string());
    sandbox.write("rustfmt.toml", read("rustfmt.toml"));
    // Cargo refuses a pattern of members that matches nothing.
    sandbox.write("crates/library/Cargo.toml", "package = { name = 'library', edition = '2021' }");
    sandbox.write("crates/library/src/lib.rs", "");
    sandbox
}

/// Every file below `folder` but those of `target/`, by its path from there.
fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries =
        WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != "target");
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let read = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        (path, fs::read(file.path()).unwrap())
    };
    files.map(read).collect()
}
