//! Asking git what differs between a revision and the working tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use grid_judge::files;
use itertools::Itertools;

use super::logged;

/// A commit, seen from a folder of its repository.
pub(crate) struct Revision {
    folder: PathBuf,
    /// The top of the repository.
    top: PathBuf,
    commit: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Change {
    Changed,
    Added,
    Removed,
}

impl Revision {
    pub(crate) fn find(folder: &Path, name: &str) -> Result<Self> {
        let peeled = format!("{name}^{{commit}}");
        let found =
            git(folder, &["rev-parse", "--show-cdup", "--verify", "--end-of-options", &peeled])
                .with_context(|| format!("cannot find the revision {name:?}"))?;
        let found = String::from_utf8_lossy(&found);
        let (way_up, commit) = found.lines().collect_tuple().context("git names no commit")?;
        let top = files::resolved(&folder.join(way_up));
        Ok(Self { folder: folder.into(), top, commit: commit.into() })
    }

    /// Whether git can tell what changed at this path.
    pub(crate) fn covers(&self, path: &Path) -> bool {
        path.starts_with(&self.top)
    }

    /// The files that differ in the working tree, by absolute path. New files count unless git
    /// ignores them.
    pub(crate) fn changes(&self) -> Result<BTreeMap<PathBuf, Change>> {
        let fields = |words: &[&str]| -> Result<Vec<String>> {
            let listed = git(&self.top, words)?;
            Ok(String::from_utf8_lossy(&listed).split_terminator('\0').map(String::from).collect())
        };
        let mut changes = BTreeMap::new();
        let tracked = fields(&["diff", "--name-status", "--no-renames", "-z", &self.commit, "--"])?;
        for (status, path) in tracked.into_iter().tuples() {
            let change = match status.as_str() {
                "A" => Change::Added,
                "D" => Change::Removed,
                _ => Change::Changed,
            };
            changes.insert(self.top.join(path), change);
        }
        for path in fields(&["ls-files", "--others", "--exclude-standard", "-z"])? {
            let entry = changes.entry(self.top.join(path));
            entry.and_modify(|change| *change = Change::Changed).or_insert(Change::Added);
        }
        Ok(changes)
    }

    /// A file as it was then. Its path starts at the folder that the revision was found from.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>> {
        git(&self.folder, &["cat-file", "blob", &format!("{}:./{path}", self.commit)])
    }
}

fn git(folder: &Path, words: &[&str]) -> Result<Vec<u8>> {
    logged::stdout(Command::new("git").current_dir(folder).args(words), "git failed")
}
