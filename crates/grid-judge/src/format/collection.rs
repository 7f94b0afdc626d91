//! A folder that holds problems, at any depth.

use std::path::{Path, PathBuf};

use super::layout::{self, Side};
use super::manifest::has_manifest;
use super::{archive, tree};
use crate::files;

/// What is to be opened to judge all of `path`: the problems in it, or else itself.
pub fn problems_in(path: &Path) -> Vec<PathBuf> {
    let found = if path.is_dir() { gather(path) } else { Vec::new() };
    if found.is_empty() {
        return vec![path.to_owned()];
    }
    found
}

/// The packages below `folder`, and the largest folders of cases that hold none.
fn gather(folder: &Path) -> Vec<PathBuf> {
    let itself = vec![folder.to_owned()];
    if has_manifest(folder) {
        return itself;
    }
    // Opening a folder that cannot be listed says why.
    let Ok(mut entries) = tree::entries(folder) else { return itself };
    entries.sort_by(|a, b| natord::compare(&tree::name_of(a), &tree::name_of(b)));
    let is_searched = |inner: &&PathBuf| {
        has_manifest(inner)
            || inner.is_dir() && !inner.is_symlink() && !files::is_made_by_tool(inner)
    };
    let mut found =
        Vec::from_iter(entries.iter().filter(is_searched).flat_map(|inner| gather(inner)));
    let has_own_cases = entries.iter().any(|entry| is_part_of_case(entry));
    let has_packages = found.iter().any(|inner| inner.is_file() || has_manifest(inner));
    if !has_packages && (has_own_cases || !found.is_empty()) {
        return itself;
    }
    found.extend(entries.into_iter().filter(|entry| archive::holds_manifest(entry)));
    // It is refused when it is opened, so that its cases are not passed over in silence.
    if has_own_cases {
        found.extend(itself);
    }
    found
}

/// Whether it is an input, or an answer that is numbered, unlike a program's own output.
fn is_part_of_case(file: &Path) -> bool {
    let name = tree::name_of(file);
    let folder = tree::name_of(file.parent().unwrap_or(file));
    let is_named = match layout::classify(&format!("{folder}/{name}")) {
        Some((_, Side::Input)) => true,
        Some((_, Side::Answer)) => layout::has_digit(&name),
        _ => false,
    };
    is_named && file.is_file()
}
