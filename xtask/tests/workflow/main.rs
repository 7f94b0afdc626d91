//! From a new problem to a submission: `new`, `add`, `stress` and `bundle`, from end to end.

mod bundling;
mod guide;
mod importing;
mod manual;
mod packages;
mod released;
mod scaffolding;
mod shrinking;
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

/// A workspace with this one's settings and its `grid-core`, less what no new problem depends on.
fn sandbox_with_grid_core() -> Sandbox {
    let sandbox = Sandbox::empty().with_shared_target();
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();

    let mut root: Table = sandbox.read("Cargo.toml").parse().unwrap();
    root["workspace"] = read("Cargo.toml").parse::<Table>().unwrap()["workspace"].clone();
    root["workspace"]["members"] = vec!["crates/*"].into();
    sandbox.write("Cargo.toml", root.to_string());
    sandbox.write("rustfmt.toml", read("rustfmt.toml"));

    let mut core: Table = read("crates/grid-core/Cargo.toml").parse().unwrap();
    core.retain(|key, _| ["package", "features", "dependencies"].contains(&key));
    let dependencies = core["dependencies"].as_table_mut().unwrap();
    dependencies.retain(|name, dependency| {
        dependency.get("optional").is_none() || name.starts_with("encoding_rs")
    });
    for (feature, needs) in core["features"].as_table_mut().unwrap() {
        if feature != "forgiving" {
            needs.as_array_mut().unwrap().clear();
        }
    }
    sandbox.write("crates/grid-core/Cargo.toml", core.to_string());
    for (path, bytes) in files_in(&repository().join("crates/grid-core/src")) {
        let path = format!("crates/grid-core/src/{path}");
        sandbox.write(&path, bytes);
        // With the original's date, what an earlier sandbox built of it is still fresh.
        let date = fs::metadata(repository().join(&path)).unwrap().modified().unwrap();
        let copy = fs::File::options().write(true).open(sandbox.root.join(&path)).unwrap();
        copy.set_modified(date).unwrap();
    }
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
