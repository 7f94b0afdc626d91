//! What is taken in from a source, whatever its form.

use std::fs::Permissions;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

/// The most that one source may hold.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// The cases of one source, and what it says about their problem.
#[derive(Debug, Default)]
pub(crate) struct Import {
    pub(crate) samples: Vec<Sample>,
    pub(crate) statement: Statement,
    /// A package's further keys for the new manifest.
    pub(crate) settings: toml::Table,
    /// The files that those keys name.
    pub(crate) tools: Vec<ToolFile>,
}

/// A file of one of a package's tools.
#[derive(Debug)]
pub(crate) struct ToolFile {
    /// From the manifest's folder.
    pub(super) path: PathBuf,
    pub(super) bytes: Vec<u8>,
    pub(super) permissions: Permissions,
}

impl ToolFile {
    /// Writes it for a manifest in `folder`.
    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        let path = folder.join(&self.path);
        grid_cli::write_whole(&path, &self.bytes)?;
        Ok(fs_err::set_permissions(path, self.permissions.clone())?)
    }
}

/// What a package or Competitive Companion says of a problem.
#[derive(Debug, Default)]
pub(crate) struct Statement {
    pub(crate) title: Option<String>,
    pub(crate) url: Option<String>,
    pub(crate) time_limit_milliseconds: Option<u64>,
    pub(crate) memory_limit_megabytes: Option<u64>,
    /// Whether the solver converses with the judge.
    pub(crate) is_interactive: bool,
}

/// One case, byte for byte as its source had it.
#[derive(Debug, PartialEq)]
pub(crate) struct Sample {
    /// What the source called it. Not yet fit to be a file name.
    pub(super) name: String,
    pub(super) input: Vec<u8>,
    pub(super) answer: Option<Vec<u8>>,
    /// Whether its package says that it is none of the statement's examples.
    pub(crate) is_secret: bool,
}

/// Reads the files of one source, up to [`MAX_BYTES`] in all.
#[derive(Default)]
pub(super) struct Quota {
    used: u64,
}

impl Quota {
    pub(super) fn read(&mut self, reader: impl Read) -> Result<Vec<u8>> {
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
