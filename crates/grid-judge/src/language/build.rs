//! One build of one program: what it is given, and what makes it the same as an earlier one.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use super::cache::{self, CacheKey, Dependencies};
use super::sources::SourceFiles;
use super::table::{Language, PYTHON_2};
use super::{toolchain, Options};
use crate::process::Program;
use crate::Scratch;

/// Windows and macOS fix the main thread's stack when linking; Linux sets it at each run.
const STACK_BYTES: u32 = 256 << 20;

/// Files in which version managers choose a version of any tool.
const VERSION_FILES: [&str; 2] = [".tool-versions", "mise.toml"];

/// What a language's build function works with.
pub(super) struct Build {
    pub(super) sources: SourceFiles,
    /// The compiler or the interpreter.
    pub(super) tool: Program,
    pub(super) runtime: Option<Program>,
    /// The problem's flags, then the user's.
    pub(super) flags: Vec<String>,
    pub(super) include_folders: Vec<PathBuf>,
    pub(super) grader: Option<PathBuf>,
    pub(super) is_debug: bool,
    /// An empty folder to build in.
    pub(super) folder: PathBuf,
    /// The build function adds the files, beyond the sources, that it came to depend on.
    pub(super) dependencies: Dependencies,
}

/// Builds `sources` by `recipe`, or finds them built.
pub(super) fn find_or_make(
    sources: SourceFiles,
    recipe: fn(&mut Build) -> Result<Program>,
    options: &Options,
    scratch: &Scratch,
) -> Result<Program> {
    let language = sources.language;
    let mut build = Build::new(sources, options)?;
    let program = cache::find_or_build(scratch, build.key()?, |folder| {
        build.folder = folder.into();
        let program = recipe(&mut build)?;
        build.dependencies.read.extend(build.sources.files);
        Ok((program, build.dependencies))
    })?;
    Ok(program.written_in(Some(language.name())))
}

impl Build {
    fn new(mut sources: SourceFiles, options: &Options) -> Result<Self> {
        sources.add(&options.more_sources)?;
        let language = sources.language;
        let is_python_2 = match &options.language {
            Some(code) => code == "python2",
            None => sources.is_python_2()?,
        };
        let tool = if is_python_2 { &PYTHON_2 } else { &language.tool };
        let include_folders = options.include_folders.iter().map(path::absolute);
        Ok(Self {
            tool: tool.find(&sources.path)?,
            runtime: language.runtime.as_ref().map(|tool| tool.find(&sources.path)).transpose()?,
            sources,
            flags: flags(language, options)?,
            grader: options.grader.clone(),
            include_folders: include_folders.collect::<Result<_, _>>()?,
            is_debug: options.is_debug,
            folder: PathBuf::new(),
            dependencies: Dependencies::default(),
        })
    }

    /// All that is known to matter before the compiler has run.
    fn key(&self) -> Result<CacheKey> {
        let language = self.sources.language;
        let here = env::current_dir()?;
        let mut key = CacheKey::new();
        key.add((&self.sources.path, &self.flags, &self.include_folders, self.is_debug));
        key.add((&self.sources.start, &self.grader));
        if !self.flags.is_empty() {
            // A flag may hold a relative path.
            key.add(&here);
        }
        for file in &self.sources.files {
            key.add_file(file)?;
        }
        for tool in [&self.tool].into_iter().chain(&self.runtime) {
            key.add_tool(tool);
        }
        for variable in language.variables {
            key.add(env::var_os(variable));
        }
        let home = env::home_dir();
        for folder in here.ancestors().chain(home.as_deref()) {
            for name in language.version_files.iter().chain(&VERSION_FILES) {
                let file = folder.join(name);
                if file.is_file() {
                    key.add_file(&file)?;
                }
            }
        }
        Ok(key)
    }

    /// The tool with these arguments.
    pub(super) fn tool(&self, arguments: &[&str]) -> Program {
        self.tool.clone().with_arguments(arguments)
    }

    /// Runs one step of the build, and returns what it printed on stdout.
    pub(super) fn run(&self, step: &Program) -> Result<Vec<u8>> {
        toolchain::run(step, &self.sources.path)
    }

    /// Where a native program goes.
    pub(super) fn executable(&self) -> PathBuf {
        self.folder.join("solver").with_extension(env::consts::EXE_EXTENSION)
    }

    /// Adds the prerequisites of a compiler's rules for `make` to the dependencies.
    pub(super) fn depend_on_rules(&mut self, rules: &[u8]) -> Result<()> {
        for file in prerequisites(&String::from_utf8_lossy(rules)) {
            self.dependencies.read.push(path::absolute(Path::new(&file))?);
        }
        Ok(())
    }
}

/// The problem's flags for a language, then the user's.
pub(super) fn flags(language: &Language, options: &Options) -> Result<Vec<String>> {
    let mut flags = options.flags.get(language.name()).cloned().unwrap_or_default();
    if let Some(variable) = language.flags_variable {
        let own = toolchain::words_in(variable)?.into_iter();
        flags.extend(own.filter(|flag| !options.is_alone || flag.starts_with("-std=")));
    }
    Ok(flags)
}

/// The linker's flag for a large stack, where one is needed.
pub(super) fn stack_flag(is_msvc: bool) -> Option<String> {
    match env::consts::OS {
        _ if is_msvc => Some(format!("/STACK:{STACK_BYTES}")),
        "windows" => Some(format!("-Wl,--stack,{STACK_BYTES}")),
        "macos" => Some(format!("-Wl,-stack_size,{STACK_BYTES:#x}")),
        _ => None,
    }
}

/// A backslash escapes only a space, a `#` or the end of a line, since Windows paths have others.
fn prerequisites(rules: &str) -> Vec<String> {
    const ESCAPED_SPACE: &str = "\0";
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", ESCAPED_SPACE);
    let lines = rules.lines().filter(|line| !line.starts_with('#'));
    let lists = lines.filter_map(|line| line.split_once(": ")).map(|(_, list)| list);
    let words = lists.flat_map(|list| list.split(' ')).filter(|word| !word.is_empty());
    words
        .map(|word| word.replace(ESCAPED_SPACE, " ").replace("\\#", "#").replace("$$", "$"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_rules_that_compilers_write() {
        let rules = "C:\\a.o: my\\ a.cpp \\\r\n C:\\lib\\b.h \\#1$$.h\nb.h:\n# env-dep:A=b: c\n";
        assert_eq!(prerequisites(rules), ["my a.cpp", "C:\\lib\\b.h", "#1$.h"]);
    }
}
