//! A problem with all that comes with it: cases, solutions and the rules for scoring.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{covers, Case, Group, Problem, Verdict, DEFAULT_LIMITS};
use crate::{language, Scratch};

/// What a folder or an archive holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Package {
    /// The limits and the tools.
    pub problem: Problem,
    /// In the order in which they are judged.
    pub cases: Vec<Case>,
    /// The solutions that it ships, right and wrong.
    pub solutions: Vec<Solution>,
    /// A sentence on each part that is left out.
    pub notes: Vec<String>,
    /// The folder that holds its tools.
    pub folder: PathBuf,
    /// The outermost group, if the cases form any.
    pub(crate) groups: Option<Group>,
    pub(crate) is_scored: bool,
    /// How to work out the time limit, if the package does not state one.
    pub(crate) timing: Option<Timing>,
    pub(crate) validators: Vec<Validator>,
    /// Keeps copies of its files on disk, such as those of an archive.
    pub(crate) copies: Vec<(TempDir, Scratch)>,
}

/// A solution that a package ships, and what is expected of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Such as `wrong_answer/greedy.cpp`.
    pub name: String,
    /// A file or a folder.
    pub source: PathBuf,
    /// How it is built.
    pub build: language::Options,
    /// All must hold.
    pub(crate) requirements: Vec<Requirement>,
}

/// What a solution must get on some of the cases.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requirement {
    /// A pattern for cases or groups of them. `None` is all.
    pub(crate) scope: Option<String>,
    /// Every case must get one of these. `None` permits any.
    pub(crate) permitted: Option<Vec<Verdict>>,
    /// At least one case must get one of these.
    pub(crate) required: Option<Vec<Verdict>>,
    /// Whether the two above also hold if the cases as a whole get a verdict in `required`.
    pub(crate) is_met_by_overall_verdict: bool,
    /// What the checker must say on at least one case.
    pub(crate) message: Option<String>,
    /// Whether the time limit must leave room for the runs on these cases.
    pub(crate) bounds_time_limit: bool,
    pub(crate) score: Option<RangeInclusive<f64>>,
    /// It must be accepted as a whole, with a score other than this best one.
    pub(crate) short_of: Option<f64>,
}

/// The time limit is the slowest run that bounds it, times `multiplier`, rounded up to a
/// multiple of `resolution`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub(crate) multiplier: f64,
    pub(crate) resolution: Duration,
}

/// A program that every input must satisfy.
#[derive(Debug)]
pub(crate) struct Validator {
    pub(crate) source: PathBuf,
    /// By the name of the case.
    pub(crate) arguments: HashMap<String, Vec<String>>,
}

impl Package {
    pub(crate) fn new(problem: Problem, cases: Vec<Case>, folder: &Path) -> Self {
        Self {
            problem,
            cases,
            solutions: Vec::new(),
            notes: Vec::new(),
            folder: folder.to_owned(),
            groups: None,
            is_scored: false,
            timing: None,
            validators: Vec::new(),
            copies: Vec::new(),
        }
    }

    /// A problem with the usual limits and no cases, for which nothing in `folder` is read.
    pub fn bare(folder: &Path) -> Self {
        Self::new(Problem::new("problem", DEFAULT_LIMITS), Vec::new(), folder)
    }

    /// Whether its time limit is known, and need not be worked out from its solutions.
    pub fn has_time_limit(&self) -> bool {
        self.timing.is_none()
    }

    /// Whether its cases are scored in groups.
    pub fn is_scored(&self) -> bool {
        self.is_scored
    }

    /// Whether [`select`](Self::select) would keep any case.
    pub fn has_case(&self, pattern: &str) -> bool {
        self.cases.iter().any(|case| case.is_named_by(pattern))
    }

    /// Keeps only the cases that `pattern` names, or that lie in a group that it names. Scores
    /// and requirements on the cases as a whole no longer apply.
    pub fn select(&mut self, pattern: &str) {
        self.narrow(|cases| cases.retain(|case| case.is_named_by(pattern)));
    }

    /// Like [`select`](Self::select), for cases that `remove_others` leaves.
    pub fn narrow(&mut self, remove_others: impl FnOnce(&mut Vec<Case>)) {
        remove_others(&mut self.cases);
        self.groups = None;
        self.is_scored = false;
        for requirement in self.solutions.iter_mut().flat_map(|found| &mut found.requirements) {
            *requirement = Requirement {
                scope: requirement.scope.take(),
                permitted: requirement
                    .permitted
                    .take_if(|_| !requirement.is_met_by_overall_verdict),
                ..Requirement::default()
            };
        }
    }
}

impl Solution {
    pub(crate) fn new(name: String, source: PathBuf, problem: &Problem) -> Self {
        let build = problem.build.clone();
        Self { name, source, build, requirements: Vec::new() }
    }

    /// Whether it may get this verdict on this case, as far as one case can tell.
    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        let mut requirements = self.requirements.iter();
        requirements.all(|found| found.is_met_by_overall_verdict || found.permits(case, verdict))
    }

    /// Whether the time limit must leave room for its run on this case.
    pub(crate) fn bounds_time_limit(&self, case: &str) -> bool {
        self.requirements.iter().any(|found| found.bounds_time_limit && found.covers(case))
    }
}

impl Requirement {
    /// Every case is accepted.
    pub(crate) fn accepted() -> Self {
        Self { permitted: Some(vec![Verdict::Accepted]), ..Self::default() }
    }

    /// Some case gets one of `required`, and no case gets anything else but `AC` or `tolerated`.
    pub(crate) fn failing(required: &[Verdict], tolerated: &[Verdict]) -> Self {
        Self {
            permitted: Some([&[Verdict::Accepted], required, tolerated].concat()),
            required: if required.is_empty() { None } else { Some(required.to_vec()) },
            ..Self::default()
        }
    }

    pub(crate) fn permits(&self, case: &str, verdict: Verdict) -> bool {
        !self.covers(case) || self.permitted.as_ref().is_none_or(|any| any.contains(&verdict))
    }

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|pattern| covers(pattern, case))
    }
}
