//! Having Cargo build many programs in few runs.
//!
//! In one run, Cargo gives a dependency every feature that any selected package asks for. If the
//! selection followed the command line, `verify a` would rebuild what `verify` had built, and a
//! crate might compile only in the company of another. So each crate belongs to a [`Batch`], in
//! which its features are the same whichever of the batch's programs are asked for.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Package, Target};
use grid_judge::process::Program;
use itertools::Itertools;

use crate::external::cargo;
use crate::workspace::{Member, Workspace, GRID_CORE};

/// The profile for `--debug`. It has its own folder, so that it and the usual one stay fresh.
const CHECKED_PROFILE: [&str; 4] = [
    "--profile=checked",
    "--config=profile.checked.inherits='release'",
    "--config=profile.checked.overflow-checks=true",
    "--config=profile.checked.debug-assertions=true",
];

/// One program for Cargo to build.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub(super) package: &'a Package,
    pub(super) target: &'a Target,
    /// With overflow checks and assertions.
    pub(super) is_checked: bool,
}

/// The crates that one run of Cargo builds.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Batch {
    /// Crates that use only the workspace's libraries, and have this [`signature`]. None can
    /// change the features of another, and they do not wait for crates that only others need.
    Alike(String),
    /// Crates with outside dependencies, which are slow to build and so are built once for all.
    /// Every run selects one crate of each signature, though it builds only what was asked for. It
    /// selects the runner too, so that an outside crate that was built for that can be used again.
    Shared,
    /// The crate of this name, which would spoil a run for others: Cargo would write its program
    /// over theirs, or might refuse it for lack of a feature.
    Alone(String),
}

/// The program of each unit that compiled, by its [`Unit::key`].
#[derive(Default)]
pub(super) struct Compiled(HashMap<Key, PathBuf>);

/// The package's name, the target's name, and whether it is checked.
type Key = (String, String, bool);

impl Unit<'_> {
    fn key(self) -> Key {
        (self.package.name.to_string(), self.target.name.clone(), self.is_checked)
    }
}

impl Compiled {
    pub(super) fn program(&self, unit: Unit) -> Result<Program> {
        let name = &unit.target.name;
        let failure = || format!("{name} does not compile; the errors are above, on stderr");
        self.0.get(&unit.key()).map(Program::new).with_context(failure)
    }
}

pub(super) fn compile(workspace: &Workspace, units: &[Unit]) -> Result<Compiled> {
    let targets = workspace.packages.iter().flat_map(|package| &package.targets);
    let binaries = targets.filter(|target| target.is_bin()).counts_by(|target| &target.name);
    let batch_of = |unit: &Unit| {
        let has_namesake = unit.target.is_bin() && binaries[&unit.target.name] > 1;
        if has_namesake || !unit.target.required_features.is_empty() {
            Batch::Alone(unit.package.name.to_string())
        } else if uses_outside_crates(workspace, unit.package) {
            Batch::Shared
        } else {
            Batch::Alike(signature(unit.package))
        }
    };
    let runs = units.iter().copied().into_group_map_by(|unit| (batch_of(unit), unit.is_checked));

    let mut compiled = Compiled::default();
    for ((batch, _), units) in runs.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
        let build = cargo::build(&mut build_command(workspace, &batch, &units))?;
        ensure!(
            build.has_started || matches!(batch, Batch::Alone(_)),
            "Cargo cannot start to build; mend the manifest that it names above"
        );
        let by_name: HashMap<_, _> = units.iter().map(|unit| (&unit.target.name, unit)).collect();
        for artifact in build.artifacts {
            let Some(built) = artifact.executable else { continue };
            let Some(unit) = by_name.get(&artifact.target.name) else { continue };
            let mut path = PathBuf::from(&built);
            if let Batch::Alone(package) = &batch {
                let place = path.strip_prefix(&workspace.target)?;
                path = workspace.scratch.join("programs").join(package).join(place);
                grid_cli::write_with(&path, |draft| fs_err::copy(&built, draft).map(drop))?;
            }
            compiled.0.insert(unit.key(), path);
        }
    }
    Ok(compiled)
}

fn build_command(workspace: &Workspace, batch: &Batch, units: &[Unit]) -> Command {
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--keep-going", "--target-dir"]).arg(&workspace.target);
    let usual = ["--profile", workspace.profile];
    cargo.args(if units[0].is_checked { &CHECKED_PROFILE[..] } else { &usual });

    let mut packages = units.iter().map(|unit| unit.package).collect_vec();
    if *batch == Batch::Shared {
        let all = workspace.members.iter().flat_map(Member::package);
        let sharing = all.filter(|package| uses_outside_crates(workspace, package));
        packages.extend(sharing.unique_by(|package| signature(package)));
        packages.extend(workspace.runners());
    }
    for package in packages.iter().unique_by(|package| &package.name) {
        cargo.arg(format!("--package={}@{}", package.name, package.version));
    }
    for target in units.iter().map(|unit| unit.target).unique() {
        cargo.arg(if target.is_bin() { "--bin" } else { "--example" }).arg(&target.name);
    }
    cargo
}

/// Whether it depends on one, or has a library of the workspace do so by a feature.
fn uses_outside_crates(workspace: &Workspace, package: &Package) -> bool {
    let adds_a_dependency = |(library, feature): (&str, &str)| {
        let library = workspace.packages.iter().find(|found| found.name == library);
        let needs = library.and_then(|library| library.features.get(feature));
        needs.into_iter().flatten().any(|need| need.starts_with("dep:"))
    };
    let defaults = package.features.get("default").into_iter().flatten();
    // It is one of the workspace's libraries, even if it comes from git.
    let mut dependencies = package.dependencies.iter().filter(|one| one.name != GRID_CORE);
    dependencies.any(|dependency| dependency.path.is_none())
        || defaults.filter_map(|feature| feature.split_once('/')).any(adds_a_dependency)
}

/// Text that is equal for crates which ask for the same dependencies and features.
fn signature(package: &Package) -> String {
    format!("{:?} {:?}", package.dependencies, package.features)
}
