//! Building problems' programs. Cargo builds a crate's binary, and the tools that it keeps as the
//! examples `PROBLEM-generator` and so on. The judge builds those that have a source.

mod batch;

use anyhow::Result;
use grid_judge::format::testdata::{CaseFiles, Part};
use grid_judge::judge::Tools;
use grid_judge::language;
use grid_judge::problem::{Problem, Role};
use itertools::Itertools;
use rayon::prelude::*;

use self::batch::{Compiled, Unit};
use crate::external::phase;
use crate::workspace::{Member, Workspace};

/// A request for whichever of `roles` a problem has.
pub struct Request<'a> {
    /// The problem as the workspace declares it.
    pub member: &'a Member,
    /// The member's own, with what flags have changed.
    pub problem: &'a Problem,
    /// The programs that are wanted.
    pub roles: Vec<Role>,
}

/// A request whose source files are built, and which waits for Cargo.
struct Started<'a> {
    tools: Tools,
    units: Vec<(Role, Unit<'a>)>,
    /// The arguments that make the solver the reference, if that is how it is made.
    reference_arguments: Option<&'a Vec<String>>,
}

impl<'a> Request<'a> {
    /// Asks for the tools that it takes to judge a solver on `cases`.
    pub fn for_cases(member: &'a Member, problem: &'a Problem, cases: &[CaseFiles]) -> Self {
        let mut roles = problem.deciding_roles();
        if cases.iter().any(|case| case.has(Part::Generator)) {
            roles.push(Role::Generator);
        }
        Self { member, problem, roles }
    }

    /// Asks for the problem's solver too.
    pub fn with_solver(mut self) -> Self {
        self.roles.push(Role::Solver);
        self
    }
}

/// Builds the programs of one problem.
pub fn build(workspace: &Workspace, request: Request) -> Result<Tools> {
    build_all(workspace, &[request])?.remove(0)
}

/// Builds many problems together. Each has its own result, so that one which does not compile stops
/// no other.
pub fn build_all(workspace: &Workspace, requests: &[Request]) -> Result<Vec<Result<Tools>>> {
    let started: Vec<_> = phase("building source files", || match requests {
        [request] => vec![start(workspace, request)],
        _ => requests.par_iter().map(|request| start(workspace, request)).collect(),
    });
    let units = started.iter().flatten().flat_map(|started| &started.units);
    let units = units.map(|&(_, unit)| unit).collect_vec();
    let compiled = phase("building crates", || batch::compile(workspace, &units))?;
    Ok(started.into_iter().map(|started| started?.finish(&compiled)).collect())
}

fn start<'a>(workspace: &Workspace, request: &Request<'a>) -> Result<Started<'a>> {
    let &Request { member, problem, ref roles } = request;
    let mut tools = Tools::default();
    for role in [&[Role::Solver], Role::TOOLS].concat() {
        tools.if_missing(role, complaint(member, role));
    }
    tools.build(problem, roles, &workspace.scratch)?;

    let mut targets = Vec::new();
    let mut reference_arguments = None;
    for &role in roles.iter().filter(|role| !problem.sources.contains_key(role)) {
        if role == Role::Solver && member.has_crate() {
            targets.push((role, member.binary()?));
        } else if let Some(example) = member.example(role) {
            targets.push((role, example));
        } else if role == Role::Reference {
            reference_arguments = problem.reference_arguments.as_ref();
        }
    }
    if reference_arguments.is_some() {
        match member.problem.source_path(Role::Solver) {
            Some(source) => {
                let own = language::build(source, &problem.build, &workspace.scratch)?;
                tools.insert(Role::Reference, own);
            }
            None => targets.push((Role::Reference, member.binary()?)),
        }
    }
    let mut units = Vec::new();
    for (role, target) in targets {
        let is_checked = role == Role::Solver && problem.build.is_debug;
        units.push((role, Unit { package: member.package()?, target, is_checked }));
    }
    Ok(Started { tools, units, reference_arguments })
}

impl Started<'_> {
    fn finish(mut self, compiled: &Compiled) -> Result<Tools> {
        for (role, unit) in self.units {
            self.tools.insert(role, compiled.program(unit)?);
        }
        if let Some(arguments) = self.reference_arguments {
            let reference = self.tools.require(Role::Reference)?.clone().with_arguments(arguments);
            self.tools.insert(Role::Reference, reference);
        }
        Ok(self.tools)
    }
}

/// What to say when a problem lacks a program.
fn complaint(member: &Member, role: Role) -> String {
    let name = member.name();
    if member.has_crate() {
        format!("{name} has no {role}; write one as examples/{name}-{role}.rs in its crate")
    } else {
        format!("{name} has no {role}; name one as `{role}` in its problem.toml")
    }
}
