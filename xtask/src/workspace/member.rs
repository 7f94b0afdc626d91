//! A problem of the workspace: a crate whose manifest has `[package.metadata.problem]`, or a folder
//! in `testdata/` with a `problem.toml`.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Context, Result};
use cargo_metadata::{Package, Target};
use grid_judge::files::shown;
use grid_judge::format::settings::{self, Settings};
use grid_judge::problem::{Problem, Role};
use itertools::Itertools;
use serde::Deserialize;

use super::view::{read_manifest, Refusal};

const CARGO_TOML: &str = "Cargo.toml";

#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) problem: Problem,
    /// The folder of its manifest or its `problem.toml`.
    pub(crate) folder: PathBuf,
    package: Option<Package>,
}

/// A problem whose manifest cannot be used.
pub(crate) struct Broken {
    pub(crate) name: String,
    pub(crate) manifest: PathBuf,
    message: String,
}

impl Member {
    /// The problem that `package`, which lies in `folder`, declares, if it declares one.
    pub(super) fn declared_by(package: &Package, folder: &Path) -> Result<Option<Self>, Broken> {
        let manifest = folder.join(CARGO_TOML);
        let Some(table) = package.metadata.get("problem") else {
            let mut keys = package.metadata.as_object().into_iter().flat_map(|table| table.keys());
            let Some(key) = keys.find(|key| is_meant_as_problem(key)) else { return Ok(None) };
            let place = shown(&manifest);
            let error =
                anyhow!("{place}: write [package.metadata.{key}] as [package.metadata.problem]");
            return Err(Broken::new(name_in(package, key), manifest, &error));
        };
        let read = || Settings::deserialize(table)?.into_problem(&package.name, folder);
        let problem = read().map_err(|error| {
            let error = error.context(format!("{}: [package.metadata.problem]", shown(&manifest)));
            Broken::new(name_in(package, "problem"), manifest, &error)
        })?;
        let mut member = Self { problem, folder: folder.into(), package: Some(package.clone()) };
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
            Ok(problem)
        };
        let problem = read().map_err(|error| Broken::new(&name, manifest.clone(), &error))?;
        Ok(Some(Self { problem, folder: folder.into(), package: None }))
    }

    pub(crate) fn has_crate(&self) -> bool {
        self.package.is_some()
    }

    /// The file that declares it.
    pub(crate) fn manifest(&self) -> PathBuf {
        self.folder.join(if self.has_crate() { CARGO_TOML } else { settings::FILE_NAME })
    }

    /// The name of its folder in `testdata/`, and usually of its package.
    pub(crate) fn name(&self) -> &str {
        &self.problem.name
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
    pub(super) fn example(&self, role: Role) -> Option<&Target> {
        let name = format!("{}-{role}", self.name());
        let targets = &self.package.as_ref()?.targets;
        targets.iter().find(|target| target.is_example() && target.name == name)
    }
}

impl Broken {
    fn new(name: &str, manifest: PathBuf, error: &anyhow::Error) -> Self {
        Self { name: name.into(), manifest, message: format!("{error:#}") }
    }

    /// A crate that Cargo cannot load. It goes by its folder's name, unless it declares another.
    pub(super) fn refused(Refusal { folder, message }: &Refusal) -> Self {
        let declared = read_manifest(folder).ok().and_then(|manifest| {
            let problem = manifest.get("package")?.get("metadata")?.get("problem")?;
            Some(problem.get("name")?.as_str()?.to_owned())
        });
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
        let manifest = folder.join(CARGO_TOML);
        let message = format!("Cargo cannot use {}\n{message}", shown(&manifest));
        Self { name: declared.unwrap_or(folder_name.into_owned()), manifest, message }
    }

    /// A name that several manifests declare.
    pub(super) fn namesakes(name: &str, manifests: &[PathBuf]) -> Self {
        let places = manifests.iter().map(|manifest| shown(manifest)).join(" and ");
        let message = format!("{name} is declared by both {places}; keep one of them");
        Self { name: name.into(), manifest: manifests[0].clone(), message }
    }

    pub(crate) fn error(&self) -> anyhow::Error {
        anyhow!("{}", self.message)
    }

    pub(super) fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.manifest)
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
