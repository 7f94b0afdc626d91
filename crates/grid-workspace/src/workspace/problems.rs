//! The Cargo workspace around the current folder, and the problems in it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{anyhow, bail, ensure, Result};
use cargo_metadata::Package;
use grid_judge::files::{self, shown};
use grid_judge::format::testdata::{CaseFiles, Part};
use grid_judge::problem::Case;
use grid_judge::{format, Scratch};
use itertools::Itertools;
use walkdir::WalkDir;

use super::member::{folder_of, Broken, Member, PENDING, SNAPSHOT};
use super::spelling;
use crate::external::{cargo, phase};

/// The library that solutions use.
pub(crate) const GRID_CORE: &str = "grid-core";

const WAY_IN: &str =
    "go to the folder of your problems, or make one with `cargo gridwork init DIR`";

/// A Cargo workspace, and the problems in it.
#[non_exhaustive]
pub struct Workspace {
    /// The folder of its root manifest.
    pub root: PathBuf,
    /// The folder of cases, with a folder in it for each problem.
    pub testdata: PathBuf,
    /// Cargo's target directory.
    pub target: PathBuf,
    /// The Cargo profile of its programs: `verify` if the root manifest has one, and else `release`.
    pub profile: &'static str,
    /// The runner's own folder in that directory.
    pub scratch: Scratch,
    /// The problems, in order of name.
    pub members: Vec<Member>,
    /// The problems whose settings cannot be used, in order of name.
    pub broken: Vec<Broken>,
    /// Every crate, problem or not.
    pub(crate) packages: Vec<Package>,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir()?;
        ensure!(
            here.ancestors().any(|folder| folder.join("Cargo.toml").exists()),
            "{} is in no workspace; {WAY_IN}",
            here.display()
        );
        let metadata = phase("reading the manifests", || cargo::metadata(&here, &["--no-deps"]))?;
        let root = PathBuf::from(metadata.workspace_root);
        let target = PathBuf::from(metadata.target_directory);
        let manifest: toml::Table = files::read_text(&root.join("Cargo.toml"))?.parse()?;
        let own_profile = manifest.get("profile").and_then(|profiles| profiles.get("verify"));
        let mut workspace = Self {
            profile: if own_profile.is_some() { "verify" } else { "release" },
            testdata: root.join("testdata"),
            scratch: Scratch::new(target.join("xtask")),
            root,
            target,
            members: Vec::new(),
            broken: Vec::new(),
            packages: Vec::new(),
        };
        for package in &metadata.packages {
            workspace.add(Member::declared_by(package));
        }
        workspace.packages = metadata.packages;
        workspace.add_folders()?;
        ensure!(
            workspace.is_for_problems(),
            "the workspace at {} has no problem, and does not use Gridwork; {WAY_IN}",
            workspace.root.display()
        );
        Ok(workspace)
    }

    /// An installed runner may be started in any project, and must not write there.
    fn is_for_problems(&self) -> bool {
        let names_grid_core = |manifest: String| manifest.contains(GRID_CORE);
        self.names().next().is_some()
            || self.runners().next().is_some()
            || files::read_text(&self.root.join("Cargo.toml")).is_ok_and(names_grid_core)
    }

    /// Lets `folder`, if there is one, stand in for `testdata/`.
    pub(crate) fn with_testdata(mut self, folder: Option<&Path>) -> Result<Self> {
        if let Some(folder) = folder {
            if !folder.is_dir() {
                bail!("{} is not a folder", folder.display());
            }
            self.testdata = files::resolved(folder);
            self.add_folders()?;
        }
        Ok(self)
    }

    fn add(&mut self, declared: Result<Option<Member>, Broken>) {
        match declared {
            Ok(member) => self.members.extend(member),
            Err(broken) => self.broken.push(broken),
        }
    }

    /// Adds the problems that have a `problem.toml`, in place of any earlier ones that had one too.
    fn add_folders(&mut self) -> Result<()> {
        for entry in std::fs::read_dir(&self.testdata).into_iter().flatten() {
            let declared = Member::declared_in(&entry?.path());
            let name = match &declared {
                Ok(None) => continue,
                Ok(Some(member)) => member.name(),
                Err(broken) => &broken.name,
            };
            self.members.retain(|member| member.name() != name || member.has_crate());
            self.broken.retain(|broken| broken.name != name || broken.is_crate());
            self.add(declared);
        }
        self.set_aside_namesakes();
        self.members.sort_by(|a, b| a.name().cmp(b.name()));
        self.broken.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(())
    }

    /// Two problems of one name would share their cases, so neither is judged.
    fn set_aside_namesakes(&mut self) {
        for name in self.names().duplicates().map(String::from).collect_vec() {
            let namesakes = self.members.extract_if(.., |member| member.name() == name);
            let manifests = namesakes.map(|member| member.manifest()).collect_vec();
            if self.broken.iter().all(|broken| broken.name != name) {
                self.broken.push(Broken::namesakes(&name, &manifests));
            }
        }
    }

    /// The name of every problem, broken or not.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let broken = self.broken.iter().map(|broken| broken.name.as_str());
        self.members.iter().map(Member::name).chain(broken)
    }

    /// The problem of this name, or why there is none that can be used.
    pub fn member(&self, name: &str) -> Result<&Member> {
        if let Some(broken) = self.broken.iter().find(|broken| broken.name == name) {
            return Err(broken.error());
        }
        let member = self.members.iter().find(|member| member.name() == name);
        member.ok_or_else(|| self.unknown(name))
    }

    /// The error for a name that no problem has.
    pub(crate) fn unknown(&self, name: &str) -> anyhow::Error {
        let of_crate = |member: &&Member| member.package().is_ok_and(|found| found.name == name);
        let advice = if let Some(member) = self.members.iter().find(of_crate) {
            format!("that crate's problem is called {}", member.name())
        } else if self.packages.iter().any(|package| package.name == name) {
            "the crate of that name has no [package.metadata.problem]".to_owned()
        } else {
            spelling::suggest(name, self.names()).unwrap_or("see `cargo xtask list`".into())
        };
        anyhow!("there is no problem {name:?}; {advice}")
    }

    /// The crates that hold these commands, such as `xtask`.
    pub(crate) fn runners(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| {
            package.dependencies.iter().any(|dependency| dependency.name == env!("CARGO_PKG_NAME"))
        })
    }

    /// The Cargo that started us, set to run at the root.
    pub fn cargo(&self) -> Command {
        cargo::command(&self.root)
    }

    /// The files in a problem's folder of cases, apart from those of its programs.
    pub fn cases(&self, member: &Member) -> Result<Vec<CaseFiles>> {
        let folder = self.testdata.join(member.name());
        let programs = program_paths(member, &folder);
        let mut cases = CaseFiles::find_with(&folder, &[SNAPSHOT, PENDING])?;
        cases.retain(|case| !programs.iter().any(|program| case.main_file().starts_with(program)));
        Ok(cases)
    }

    /// The cases that have an input, as the judge takes them.
    pub(crate) fn runnable_cases(&self, member: &Member) -> Result<Vec<Case>> {
        self.cases(member)?.iter().filter(|case| case.is_runnable()).map(CaseFiles::case).collect()
    }

    /// Refuses a folder of cases that holds an answer in another layout, such as `output1.txt`,
    /// since its case would never be judged.
    pub(crate) fn refuse_other_layouts(&self, member: &Member, cases: &[CaseFiles]) -> Result<()> {
        let folder = self.testdata.join(member.name());
        let programs = program_paths(member, &folder);
        // Where a solver runs, its arguments may name any file.
        let with_arguments = cases.iter().filter(|case| case.has(Part::Arguments));
        let run_folders: HashSet<_> =
            with_arguments.map(|case| case.path(Part::Arguments).with_file_name("")).collect();
        let walk = WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter();
        let walk = walk.filter_entry(|entry| !programs.iter().any(|path| path == entry.path()));
        for entry in walk.flatten().filter(|entry| entry.file_type().is_file()) {
            let file = entry.path();
            let is_unjudged = Part::among(file, &[SNAPSHOT, PENDING]).is_none()
                && format::is_named_as_answer(file.strip_prefix(&folder)?)
                && !run_folders.contains(&file.with_file_name(""));
            ensure!(
                !is_unjudged,
                "{} looks like an answer, but a case here is NAME.in with NAME.out; rename it, or \
                 move such cases out and take them in with `cargo xtask add`",
                shown(file)
            );
        }
        Ok(())
    }

    /// Where crates, cases and the root manifest are, and where new ones will be.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.testdata.clone(), self.root.join("Cargo.toml")];
        for folder in self.packages.iter().map(folder_of) {
            // The folder above a crate is where the next one will appear.
            let above = folder.parent().filter(|above| !self.root.starts_with(above));
            paths.push(above.unwrap_or(folder).to_owned());
        }
        let dependencies = self.packages.iter().flat_map(|package| &package.dependencies);
        let libraries = dependencies.filter_map(|dependency| dependency.path.as_ref());
        let is_listed = |folder: &Path| paths.iter().any(|path| folder.starts_with(path));
        let libraries = libraries.map(PathBuf::from).filter(|one| !is_listed(one)).collect_vec();
        paths.into_iter().chain(libraries).unique().collect()
    }
}

/// The files and folders of a problem's programs, which may lie among its cases in `folder`.
fn program_paths(member: &Member, folder: &Path) -> Vec<PathBuf> {
    let mut paths = member.problem.paths().cloned().collect_vec();
    if !member.has_crate() {
        paths.push(member.folder.join("solutions"));
    }
    paths.retain(|path| !folder.starts_with(path));
    paths
}
