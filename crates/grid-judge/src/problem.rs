//! A problem and its cases, as plain data. Nothing here says where they came from.

mod case;
mod comparison;
mod group;
mod kattis_rules;
mod mismatch;
mod package;
mod tool;
mod verdict;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{ensure, Result};
use serde::Deserialize;

pub(crate) use self::case::covers;
pub use self::case::{Case, CaseInput, Kind};
pub use self::comparison::Comparison;
pub(crate) use self::group::{Aggregation, Grader, Group, Node, Rule, ScoreMode, VerdictMode};
pub use self::kattis_rules::KattisRules;
pub use self::mismatch::Mismatch;
pub use self::package::{Package, Solution};
pub(crate) use self::package::{Requirement, Timing, Validator};
pub use self::tool::{Protocol, Role, Source};
pub use self::verdict::Verdict;
use crate::language;
use crate::process::{Limits, Program};
use crate::units::{self, MIB};

/// The limits of a problem that states none.
pub(crate) const DEFAULT_LIMITS: Limits =
    Limits { time: Duration::from_secs(2), memory: 256 * MIB };

/// What a judge must know of a problem, apart from its cases.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// One word, which stands before the name of each case in reports.
    pub name: String,
    /// What its judge calls it.
    pub title: String,
    /// Where the statement is.
    pub url: Option<String>,
    /// Words to select it by.
    pub tags: Vec<String>,
    /// What a solver may use on one case.
    pub limits: Limits,
    /// Other limits for solvers in some languages, by the language's name.
    pub allowances: BTreeMap<String, Allowance>,
    /// The most that a solver may print, in bytes, if that is not the usual 64 MiB.
    pub output_limit: Option<u64>,
    /// How an output is held against the right answer.
    pub comparison: Comparison,
    /// Whether the solver converses with an interactor, instead of reading the input.
    pub is_interactive: bool,
    /// The most times that the solver runs on one case. After each, a checker or an interactor
    /// may give it another input.
    pub passes: u32,
    /// The files that stand in for stdin and stdout.
    pub files: Files,
    /// Where the solver and the tools come from. A caller may build others by its own means.
    pub sources: BTreeMap<Role, Source>,
    /// How they are built.
    pub build: language::Options,
    /// How a checker, an interactor or a validator is called, and how it answers.
    pub protocol: Protocol,
    /// The tools that follow another protocol than that.
    pub other_protocols: BTreeMap<Role, Protocol>,
    /// Further arguments for the checker or the interactor.
    pub checker_arguments: Vec<String>,
    /// The CPU time that a checker or an interactor may take, if the problem states it.
    pub(crate) checker_time: Option<Duration>,
    /// Arguments that make the problem's own solver its reference.
    pub reference_arguments: Option<Vec<String>>,
}

/// Limits that replace a problem's own, for one language or from the command line.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Allowance {
    /// CPU time per case, such as 2s or 500ms (by default the problem's)
    #[arg(long = "time-limit", value_parser = units::parse_time)]
    pub time: Option<Duration>,
    /// Memory per case, such as 64M or 1G (by default the problem's)
    #[arg(long = "memory-limit", value_name = "SIZE", value_parser = units::parse_size)]
    pub memory: Option<u64>,
}

/// Files in the solver's working folder, for judges that use files and not streams.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Files {
    /// The solver reads this instead of stdin.
    pub input: Option<String>,
    /// The solver writes this instead of stdout.
    pub output: Option<String>,
}

impl Problem {
    /// A problem with no tools, whose outputs are compared line by line.
    pub(crate) fn new(name: &str, limits: Limits) -> Self {
        Self {
            name: name.to_owned(),
            title: name.to_owned(),
            url: None,
            tags: Vec::new(),
            limits,
            allowances: BTreeMap::new(),
            output_limit: None,
            comparison: Comparison::default(),
            is_interactive: false,
            passes: 1,
            files: Files::default(),
            sources: BTreeMap::new(),
            build: language::Options::default(),
            protocol: Protocol::default(),
            other_protocols: BTreeMap::new(),
            checker_arguments: Vec::new(),
            checker_time: None,
            reference_arguments: None,
        }
    }

