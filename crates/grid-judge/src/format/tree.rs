//! The bounds of a package: how large it may be, and that no path leads out of it.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use walkdir::{DirEntry, WalkDir};

use crate::files::{is_hidden, shown};

/// The most that a package may hold, unpacked.
pub(super) const MAX_BYTES: u64 = 4 << 30;
pub(super) const MAX_FILES: usize = 100_000;

/// Adds up a package's size.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) bytes: u64,
    files: usize,
}

impl Tally {
    pub(super) fn add_file(&mut self, bytes: u64) -> Result<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += 1;
        ensure!(self.bytes <= MAX_BYTES, "it holds more than the limit of {} GiB", MAX_BYTES >> 30);
        ensure!(self.files <= MAX_FILES, "it holds more than the limit of {MAX_FILES} files");
        Ok(())
    }
}

/// Goes in order of name, and passes over what is hidden.
fn walk(walk: WalkDir) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_shown = |entry: &DirEntry| !is_hidden(entry.file_name());
    walk.min_depth(1).sort_by_file_name().into_iter().filter_entry(is_shown)
}

/// Every file of a package. An error means that it is too large, or that a link leads out of
/// `bounds` or in a circle.
pub(super) fn files(folder: &Path, bounds: &Path) -> Result<Vec<PathBuf>> {
    let mut tally = Tally::default();
    let mut files = Vec::new();
    for entry in walk(WalkDir::new(folder).follow_links(true)) {
        let entry = entry?;
        if entry.path_is_symlink() {
            require_inside(entry.path(), bounds)?;
        }
        if entry.file_type().is_file() {
            tally.add_file(entry.metadata()?.len()).with_context(|| shown(folder))?;
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// The files and folders directly in `folder`, in order of name; none if it does not exist.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = walk(WalkDir::new(folder).max_depth(1));
    entries.map(|entry| Ok(entry?.into_path())).collect()
}

/// The last part of a path.
pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Refuses a path that is missing, or that leads out of `folder` by `..` or by a link.
pub(super) fn require_inside(path: &Path, folder: &Path) -> Result<()> {
    ensure!(path.exists(), "{} is missing, or is a link to nothing", shown(path));
    let is_inside = fs::canonicalize(path)?.starts_with(fs::canonicalize(folder)?);
    ensure!(is_inside, "{} leads out of the package", shown(path));
    Ok(())
}
