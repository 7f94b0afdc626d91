//! Having Cargo build many programs in few runs.
//!
//! In one run, Cargo gives a dependency every feature that any selected package asks for. If the
//! selection followed the command line, `verify a` would rebuild what `verify` had built, and a
//! crate might compile only in the company of another. So each crate belongs to a [`Batch`], in
//! which its features are the same whichever of the batch's programs are asked for.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{bail, Context, Result};
use cargo_metadata::{Message, Package, Target};
use grid_judge::files;
use grid_judge::process::Program;
use itertools::Itertools;

use super::view::View;
use super::{Member, Workspace};

/// The profile for `--debug`. It has its own folder, so that it and `release` stay fresh.
const CHECKED_PROFILE: [&str; 4] = [
    "--profile=checked",
    "--config=profile.checked.inherits='release'",
    "--config=profile.checked.overflow-checks=true",
    "--config=profile.checked.debug-assertions=true",
];

/// One program for Cargo to build.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub(super) member: &'a Member,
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
    /// Every run selects one crate of each signature, though it builds only what was asked for.
    Shared,
    /// The crate of this name, which would spoil a run for others: Cargo would write its program
    /// over theirs, or might refuse it for lack of a feature.
    Alone(String),
}

/// What came of each unit, by its [`Unit::key`].
#[derive(Default)]
pub(super) struct Compiled {
    programs: HashMap<Key, PathBuf>,
    /// What Cargo said of a unit that it did not even try.
    complaints: HashMap<Key, String>,
}

/// The package's name, the target's name, and whether it is checked.
type Key = (String, String, bool);

impl Unit<'_> {
    fn key(self) -> Key {
        (self.package.name.to_string(), self.target.name.clone(), self.is_checked)
    }
}

impl Compiled {
    pub(super) fn program(&self, unit: Unit) -> Result<Program> {
        let key = unit.key();
        match (self.programs.get(&key), self.complaints.get(&key)) {
            (Some(path), _) => Ok(Program::new(path)),
            (_, Some(complaint)) => bail!("Cargo cannot build {}\n{complaint}", unit.member.name()),
            _ => bail!("{} does not compile; the errors are above, on stderr", unit.target.name),
        }
    }
}

impl Workspace {
    pub(super) fn compile(&self, units: &[Unit]) -> Result<Compiled> {
        let targets = self.packages.iter().flat_map(|package| &package.targets);
        let binaries = targets.filter(|target| target.is_bin()).counts_by(|target| &target.name);
        let batch_of = |unit: &Unit| {
            let has_namesake = unit.target.is_bin() && binaries[&unit.target.name] > 1;
            if has_namesake || !unit.target.required_features.is_empty() {
                Batch::Alone(unit.package.name.to_string())
            } else if uses_outside_crates(unit.package) {
                Batch::Shared
            } else {
                Batch::Alike(signature(unit.package))
            }
        };
        let runs =
            units.iter().copied().into_group_map_by(|unit| (batch_of(unit), unit.is_checked));

        let mut view = self.view.clone();
        let mut compiled = Compiled::default();
        for ((batch, _), units) in runs.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
            self.compile_batch(&batch, units, &mut view, &mut compiled)?;
        }
        Ok(compiled)
    }

    /// Runs Cargo, and again without any member that makes it refuse the whole workspace.
    fn compile_batch(
        &self,
        batch: &Batch,
        mut units: Vec<Unit>,
        view: &mut View,
        compiled: &mut Compiled,
    ) -> Result<()> {
        loop {
            for refusal in &view.refusals {
                for unit in units.extract_if(.., |unit| unit.member.folder == refusal.folder) {
                    compiled.complaints.insert(unit.key(), refusal.message.clone());
                }
            }
            if units.is_empty() {
                return Ok(());
            }
            let mut cargo = self.build_command(batch, &units, view);
            let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
            let messages: Vec<_> = Message::parse_stream(&output.stdout[..]).try_collect()?;
            if messages.iter().any(|message| matches!(message, Message::BuildFinished(_))) {
                return self.collect(batch, &units, messages, compiled);
            }

            // Its complaint went to the user. It fails at once, so asking again costs little.
            let output = cargo.arg("--color=never").stderr(Stdio::piped()).output()?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            if !view.leave_out_culprit(&complaint)? {
                let complaints = units.iter().map(|unit| (unit.key(), complaint.to_string()));
                compiled.complaints.extend(complaints);
                return Ok(());
            }
        }
    }

    fn build_command(&self, batch: &Batch, units: &[Unit], view: &View) -> Command {
        let mut cargo = view.cargo("build");
        cargo.args(["--keep-going", "--message-format=json-render-diagnostics", "--target-dir"]);
        cargo.arg(&self.target);
        cargo.args(if units[0].is_checked { &CHECKED_PROFILE[..] } else { &["--release"] });
        if !io::stderr().is_terminal() {
            cargo.arg("--quiet");
        }

        let mut packages = units.iter().map(|unit| unit.package).collect_vec();
        if *batch == Batch::Shared {
            let is_shown = |member: &&Member| {
                view.refusals.iter().all(|refusal| refusal.folder != member.folder)
            };
            let all = self.members.iter().filter(is_shown).flat_map(Member::package);
            let sharing = all.filter(|package| uses_outside_crates(package));
            packages.extend(sharing.unique_by(|package| signature(package)));
        }
        for package in packages.iter().unique_by(|package| &package.name) {
            cargo.arg(format!("--package={}@{}", package.name, package.version));
        }
        for target in units.iter().map(|unit| unit.target).unique() {
            cargo.arg(if target.is_bin() { "--bin" } else { "--example" }).arg(&target.name);
        }
        cargo
    }

    /// Takes the programs that Cargo reports. One that is left from an earlier build is not among
    /// them.
    fn collect(
        &self,
        batch: &Batch,
        units: &[Unit],
        messages: Vec<Message>,
        compiled: &mut Compiled,
    ) -> Result<()> {
        let by_name: HashMap<_, _> = units.iter().map(|unit| (&unit.target.name, unit)).collect();
        for message in messages {
            let Message::CompilerArtifact(artifact) = message else { continue };
            let Some(built) = artifact.executable else { continue };
            let Some(unit) = by_name.get(&artifact.target.name) else { continue };
            let mut path = PathBuf::from(&built);
            if let Batch::Alone(package) = batch {
                let place = path.strip_prefix(&self.target)?;
                path = self.scratch.join("programs").join(package).join(place);
                files::write_with(&path, |draft| Ok(fs_err::copy(&built, draft).map(drop)?))?;
            }
            compiled.programs.insert(unit.key(), path);
        }
        Ok(())
    }
}

fn uses_outside_crates(package: &Package) -> bool {
    package.dependencies.iter().any(|dependency| dependency.path.is_none())
}

/// Text that is equal for crates which ask for the same dependencies and features.
pub(crate) fn signature(package: &Package) -> String {
    format!("{:?} {:?}", package.dependencies, package.features)
}
