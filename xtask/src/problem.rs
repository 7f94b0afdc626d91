//! A problem, as `[package.metadata.problem]` in its crate's manifest declares it.

use std::path::PathBuf;

use anyhow::{bail, Context, Result};
use cargo_metadata::{Package, Target};
use serde::Deserialize;

use crate::compare::Comparison;
use crate::process::Limits;
use crate::units::{Size, Time};

pub(crate) struct Problem {
    /// The name of the package, and of its folder in `testdata/`.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) url: Option<String>,
    pub(crate) limits: Limits,
    pub(crate) comparison: Comparison,
    /// Arguments that make the problem's own binary its reference.
    pub(crate) reference_arguments: Option<Vec<String>>,
    /// The crate's folder.
    pub(crate) folder: PathBuf,
    pub(crate) package: Package,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Manifest {
    title: String,
    url: Option<String>,
    time_limit: Time,
    memory_limit: Size,
    #[serde(default)]
    compare: Comparison,
    reference: Option<Vec<String>>,
}

impl Problem {
    /// The problem that `package` declares, if it declares one.
    pub(crate) fn declared_by(package: &Package) -> Result<Option<Self>> {
        let Some(table) = package.metadata.get("problem") else { return Ok(None) };
        let place = format!("{}: [package.metadata.problem]", package.manifest_path);
        let manifest = Manifest::deserialize(table).context(place.clone())?;
        if matches!(manifest.compare, Comparison::Float(error) if !(0.0..1.0).contains(&error)) {
            bail!("{place}: a float tolerance is from 0 to 1, such as 1e-6");
        }
        Ok(Some(Self {
            name: package.name.to_string(),
            title: manifest.title,
            url: manifest.url,
            limits: Limits { time: manifest.time_limit.0, memory: manifest.memory_limit.0 },
            comparison: manifest.compare,
            reference_arguments: manifest.reference,
            folder: package.manifest_path.parent().context(place)?.into(),
            package: package.clone(),
        }))
    }

    /// The solver: the binary with the problem's name, or else the first.
    pub(crate) fn binary(&self) -> Result<&Target> {
        let binaries = || self.package.targets.iter().filter(|target| target.is_bin());
        let binary = binaries().find(|target| target.name == self.name).or(binaries().next());
        binary.with_context(|| format!("{} has no binary", self.name))
    }
}
