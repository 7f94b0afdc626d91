//! Pairing inputs with their answers, by the names of their files.
//!
//! The folder may be somebody's working folder, with programs, notes and old output in it. Those
//! are passed over. But a file that looks like part of a case is either judged or refused.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use fs_err as fs;
use itertools::Itertools;

use super::layout::{self, CaseKey, Side};
use super::tree;
use crate::files::{self, shown};
use crate::language::Language;
use crate::problem::Case;

/// Words by which people name a file that they send a program's output to.
const OWN_OUTPUT_WORDS: [&str; 7] = ["my", "mine", "tmp", "temp", "debug", "actual", "nohup"];

const ADVICE: &str = "name the files of a case as 1.in and 1.out, or move it away";

/// The files that may belong to one case.
#[derive(Default)]
struct Candidates {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    maybe_inputs: Vec<PathBuf>,
    unclear: Vec<PathBuf>,
}

/// The cases among `paths`, which lie below `folder`.
pub(super) fn cases(
    folder: &Path,
    paths: &[PathBuf],
    notes: &mut Vec<String>,
) -> Result<Vec<Case>> {
    let mut all: BTreeMap<CaseKey, Candidates> = BTreeMap::new();
    for path in paths {
        let within = files::with_slashes(path.strip_prefix(folder)?);
        if let Some((key, side)) = layout::classify(&within) {
            all.entry(key).or_default().add(path.clone(), side)?;
        }
    }
    choose_inputs(&mut all);
    let (cases, strays): (BTreeMap<_, _>, BTreeMap<_, _>) =
        all.into_iter().partition(|(_, candidates)| !candidates.inputs.is_empty());
    check_strays(&strays, paths, notes)?;

    // Folders that all cases share, such as the one a zip unpacks into, tell none apart.
    let mut shared = 0;
    while let Ok(Some(_)) = cases.keys().map(|key| key.folders.get(shared)).all_equal_value() {
        shared += 1;
    }
    let mut names = HashSet::new();
    let mut paired = Vec::new();
    for (key, Candidates { inputs, mut answers, .. }) in cases {
        // In a Kattis package, a `.out` beside the `.ans` is an example for the statement.
        let is_kattis = key.folders.iter().any(|name| name == "sample" || name == "secret");
        let is_ans = |path: &PathBuf| path.extension().is_some_and(|found| found == "ans");
        if is_kattis && answers.iter().any(is_ans) {
            answers.retain(is_ans);
        }
        require_equal(&inputs)?;
        require_equal(&answers)?;
        let words = key.folders[shared..].iter().chain([&key.name]);
        let mut name = words.filter(|word| !word.is_empty()).join("/");
        let input = &inputs[inputs.len() - 1];
        if name.is_empty() || !names.insert(name.clone()) {
            name = files::with_slashes(input.strip_prefix(folder)?);
        }
        paired.push(Case::new(&name, input, answers.pop()));
    }
    Ok(paired)
}

/// Two files may claim one place in a case only if they are alike.
pub(super) fn require_equal(paths: &[PathBuf]) -> Result<()> {
    for (first, second) in paths.iter().tuple_windows() {
        let are_equal = fs::read(first)? == fs::read(second)?;
        ensure!(are_equal, "{} and {} differ, but name one case", shown(first), shown(second));
    }
    Ok(())
}

impl Candidates {
    fn add(&mut self, path: PathBuf, side: Side) -> Result<()> {
        let is_named = matches!(side, Side::Input | Side::Answer);
        ensure!(path.is_file() || !is_named, "{} is not a regular file", shown(&path));
        match side {
            Side::Answer => self.answers.push(path),
            // The program `1000` may lie beside `1000.in` and `1000.out`.
            _ if !path.is_file() || files::is_compiled(&path) => {}
            Side::Input => self.inputs.push(path),
            Side::MaybeInput => self.maybe_inputs.push(path),
            Side::Unclear => self.unclear.push(path),
        }
        Ok(())
    }
}

/// A file that may be an input is one if it has an answer, or if others like it have.
fn choose_inputs(all: &mut BTreeMap<CaseKey, Candidates>) {
    let pattern = |path: &PathBuf| path.with_file_name(tree::name_of(path).replace(is_digit, ""));
    let without_input = || all.values().filter(|candidates| candidates.inputs.is_empty());
    let answered = without_input().filter(|candidates| !candidates.answers.is_empty());
    let patterns =
        HashSet::<_>::from_iter(answered.flat_map(|found| &found.maybe_inputs).map(pattern));
    for (key, candidates) in all.iter_mut().filter(|(_, found)| found.inputs.is_empty()) {
        let is_input = |path: &mut PathBuf| {
            let name = tree::name_of(path).to_lowercase();
            // Polygon writes no answers for an interactive problem.
            let is_polygons =
                layout::is_number(&name) && path.with_file_name("").ends_with("tests");
            let is_numbered_data = name.ends_with(".dat") && key.name.contains(is_digit);
            is_polygons || is_numbered_data || patterns.contains(&pattern(path))
        };
        candidates.inputs = candidates.maybe_inputs.extract_if(.., is_input).collect();
    }
}

/// Refuses an answer with no input, and two files that look like a case in an unknown layout.
fn check_strays(
    strays: &BTreeMap<CaseKey, Candidates>,
    paths: &[PathBuf],
    notes: &mut Vec<String>,
) -> Result<()> {
    let is_source = |path: &&PathBuf| {
        Language::of_file(path).is_some() || path.extension().is_some_and(|found| found == "tex")
    };
    let programs =
        HashSet::<_>::from_iter(paths.iter().filter(is_source).map(|path| path.with_extension("")));
    let mut numbered = HashMap::new();
    for (key, candidates) in strays {
        for path in candidates.answers.iter().filter(|path| !files::is_compiled(path)) {
            let is_output = is_own_output(&key.name) || programs.contains(&path.with_extension(""));
            ensure!(is_output, "{} looks like an answer, but has no input; {ADVICE}", shown(path));
            notes.push(format!("left out {}, which has no input", shown(path)));
        }
        for path in candidates.maybe_inputs.iter().chain(&candidates.unclear) {
            let name = tree::name_of(path);
            if layout::is_number(&name) {
                notes.push(format!("left out {name:?}, which has no answer \"{name}.a\""));
            }
            let number = name.replace(|mark| !is_digit(mark), "");
            if number.is_empty() {
                continue;
            }
            // The other has its number in the same folder, or its name in another.
            for likeness in [path.with_file_name(number), PathBuf::from(name)] {
                if let Some(other) = numbered.insert(likeness, path) {
                    let (other, path) = (shown(other), shown(path));
                    bail!("{other} and {path} look like a case, but neither is named as its answer; {ADVICE}");
                }
            }
        }
    }
    Ok(())
}

fn is_own_output(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|mark: char| !mark.is_alphabetic());
    matches!(name.as_str(), "" | "a") || words.any(|word| OWN_OUTPUT_WORDS.contains(&word))
}

fn is_digit(mark: char) -> bool {
    mark.is_ascii_digit()
}
