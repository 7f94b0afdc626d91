//! Tells from a file's path which case it belongs to, and whether it is the input or the answer.
//!
//! | Input | Answer | Case |
//! |---|---|---|
//! | `big.in` | `big.out`, `big.ans`, `big.sol` | `big` |
//! | `input1.txt` | `output1.txt` | `1` |
//! | `in/a.txt` | `out/a.txt` | `a` |
//! | `01`, `01.txt`, `01.dat` | `01.a`, `01.ans` | `01` |
//! | `I.1` | `O.1` | `1` |
//! | `sum.in.2` | `sum.out.2` | `sum-2` |

use itertools::Itertools;

use crate::files::is_hidden;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Input,
    Answer,
    /// It is named as an input may be, such as `01.txt`, but so are notes and programs.
    MaybeInput,
    /// It is named as data, such as `01.res`, and could be either side or a solver's output.
    Unclear,
}

/// Equal for the files of one case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CaseKey {
    pub(super) folders: Vec<String>,
    pub(super) name: String,
}

/// Folders in which Kattis and Polygon packages test their tools. What they hold is no case.
const FOR_TOOLS: [&str; 8] = [
    "checker-tests",
    "validator-tests",
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
];

const UNCLEAR_EXTENSIONS: [&str; 11] =
    ["i", "o", "ok", "res", "result", "exp", "cor", "correct", "test", "tst", "case"];

/// Places a path, relative to its source. `None` is a file that is no part of a case.
pub(super) fn classify(path: &str) -> Option<(CaseKey, Side)> {
    let mut folders: Vec<_> =
        path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    if folders.iter().any(|part| is_hidden(part.as_ref())) {
        return None;
    }
    let file = folders.pop()?;
    let is_backup = file.ends_with('~') || file.starts_with('#');
    if is_backup || folders.iter().any(|folder| FOR_TOOLS.contains(folder)) {
        return None;
    }
    let folder_side = folders.iter().rev().find_map(|folder| side_of(folder));
    folders.retain(|folder| side_of(folder).is_none());
    let (name, side) = match folder_side {
        Some(side) => in_folder_of(side, file)?,
        None => by_name(file)?,
    };
    Some((CaseKey { folders: folders.into_iter().map(String::from).collect(), name }, side))
}

/// The case and the side of a file whose folder says nothing of it.
fn by_name(file: &str) -> Option<(String, Side)> {
    let file = strip_txt(file);
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let extension = extension.to_ascii_lowercase();
    let is_numbered = has_digit(stem);
    let side = match extension.as_str() {
        "sol" => Some(Side::Answer),
        "a" if is_numbered && !stem.starts_with("lib") => Some(Side::Answer),
        "dat" | "data" => Some(Side::MaybeInput),
        unclear if is_numbered && UNCLEAR_EXTENSIONS.contains(&unclear) => Some(Side::Unclear),
        other => side_of(other),
    };
    if let Some(side) = side {
        return Some((stem.to_owned(), side));
    }
    // `input.cpp` is no case, but `sum.in.2a` is.
    if extension.starts_with(char::is_alphabetic) {
        return None;
    }
    match stem {
        "I" | "i" if has_digit(&extension) => Some((extension, Side::Input)),
        "O" | "o" if has_digit(&extension) => Some((extension, Side::Answer)),
        _ => without_side_word(file)
            .or_else(|| has_digit(file).then(|| (file.to_owned(), Side::MaybeInput))),
    }
}

/// The same for a file in a folder such as `in/`.
fn in_folder_of(side: Side, file: &str) -> Option<(String, Side)> {
    let is_text = strip_txt(file) != file;
    let whole = strip_txt(file);
    let extension = whole.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = extension.starts_with(char::is_alphabetic);
    match by_name(file) {
        Some((name, Side::MaybeInput | Side::Unclear)) => Some((name, side)),
        Some(found) if has_extension => Some(found),
        Some((name, found)) if found == side && is_number(&name) => Some((name, side)),
        // `out/notes.md` is no case. `out/all-in.txt` is an answer, whatever its name says.
        _ => (is_text || !has_extension).then(|| (whole.to_owned(), side)),
    }
}

pub(super) fn side_of(word: &str) -> Option<Side> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "inp" | "input" | "inputs" | "stdin" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" | "stdout" => {
            Some(Side::Answer)
        }
        _ => None,
    }
}

fn strip_txt(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        _ => file,
    }
}

pub(super) fn is_number(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn has_digit(name: &str) -> bool {
    name.bytes().any(|byte| byte.is_ascii_digit())
}

/// Takes the `input` out of `sample_input_2` or `sampleInput2`, which leaves `sample-2`.
fn without_side_word(file: &str) -> Option<(String, Side)> {
    let (before, word, after) = side_word(file)?;
    let halves = [before, after].map(|half| half.trim_matches(['.', '_', '-', ' ']));
    Some((halves.iter().filter(|half| !half.is_empty()).join("-"), side_of(word)?))
}

/// The first word that names a side, with what stands before and after it.
fn side_word(file: &str) -> Option<(&str, &str, &str)> {
    let around = |start: usize, word: &str| {
        let end = start + word.len();
        (&file[..start], &file[start..end], &file[end..])
    };
    let mut start = 0;
    for run in file.split_inclusive(|mark: char| !mark.is_alphabetic()) {
        let word = run.trim_end_matches(|mark: char| !mark.is_alphabetic());
        if side_of(word).is_some() {
            return Some(around(start, word));
        }
        start += run.len();
    }
    // Only these are too long to be part of another word by chance.
    let lowercase = file.to_ascii_lowercase();
    let mut words = ["input", "output"].into_iter().filter(|_| has_digit(file));
    words.find_map(|word| Some(around(lowercase.find(word)?, word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_layouts_pair_up() {
        for (input, answer, name) in [
            ("1.in", "1.out", "1"),
            ("data/all-in.IN", "data/all-in.ans", "all-in"),
            ("v1.2.in.txt", "v1.2.out.txt", "v1.2"),
            ("input1.txt", "output1.txt", "1"),
            ("input.txt", "output.txt", ""),
            ("sample_input_2.txt", "sample_output_2.txt", "sample-2"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("in/all-in.txt", "out/all-in.txt", "all-in"),
            ("I.12", "O.12", "12"),
            ("sampleInput1.txt", "sampleOutput1.txt", "sample-1"),
            ("testinput07", "testoutput07", "test-07"),
            ("in/1.dat", "out/1.ans", "1"),
            ("in/01.big.txt", "out/01.big.txt", "01.big"),
            ("X.IN", "X.SOL", "X"),
            ("sum.in.2a", "sum.out.2a", "sum-2a"),
            (r"..\..\a.in", "/a.out", "a"),
        ] {
            let (key, side) = classify(input).unwrap();
            assert_eq!((key.name.as_str(), side), (name, Side::Input), "{input}");
            assert_eq!(classify(answer), Some((key, Side::Answer)), "{answer}");
        }
    }

    #[test]
    fn other_files_are_passed_over() {
        for path in [
            "readme.txt",
            "libz.a",
            "data/invalid_input/1.in",
            "input.cpp",
            "main",
            "__MACOSX/1.in",
            "._1.in",
            "in/x.md",
            "sum.in.2~",
            "files/tests/checker-tests/01.a",
            "",
        ] {
            assert_eq!(classify(path), None, "{path}");
        }
    }
}
