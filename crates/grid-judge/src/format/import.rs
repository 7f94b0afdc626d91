//! Reads cases from where people keep them, and stores them in a case folder.
//!
//! Nothing here unpacks or copies by path. A source is read into memory as [`Sample`]s, whose
//! names are reduced to one harmless word, and only those are written. That is what keeps a name
//! inside a zip or a request from reaching outside the case folder.

mod companion;
mod files;
mod listen;
mod package;
mod store;

use std::fs::{File, Permissions};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

pub use self::listen::{receive, DEFAULT_PORT};
pub use self::store::{is_windows_device, store, Stored};
use crate::Scratch;

/// The most that one source may hold, once unpacked.
const MAX_BYTES: u64 = 256 << 20;

/// The cases of one source, and what it says about their problem.
#[derive(Debug, Default)]
pub struct Import {
    pub samples: Vec<Sample>,
    pub statement: Statement,
    /// A package's further keys for the new manifest.
    pub settings: toml::Table,
    /// The files that those keys name.
    pub tools: Vec<ToolFile>,
}

/// A file of one of a package's tools.
#[derive(Debug)]
pub struct ToolFile {
    /// From the manifest's folder.
    path: PathBuf,
    bytes: Vec<u8>,
    permissions: Permissions,
}

impl ToolFile {
    /// Writes it for a manifest in `folder`.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let path = folder.join(&self.path);
        crate::files::write(&path, &self.bytes)?;
        Ok(fs_err::set_permissions(path, self.permissions.clone())?)
    }
}

/// What Competitive Companion knows of a problem. A folder or a zip says none of this.
#[derive(Debug, Default)]
pub struct Statement {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit_milliseconds: Option<u64>,
    pub memory_limit_megabytes: Option<u64>,
    /// Whether the solver converses with the judge.
    pub is_interactive: bool,
}

/// One case, byte for byte as its source had it.
#[derive(Debug, PartialEq)]
pub struct Sample {
    /// What the source called it. Not yet fit to be a file name.
    name: String,
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
    /// Whether its package says that it is none of the statement's examples.
    pub is_secret: bool,
}

/// Reads a folder, one input with its answer, a zip or Competitive Companion's JSON.
fn read(source: &Path) -> Result<Import> {
    read_any(source).with_context(|| cannot_take(source))
}

/// The cases of a folder, a zip, one input or a JSON file. A package gives them by its own rules.
pub fn read_cases(source: &Path, scratch: &Scratch) -> Result<Import> {
    if !package::is_package(source) {
        return read(source);
    }
    package::read_cases(source, scratch).with_context(|| cannot_take(source))
}

/// As [`read_cases`], and a package also gives its settings and its tools.
pub fn read_problem(source: &Path, scratch: &Scratch) -> Result<Import> {
    if !package::is_package(source) {
        return read(source);
    }
    package::read(source, scratch).with_context(|| cannot_take(source))
}

fn cannot_take(source: &Path) -> String {
    format!("cannot take cases from {}", source.display())
}

fn read_any(source: &Path) -> Result<Import> {
    let samples = if source.is_dir() {
        files::from_folder(source)?
    } else if let Some(samples) = files::from_input(source)? {
        samples
    } else {
        let mut file = File::open(source)?;
        let mut bytes = Vec::new();
        file.by_ref().take(2).read_to_end(&mut bytes)?;
        if bytes != b"PK" {
            bytes.extend(Quota::default().read(file)?);
            return companion::parse_saved(&bytes)
                .context("expected a folder, a zip or Competitive Companion's JSON");
        }
        file.rewind()?;
        files::from_zip(file)?
    };
    ensure!(
        !samples.is_empty(),
        "found no cases; expected pairs such as 1.in and 1.out, or input1.txt and output1.txt"
    );
    Ok(Import { samples, ..Import::default() })
}

/// Counts the bytes really read, since the sizes that a zip declares may be false.
#[derive(Default)]
struct Quota {
    used: u64,
}

impl Quota {
    fn read(&mut self, reader: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.used += reader.take(MAX_BYTES - self.used + 1).read_to_end(&mut bytes)? as u64;
        ensure!(self.used <= MAX_BYTES, "it holds more than the limit of {} MiB", MAX_BYTES >> 20);
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_limit_is_on_the_sum_of_what_is_read() {
        let mut quota = Quota { used: MAX_BYTES - 5 };
        assert_eq!(quota.read(&b"12345"[..]).unwrap(), b"12345");
        let error = quota.read(std::io::repeat(0)).unwrap_err();
        assert_eq!(error.to_string(), "it holds more than the limit of 256 MiB");
    }
}
