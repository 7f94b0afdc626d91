//! Programs that need no language: executables, and folders with a `build` or a `run` script.

use std::path::Path;

use anyhow::{bail, ensure, Result};
use fs_err as fs;

use super::cache::{self, CacheKey, Dependencies};
use super::toolchain::{self, MissingToolchain};
use crate::files::{self, shown};
use crate::process::{DataFile, Program};
use crate::Scratch;

/// The extensions of scripts that run without a `#!` line.
const SHELL_EXTENSIONS: [&str; 3] = ["sh", "bat", "cmd"];

/// Whether `folder` says for itself how it is built or run.
pub(super) fn are_in(folder: &Path) -> bool {
    folder.join("build").is_file() || folder.join("run").is_file()
}

/// Runs `build`, if there is one, in a copy of `folder`. The copy's `run` is the program.
pub(super) fn build(folder: &Path, scratch: &Scratch) -> Result<Program> {
    if cfg!(windows) {
        bail!(MissingToolchain::new(folder, "its scripts need a POSIX system".into()));
    }
    let mut key = CacheKey::new();
    let files = DataFile::all_in(folder)?;
    for file in &files {
        key.add_file(&file.original)?;
    }
    // The compilers that a script may count on.
    for compiler in ["cc", "c++"].into_iter().filter_map(|name| which::which(name).ok()) {
        key.add_tool(&Program::new(compiler));
    }
    cache::find_or_build(scratch, key, |place| {
        let copy = place.join("program");
        files.iter().try_for_each(|file| file.copy_into(&copy))?;
        if copy.join("build").is_file() {
            toolchain::run(&script(&copy.join("build"), folder)?.in_folder(&copy), folder)?;
        }
        ensure!(copy.join("run").is_file(), "{}: its build script made no `run`", shown(folder));
        let program = script(&copy.join("run"), folder)?;
        let read = files.into_iter().map(|file| file.original).collect();
        Ok((program, Dependencies { read, ..Dependencies::default() }))
    })
}

/// Our copy of one of `folder`'s scripts. The original may have lost its permissions in a zip.
fn script(file: &Path, folder: &Path) -> Result<Program> {
    #[cfg(unix)]
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    require_interpreter(file, folder)?;
    Ok(Program::new(file))
}

/// A file in no known language, if the system can run it.
pub(super) fn executable(file: &Path) -> Result<Program> {
    if which::which(file).is_err() {
        bail!(MissingToolchain::for_unknown_language(file));
    }
    // A program can be executable without being readable.
    let Ok(start) = files::start_of(file, 256) else { return Ok(Program::new(file)) };
    // On some file systems every file is executable, and the shell would be given this one.
    let is_text = !start.contains(&0) && !start.starts_with(b"#!");
    let is_for_shell = file
        .extension()
        .is_none_or(|found| SHELL_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)));
    if is_text && !is_for_shell {
        bail!(MissingToolchain::for_unknown_language(file));
    }
    require_interpreter(file, file)?;
    Ok(Program::new(file))
}

/// Fails if a script names an interpreter that is not installed.
fn require_interpreter(script: &Path, source: &Path) -> Result<()> {
    let line = files::interpreter_line(script)?.unwrap_or_default();
    let interpreter = match Vec::from_iter(line.split_whitespace())[..] {
        [env, name] if env.ends_with("/env") => name,
        [name, ..] => name,
        [] => return Ok(()),
    };
    if which::which(interpreter).is_err() {
        let cause = format!("it needs {interpreter:?}, which is not installed");
        bail!(MissingToolchain::new(source, cause));
    }
    Ok(())
}
