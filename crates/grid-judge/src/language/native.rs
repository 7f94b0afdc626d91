//! Building Rust and Go.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::job::{stack_flag, Job};
use crate::process::Program;

pub(super) fn rust(job: &mut Job) -> Result<Program> {
    // rustc refuses to be told its edition twice.
    let has_edition = job.flags.iter().any(|flag| flag.starts_with("--edition"));
    let stack = stack_flag(cfg!(target_env = "msvc")).map(|flag| format!("-Clink-arg={flag}"));
    let step = job
        .tool(&["-Copt-level=3", "--crate-name=solver", "--crate-type=bin", "--cap-lints=allow"])
        .with_arguments((!has_edition).then_some("--edition=2021"))
        .with_arguments(job.is_debug.then_some("-Cdebug-assertions"))
        .with_arguments(stack)
        .with_arguments(["--emit=link,dep-info", "--out-dir"])
        .with_arguments([&job.folder, job.sources.entry_point()?])
        .with_arguments(&job.flags);
    job.run(&step)?;
    let rules = fs_err::read_to_string(job.folder.join("solver.d"))?;
    job.depend_on_rules(rules.as_bytes())?;
    // These are what `env!` and `option_env!` asked for, as `NAME=VALUE` or `NAME`.
    for variable in rules.lines().filter_map(|line| line.strip_prefix("# env-dep:")) {
        let name = variable.split_once('=').map_or(variable, |(name, _)| name);
        job.dependencies.variables.push(name.into());
    }

    // The compiler on the PATH may be rustup's proxy, which stays the same through an update.
    let sysroot = job.run(&job.tool(&["--print=sysroot"]))?;
    let sysroot = String::from_utf8_lossy(&sysroot);
    let compiler = Path::new(sysroot.trim_end()).join("bin/rustc");
    job.dependencies.possible.push(compiler.with_extension(env::consts::EXE_EXTENSION));
    Ok(Program::new(job.executable()))
}

pub(super) fn go(job: &mut Job) -> Result<Program> {
    /// Prints the files of every package but the standard library's, and of their modules.
    const LIST_FILES: &str = "-f={{if not .Standard}}\
        {{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}\n{{end}}\
        {{with .Module}}{{.GoMod}}{{end}}{{end}}";
    // Folders within the program's are other packages, which the compiler finds by itself.
    let folder = job.sources.folder();
    let is_main = |file: &&PathBuf| file.parent() == Some(folder) || !file.starts_with(folder);
    let mut files = Vec::from_iter(job.sources.files.iter().filter(is_main).cloned());
    match &mut files[..] {
        // A judge gives a submission a name of its own.
        [only] if is_ignored_by_go(only) => {
            let copy = job.folder.join("main.go");
            fs_err::copy(&only, &copy)?;
            *only = copy;
        }
        _ => files.retain(|file| !is_ignored_by_go(file)),
    }

    // Without the mode, a package other than `main` would be built as a library.
    let step = job.tool(&["build", "-buildmode=exe", "-o"]).with_arguments([job.executable()]);
    job.run(&step.with_arguments(&job.flags).with_arguments(&files).in_folder(folder))?;

    let step = job.tool(&["list", "-deps", LIST_FILES]).with_arguments(&job.flags);
    let listed = job.run(&step.with_arguments(&files).in_folder(folder))?;
    let listed = String::from_utf8_lossy(&listed);
    let read = listed.lines().filter(|line| !line.is_empty()).map(PathBuf::from);
    job.dependencies.read.extend(read.filter(|file| !file.starts_with(&job.folder)));
    Ok(Program::new(job.executable()))
}

/// Whether `go build` would take a source for a test, or for no source at all.
fn is_ignored_by_go(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['_', '.']) || name.ends_with("_test.go") || !name.ends_with(".go")
}
