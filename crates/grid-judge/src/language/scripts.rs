//! Programs that need no language: executables, and folders with a `build` or a `run` script.

use std::path::Path;

use anyhow::{bail, ensure, Result};
use fs_err as fs;
use walkdir::WalkDir;

use super::cache::{self, Dependencies, Key};
use super::{toolchain, MissingToolchain};
use crate::files::{self, shown};
use crate::process::Program;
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
    let mut key = Key::new();
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            key.add_file(entry.path())?;
            files.push(entry.into_path());
        }
    }
    // The compilers that a script may count on.
    for compiler in ["cc", "c++"].into_iter().filter_map(|name| which::which(name).ok()) {
        key.add_tool(&Program::new(compiler));
    }
    cache::find_or_build(scratch, key, |place| {
        let copy = place.join("program");
        for file in &files {
            let target = copy.join(file.strip_prefix(folder)?);
            fs::create_dir_all(target.parent().unwrap_or(&copy))?;
            fs::copy(file, target)?;
        }
        if copy.join("build").is_file() {
            toolchain::run(&script(&copy.join("build"), folder)?.in_folder(&copy), folder)?;
        }
        ensure!(copy.join("run").is_file(), "{}: its build script made no `run`", shown(folder));
        let program = script(&copy.join("run"), folder)?;
        Ok((program, Dependencies { read: files, ..Dependencies::default() }))
    })
}

/// Our copy of one of `folder`'s scripts. The original may have lost its permissions in a zip.
fn script(file: &Path, folder: &Path) -> Result<Program> {
    #[cfg(unix)]
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    require_interpreter(&start_of(file)?, folder)?;
    Ok(Program::new(file))
}

/// A file in no known language, if the system can run it.
pub(super) fn executable(file: &Path) -> Result<Program> {
    if which::which(file).is_err() {
        bail!(MissingToolchain::for_unknown_language(file));
    }
    // A program can be executable without being readable.
    let Ok(start) = start_of(file) else { return Ok(Program::new(file)) };
    // On some file systems every file is executable, and the shell would be given this one.
    let is_text = !start.contains('\0') && !start.starts_with("#!");
    let is_for_shell = file
        .extension()
        .is_none_or(|found| SHELL_EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)));
    if is_text && !is_for_shell {
        bail!(MissingToolchain::for_unknown_language(file));
    }
    require_interpreter(&start, file)?;
    Ok(Program::new(file))
}

fn start_of(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&files::start_of(file, 256)?).into_owned())
}

/// Fails if a script that begins with `start` names an interpreter that is not installed.
fn require_interpreter(start: &str, source: &Path) -> Result<()> {
    let line = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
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
