//! Gathers the cases of a folder or a zip, or the two files of one case.

use std::collections::HashMap;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{ensure, Context, Result};
use fs_err::File;
use zip::ZipArchive;

use super::{Quota, Sample};
use crate::format::layout::{self, Side};
use crate::format::{pairs, tree};
use crate::{files, text};

/// The most files of cases that one source may hold.
const MAX_FILES: usize = 50_000;

pub(super) fn from_folder(folder: &Path) -> Result<Vec<Sample>> {
    let mut contents = Contents::default();
    for entry in tree::walk(folder) {
        let entry = entry?;
        let path = files::with_slashes(entry.path().strip_prefix(folder)?);
        if entry.file_type().is_file() {
            contents.offer(&path, || Ok(File::open(entry.path())?))?;
        } else if entry.file_type().is_symlink() {
            note_link(&path);
        }
    }
    contents.into_samples()
}

/// The case whose input is at `path`, with the answer beside it, if the file is named as one.
pub(super) fn from_input(path: &Path) -> Result<Option<Vec<Sample>>> {
    let name = tree::name_of(path);
    let Some((case, Side::Input)) = layout::classify(&name) else { return Ok(None) };
    let answer = Some((case, Side::Answer));
    let mut contents = Contents::default();
    contents.offer(&name, || Ok(File::open(path)?))?;
    for entry in std::path::absolute(path)?.with_file_name("").read_dir()? {
        let entry = entry?;
        let name = tree::name_of(&entry.path());
        if entry.file_type()?.is_file() && layout::classify(&name) == answer {
            contents.offer(&name, || Ok(File::open(entry.path())?))?;
        }
    }
    // A zip or a JSON file may be named by digits alone.
    if layout::is_bare_number(&name) && contents.paths.len() == 1 {
        return Ok(None);
    }
    contents.into_samples().map(Some)
}

pub(super) fn from_zip(file: std::fs::File) -> Result<Vec<Sample>> {
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    let mut contents = Contents::default();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let path = entry.name().to_owned();
        let (is_file, is_link) = (entry.is_file(), entry.is_symlink());
        drop(entry);
        if is_file {
            contents.offer(&path, || Ok(archive.by_index(index)?))?;
        } else if is_link {
            note_link(&path);
        }
    }
    contents.into_samples()
}

/// A link could bring in any file of this machine, so none is followed.
fn note_link(path: &str) {
    if layout::classify(path).is_some() {
        text::note(format!("left out {path:?}, which is a symbolic link"));
    }
}

/// The files of a source that are named as parts of cases.
#[derive(Default)]
struct Contents {
    paths: Vec<String>,
    bytes: HashMap<String, Vec<u8>>,
    quota: Quota,
}

impl Contents {
    /// Reads the file at `path` if its name makes it part of a case.
    fn offer<R: Read>(&mut self, path: &str, open: impl FnOnce() -> Result<R>) -> Result<()> {
        if layout::classify(path).is_none() {
            return Ok(());
        }
        ensure!(self.paths.len() < MAX_FILES, "it holds more than the limit of {MAX_FILES} files");
        let file = open().with_context(|| format!("cannot open {path:?}"))?;
        let earlier = self.bytes.insert(path.to_owned(), self.quota.read(file)?);
        ensure!(earlier.is_none(), "two files have the name {path:?}");
        self.paths.push(path.to_owned());
        Ok(())
    }

    fn into_samples(mut self) -> Result<Vec<Sample>> {
        let mut notes = Vec::new();
        let pairs = pairs::pair(self.paths, |a, b| Ok(self.bytes[a] == self.bytes[b]), &mut notes)?;
        notes.into_iter().for_each(text::note);
        let mut samples = Vec::new();
        for pair in pairs {
            let input = self.bytes.remove(&pair.input).unwrap_or_default();
            let answer = pair.answer.and_then(|path| self.bytes.remove(&path));
            samples.push(Sample { name: pair.words.join("-"), input, answer, is_secret: false });
        }
        Ok(samples)
    }
}
