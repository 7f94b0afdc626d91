//! The Cargo workspace around the current folder, and the problems in it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::time::Duration;

use anyhow::{bail, Context, Result};
use cargo_metadata::{MetadataCommand, Package};
use itertools::Itertools;
use tempfile::TempDir;

use crate::problem::Problem;

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// The folder of cases, with a folder in it for each problem.
    pub(crate) testdata: PathBuf,
    /// The runner's own folder in Cargo's target directory. Anything in it can be made again.
    pub(crate) scratch: PathBuf,
    /// In order of name.
    pub(crate) problems: Vec<Problem>,
    /// Every member, problem or not.
    pub(crate) packages: Vec<Package>,
}

impl Workspace {
    pub(crate) fn find() -> Result<Self> {
        let metadata =
            MetadataCommand::new().no_deps().exec().context("cannot read the workspace")?;
        let mut problems: Vec<Problem> =
            metadata.packages.iter().map(Problem::declared_by).flatten_ok().try_collect()?;
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        let root = metadata.workspace_root.into_std_path_buf();
        Ok(Self {
            testdata: root.join("testdata"),
            scratch: metadata.target_directory.join("xtask").into(),
            root,
            problems,
            packages: metadata.packages,
        })
    }

    /// Lets `folder`, if there is one, stand in for `testdata/`.
    pub(crate) fn with_testdata(mut self, folder: Option<&Path>) -> Result<Self> {
        if let Some(folder) = folder {
            if !folder.is_dir() {
                bail!("{} is not a folder", folder.display());
            }
            self.testdata = std::path::absolute(folder)?;
        }
        Ok(self)
    }

    pub(crate) fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).with_context(|| {
            let known = self.problems.iter().map(|problem| &problem.name).join(", ");
            format!("there is no problem {name:?}; the workspace has: {known}")
        })
    }

    /// The Cargo that started us, set to run at the root.
    pub(crate) fn cargo(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or(OsString::from("cargo")));
        cargo.current_dir(&self.root);
        cargo
    }

    /// A new folder that is deleted when dropped, or by a later run if this one is interrupted.
    pub(crate) fn temporary_folder(&self) -> Result<TempDir> {
        static TIDIED: Once = Once::new();
        let parent = self.scratch.join("temporary");
        TIDIED.call_once(|| remove_abandoned(&parent));
        fs::create_dir_all(&parent)
            .and_then(|()| tempfile::tempdir_in(&parent))
            .with_context(|| format!("cannot make a folder in {}", parent.display()))
    }
}

/// Deletes what is too old to belong to a run that is still going.
fn remove_abandoned(parent: &Path) {
    const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let changed = entry.metadata().and_then(|metadata| metadata.modified());
        if changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > WEEK)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// A package's name as code spells it.
pub(crate) fn identifier(name: &str) -> String {
    name.replace('-', "_")
}

/// A path as the user would type it: from the current folder if it lies below that.
pub(crate) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A relative path with `/` between its parts on every platform.
pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
