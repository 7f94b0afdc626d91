//! Which problems differ from a revision: in their code, their cases or their dependencies.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Package};
use grid_judge::files;
use grid_judge::format::testdata::Part;
use serde::Deserialize;

use super::{Member, Workspace};
use crate::git::Revision;

/// What every build depends on, in the root.
const SETTINGS: [&str; 4] = ["Cargo.toml", ".cargo", "rust-toolchain", "rust-toolchain.toml"];

pub(crate) struct Changes<'a> {
    workspace: &'a Workspace,
    /// The files that differ, and every folder above them.
    touched: HashSet<PathBuf>,
    /// Cargo.lock as it was and as it is, if it differs.
    locks: Option<[Lock; 2]>,
    /// The workspace's crates, by the folder that Cargo knows them in.
    crates: HashMap<&'a Path, &'a Package>,
    is_everything: bool,
}

#[derive(Default, Deserialize)]
struct Lock {
    #[serde(default)]
    package: Vec<Locked>,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: String,
    /// The workspace's own crates have none.
    source: Option<String>,
    /// Each is a name, then the version if the name alone is ambiguous.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl<'a> Changes<'a> {
    pub(crate) fn since(workspace: &'a Workspace, revision: &str) -> Result<Self> {
        let revision = Revision::find(&workspace.root, revision)?;
        let mut touched = HashSet::new();
        for file in revision.changes()?.keys() {
            let is_prose = file.extension() == Some(OsStr::new("md"));
            let is_pending = matches!(Part::of(file), Some((Part::Pending, _)));
            if !is_prose && !is_pending && !file.starts_with(&workspace.target) {
                touched.extend(file.ancestors().map(Path::to_owned));
            }
        }

        let lock = workspace.root.join("Cargo.lock");
        let mut locks = None;
        if touched.contains(&lock) {
            // A lock file that is not there pins nothing.
            let old = Lock::parse(&revision.read("Cargo.lock").unwrap_or_default())?;
            locks = Some([old, Lock::parse(&std::fs::read(&lock).unwrap_or_default())?]);
        }

        let with_folder =
            |package: &'a Package| Some((package.manifest_path.parent()?.as_std_path(), package));
        let crates = workspace.packages.iter().filter_map(with_folder).collect();
        let mut changes = Self { workspace, touched, locks, crates, is_everything: false };
        // A change to the runner or to its judge may change any verdict.
        let runner = workspace.packages.iter().find(|found| found.name == env!("CARGO_PKG_NAME"));
        changes.is_everything = !revision.covers(&workspace.testdata)
            || SETTINGS.iter().any(|name| changes.touched.contains(&workspace.root.join(name)))
            || runner.is_some_and(|runner| changes.reach_crate(runner));
        Ok(changes)
    }

    pub(crate) fn reach(&self, member: &Member) -> bool {
        self.is_everything
            || self.touched.contains(&member.folder)
            || self.touched.contains(&self.workspace.testdata.join(member.name()))
            || member.problem.paths().any(|path| self.touched.contains(path))
            || member.package().is_ok_and(|package| self.reach_crate(package))
    }

    /// For a problem of which only its name and one of its files are known.
    pub(crate) fn reach_name(&self, name: &str, file: &Path) -> bool {
        self.is_everything
            || file.parent().is_some_and(|folder| self.touched.contains(folder))
            || self.touched.iter().any(|path| path.ends_with(name))
    }

    /// Whether the crate differs, or any that it depends on.
    fn reach_crate(&self, package: &Package) -> bool {
        if let Some([old, new]) = &self.locks {
            if old.outside_crates_of(&package.name) != new.outside_crates_of(&package.name) {
                return true;
            }
        }
        let mut seen = HashSet::new();
        let mut waiting = vec![package];
        while let Some(user) = waiting.pop() {
            for dependency in &user.dependencies {
                let is_built =
                    dependency.kind != DependencyKind::Development || user.id == package.id;
                let Some(folder) = &dependency.path else { continue };
                if is_built && seen.insert(folder.as_std_path()) {
                    waiting.extend(self.crates.get(folder.as_std_path()));
                }
            }
        }
        let view = &self.workspace.view;
        self.touched.contains(&view.folder_of(package))
            || seen.iter().any(|folder| self.touched.contains(&view.real(folder)))
    }
}

impl Lock {
    fn parse(bytes: &[u8]) -> Result<Self> {
        toml::from_str(&files::decode(bytes)?).context("cannot read Cargo.lock")
    }

    /// The name, version and source of every outside crate that a crate of the workspace leads to.
    fn outside_crates_of(&self, name: &str) -> BTreeSet<[&str; 3]> {
        let mut outside = BTreeSet::new();
        let mut seen = HashSet::new();
        let mut waiting = vec![name];
        while let Some(wanted) = waiting.pop() {
            for locked in self.package.iter().filter(|locked| locked.is(wanted)) {
                if let Some(source) = &locked.source {
                    outside.insert([&locked.name, &locked.version, source].map(String::as_str));
                }
                for dependency in &locked.dependencies {
                    if seen.insert(dependency) {
                        waiting.push(dependency);
                    }
                }
            }
        }
        outside
    }
}

impl Locked {
    fn is(&self, wanted: &str) -> bool {
        let mut words = wanted.split(' ');
        words.next() == Some(&self.name) && words.next().is_none_or(|word| word == self.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_leads_only_to_the_versions_that_it_uses() {
        let lock = Lock::parse(
            br#"package = [
                { name = "a", version = "0.1.0", dependencies = ["library"] },
                { name = "b", version = "0.1.0", dependencies = ["far 2.0.0"] },
                { name = "library", version = "0.1.0", dependencies = ["near"] },
                { name = "near", version = "1.0.0", source = "s", dependencies = ["far 1.0.0"] },
                { name = "far", version = "1.0.0", source = "s" },
                { name = "far", version = "2.0.0", source = "s" },
            ]"#,
        )
        .unwrap();
        let of = |name| Vec::from_iter(lock.outside_crates_of(name));
        assert_eq!(of("a"), [["far", "1.0.0", "s"], ["near", "1.0.0", "s"]]);
        assert_eq!(of("b"), [["far", "2.0.0", "s"]]);
    }
}
