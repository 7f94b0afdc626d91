//! Building a problem's own programs in release: its solver, and the generator, reference, checker
//! and validator that it may keep as the Cargo examples `PROBLEM-generator` and so on.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Stdio;

use anyhow::{bail, Context, Result};
use cargo_metadata::Message;

use crate::files;
use crate::problem::Problem;
use crate::process::{Limits, Run};
use crate::program::Program;
use crate::workspace::Workspace;

/// Whichever of a problem's programs were built.
#[derive(Default)]
pub(crate) struct Tools {
    solver: Option<Program>,
    pub(crate) generator: Option<Program>,
    pub(crate) reference: Option<Program>,
    pub(crate) checker: Option<Program>,
    pub(crate) validator: Option<Program>,
}

impl Tools {
    /// Builds the solver and every tool that the problem has.
    pub(crate) fn build(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        build(workspace, problem, Some(&problem.binary()?.name))
    }

    /// Builds the tools alone, for judging somebody else's solver.
    pub(crate) fn build_without_solver(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        build(workspace, problem, None)
    }

    /// Somebody else's solver if there is one, and otherwise the problem's own.
    pub(crate) fn solver<'a>(&'a self, other: Option<&'a Program>) -> Result<&'a Program> {
        other.or(self.solver.as_ref()).context("cargo built no solver")
    }

    /// Runs the generator, and keeps what it prints as the file `input`.
    pub(crate) fn generate(&self, problem: &Problem, words: &[String], input: &Path) -> Result<()> {
        let generator = self.generator.as_ref().with_context(|| missing(problem, "generator"))?;
        files::write_with(input, |draft| {
            let run = Run::new(generator).arguments(words).limits(Limits::TOOL).stdout_to(draft);
            run.finish()?.require_success("the generator").map(drop)
        })
    }
}

/// What to say when a problem lacks a tool.
pub(crate) fn missing(problem: &Problem, role: &str) -> String {
    let name = &problem.name;
    format!("{name} has no {role}; write one as examples/{name}-{role}.rs in its crate")
}

fn build(workspace: &Workspace, problem: &Problem, binary: Option<&str>) -> Result<Tools> {
    let example = |role| format!("{}-{role}", problem.name);
    let mut targets = Vec::from_iter(binary.map(|name| format!("--bin={name}")));
    for name in ["generator", "reference", "checker", "validator"].map(example) {
        if problem.package.targets.iter().any(|target| target.is_example() && target.name == name) {
            targets.push(format!("--example={name}"));
        }
    }
    if targets.is_empty() {
        return Ok(Tools::default());
    }

    // One package at a time, so that its features never depend on what else was asked for.
    let mut cargo = workspace.cargo();
    cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]);
    cargo.arg("--manifest-path").arg(&problem.package.manifest_path).args(targets);
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    if !output.status.success() {
        bail!("{} does not compile", problem.name);
    }

    let artifacts = Vec::from_iter(Message::parse_stream(&output.stdout[..]).filter_map(
        |message| match message {
            Ok(Message::CompilerArtifact(built)) => Some((built.target.name, built.executable?)),
            _ => None,
        },
    ));
    let program = |name: &str| {
        artifacts.iter().find(|(built, _)| built == name).map(|(_, path)| Program::new(path))
    };
    let solver = binary.and_then(program);
    let own_reference = Option::zip(solver.clone(), problem.reference_arguments.as_ref())
        .map(|(solver, arguments)| solver.with_arguments(arguments));
    Ok(Tools {
        solver,
        generator: program(&example("generator")),
        reference: program(&example("reference")).or(own_reference),
        checker: program(&example("checker")),
        validator: program(&example("validator")),
    })
}
