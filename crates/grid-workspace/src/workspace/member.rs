//! A problem of the workspace: a crate whose manifest has `[package.metadata.problem]`, or a folder
//! in `testdata/` with a `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use cargo_metadata::{Package, Target};
use grid_judge::files::{self, shown};
use grid_judge::format::settings::{self, Settings};
use grid_judge::format::testdata::{CaseFiles, Part};
use grid_judge::problem::{Kind, Problem, Role};
use grid_judge::text;
use itertools::Itertools;
use serde::Deserialize;

const CARGO_TOML: &str = "Cargo.toml";

/// A case's snapshot.
pub(crate) const SNAPSHOT: Part = Part::Other("snap");
/// A snapshot that waits for review.
pub(crate) const PENDING: Part = Part::Other("snap.new");

/// A problem of the workspace.
#[derive(Clone)]
pub struct Member {
    /// What the judge must know of it.
    pub problem: Problem,
    /// What its snapshots hold.
    pub snapshots: SnapshotScope,
    /// The folder of its manifest or its `problem.toml`.
    pub folder: PathBuf,
    package: Option<Package>,
}

/// What a snapshot holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SnapshotScope {
    /// Stdout, stderr and the exit status.
    #[default]
    All,
    /// No stderr.
    Stdout,
    /// No stderr, and no snapshot for a case that an answer, a checker or an interactor decides.
    Unanswered,
    /// There are no snapshots.
    None,
}

/// The settings that the judge passes over.
#[derive(Deserialize)]
struct OwnSettings {
    #[serde(default)]
    snapshot: SnapshotScope,
}

/// A problem whose settings cannot be used.
pub struct Broken {
    /// The name that it would have.
    pub name: String,
    /// The file that declares it.
    pub manifest: PathBuf,
    message: String,
}

impl Member {
    /// The problem that `package` declares, if it declares one.
    pub(super) fn declared_by(package: &Package) -> Result<Option<Self>, Broken> {
        let folder = folder_of(package);
        let manifest = folder.join(CARGO_TOML);
        let Some(table) = package.metadata.get("problem") else {
            let mut keys = package.metadata.as_object().into_iter().flat_map(|table| table.keys());
            let Some(key) = keys.find(|key| is_meant_as_problem(key)) else { return Ok(None) };
            let place = shown(&manifest);
            let error =
                anyhow!("{place}: write [package.metadata.{key}] as [package.metadata.problem]");
            return Err(Broken::new(name_in(package, key), manifest, &error));
        };
        let read = || {
            let problem = Settings::deserialize(table)?.into_problem(&package.name, folder)?;
            anyhow::Ok((problem, OwnSettings::deserialize(table)?.snapshot))
        };
        let (problem, snapshots) = read().map_err(|error| {
            let error = error.context(format!("{}: [package.metadata.problem]", shown(&manifest)));
            Broken::new(name_in(package, "problem"), manifest, &error)
        })?;
        let mut member =
            Self { problem, snapshots, folder: folder.into(), package: Some(package.clone()) };
        member.problem.is_interactive |= member.example(Role::Interactor).is_some();
        Ok(Some(member))
    }

    /// The problem that a folder of cases declares, if it declares one.
    pub(super) fn declared_in(folder: &Path) -> Result<Option<Self>, Broken> {
        let manifest = folder.join(settings::FILE_NAME);
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || !manifest.is_file() {
            return Ok(None);
        }
        let read = || {
            let problem = settings::read(&name, folder)?;
            ensure!(problem.name == name, "{}: `name` is not that of its folder", shown(&manifest));
            let own = toml::from_str::<OwnSettings>(&files::read_text(&manifest)?);
            Ok((problem, own.with_context(|| shown(&manifest))?.snapshot))
        };
        let (problem, snapshots) =
            read().map_err(|error| Broken::new(&name, manifest.clone(), &error))?;
        Ok(Some(Self { problem, snapshots, folder: folder.into(), package: None }))
    }

    /// Whether a crate declares it, and not a `problem.toml`.
    pub fn has_crate(&self) -> bool {
        self.package.is_some()
    }

