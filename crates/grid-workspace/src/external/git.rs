//! Asking git about a repository, and what differs between a revision and the working tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};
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
        let find = |object: &str| {
            git(folder, &["rev-parse", "--show-cdup", "--verify", "--end-of-options", object])
        };
        let mut found = find(&format!("{name}^{{commit}}"));
        if found.is_err() && name == "HEAD" {
            ensure!(is_in_repository(folder), "cannot find the revision {name:?}; run `git init`");
            // Before the first commit, every file is new.
            let empty_tree = git(folder, &["hash-object", "-t", "tree", "--stdin"])?;
            found = find(String::from_utf8_lossy(&empty_tree).trim());
        }
        let found = found.with_context(|| format!("cannot find the revision {name:?}"))?;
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

fn is_in_repository(folder: &Path) -> bool {
    git(folder, &["rev-parse", "--git-dir"]).is_ok()
}

/// Makes `folder` a repository, unless it is in one.
pub(crate) fn init(folder: &Path) -> Result<()> {
    if !is_in_repository(folder) {
        git(folder, &["init", "--quiet"])?;
    }
    Ok(())
}

/// The address of `origin`, if `top` is the top of a repository that has one.
pub(crate) fn origin(top: &Path) -> Option<String> {
    let address = git(top, &["--git-dir=.git", "remote", "get-url", "origin"]).ok()?;
    Some(String::from_utf8_lossy(&address).trim().to_owned())
}

fn git(folder: &Path, words: &[&str]) -> Result<Vec<u8>> {
    logged::stdout(Command::new("git").current_dir(folder).args(words), "git failed")
}
