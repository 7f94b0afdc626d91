//! Naming an answer that is missing, in the way that its folder names the others.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::layout::{self, Side};
use super::manifest;
use super::testdata::Part;
use crate::files::{self, shown};
use crate::problem::{Case, Package};

/// What may stand for "answer" in a path. The empty word leaves a name as it is.
const WORDS: [&str; 11] =
    ["", "out", "ans", "a", "sol", "output", "outputs", "answer", "answers", "expected", "stdout"];

/// The words for the answer's folder and for its file. `None` is the opposite of the input's.
type Style = (Option<&'static str>, Option<&'static str>);

/// Where the answer to one of a package's cases belongs.
pub fn answer_path(package: &Package, case: &Case) -> Result<PathBuf> {
    if matches!(Part::of(&case.file), Some((Part::Generator, _))) {
        return Ok(case.file.with_extension("out"));
    }
    if manifest::of(&package.folder) == Some(manifest::KATTIS) {
        return Ok(case.file.with_extension("ans"));
    }
    let within = |path: &Path| Some(files::with_slashes(path.strip_prefix(&package.folder).ok()?));
    let style_of = |other: &Case| {
        let answer = within(other.answer.as_ref()?)?;
        let input = within(&other.file)?;
        let words = || [None].into_iter().chain(WORDS.map(Some));
        let mut styles = words().cartesian_product(words());
        styles.find(|&style| renamed(&input, style).as_ref() == Some(&answer))
    };
    let is_neighbour = |other: &&Case| other.file.parent() == case.file.parent();
    let models = package.cases.iter().filter(is_neighbour).chain(&package.cases);
    let mut styles = models.filter_map(style_of).chain([(None, None)]);
    let name = within(&case.file).and_then(|input| styles.find_map(|style| renamed(&input, style)));
    let name = name.with_context(|| format!("cannot name an answer for {}", shown(&case.file)))?;
    Ok(package.folder.join(name))
}

/// The answer's path in this style, if the judge would pair that with `input`.
fn renamed(input: &str, (folder_word, file_word): Style) -> Option<String> {
    let mut parts = input.split('/').map(String::from).collect_vec();
    let file = parts.pop()?;
    let folder = parts.iter_mut().rfind(|part| layout::side_of(part) == Some(Side::Input));
    let has_own_folder = folder.is_some();
    if let Some(folder) = folder {
        *folder = opposite(folder, folder_word);
    }
    let (key, _) = layout::classify(input)?;

    // The word for "input" is the last in `all-in.in`, and the first in `input-plug-in.txt`.
    let lowercase = file.to_ascii_lowercase();
    let mut names = Vec::new();
    for word in ["input", "stdin", "inp", "in", "i"] {
        for (start, _) in lowercase.rmatch_indices(word) {
            let end = start + word.len();
            let new = opposite(&file[start..end], file_word);
            names.push(format!("{}{new}{}", &file[..start], &file[end..]));
        }
    }
    if has_own_folder && file_word.is_none_or(str::is_empty) {
        names.push(file.clone());
    }
    let usual = if layout::is_number(&file) { "a" } else { "out" };
    names.push(format!("{}.{}", key.name, file_word.unwrap_or(usual)));

    let wanted = Some((key, Side::Answer));
    let mut paths = names.iter().map(|name| parts.iter().chain([name]).join("/"));
    paths.find(|path| layout::classify(path) == wanted)
}

/// The word that takes the place of `input`, in the same letter case.
fn opposite(input: &str, word: Option<&str>) -> String {
    let mut word = String::from(word.unwrap_or(match input.to_ascii_lowercase().as_str() {
        "input" => "output",
        "inputs" => "outputs",
        "stdin" => "stdout",
        "i" => "o",
        _ => "out",
    }));
    let capitals = input.bytes().take_while(u8::is_ascii_uppercase).count();
    let end = if capitals == input.len() { word.len() } else { capitals.min(word.len()) };
    word[..end].make_ascii_uppercase();
    word
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_layout_has_a_usual_name_for_an_answer() {
        for (input, answer) in [
            ("data/all-in.in", "data/all-in.out"),
            ("X.IN", "X.OUT"),
            ("1.in.txt", "1.out.txt"),
            ("sampleInput1.txt", "sampleOutput1.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("in/min.txt", "out/min.txt"),
            ("tests/01", "tests/01.a"),
            ("7.dat", "7.out"),
            ("I.12", "O.12"),
            ("sum.in.2", "sum.out.2"),
        ] {
            assert_eq!(super::renamed(input, (None, None)).as_deref(), Some(answer));
        }
    }
}
