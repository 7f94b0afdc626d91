//! The files that make a folder more than its cases.

use std::path::Path;

pub(super) const OWN: &str = "problem.toml";
pub(super) const KATTIS: &str = "problem.yaml";
pub(super) const LIBRARY_CHECKER: &str = "info.toml";
pub(super) const POLYGON: &str = "problem.xml";
pub(super) const ALL: [&str; 4] = [OWN, KATTIS, LIBRARY_CHECKER, POLYGON];

/// A Kattis package that DOMjudge takes needs no more than this file and its cases.
pub(super) const DOMJUDGE: &str = "domjudge-problem.ini";

/// The manifest that decides how a folder is read.
pub(super) fn of(folder: &Path) -> Option<&'static str> {
    let is_domjudges = || folder.join(DOMJUDGE).is_file() && folder.join("data").is_dir();
    let found = ALL.into_iter().find(|name| is_manifest(&folder.join(name)));
    found.or_else(|| is_domjudges().then_some(KATTIS))
}

/// Whether a file is a manifest that is read. Programs other than Polygon have a `problem.xml` too.
pub(super) fn is_manifest(file: &Path) -> bool {
    if file.ends_with(POLYGON) {
        let bytes = std::fs::read(file).unwrap_or_default();
        return encoding_rs::UTF_8.decode(&bytes).0.contains("<testset");
    }
    ALL.iter().any(|name| file.ends_with(name)) && file.is_file()
}

/// Whether a folder describes a problem, and does not only hold cases.
pub fn has_manifest(folder: &Path) -> bool {
    of(folder).is_some()
}