    /// Gives a role to `source`. A checker then decides, and an interactor makes the problem
    /// interactive.
    pub fn set_source(&mut self, role: Role, source: impl Into<Source>) {
        self.sources.insert(role, source.into());
        match role {
            Role::Checker => self.comparison = Comparison::Checker,
            Role::Interactor => self.is_interactive = true,
            _ => {}
        }
    }

    /// Has the solver use files in place of streams. An error means that it cannot use these.
    pub fn set_files(&mut self, files: Files) -> Result<()> {
        let Files { input, output } = &files;
        for name in input.iter().chain(output) {
            let parts = Vec::from_iter(Path::new(name).components());
            let is_plain =
                matches!(parts[..], [Component::Normal(_)]) && !name.contains(['/', '\\']);
            ensure!(is_plain, "`files` takes plain names such as sort.in, not {name:?}");
            ensure!(!self.is_interactive, "an interactive problem cannot have `files`");
        }
        ensure!(input.is_none() || input != output, "`files` needs two different names");
        self.files = files;
        Ok(())
    }

    /// The file or folder that a role is built from, if it is one.
    pub fn source_path(&self, role: Role) -> Option<&PathBuf> {
        match self.sources.get(&role)? {
            Source::Path(path) => Some(path),
            Source::Typed(_) => None,
        }
    }

    /// The files and folders that its settings name.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let programs = self.sources.keys().filter_map(|&role| self.source_path(role));
        programs.chain(&self.build.include_folders)
    }

    /// Gives every language those limits that `asked` holds.
    pub(crate) fn replace_limits(&mut self, asked: Allowance) {
        self.limits = asked.applied_to(self.limits);
        for allowance in self.allowances.values_mut() {
            allowance.time = asked.time.or(allowance.time);
            allowance.memory = asked.memory.or(allowance.memory);
        }
    }

    /// The limits for a solver, which may depend on its language.
    pub(crate) fn limits_for(&self, solver: &Program) -> Limits {
        let allowance = solver.language().and_then(|name| self.allowances.get(name));
        allowance.copied().unwrap_or_default().applied_to(self.limits)
    }

    /// Whether a checker or an interactor decides, so that a case needs no answer.
    pub fn is_decided_by_tool(&self) -> bool {
        self.is_interactive || self.comparison == Comparison::Checker
    }

    /// The tools that decide whether a solver is right.
    pub fn deciding_roles(&self) -> Vec<Role> {
        let mut roles = Vec::new();
        if self.is_interactive {
            roles.push(Role::Interactor);
        }
        if self.comparison == Comparison::Checker {
            roles.push(Role::Checker);
        }
        roles
    }

    /// The tools that judging these cases needs.
    pub fn roles_for(&self, cases: &[Case]) -> Vec<Role> {
        let mut roles = self.deciding_roles();
        if cases.iter().any(|case| matches!(case.input, CaseInput::Generated(_))) {
            roles.push(Role::Generator);
        }
        roles
    }

    /// How the tool with this role is spoken to. A checker or a validator that has no source here
    /// is one of a workspace's own.
    pub(crate) fn protocol_of(&self, role: Role) -> Protocol {
        if let Some(&protocol) = self.other_protocols.get(&role) {
            protocol
        } else if role == Role::Interactor || self.sources.contains_key(&role) {
            self.protocol
        } else {
            Protocol::Plain
        }
    }
}

impl Allowance {
    /// `limits`, with whichever of them this replaces.
    pub(crate) fn applied_to(self, limits: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(limits.time),
            memory: self.memory.unwrap_or(limits.memory),
        }
    }
}
