//! Turning source code or a command line into a program.
//!
//! A table has a row for each language. Each row names a recipe, which builds the way a
//! judge would, optimised and with a large stack. What is built is kept in the [`Scratch`] folder
//! until something that it was made from changes.

mod build;
mod c_family;
mod cache;
mod interpreted;
mod java_names;
mod jvm;
mod native;
mod scripts;
mod sources;
mod table;
mod toolchain;

use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{bail, Context, Result};

pub(crate) use self::c_family::header_folders;
use self::sources::SourceFiles;
pub use self::table::Language;
use self::table::Recipe;
pub use self::toolchain::MissingToolchain;
use crate::files::{self, is_made_by_tool, shown};
use crate::process::{DataFile, Program};
use crate::{text, Scratch};

/// How to build a program, beyond its language's defaults.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Flags for the compiler, or options for the interpreter, by the language's name. They come
    /// after the defaults, and before the user's `CXXFLAGS` and the like.
    pub flags: BTreeMap<String, Vec<String>>,
    /// Where else to look for C and C++ headers, Java sources and Python modules.
    pub include_folders: Vec<PathBuf>,
    /// Files to compile with the program. Those in another language are left out.
    pub more_sources: Vec<PathBuf>,
    /// A file with a `main`, to compile with a C or C++ program that has none.
    pub grader: Option<PathBuf>,
    /// Builds as a judge would, which has none of the user's headers or flags. Only the choice of a
    /// standard is kept of `CXXFLAGS` and the like.
    pub is_alone: bool,
    /// Turns on assertions and overflow checks, or for C and C++ the sanitizers.
    pub is_debug: bool,
    /// The language's code in the Kattis format, such as `python2`, where extensions do not decide.
    pub language: Option<String>,
    /// The file, or for Java and Kotlin the class, at which a program of several files starts.
    pub entry_point: Option<String>,
    /// If there are any, the program must be in one of the languages with these codes.
    pub allowed_languages: Vec<String>,
    /// The most that its sources may hold.
    pub max_code_bytes: Option<u64>,
}

/// Makes sense of `--solver` and its like: a source file or folder, which is built; or the path
/// of a program, spaces and all; or else a command line.
pub fn resolve(value: &str, options: &Options, scratch: &Scratch) -> Result<Program> {
    let path = Path::new(value);
    if path.is_file() || path.is_dir() && which::which(value).is_err() {
        return build(path, options, scratch);
    }
    from_words(&split_command(value)?, &env::current_dir()?, options, scratch)
}

/// The words of a command line that a user typed.
pub(crate) fn split_command(value: &str) -> Result<Vec<String>> {
    // Windows paths are full of backslashes that escape nothing.
    let line = if cfg!(windows) { value.replace('\\', r"\\") } else { value.to_owned() };
    text::split_words(&line).with_context(|| format!("in {value:?}"))
}

/// A command, already split into words, that is to run in `folder`. Its first word is a file,
/// which may be source, or a program on the `PATH`.
pub fn from_words(
    words: &[impl AsRef<str>],
    folder: &Path,
    options: &Options,
    scratch: &Scratch,
) -> Result<Program> {
    let words = Vec::from_iter(words.iter().map(AsRef::as_ref));
    let Some((&name, arguments)) = words.split_first() else { bail!("the command is empty") };
    let file = folder.join(name);
    let program = if file.is_file() && Language::of_file(&file).is_some() {
        build(&file, options, scratch)?
    } else if let Ok(found) = which::which_in(name, env::var_os("PATH"), folder) {
        let language = Language::of_command(&found, arguments);
        interpreted::without_bytecode(Program::new(found), language)
            .written_in(language.map(Language::name))
    } else if file.exists() && !name.is_empty() {
        build(&file, options, scratch)?
    } else {
        bail!("{name:?} is neither a file nor a program on the PATH");
    };
    Ok(program.with_arguments(arguments).in_folder(folder))
}

/// Builds a source file, or a folder that holds one program, unless that has been done already.
/// An executable is taken as it is. Nothing is written outside `scratch`.
///
/// The error is a [`MissingToolchain`] if this machine has nothing to build or run it with.
pub fn build(source: &Path, options: &Options, scratch: &Scratch) -> Result<Program> {
    let source = path::absolute(source)?;
    if !source.exists() {
        bail!("there is no file {}", shown(&source));
    }
    if scripts::are_in(&source) {
        let program = scripts::build(&source, scratch)?;
        let built_copy = program.executable().parent().unwrap_or(&source);
        let mut files = DataFile::all_in(built_copy)?;
        files.retain(|file| file.original != program.executable());
        return Ok(program.with_data_files(files));
    }
    if source.is_file() && Language::of_file(&source).is_none() {
        return scripts::executable(&source);
    }
    let sources = SourceFiles::at(&source, options)?;
    sources.require_allowed(options)?;
    let mut files = DataFile::all_in(&source)?;
    files.retain(|file| !sources.files.contains(&file.original) && !is_header(&file.name));
    files.retain(|file| !file.name.iter().take(1).any(|top| is_made_by_tool(&source.join(top))));
    let recipe = match sources.language.recipe {
        Recipe::CFamily => c_family::build,
        Recipe::Rust => native::rust,
        Recipe::Go => native::go,
        Recipe::Java => jvm::java,
        Recipe::Kotlin => jvm::kotlin,
        Recipe::Python => interpreted::python,
        Recipe::JavaScript => interpreted::javascript,
    };
    let program = build::find_or_make(sources, recipe, options, scratch)?.with_data_files(files);
    log::debug!("{} runs as {program}", shown(&source));
    Ok(program)
}

impl Language {
    /// The language of a file, or of a folder that holds one program and no script to build it.
    pub fn of(path: &Path) -> Option<&'static Self> {
        if !path.is_dir() {
            return Self::of_file(path);
        }
        let sources = SourceFiles::at(path, &Options::default()).ok();
        sources.filter(|_| !scripts::are_in(path)).map(|sources| sources.language)
    }
}

/// Whether a path names one source file, or a program that can be run.
pub fn is_program(path: &Path) -> bool {
    let is_script = || files::interpreter_line(path).is_ok_and(|line| line.is_some());
    !path.is_dir() && Language::of_file(path).is_some()
        || path.is_file() && (files::is_compiled(path) || is_script())
}

/// Whether a file is a header of C or C++.
pub fn is_header(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["h", "hh", "hpp", "hxx", "inc"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