    /// The file that declares it.
    pub(crate) fn manifest(&self) -> PathBuf {
        self.folder.join(if self.has_crate() { CARGO_TOML } else { settings::FILE_NAME })
    }

    /// The name of its folder in `testdata/`, and usually of its package.
    pub fn name(&self) -> &str {
        &self.problem.name
    }

    /// `PROBLEM/CASE`, fit for a terminal.
    pub(crate) fn title_of(&self, case: &CaseFiles) -> String {
        text::visible(format!("{}/{}", self.name(), case.name()))
    }

    /// Whether the case is one that has a snapshot, once that is accepted.
    pub(crate) fn keeps_snapshot(&self, case: &CaseFiles) -> bool {
        match self.snapshots {
            SnapshotScope::All | SnapshotScope::Stdout => true,
            SnapshotScope::Unanswered => !self.decides(case),
            SnapshotScope::None => false,
        }
    }

    /// Whether the case's snapshot holds only the digest of its input. By that, an answer to what
    /// the generator once printed is told from a fault of the solver.
    pub(crate) fn keeps_only_digest(&self, case: &CaseFiles) -> bool {
        self.snapshots == SnapshotScope::Unanswered
            && case.has(Part::Generator)
            && case.has_answer()
    }

    /// Whether something other than a snapshot says what is right for the case.
    fn decides(&self, case: &CaseFiles) -> bool {
        let is_judges_format = case.kind() == Kind::Judge || !case.has(Part::Arguments);
        let asks_tool =
            self.problem.is_interactive || self.problem.is_decided_by_tool() && is_judges_format;
        case.has_answer() || asks_tool || case.kind() == Kind::Invalid
    }

    pub(crate) fn package(&self) -> Result<&Package> {
        self.package.as_ref().with_context(|| format!("{} has no crate", self.name()))
    }

    /// The crate's solver: the binary with the problem's name, or else the first.
    pub(crate) fn binary(&self) -> Result<&Target> {
        let targets = &self.package()?.targets;
        let binaries = || targets.iter().filter(|target| target.is_bin());
        let binary = binaries().find(|target| target.name == self.name()).or(binaries().next());
        binary.with_context(|| format!("{} has no binary", self.name()))
    }

    /// The tool that the crate keeps as the example `PROBLEM-ROLE`.
    pub(crate) fn example(&self, role: Role) -> Option<&Target> {
        let name = format!("{}-{role}", self.name());
        let targets = &self.package.as_ref()?.targets;
        targets.iter().find(|target| target.is_example() && target.name == name)
    }
}

impl Broken {
    fn new(name: &str, manifest: PathBuf, error: &anyhow::Error) -> Self {
        Self { name: name.into(), manifest, message: format!("{error:#}") }
    }

    /// A name that several manifests declare.
    pub(super) fn namesakes(name: &str, manifests: &[PathBuf]) -> Self {
        let places = manifests.iter().map(|manifest| shown(manifest)).join(" and ");
        let message = format!("{name} is declared by both {places}; keep one of them");
        Self { name: name.into(), manifest: manifests[0].clone(), message }
    }

    /// What is wrong with it.
    pub fn error(&self) -> anyhow::Error {
        anyhow!("{}", self.message)
    }

    pub(super) fn is_crate(&self) -> bool {
        self.manifest.ends_with(CARGO_TOML)
    }
}

/// The problem's name, by the table `[package.metadata.KEY]`, which may be faulty otherwise.
fn name_in<'a>(package: &'a Package, key: &str) -> &'a str {
    package.metadata[key]["name"].as_str().unwrap_or(&package.name)
}

/// Cargo checks no key of `[package.metadata]`, so a slip there would hide the problem.
fn is_meant_as_problem(key: &str) -> bool {
    strsim::damerau_levenshtein(&key.to_lowercase(), "problem") <= 2
}

/// The folder of a package's manifest.
pub(crate) fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_ref()
}

/// A package's name as code spells it.
pub(crate) fn identifier(name: &str) -> String {
    name.replace('-', "_")
}
