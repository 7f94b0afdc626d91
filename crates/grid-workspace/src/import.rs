//! Reads cases from where people keep them, and stores them in a case folder.
//!
//! The judge reads folders and zips, so what is taken in is what `grid-judge` would judge. Each case
//! is held in memory, and is written under a name that is reduced to one harmless word.

mod companion;
mod listen;
mod model;
mod package;
mod store;

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{ensure, Context, Result};
use fs_err::File;
use grid_judge::{format, text, Scratch};

pub(crate) use self::listen::{receive, DEFAULT_PORT};
use self::model::Quota;
pub(crate) use self::model::{Import, Sample};
pub(crate) use self::package::Wanted;
pub(crate) use self::store::{is_windows_device, store, Stored};

/// Reads a folder, a zip, one input with its answer, or Competitive Companion's JSON.
pub(crate) fn read(source: &Path, wanted: Wanted, scratch: &Scratch) -> Result<Import> {
    let read = || {
        if source.is_dir() || is_zip(source)? {
            package::read(source, wanted, scratch)
        } else if let Some(case) = format::lone_case(source)? {
            package::read_lone(&case)
        } else {
            companion::parse_saved(&Quota::default().read(File::open(source)?)?)
                .context("expected a folder, a zip, an input or Competitive Companion's JSON")
        }
    };
    read().with_context(|| format!("cannot take cases from {}", source.display()))
}

/// Reads one input from stdin.
pub(crate) fn read_stdin(name: &str, answer: Option<Vec<u8>>) -> Result<Sample> {
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        text::note(format!("type the whole input, and then {key}"));
    }
    let input = Quota::default().read(io::stdin()).context("cannot take a case from stdin")?;
    ensure!(!input.is_empty(), "stdin is empty, so there is no case to add");
    Ok(Sample { name: name.into(), input, answer, is_secret: false })
}

/// Reads an answer that comes by itself.
pub(crate) fn read_answer(file: &Path) -> Result<Vec<u8>> {
    let answer = Quota::default().read(File::open(file)?);
    answer.with_context(|| format!("cannot take an answer from {}", file.display()))
}

/// A pipe is none, and must not lose its first bytes here.
fn is_zip(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(4).read_to_end(&mut start)?;
    }
    Ok(start == b"PK\x03\x04")
}
