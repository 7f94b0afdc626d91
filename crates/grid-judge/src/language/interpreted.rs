//! Python and JavaScript, which run from where they lie once their syntax has been checked.

use std::env;
use std::path::PathBuf;

use anyhow::{bail, Result};

use super::build::Build;
use super::table::Language;
use super::toolchain::{self, MissingToolchain};
use crate::process::{Ending, Program, Runtime};
use crate::text;

/// Checks the syntax of its argument, and prints where the interpreter really is: a version
/// manager's shim would add its own time to every case. It is both Python 2 and Python 3, and
/// imports nothing from the current folder.
const PYTHON_CHECK: &str = "\
import sys
sys.path = [folder for folder in sys.path if folder]
import os, traceback
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError):
    sys.stderr.write(''.join(traceback.format_exception_only(*sys.exc_info()[:2])))
    sys.exit(3)
os.write(1, getattr(os, 'fsencode', str)(sys.executable))";

/// How that check exits if the source is at fault.
const SYNTAX_ERROR: Ending = Ending::Exited(3);

pub(super) fn python(build: &mut Build) -> Result<Program> {
    let source = build.sources.entry_point()?;
    let check = build.tool(&["-B", "-c", PYTHON_CHECK]).with_arguments([source]);
    let outcome = toolchain::attempt(&check, &build.sources.path)?;
    match outcome.ending {
        Ending::Exited(0) => {}
        SYNTAX_ERROR => return Err(toolchain::compile_error(&outcome, source, None)),
        ending => {
            let tool = build.tool.executable().display();
            let said = text::tail(&outcome.stderr, 5);
            let cause = format!("{tool} does not work: it {ending}\n{said}");
            bail!(MissingToolchain::new(&build.sources.path, cause));
        }
    }
    let interpreter = PathBuf::from(String::from_utf8_lossy(&outcome.stdout).into_owned());
    let mut program = Program::new(&interpreter)
        .with_arguments(build.tool.arguments())
        .with_arguments(&build.flags)
        .with_arguments([source])
        .with_variable("PYTHONUTF8", "1");
    if !build.include_folders.is_empty() {
        let mut folders = build.include_folders.clone();
        folders.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
        program = program.with_variable("PYTHONPATH", env::join_paths(folders)?);
    }
    build.dependencies.read.push(interpreter);
    Ok(without_bytecode(program, Some(build.sources.language)))
}

/// Keeps Python from writing `__pycache__` beside the modules that it imports.
pub(super) fn without_bytecode(program: Program, language: Option<&Language>) -> Program {
    match language.map(Language::name) {
        Some("python") => program.with_variable("PYTHONDONTWRITEBYTECODE", "1"),
        _ => program,
    }
}

pub(super) fn javascript(build: &mut Build) -> Result<Program> {
    let source = build.sources.entry_point()?;
    build.run(&build.tool(&["--check"]).with_arguments(&build.flags).with_arguments([source]))?;
    let node = build.tool.clone().with_limits_for(Runtime::Node);
    Ok(node.with_arguments(&build.flags).with_arguments([source]))
}
