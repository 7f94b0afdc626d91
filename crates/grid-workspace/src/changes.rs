//! Which problems differ from a revision: in their code, their cases or their dependencies.

mod outside;

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{DependencyKind, Package};
use grid_judge::files;
use grid_judge::format::testdata::Part;
use grid_judge::judge::Tools;
use grid_judge::language::Language;
use grid_judge::problem::Role;

pub(crate) use self::outside::named_outside;
use crate::external::git::Revision;
use crate::external::lock::Lock;
use crate::workspace::{folder_of, Member, Workspace, PENDING, SNAPSHOT};

/// What every build depends on, in the root.
const SETTINGS: [&str; 4] = ["Cargo.toml", ".cargo", "rust-toolchain", "rust-toolchain.toml"];

/// These find their modules as they run, so no build can say which files they need.
const INTERPRETED: [&str; 2] = ["python", "javascript"];

pub(crate) struct Changes<'a> {
    workspace: &'a Workspace,
    /// The files that differ, and every folder above them.
    touched: HashSet<PathBuf>,
    /// Those of the files that are no part of a case, and that a program might be built from.
    sources: Vec<PathBuf>,
    /// The folders of the crates that differ, in their own files or in those that they name.
    touched_crates: HashSet<&'a Path>,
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
        let mut sources = Vec::new();
        for file in revision.changes()?.into_keys() {
            let part = Part::among(&file, &[SNAPSHOT, PENDING]).map(|(part, _)| part);
            let is_prose = file.extension() == Some(OsStr::new("md"));
            if is_prose || part == Some(PENDING) || file.starts_with(&workspace.target) {
                continue;
            }
            touched.extend(file.ancestors().map(Path::to_owned));
            if part.is_none() || !file.starts_with(&workspace.testdata) {
                sources.push(file);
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
        let mut touched_crates: HashSet<_> = workspace.packages.iter().map(folder_of).collect();
        touched_crates.retain(|folder| is_touched(&touched, folder));
        let is_everything = false;
        let mut changes =
            Self { workspace, touched, sources, touched_crates, locks, crates, is_everything };
        // A change to the runner or to its judge may change any verdict.
        changes.is_everything = !revision.covers(&workspace.testdata)
            || SETTINGS.iter().any(|name| changes.touched.contains(&workspace.root.join(name)))
            || workspace.runners().any(|runner| changes.reach_crate(runner));
        Ok(changes)
    }

    pub(crate) fn reach(&self, member: &Member) -> bool {
        self.is_everything
            || self.touched.contains(&member.folder)
            || is_touched(&self.touched, &self.workspace.testdata.join(member.name()))
            || member.problem.paths().any(|path| self.touched.contains(path))
            || member.package().is_ok_and(|package| self.reach_crate(package))
            || !self.sources.is_empty() && self.reach_source_programs(member)
    }

    /// Whether a program that the judge builds, and not Cargo, is made from a file that differs.
    /// Only its build can tell, and one that fails may have lost a header.
    fn reach_source_programs(&self, member: &Member) -> bool {
        let roles = [Role::Solver, Role::Generator, Role::Checker, Role::Interactor];
        let mut tools = Tools::default();
        if tools.build(&member.problem, &roles, &self.workspace.scratch).is_err() {
            return true;
        }
        let differs = |file: &PathBuf| {
            self.touched.contains(&files::resolved(file))
                || file.canonicalize().is_ok_and(|real| self.touched.contains(&real))
        };
        let mut programs = tools.programs();
        programs.any(|program| {
            program.source_files().iter().any(differs)
                || program.language().is_some_and(|language| self.has_shared_module(language))
        })
    }

    /// Whether a file in this interpreted language differs, and belongs to no problem.
    fn has_shared_module(&self, language: &str) -> bool {
        let is_shared_module = |file: &PathBuf| {
            Language::of(file).is_some_and(|found| found.name() == language)
                && self.workspace.members.iter().all(|member| !file.starts_with(&member.folder))
        };
        INTERPRETED.contains(&language) && self.sources.iter().any(is_shared_module)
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
        seen.iter().any(|&one| self.touched.contains(one) || self.touched_crates.contains(one))
    }
}

/// Whether a file in `folder` is among `touched`, or one that a file in it names.
fn is_touched(touched: &HashSet<PathBuf>, folder: &Path) -> bool {
    touched.contains(folder) || named_outside(folder).iter().any(|path| touched.contains(path))
}
