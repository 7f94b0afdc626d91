//! The files that make a folder more than its cases.

use std::path::Path;

pub(super) const OWN: &str = "problem.toml";
pub(super) const KATTIS: &str = "problem.yaml";
pub(super) const LIBRARY_CHECKER: &str = "info.toml";
pub(super) const ALL: [&str; 3] = [OWN, KATTIS, LIBRARY_CHECKER];

/// A Kattis package that DOMjudge takes needs no more than this file and its cases.
pub(super) const DOMJUDGE: &str = "domjudge-problem.ini";
pub(super) const POLYGON: &str = "problem.xml";

/// The manifest that decides how a folder is read.
pub(super) fn of(folder: &Path) -> Option<&'static str> {
    let is_domjudges = || folder.join(DOMJUDGE).is_file() && folder.join("data").is_dir();
    let found = ALL.into_iter().find(|name| folder.join(name).is_file());
    found.or_else(|| is_domjudges().then_some(KATTIS))
}

/// Whether a folder describes a problem, and does not only hold cases.
pub fn has_manifest(folder: &Path) -> bool {
    of(folder).is_some()
}
