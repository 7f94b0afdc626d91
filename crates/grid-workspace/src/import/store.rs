//! Writes samples into a case folder without touching what is there.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use grid_judge::files::tag;

use super::model::Sample;

const MAX_NAME_BYTES: usize = 80;

/// What became of a sample, with the name of its case.
#[derive(Debug, PartialEq)]
pub(crate) enum Stored {
    Added(String),
    AddedWithoutAnswer(String),
    SameAs(String),
}

impl Stored {
    pub(crate) fn is_new(&self) -> bool {
        !matches!(self, Self::SameAs(_))
    }
}

impl std::fmt::Display for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Added(name) => write!(f, "added    {name}"),
            Self::AddedWithoutAnswer(name) => write!(f, "added    {name} (it has no answer)"),
            Self::SameAs(name) => {
                write!(f, "skipped  a copy of {}", grid_judge::text::visible(name))
            }
        }
    }
}

/// Adds to `folder` the samples that it lacks: all of them or, after an error, none.
pub(crate) fn store(samples: &[Sample], folder: &Path) -> Result<Vec<Stored>> {
    let mut written = Vec::new();
    let stored = store_each(samples, folder, &mut written);
    if stored.is_err() {
        for path in written {
            let _ = fs::remove_file(path);
        }
    }
    stored.with_context(|| format!("cannot add cases to {}", folder.display()))
}

fn store_each(
    samples: &[Sample],
    folder: &Path,
    written: &mut Vec<PathBuf>,
) -> Result<Vec<Stored>> {
    fs::create_dir_all(folder)?;
    let mut present = Present::read(folder)?;
    let mut stored = Vec::new();
    for sample in samples {
        if let Some(name) = present.copy_of(sample)? {
            stored.push(Stored::SameAs(name));
            continue;
        }
        let name = present.claim(&file_stem(&sample.name), &sample.input);
        // The input goes last, because it is what makes a case.
        for (extension, bytes) in [("out", sample.answer.as_ref()), ("in", Some(&sample.input))] {
            if let Some(bytes) = bytes {
                let path = folder.join(format!("{name}.{extension}"));
                grid_cli::write_whole(&path, bytes)?;
                written.push(path);
            }
        }
        stored.push(match sample.answer {
            Some(_) => Stored::Added(name),
            None => Stored::AddedWithoutAnswer(name),
        });
    }
    Ok(stored)
}

/// The cases that a folder already has.
struct Present<'a> {
    folder: &'a Path,
    /// In lower case, since Windows and macOS take `A.in` for `a.in`.
    names: HashSet<String>,
    names_by_input: HashMap<String, Vec<String>>,
}

impl<'a> Present<'a> {
    fn read(folder: &'a Path) -> Result<Self> {
        let mut present = Self { folder, names: HashSet::new(), names_by_input: HashMap::new() };
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let file = file.strip_suffix(".new").unwrap_or(&file);
            let Some((name, extension)) = file.rsplit_once('.') else { continue };
            present.names.insert(name.to_lowercase());
            if extension == "in" && path.is_file() {
                let names = present.names_by_input.entry(tag(fs::read(&path)?)).or_default();
                names.push(name.to_owned());
            }
        }
        Ok(present)
    }

    /// The name of a case that has everything `sample` has.
    fn copy_of(&self, sample: &Sample) -> Result<Option<String>> {
        for name in self.names_by_input.get(&tag(&sample.input)).into_iter().flatten() {
            let part = |extension| match fs::read(self.folder.join(format!("{name}.{extension}"))) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
                other => other.map(Some),
            };
            let same_answer =
                sample.answer.is_none() || sample.answer == part("out")?.or(part("ans")?);
            if same_answer && part("in")?.as_ref() == Some(&sample.input) && part("args")?.is_none()
            {
                return Ok(Some(name.clone()));
            }
        }
        Ok(None)
    }

    /// Takes the first free name of `wanted`, `wanted-2`, `wanted-3` and so on.
    fn claim(&mut self, wanted: &str, input: &[u8]) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.names.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{wanted}-{number}");
        }
        self.names_by_input.entry(tag(input)).or_default().push(name.clone());
        name
    }
}

/// Reduces a name to letters, digits, `_` and `-`, which every system takes as one plain file.
fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    while stem.len() > MAX_NAME_BYTES {
        stem.pop();
    }
    if stem.is_empty() {
        stem.push('1');
    } else if is_windows_device(&stem) {
        stem.push('_');
    }
    stem
}

/// Whether Windows refuses `name` for a file or a folder, whatever the extension.
pub(crate) fn is_windows_device(name: &str) -> bool {
    matches!(
        name.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_plain_word() {
        for (name, stem) in [
            ("../../up", "up"),
            (r"C:\x", "C-x"),
            ("\x1b[2J예제 1", "2J예제-1"),
            ("-rf", "rf"),
            ("..", "1"),
            ("NUL", "NUL_"),
        ] {
            assert_eq!(file_stem(name), stem);
        }
        assert_eq!(file_stem(&"가".repeat(100)), "가".repeat(26));
    }
}
