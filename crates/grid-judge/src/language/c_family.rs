//! Building C and C++, with GCC, Clang or MSVC.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use super::build::{flags, stack_flag, Build};
use super::{toolchain, Language, Options};
use crate::process::{Ending, Outcome, Program};

/// The C++ standards to try on a source that does not compile, with their names. Older compilers
/// know the newest only by their draft names.
const STANDARDS: [(&str, &str); 4] = [
    (DEFAULT_STANDARD, "C++20"),
    ("-std=gnu++17", "C++17"),
    ("-std=gnu++14", "C++14"),
    ("-std=gnu++2b", "C++23"),
];
const DEFAULT_STANDARD: &str = "-std=gnu++2a";

const SANITIZERS: [&str; 4] =
    ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];

pub(super) fn build(build: &mut Build) -> Result<Program> {
    if build.sources.path.is_dir() {
        build.include_folders.insert(0, build.sources.path.clone());
    }
    let name = build.tool.executable().file_stem().unwrap_or_default();
    if name.eq_ignore_ascii_case("cl") || name.eq_ignore_ascii_case("clang-cl") {
        with_msvc(build)?;
    } else {
        with_gcc(build)?;
    }
    depend_on_shadows(build);
    depend_on_libraries(build)?;
    // A flag may name an object file or a library.
    for flag in build.flags.iter().filter(|flag| Path::new(flag).is_file()) {
        build.dependencies.read.push(path::absolute(flag)?);
    }
    let program = Program::new(build.executable());
    if build.is_debug {
        // Contest programs leave their memory for the system to free.
        return Ok(program.with_variable("ASAN_OPTIONS", "detect_leaks=0"));
    }
    Ok(program)
}

/// The folders, apart from the system's, in which the compiler looks for the headers of `source`.
pub(crate) fn header_folders(source: &Path, options: &Options) -> Result<Vec<PathBuf>> {
    let Some(language) = Language::of_file(source) else { return Ok(Vec::new()) };
    let flags = flags(language, options)?;
    let mut folders = Vec::from_iter(values_of("-iquote", &flags).map(PathBuf::from));
    folders.extend_from_slice(&options.include_folders);
    folders.extend(values_of("-I", &flags).map(PathBuf::from));
    let own_variable =
        if language.name() == "cpp" { "CPLUS_INCLUDE_PATH" } else { "C_INCLUDE_PATH" };
    for paths in ["CPATH", own_variable].into_iter().filter_map(env::var_os) {
        folders.extend(env::split_paths(&paths));
    }
    Ok(folders)
}

fn is_cpp(build: &Build) -> bool {
    build.sources.language.name() == "cpp"
}

fn with_gcc(build: &mut Build) -> Result<()> {
    let standard = if is_cpp(build) { DEFAULT_STANDARD } else { "-std=gnu17" };
    let mut compiler = build.tool(&["-O2", "-DONLINE_JUDGE", standard]);
    if build.is_debug {
        compiler = compiler.with_arguments(SANITIZERS);
    }
    if cfg!(windows) {
        // Otherwise the program loads the first libstdc++ on the PATH, which may be Git's.
        compiler = compiler.with_arguments(["-static"]);
    }
    let compiler = compiler
        .with_arguments(build.include_folders.iter().map(|folder| joined("-I", folder)))
        .with_arguments(stack_flag(false))
        .with_arguments(&build.sources.files)
        .with_arguments(&build.flags);

    let rules_file = build.folder.join("rules.d");
    let step = compiler.clone().with_arguments(["-lm", "-MD", "-MF"]).with_arguments([&rules_file]);
    let step = step.with_arguments(["-o"]).with_arguments([build.executable()]);
    let outcome = toolchain::attempt(&step, &build.sources.path)?;
    if outcome.ending != Ending::Exited(0) {
        if let Some(grader) = build.grader.take().filter(|_| lacks_main(&outcome)) {
            build.sources.add(&[grader])?;
            return with_gcc(build);
        }
        let hint = standard_hint(build, &compiler, &outcome);
        return Err(toolchain::compile_error(&outcome, &build.sources.path, hint));
    }
    // Each source's rule overwrites the one before, so several need a pass of their own.
    let rules = match build.sources.files.len() {
        1 => fs_err::read(rules_file)?,
        _ => build.run(&compiler.with_arguments(["-M"]))?,
    };
    build.depend_on_rules(&rules)
}

