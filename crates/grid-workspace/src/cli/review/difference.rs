//! How each snapshot and answer differs from what it was, and which inputs differ.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use grid_judge::files;
use grid_judge::format::testdata::Part;
use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::external::git::{Change, Revision};
use crate::snapshot;
use crate::workspace::{Filter, Workspace, PENDING, SNAPSHOT};

const MOST_LINES: usize = 60;

pub(super) struct Difference {
    pub(super) status: Status,
    /// From the root.
    pub(super) path: String,
    /// Visible lines. `None` if the file cannot be named to git.
    pub(super) diff: Option<String>,
    is_snapshot: bool,
    /// What changed, without where.
    essence: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Status {
    /// A `.snap.new` file, which is held against the snapshot that it would replace.
    Pending,
    Settled(Change),
}

pub(super) struct Differences {
    /// Pending snapshots first, then changed, added and removed snapshots and answers.
    pub(super) outputs: Vec<Difference>,
    /// By their paths from the root, changed ones first. They may be large, so they have no diff.
    pub(super) inputs: Vec<(Change, String)>,
}

pub(super) fn all(workspace: &Workspace, base: &Revision) -> Result<Differences> {
    let from_root =
        |file: &Path| files::with_slashes(file.strip_prefix(&workspace.root).unwrap_or(file));
    let (mut all, mut inputs) = (Vec::new(), Vec::new());
    let pending = snapshot::pending(workspace, &Filter::default().choose(workspace)?)?;
    for case in pending.into_iter().flat_map(|(_, cases)| cases) {
        let has_old = case.has(SNAPSHOT);
        let old = if has_old { fs_err::read(case.path(SNAPSHOT))? } else { Vec::new() };
        let file = case.path(PENDING);
        let new = fs_err::read(&file)?;
        all.push(Difference::new(Status::Pending, from_root(&file), true, &old, &new));
    }
    for (file, change) in base.changes()? {
        let is_snapshot = match Part::among(&file, &[SNAPSHOT, PENDING]) {
            _ if !file.starts_with(&workspace.testdata) => continue,
            Some((SNAPSHOT, _)) => true,
            Some((Part::Out | Part::Ans, _)) => false,
            Some((PENDING, _)) => continue,
            None if !may_be_an_argument(&file) => continue,
            _ => {
                inputs.push((change, from_root(&file)));
                continue;
            }
        };
        let (status, path) = (Status::Settled(change), from_root(&file));
        if path.contains(char::REPLACEMENT_CHARACTER) {
            all.push(Difference { status, essence: path.clone(), path, diff: None, is_snapshot });
            continue;
        }
        let old = if change == Change::Added { Vec::new() } else { base.read(&path)? };
        let new = if change == Change::Removed { Vec::new() } else { fs_err::read(&file)? };
        let recorded = snapshot::recorded_input(&old).zip(snapshot::recorded_input(&new));
        if is_snapshot && recorded.is_some_and(|(old, new)| old != new) {
            inputs.push((Change::Changed, from_root(&file.with_extension("gen"))));
        }
        all.push(Difference::new(status, path, is_snapshot, &old, &new));
    }
    all.sort_by(|a, b| a.status.cmp(&b.status).then_with(|| natord::compare(&a.path, &b.path)));
    // A new case with many files must not crowd out an old one that has become another.
    inputs.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| natord::compare(&a.1, &b.1)));
    inputs.dedup();
    Ok(Differences { outputs: all, inputs })
}

/// Whether a file lies beside a `.args` file, and so is where a solver runs.
fn may_be_an_argument(file: &Path) -> bool {
    let mut neighbours = file.with_file_name("").read_dir().into_iter().flatten().flatten();
    neighbours.any(|entry| matches!(Part::of(&entry.path()), Some((Part::Arguments, _))))
}

impl Difference {
    fn new(status: Status, path: String, is_snapshot: bool, old: &[u8], new: &[u8]) -> Self {
        let [old, new] =
            [old, new].map(|file| if is_snapshot { snapshot::without_header(file) } else { file });
        let diff = crate::snapshot::diff::diff(old, new, MOST_LINES);
        let essence = if diff.is_cut {
            // What is not shown might differ, so only equal files are alike.
            [old, new].map(|file| hex::encode(Sha256::digest(file))).concat()
        } else {
            diff.lines.lines().filter(|line| line.starts_with(['-', '+'])).join("\n")
        };
        Self { status, path, diff: Some(diff.lines), is_snapshot, essence }
    }

    /// Equal for files that lose and gain the same lines, whatever stands around those.
    pub(super) fn likeness(&self) -> (Status, bool, &str) {
        (self.status, self.is_snapshot, &self.essence)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Pending => "pending",
            Self::Settled(Change::Changed) => "changed",
            Self::Settled(Change::Added) => "added",
            Self::Settled(Change::Removed) => "removed",
        })
    }
}
