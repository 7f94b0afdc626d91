//! A problem's own programs, once they are built.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{ensure, Context, Result};
use rayon::prelude::*;

use crate::problem::{Problem, Role, Source};
use crate::process::{Program, Run};
use crate::{language, Scratch};

/// Whichever of a problem's programs were built.
#[derive(Clone, Default)]
pub struct Tools {
    programs: BTreeMap<Role, Program>,
    /// For a role that nothing fills, a message that says how to fill it.
    complaints: BTreeMap<Role, String>,
}

impl Tools {
    /// Builds whichever of `roles` the problem has a source for, in place of any that is here.
    pub fn build(&mut self, problem: &Problem, roles: &[Role], scratch: &Scratch) -> Result<()> {
        let mut sources = Vec::from_iter(&problem.sources);
        sources.retain(|(role, _)| roles.contains(role));
        let build =
            |&(&role, source): &(&Role, &Source)| (role, build(problem, role, source, scratch));
        // Starting the threads would be a good part of a small run.
        let built: Vec<_> = match &sources[..] {
            [] | [_] => sources.iter().map(build).collect(),
            _ => sources.par_iter().map(build).collect(),
        };
        for (role, program) in built {
            self.insert(role, program?);
        }
        Ok(())
    }

    /// Gives a role to `program`, in place of any that had it.
    pub fn insert(&mut self, role: Role, program: Program) {
        self.programs.insert(role, program);
    }

    /// Sets the error for when a role is needed and nothing fills it.
    pub fn if_missing(&mut self, role: Role, complaint: String) {
        self.complaints.insert(role, complaint);
    }

    /// The program with this role, if there is one.
    pub fn get(&self, role: Role) -> Option<&Program> {
        self.programs.get(&role)
    }

    /// Every program that is here.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.programs.values()
    }

    /// The program with this role.
    pub fn require(&self, role: Role) -> Result<&Program> {
        self.get(role).with_context(|| self.complaint(role))
    }

    pub(crate) fn complaint(&self, role: Role) -> String {
        match self.complaints.get(&role) {
            Some(complaint) => complaint.clone(),
            None => format!("the problem has no {role}"),
        }
    }

    /// Runs the generator, and keeps what it prints as the file `input`.
    pub fn generate(&self, arguments: &[String], input: &Path) -> Result<()> {
        let generator = self.require(Role::Generator)?;
        grid_cli::write_with(input, |draft| {
            let outcome = Run::new(generator).arguments(arguments).stdout_to(draft).finish()?;
            outcome.require_success("the generator")?;
            Ok(())
        })
    }
}

fn build(problem: &Problem, role: Role, source: &Source, scratch: &Scratch) -> Result<Program> {
    let mut options = problem.build.clone();
    if role != Role::Solver {
        options.is_debug = false;
        options.allowed_languages.clear();
        options.max_code_bytes = None;
    }
    // A judge's flags are for what is submitted to it. A tool may need a newer standard.
    if role != Role::Solver && role != Role::Reference {
        options.flags.clear();
        options.grader = None;
    }
    if let (Role::Checker | Role::Interactor, Source::Typed(line)) = (role, source) {
        require_named_sources(line).with_context(|| format!("cannot run the {role}"))?;
    }
    let program = match source {
        Source::Path(path) => language::build(path, &options, scratch),
        Source::Typed(words) => language::resolve(words, &options, scratch),
    };
    match role {
        Role::Solver => program,
        _ => program.with_context(|| format!("cannot build the {role}")),
    }
}

/// An interpreter that cannot find its script exits with a status that would read as a rejection.
fn require_named_sources(line: &str) -> Result<()> {
    if Path::new(line).exists() {
        return Ok(());
    }
    for word in language::split_command(line)?.iter().filter(|word| !word.starts_with('-')) {
        let path = Path::new(word);
        let is_source = language::Language::of(path).is_some();
        ensure!(!is_source || path.exists(), "there is no file {word}");
    }
    Ok(())
}
