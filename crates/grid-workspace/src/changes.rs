//! Which problems differ from a revision: in their code, their cases or their dependencies.

mod lock;

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{DependencyKind, Package};
use grid_judge::format::testdata::Part;

use self::lock::Lock;
use crate::external::git::Revision;
use crate::workspace::{folder_of, Member, Workspace, PENDING};

/// What every build depends on, in the root.
const SETTINGS: [&str; 4] = ["Cargo.toml", ".cargo", "rust-toolchain", "rust-toolchain.toml"];

pub(crate) struct Changes<'a> {
    workspace: &'a Workspace,
    /// The files that differ, and every folder above them.
    touched: HashSet<PathBuf>,
    /// Cargo.lock as it was and as it is, if it differs.
    locks: Option<[Lock; 2]>,
    /// The workspace's crates, by their folders.
    crates: HashMap<&'a Path, &'a Package>,
    is_everything: bool,
}

impl<'a> Changes<'a> {
    pub(crate) fn since(workspace: &'a Workspace, revision: &str) -> Result<Self> {
        let revision = Revision::find(&workspace.root, revision)?;
        let mut touched = HashSet::new();
        for file in revision.changes()?.keys() {
            let is_prose = file.extension() == Some(OsStr::new("md"));
            let is_pending = matches!(Part::among(file, &[PENDING]), Some((PENDING, _)));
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

        let crates = workspace.packages.iter().map(|found| (folder_of(found), found)).collect();
        let mut changes = Self { workspace, touched, locks, crates, is_everything: false };
        // A change to the runner or to its judge may change any verdict.
        let mut runners = workspace.packages.iter().filter(|found| {
            found.dependencies.iter().any(|dependency| dependency.name == env!("CARGO_PKG_NAME"))
        });
        changes.is_everything = !revision.covers(&workspace.testdata)
            || SETTINGS.iter().any(|name| changes.touched.contains(&workspace.root.join(name)))
            || runners.any(|runner| changes.reach_crate(runner));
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
        seen.insert(folder_of(package));
        seen.iter().any(|&folder| self.touched.contains(folder))
    }
}
