//! The names of a new problem, of its package, and of the problems of a contest.

use anyhow::{ensure, Result};
use grid_judge::files::shown;
use itertools::Itertools;

use crate::external::lock::Lock;
use crate::import;
use crate::workspace::{identifier, Workspace};

const MAX_LENGTH: usize = 40;

/// Crates that come with Rust, a keyword to come, and the folders that Cargo keeps beside programs.
const RESERVED: [&str; 10] = [
    "std",
    "core",
    "alloc",
    "test",
    "proc_macro",
    "gen",
    "build",
    "deps",
    "examples",
    "incremental",
];

/// Refuses a name that a file system would, or that something has already.
pub(crate) fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric());
    ensure!(
        name.len() <= MAX_LENGTH && name.split(['-', '_']).all(is_word),
        "{name:?} cannot name a problem; use up to {MAX_LENGTH} letters and digits, with - \
         between words, as in two-rooms or 1850A"
    );
    ensure!(!import::is_windows_device(name), "{name:?} is reserved by Windows; choose another");

    for folder in [workspace.root.join("crates"), workspace.testdata.clone()] {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            // Windows and macOS take `1850a` for `1850A`.
            let is_same = entry.file_name().eq_ignore_ascii_case(name);
            ensure!(!is_same, "{name:?} is taken: {} exists", shown(&entry.path()));
        }
    }
    let is_problem = workspace.members.iter().any(|member| member.name() == name);
    ensure!(!is_problem, "{name:?} is taken by another problem");
    Ok(())
}

/// The name of the problem's package: its own, unless Cargo would refuse that or knows it already.
pub(crate) fn of_package(workspace: &Workspace, name: &str) -> String {
    // Sharing a name with a dependency would make `cargo test -p NAME` ambiguous.
    let lock = std::fs::read(workspace.root.join("Cargo.lock")).unwrap_or_default();
    let lock = Lock::parse(&lock).unwrap_or_default();
    let members = workspace.packages.iter().map(|package| package.name.as_str());
    let known = members.chain(lock.names()).chain(RESERVED).map(identifier).collect_vec();
    let is_free = |package: &str| {
        let library = identifier(package);
        syn::parse_str::<syn::Ident>(&library).is_ok() && !known.contains(&library)
    };
    let mut package = name.to_lowercase();
    while !is_free(&package) {
        package.insert_str(0, "problem-");
    }
    package
}

/// The names of a contest's problems: `contest`, and then each one's letter.
///
/// The letters are those that the titles start with, as in `B1. Easy` or `C - Rooms`, if all have
/// one. Otherwise they go from `a` in the order given.
pub(crate) fn in_contest(contest: &str, titles: &[Option<&str>]) -> Vec<String> {
    let letters: Option<Vec<String>> = titles.iter().map(|title| letter_of((*title)?)).collect();
    let letters = letters.filter(|letters| letters.iter().all_unique());
    let letters = letters.unwrap_or_else(|| (0..titles.len()).map(nth_letter).collect());
    letters.iter().map(|letter| format!("{contest}-{letter}")).collect()
}

fn letter_of(title: &str) -> Option<String> {
    let (letter, rest) = title.split_at(title.find(|mark: char| !mark.is_ascii_alphanumeric())?);
    let is_letter = letter.len() <= 2 && letter.starts_with(|first: char| first.is_uppercase());
    let is_set_apart = rest.starts_with(". ") || rest.starts_with(" - ");
    (is_letter && is_set_apart).then(|| letter.to_lowercase())
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn nth_letter(index: usize) -> String {
    let mut letters = if index < 26 { String::new() } else { nth_letter(index / 26 - 1) };
    letters.push(char::from(b'a' + (index % 26) as u8));
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contest_keeps_its_own_letters_if_it_has_them() {
        let names = |titles: [&str; 2]| in_contest("c", &titles.map(Some));
        assert_eq!(names(["B1. Easy", "Ex - Hard"]), ["c-b1", "c-ex"]);
        assert_eq!(names(["B. Rooms", "A Walk"]), ["c-a", "c-b"]);
        assert_eq!(names(["B. Rooms", "B. Doors"]), ["c-a", "c-b"]);
        assert_eq!(in_contest("c", &[None; 28])[25..], ["c-z", "c-aa", "c-ab"]);
    }
}
