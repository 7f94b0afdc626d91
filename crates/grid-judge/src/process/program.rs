//! Something that can be run.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::runtime::Runtime;
use crate::files::is_hidden;
use crate::text;

/// An executable and the arguments that it always gets. Clones share one build.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) invocation: Invocation,
    /// Where it must run. A command line runs where it was typed, since it may name files.
    pub(crate) folder: Option<PathBuf>,
    /// What it may open by a relative path. Each run gets copies in its working folder.
    pub(crate) data_files: Vec<DataFile>,
    language: Option<&'static str>,
    /// What its build read.
    source_files: Arc<[PathBuf]>,
    /// A locked file that keeps a built program on disk for as long as it may be run.
    _lease: Option<Arc<File>>,
}

/// A file that a program finds in its working folder.
#[derive(Clone, Debug)]
pub(crate) struct DataFile {
    pub(crate) original: PathBuf,
    /// Its path from the working folder.
    pub(crate) name: PathBuf,
}

impl DataFile {
    /// Every file below `folder` that is not hidden.
    pub(crate) fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        let mut files = Vec::new();
        // A link to nothing is no file.
        for entry in walk.filter_entry(|entry| !is_hidden(entry.file_name())).flatten() {
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(folder)?.to_owned();
                files.push(Self { original: entry.into_path(), name });
            }
        }
        Ok(files)
    }

    /// Copies it into `folder`, unless a file of its name is there.
    pub(crate) fn copy_into(&self, folder: &Path) -> Result<()> {
        let copy = folder.join(&self.name);
        if !copy.exists() {
            fs_err::create_dir_all(copy.parent().unwrap_or(folder))?;
            fs_err::copy(&self.original, copy)?;
        }
        Ok(())
    }
}

/// The part of a program that can be stored. Unlike a `PathBuf`, an `OsString` serialises
/// whatever its encoding.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Invocation {
    pub(super) executable: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) variables: Vec<(OsString, OsString)>,
    /// A runtime that must be told the limits, and the place among the arguments for that.
    pub(super) runtime: Option<(Runtime, usize)>,
}

impl Program {
    /// The program at an absolute path.
    pub fn new(executable: impl Into<PathBuf>) -> Self {
        Self::invoked(Invocation { executable: executable.into().into(), ..Invocation::default() })
    }

    pub(crate) fn invoked(invocation: Invocation) -> Self {
        Self {
            invocation,
            folder: None,
            data_files: Vec::new(),
            language: None,
            source_files: Arc::default(),
            _lease: None,
        }
    }

    /// The file that is run.
    pub fn executable(&self) -> &Path {
        Path::new(&self.invocation.executable)
    }

    pub(crate) fn arguments(&self) -> &[OsString] {
        &self.invocation.arguments
    }

    /// The name of the language that it is written in, such as `cpp`, if that is known.
    pub fn language(&self) -> Option<&'static str> {
        self.language
    }

    /// The files that it was built from, headers included, as far as the compiler names them.
    pub fn source_files(&self) -> &[PathBuf] {
        &self.source_files
    }

    pub(crate) fn built_from(self, files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { source_files: files.into_iter().collect(), ..self }
    }

    /// Adds to the arguments that every run gets.
    pub fn with_arguments(mut self, more: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.invocation.arguments.extend(more.into_iter().map(Into::into));
        self
    }

    /// Sets a variable in the environment of every run.
    pub(crate) fn with_variable(
        mut self,
        name: impl Into<OsString>,
        value: impl Into<OsString>,
    ) -> Self {
        self.invocation.variables.push((name.into(), value.into()));
        self
    }

    /// Makes the next arguments those that tell `runtime` the limits of each run.
    pub(crate) fn with_limits_for(mut self, runtime: Runtime) -> Self {
        self.invocation.runtime = Some((runtime, self.invocation.arguments.len()));
        self
    }

    pub(crate) fn with_data_files(self, data_files: Vec<DataFile>) -> Self {
        Self { data_files, ..self }
    }

    /// Makes every run start in `folder`.
    pub(crate) fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    pub(crate) fn written_in(self, language: Option<&'static str>) -> Self {
        Self { language, ..self }
    }

    /// Closes `lease` once the last clone is gone.
    pub(crate) fn keeping(self, lease: File) -> Self {
        Self { _lease: Some(Arc::new(lease)), ..self }
    }
}

/// Its command line.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = [&self.invocation.executable].into_iter().chain(self.arguments());
        let words = words.map(|word| text::shell_word(&word.to_string_lossy()).into_owned());
        write!(f, "{}", words.format(" "))
    }
}
