//! Building Rust and Go.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{stack_flag, Build};
use crate::process::Program;

pub(super) fn rust(build: &mut Build) -> Result<Program> {
    // rustc refuses to be told its edition twice.
    let has_edition = build.flags.iter().any(|flag| flag.starts_with("--edition"));
    let stack = stack_flag(cfg!(target_env = "msvc")).map(|flag| format!("-Clink-arg={flag}"));
    let step = build
        .tool(&["-Copt-level=3", "--crate-name=solver", "--crate-type=bin", "--cap-lints=allow"])
        .with_arguments((!has_edition).then_some("--edition=2021"))
        .with_arguments(build.is_debug.then_some("-Cdebug-assertions"))
        .with_arguments(stack)
        .with_arguments(["--emit=link,dep-info", "--out-dir"])
        .with_arguments([&build.folder, build.sources.entry_point()?])
        .with_arguments(&build.flags);
    build.run(&step)?;
    let rules = fs_err::read_to_string(build.folder.join("solver.d"))?;
    build.depend_on_rules(rules.as_bytes())?;
    // These are what `env!` and `option_env!` asked for, as `NAME=VALUE` or `NAME`.
    for variable in rules.lines().filter_map(|line| line.strip_prefix("# env-dep:")) {
        let name = variable.split_once('=').map_or(variable, |(name, _)| name);
        build.dependencies.variables.push(name.into());
    }

    // The compiler on the PATH may be rustup's proxy, which stays the same through an update.
    let sysroot = build.run(&build.tool(&["--print=sysroot"]))?;
    let sysroot = String::from_utf8_lossy(&sysroot);
    let compiler = Path::new(sysroot.trim_end()).join("bin/rustc");
    build.dependencies.possible.push(compiler.with_extension(env::consts::EXE_EXTENSION));
    Ok(Program::new(build.executable()))
}

pub(super) fn go(build: &mut Build) -> Result<Program> {
    /// Prints the files of every package but the standard library's, and of their modules.
    const LIST_FILES: &str = "-f={{if not .Standard}}\
        {{range .GoFiles}}{{$.Dir}}/{{.}}\n{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}\n{{end}}\
        {{with .Module}}{{.GoMod}}{{end}}{{end}}";
    // Folders within the program's are other packages, which the compiler finds by itself.
    let folder = build.sources.folder();
    let is_main = |file: &&PathBuf| file.parent() == Some(folder) || !file.starts_with(folder);
    let mut files = Vec::from_iter(build.sources.files.iter().filter(is_main).cloned());
    match &mut files[..] {
        // A judge gives a submission a name of its own.
        [only] if is_ignored_by_go(only) => {
            let copy = build.folder.join("main.go");
            fs_err::copy(&only, &copy)?;
            *only = copy;
        }
        _ => files.retain(|file| !is_ignored_by_go(file)),
    }

    // Without the mode, a package other than `main` would be built as a library.
    let step = build.tool(&["build", "-buildmode=exe", "-o"]).with_arguments([build.executable()]);
    build.run(&step.with_arguments(&build.flags).with_arguments(&files).in_folder(folder))?;

    let step = build.tool(&["list", "-deps", LIST_FILES]).with_arguments(&build.flags);
    let listed = build.run(&step.with_arguments(&files).in_folder(folder))?;
    let listed = String::from_utf8_lossy(&listed);
    let read = listed.lines().filter(|line| !line.is_empty()).map(PathBuf::from);
    build.dependencies.read.extend(read.filter(|file| !file.starts_with(&build.folder)));
    Ok(Program::new(build.executable()))
}

/// Whether `go build` would take a source for a test, or for no source at all.
fn is_ignored_by_go(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['_', '.']) || name.ends_with("_test.go") || !name.ends_with(".go")
}
