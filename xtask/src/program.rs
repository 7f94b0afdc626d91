//! Something that can be run, and how a value of `--solver` becomes one.

mod compile;
mod java;

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, Context, Result};
use tempfile::TempDir;

use crate::text;
use crate::workspace::Workspace;

/// An executable and the arguments that it always gets. Clones share one build.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) executable: PathBuf,
    pub(crate) arguments: Vec<OsString>,
    /// Where it must run. A command line runs where it was typed, since it may name files.
    pub(crate) folder: Option<PathBuf>,
    /// Keeps a compiled program on disk for as long as it may be run.
    _build: Option<Arc<TempDir>>,
}

impl Program {
    /// The program at an absolute path.
    pub(crate) fn new(executable: impl Into<PathBuf>) -> Self {
        Self { executable: executable.into(), arguments: Vec::new(), folder: None, _build: None }
    }

    pub(crate) fn with_arguments(
        mut self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Makes sense of `--solver` and its like: a source file, which is built; or the path of a
    /// program, spaces and all; or else a command line.
    pub(crate) fn resolve(workspace: &Workspace, value: &str) -> Result<Self> {
        if Path::new(value).is_file() {
            return Self::from_file(workspace, Path::new(value));
        }
        // Windows paths are full of backslashes that escape nothing.
        let line = if cfg!(windows) { value.replace('\\', r"\\") } else { value.to_owned() };
        let words = text::split_words(&line).with_context(|| format!("in {value:?}"))?;
        Self::from_words(workspace, &words, &std::env::current_dir()?)
    }

    /// A command, already split into words, that is to run in `folder`. Its first word is a file,
    /// which may be source, or a program on the `PATH`.
    pub(crate) fn from_words(
        workspace: &Workspace,
        words: &[String],
        folder: &Path,
    ) -> Result<Self> {
        let Some((name, arguments)) = words.split_first() else { bail!("the command is empty") };
        let file = folder.join(name);
        let program =
            if file.is_file() && compile::is_source(&file) {
                Self::from_file(workspace, &file)?
            } else {
                let found = which::which_in(name, std::env::var_os("PATH"), folder).ok();
                Self::new(found.or(file.is_file().then_some(file)).with_context(|| {
                    format!("{name:?} is neither a file nor a program on the PATH")
                })?)
            };
        Ok(Self { folder: Some(folder.into()), ..program.with_arguments(arguments) })
    }

    /// A source file, built with optimisation, or an executable.
    pub(crate) fn from_file(workspace: &Workspace, file: &Path) -> Result<Self> {
        let file = path::absolute(file)?;
        if !file.is_file() {
            bail!("there is no file {}", file.display())
        } else if compile::is_source(&file) {
            let build = workspace.temporary_folder()?;
            let program = compile::compile(&file, build.path())?;
            Ok(Self { _build: Some(Arc::new(build)), ..program })
        } else if which::which(&file).is_ok() {
            Ok(Self::new(file))
        } else {
            bail!(
                "{} is neither executable nor a .rs, .c, .cpp, .java or .py file; \
                 give the command that runs it instead",
                file.display()
            )
        }
    }
}

/// Whether `file` is source code or an executable.
pub(crate) fn is_program(file: &Path) -> bool {
    compile::is_source(file) || path::absolute(file).is_ok_and(|file| which::which(file).is_ok())
}
