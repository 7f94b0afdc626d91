//! Asks Cargo which crates `--no-default-features` builds for a problem, and with what features.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package, Source, Target};
use itertools::Itertools;

use crate::external::{self, cargo};
use crate::workspace::{identifier, Member, Workspace};

/// A crate whose source goes into a bundle.
pub(super) struct Crate {
    /// The module that it becomes. The binary has none, being the bundle's root.
    pub(super) module: Option<String>,
    /// Whether it is a library of another package, and not of the problem's own package.
    pub(super) is_shared: bool,
    /// Its `main.rs` or `lib.rs`.
    pub(super) root: PathBuf,
    pub(super) features: BTreeSet<String>,
    /// The module of each bundled library, by the name that this crate's code uses.
    pub(super) libraries: BTreeMap<String, String>,
    /// Each other dependency, by the name that this crate's code uses.
    pub(super) outside: BTreeMap<String, Outside>,
    /// What Cargo would let `env!` see.
    pub(super) environment: BTreeMap<String, String>,
}

/// A dependency that cannot go into a bundle.
#[derive(Clone)]
pub(super) struct Outside {
    pub(super) package: String,
    /// The name of its library, which need not be the package's: `ac-library-rs` has `ac_library`.
    pub(super) library: String,
    /// Whether it comes from a registry. A judge can have no other.
    pub(super) is_published: bool,
}

/// What Cargo would build for a problem.
struct Tree {
    /// Those of the problem's own package.
    features: BTreeSet<String>,
    /// Each is there once for every user of it, and after that user.
    dependencies: Vec<Built>,
}

/// A package that Cargo would build.
struct Built {
    package: String,
    library: String,
    features: BTreeSet<String>,
}

/// The problem's binary, then its unpublished libraries, each before those it uses.
pub(super) fn of(workspace: &Workspace, member: &Member) -> Result<Vec<Crate>> {
    let tree = &Tree::of(workspace, member)?;
    let packages = &unpublished_packages(workspace, tree)?;
    let own = member.package()?;
    let mut crates = Vec::new();
    for target in [member.binary()?].into_iter().chain(library(own)) {
        let features = tree.features.clone();
        crates.push(Crate { features, ..Crate::new(packages, own, target, tree) });
    }
    for built in &tree.dependencies {
        let package = packages.iter().find(|package| package.name == built.package);
        let Some((package, target)) = package.zip(package.and_then(library)) else { continue };
        let features = built.features.clone();
        let krate =
            Crate { is_shared: true, features, ..Crate::new(packages, package, target, tree) };
        crates.retain(|earlier| earlier.root != krate.root);
        crates.push(krate);
    }
    Ok(crates)
}

/// The crates of the workspace, and any others that `tree` takes from a path or from git.
fn unpublished_packages(workspace: &Workspace, tree: &Tree) -> Result<Vec<Package>> {
    let is_from_elsewhere = |dependency: &Dependency| {
        !is_published(dependency)
            && workspace.packages.iter().all(|package| package.name != dependency.name)
            && tree.dependencies.iter().any(|built| built.package == dependency.name)
    };
    // To describe those, Cargo has to fetch every crate that this platform uses.
    if !workspace.packages.iter().flat_map(|package| &package.dependencies).any(is_from_elsewhere) {
        return Ok(workspace.packages.clone());
    }
    let host = external::stdout(Command::new("rustc").arg("--print=host-tuple"), "rustc failed")?;
    let platform = format!("--filter-platform={}", String::from_utf8_lossy(&host).trim());
    let mut packages = cargo::metadata(&workspace.root, &["--all-features", &platform])?.packages;
    packages.retain(|package| !is_registry(package.source.as_ref()));
    Ok(packages)
}

fn is_published(dependency: &Dependency) -> bool {
    is_registry(dependency.source.as_ref())
}

fn is_registry(source: Option<&Source>) -> bool {
    source.is_some_and(|source| !source.repr.starts_with("git+"))
}

impl Crate {
    fn new(packages: &[Package], package: &Package, target: &Target, tree: &Tree) -> Self {
        let (mut libraries, mut outside) = (BTreeMap::new(), BTreeMap::new());
        if let Some(own) = library(package).filter(|_| target.is_bin()) {
            libraries.insert(identifier(&own.name), identifier(&own.name));
        }
        for dependency in package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal) {
            let is_published = is_published(dependency);
            let source =
                packages.iter().find(|found| !is_published && found.name == dependency.name);
            let module = source.and_then(library).map(|library| identifier(&library.name));
            let built = tree.dependencies.iter().find(|built| built.package == dependency.name);
            let library = module.clone().or(built.map(|built| built.library.clone()));
            let library = library.unwrap_or_else(|| identifier(&dependency.name));
            let name = identifier(dependency.rename.as_ref().unwrap_or(&library));
            if let Some(module) = module {
                libraries.insert(name, module);
            } else {
                let package = dependency.name.clone();
                outside.insert(name, Outside { package, library, is_published });
            }
        }
        let environment = [
            ("CARGO_PKG_NAME", package.name.to_string()),
            ("CARGO_PKG_VERSION", package.version.to_string()),
            ("CARGO_PKG_DESCRIPTION", package.description.clone().unwrap_or_default()),
            ("CARGO_BIN_NAME", target.name.clone()),
        ];
        Self {
            module: (!target.is_bin()).then(|| identifier(&target.name)),
            root: target.src_path.clone().into(),
            is_shared: false,
            features: BTreeSet::new(),
            libraries,
            outside,
            environment: environment
                .into_iter()
                .map(|(name, value)| (name.into(), value))
                .collect(),
        }
    }
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib())
}

impl Tree {
    fn of(workspace: &Workspace, member: &Member) -> Result<Self> {
        let mut cargo = workspace.cargo();
        cargo.args(["tree", "--no-default-features", "--edges=normal", "--no-dedupe"]);
        cargo.args(["--color=never", "--prefix=none", "--format={f};{lib};{p}"]);
        cargo.arg("--manifest-path").arg(&member.package()?.manifest_path);
        let listing = external::stdout(&mut cargo, "cargo tree failed")?;
        let listing = String::from_utf8_lossy(&listing);
        let mut packages = listing.lines().filter_map(Built::parse);
        let own = packages.next().context("cargo tree lists nothing")?;
        Ok(Self { features: own.features, dependencies: packages.collect() })
    }
}

impl Built {
    fn parse(line: &str) -> Option<Self> {
        let (features, library, package) = line.splitn(3, ';').collect_tuple()?;
        let features = features.split_terminator(',').map(String::from).collect();
        let package = package.split(' ').next()?.to_owned();
        Some(Self { package, library: identifier(library), features })
    }
}
