//! A folder to write sources in, with a cache of its own.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use grid_judge::language::{self, MissingToolchain, Options};
use grid_judge::process::{Limits, Program, Run};
use grid_judge::Scratch;
use tempfile::TempDir;

pub(crate) const MIB: u64 = 1 << 20;

/// The test harness owns `main`, so the loader is asked to call `init` before it.
#[cfg(unix)]
#[allow(unsafe_code)]
#[used]
#[cfg_attr(target_os = "linux", link_section = ".init_array")]
#[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
static INIT: extern "C" fn() = {
    extern "C" fn init() {
        grid_judge::process::init();
    }
    init
};

pub(crate) struct SourceFolder {
    root: TempDir,
    pub(crate) scratch: Scratch,
}

impl SourceFolder {
    pub(crate) fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let scratch = Scratch::new(root.path().join("scratch"));
        Self { root, scratch }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("my sources").join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: &str) -> &Self {
        grid_cli::write_whole(&self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn build(&self, name: &str, options: &Options) -> Result<Program> {
        language::build(&self.path(name), options, &self.scratch)
    }

    /// Builds with the default options.
    pub(crate) fn built(&self, name: &str) -> Result<Program> {
        self.build(name, &Options::default())
    }

    /// Writes one file and builds it.
    pub(crate) fn program(&self, name: &str, code: &str) -> Program {
        self.write(name, code).built(name).unwrap()
    }
}

/// What a program prints, without the last line's end. It must succeed.
#[track_caller]
pub(crate) fn output(program: &Program) -> String {
    let outcome = Run::new(program).finish().unwrap().require_success("the program").unwrap();
    String::from_utf8(outcome.stdout).unwrap().trim_end().into()
}

/// The program, or `None` if it needs a toolchain that `.ci/run` does not install.
#[track_caller]
pub(crate) fn unless_missing(built: Result<Program>) -> Option<Program> {
    match built {
        Err(error) if error.is::<MissingToolchain>() => {
            // The harness would hide what `eprintln!` prints.
            let _ = writeln!(std::io::stderr(), "skipped: {error}");
            None
        }
        built => Some(built.unwrap()),
    }
}

pub(crate) fn flags(language: &str, flags: &[&str]) -> Options {
    let flags = Vec::from_iter(flags.iter().map(|&flag| flag.to_owned()));
    Options { flags: [(language.into(), flags)].into(), ..Options::default() }
}

pub(crate) fn limits(milliseconds: u64, mebibytes: u64) -> Limits {
    Limits { time: Duration::from_millis(milliseconds), memory: mebibytes * MIB }
}
