//! A new workspace, which depends on Gridwork and holds one solved problem.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{ensure, Result};
use grid_judge::files::shown;
use itertools::Itertools;

use super::manifest::Keys;
use super::origin::Origin;
use super::starter::{Values, EXAMPLE, WORKSPACE};
use crate::import::Import;

/// Writes every file in `root` or, after an error, none.
pub(crate) fn write(root: &Path, origin: &Origin) -> Result<()> {
    let templates = WORKSPACE.iter().chain(&EXAMPLE);
    let files = templates.clone().map(|template| root.join(template.path)).collect_vec();
    let is_there = |path: &&Path| path.symlink_metadata().is_ok();
    let folders = files.iter().flat_map(|file| file.ancestors().skip(1));
    let (old_folders, new_folders): (BTreeSet<_>, BTreeSet<_>) = folders.partition(is_there);
    let no_folders = old_folders.into_iter().filter(|path| !path.is_dir());
    let taken = files.iter().map(AsRef::as_ref).filter(is_there).chain(no_folders).collect_vec();
    ensure!(
        taken.is_empty(),
        "`init` would replace {}; choose another folder, or move that away",
        taken.into_iter().map(shown).join(", ")
    );

    let values: &Values = &values(origin);
    let outcome = templates.into_iter().try_for_each(|template| template.write(root, values));
    if outcome.is_err() {
        for file in &files {
            let _ = std::fs::remove_file(file);
        }
        for folder in new_folders.iter().rev() {
            let _ = std::fs::remove_dir(folder);
        }
    }
    outcome
}

fn values(origin: &Origin) -> [(&'static str, String); 6] {
    let mut keys = Keys::of(&Import::default(), "The best stretch");
    keys.add("compare", "lines");
    keys.add("snapshot", "unanswered");
    [
        ("grid-core", origin.keys("grid-core")),
        ("grid-workspace", origin.keys("grid-workspace")),
        ("name", "example".into()),
        ("package", "example".into()),
        ("inherited", "version.workspace = true\nedition.workspace = true".into()),
        ("settings", keys.lines()),
    ]
}
