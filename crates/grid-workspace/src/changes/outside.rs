//! The files that a crate or a folder of cases takes from outside itself.
//!
//! Cargo knows a crate's files only once it has built it, and nothing knows those that a case's
//! arguments name. So this reads the text, and may find too many.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use grid_judge::files;
use grid_judge::format::testdata::Part;
use walkdir::{DirEntry, WalkDir};

/// Where the links in `folder` lead, and the paths outside it that its Rust files and `.args` files
/// hold, as in `#[path = "../../common.rs"]`. They need not exist.
pub(crate) fn named_outside(folder: &Path) -> BTreeSet<PathBuf> {
    let is_source = |entry: &DirEntry| {
        entry.depth() == 0 || !files::is_hidden(entry.file_name()) && entry.file_name() != "target"
    };
    let mut found = BTreeSet::new();
    let mut waiting = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_source).flatten() {
        if entry.path_is_symlink() {
            found.extend(entry.path().canonicalize());
        }
        waiting.extend(paths_in(entry.path(), "../"));
    }
    while let Some(path) = waiting.pop() {
        // A folder is rather a drawing such as `../..`.
        if !path.starts_with(folder) && !path.is_dir() && found.insert(path.clone()) {
            waiting.extend(paths_in(&path, "."));
        }
    }
    found
}

/// The words of a file that hold `mark`, as paths from its folder, and the files of its modules.
fn paths_in(file: &Path, mark: &str) -> Vec<PathBuf> {
    let is_rust = file.extension().is_some_and(|extension| extension == "rs");
    if !is_rust && !matches!(Part::of(file), Some((Part::Arguments, _))) {
        return Vec::new();
    }
    let text = files::read_text(file).unwrap_or_default();
    let mut names = Vec::new();
    if is_rust {
        names.extend(text.split('"').map(String::from));
        for module in text.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')) {
            let parent = file.file_stem().unwrap_or_default().display();
            names.push(format!("{module}.rs"));
            names.push(format!("{module}/mod.rs"));
            names.push(format!("{parent}/{module}.rs"));
        }
    } else {
        for word in shlex::split(&text).unwrap_or_default() {
            names.extend(word.rsplit('=').next().map(String::from));
        }
    }
    names.retain(|name| name.contains(mark) && !name.contains('\n'));
    names.iter().map(|name| files::resolved(&file.with_file_name(name))).collect()
}
