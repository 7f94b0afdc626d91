//! A problem with all that comes with it: cases, solutions and the rules for scoring.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{Case, Group, Problem, Verdict};
use crate::language;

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
    /// The outermost group, if cases are scored.
    pub(crate) scoring: Option<Group>,
    /// How to work out the time limit, if the package does not state one.
    pub(crate) timing: Option<Timing>,
    pub(crate) validators: Vec<Validator>,
    /// Keeps an unpacked archive on disk.
    pub(crate) unpacked: Option<TempDir>,
}

/// A solution that a package ships, and what is expected of it.
#[derive(Debug)]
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
    /// Whether the time limit must leave room for it.
    pub(crate) bounds_time_limit: bool,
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
    pub(crate) score: Option<RangeInclusive<f64>>,
    /// It must be accepted as a whole, with a score other than this best one.
    pub(crate) short_of: Option<f64>,
}

/// The time limit is the slowest run of a bounding solution, times `multiplier`, rounded up to a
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
            scoring: None,
            timing: None,
            validators: Vec::new(),
            unpacked: None,
        }
    }

    /// Whether its cases are scored in groups.
    pub fn is_scored(&self) -> bool {
        self.scoring.is_some()
    }

    /// Keeps only the cases that `pattern` names, or that lie in a group that it names. Scores
    /// and requirements on the cases as a whole no longer apply.
    #[doc(hidden)]
    pub fn select(&mut self, pattern: &str) {
        self.narrow(|cases| {
            cases.retain(|case| case.name == pattern || covers(pattern, &case.name));
        });
    }

    /// Like [`select`](Self::select), for cases that `remove_others` leaves.
    #[doc(hidden)]
    pub fn narrow(&mut self, remove_others: impl FnOnce(&mut Vec<Case>)) {
        remove_others(&mut self.cases);
        self.scoring = None;
        for requirement in self.solutions.iter_mut().flat_map(|found| &mut found.requirements) {
            *requirement = Requirement {
                scope: requirement.scope.take(),
                permitted: requirement.permitted.take(),
                ..Requirement::default()
            };
        }
    }
}

impl Solution {
    pub(crate) fn new(name: String, source: PathBuf, problem: &Problem) -> Self {
        let build = problem.build.clone();
        Self { name, source, build, requirements: Vec::new(), bounds_time_limit: false }
    }

    /// Whether it may get this verdict on this case.
    #[doc(hidden)]
    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        let mut requirements = self.requirements.iter().filter(|found| found.covers(case));
        requirements.all(|found| found.permitted.as_ref().is_none_or(|any| any.contains(&verdict)))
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

    pub(crate) fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|pattern| covers(pattern, case))
    }
}

/// Whether a pattern matches a path with `/` in it, or one of the folders above it.
pub(crate) fn covers(pattern: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(pattern.trim_end_matches('/'), &path[..end]))
}