/// Whether the linker found no `main`, in the words of GNU's, LLVM's, Apple's or MinGW's.
fn lacks_main(failure: &Outcome) -> bool {
    let said = String::from_utf8_lossy(&failure.stderr);
    ["`main'", "symbol: main", "\"_main\"", "WinMain"].iter().any(|words| said.contains(words))
}

/// Names a standard under which a source would have compiled.
fn standard_hint(build: &Build, compiler: &Program, failure: &Outcome) -> Option<String> {
    let said = String::from_utf8_lossy(&failure.stderr);
    let has_linker_failed = said.contains("ld returned") || said.contains("linker command failed");
    if !is_cpp(build) || has_linker_failed {
        return None;
    }
    let chosen = build.flags.iter().rfind(|flag| flag.starts_with("-std="));
    let used = chosen.map_or(DEFAULT_STANDARD, String::as_str);
    let (flag, name) = STANDARDS.into_par_iter().find_first(|&(flag, _)| {
        let check = compiler.clone().with_arguments(["-fsyntax-only", "-Wfatal-errors", flag]);
        flag != used && build.run(&check).is_ok()
    })?;
    let used = chosen.map_or("C++20", String::as_str);
    Some(format!("it was built as {used}, but is valid {name}: set CXXFLAGS={flag}"))
}

fn with_msvc(build: &mut Build) -> Result<()> {
    const INCLUDED: &str = "Note: including file:";
    let standard: &[&str] = if is_cpp(build) { &["/EHsc", "/std:c++20"] } else { &["/std:c17"] };
    let step = build
        .tool(&["/nologo", "/O2", "/utf-8", "/DONLINE_JUDGE", "/showIncludes"])
        // The lines that name headers are otherwise in the user's language.
        .with_variable("VSLANG", "1033")
        .with_arguments(standard)
        .with_arguments(build.is_debug.then_some("/fsanitize=address"))
        .with_arguments(build.include_folders.iter().map(|folder| joined("/I", folder)))
        .with_arguments(&build.sources.files)
        .with_arguments([joined("/Fe", &build.executable()), joined("/Fo", &build.folder.join(""))])
        .with_arguments(&build.flags)
        .with_arguments(["/link"])
        .with_arguments(stack_flag(true));
    let mut outcome = toolchain::attempt(&step, &build.sources.path)?;
    let printed = String::from_utf8_lossy(&outcome.stdout).into_owned();
    if outcome.ending != Ending::Exited(0) {
        outcome.stdout =
            printed.lines().filter(|line| !line.starts_with(INCLUDED)).join("\n").into();
        return Err(toolchain::compile_error(&outcome, &build.sources.path, None));
    }
    for header in printed.lines().filter_map(|line| line.strip_prefix(INCLUDED)) {
        build.dependencies.read.push(path::absolute(header.trim())?);
    }
    Ok(())
}

/// A header in an include folder gives way to a new one of its name that is found sooner.
fn depend_on_shadows(build: &mut Build) {
    let mut shadows = Vec::new();
    let mut earlier: Vec<PathBuf> = vec![build.sources.folder().into()];
    for folder in &build.include_folders {
        for name in build.dependencies.read.iter().filter_map(|file| file.strip_prefix(folder).ok())
        {
            shadows.extend(earlier.iter().map(|earlier| earlier.join(name)));
        }
        earlier.push(folder.clone());
    }
    build.dependencies.possible.extend(shadows);
}

/// `-lNAME` links a library that lies in a folder of `-L` or `LIBRARY_PATH`, or in the system's.
fn depend_on_libraries(build: &mut Build) -> Result<()> {
    let variable = env::var_os("LIBRARY_PATH");
    let mut folders = Vec::from_iter(variable.iter().flat_map(env::split_paths));
    folders.extend(values_of("-L", &build.flags).map(PathBuf::from));
    folders.extend(["/usr/local/lib", "/usr/lib"].map(PathBuf::from));
    for name in values_of("-l", &build.flags) {
        for (folder, extension) in folders.iter().cartesian_product(["a", "so", "dylib"]) {
            let library = folder.join(format!("lib{name}.{extension}"));
            build.dependencies.possible.push(path::absolute(library)?);
        }
    }
    Ok(())
}

/// What follows each use of `option`, in the same word or the next.
fn values_of<'a>(option: &'a str, flags: &'a [String]) -> impl Iterator<Item = &'a str> {
    flags.iter().enumerate().filter_map(move |(at, flag)| match flag.strip_prefix(option)? {
        "" => flags.get(at + 1).map(String::as_str),
        value => Some(value),
    })
}

fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}
