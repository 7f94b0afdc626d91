//! `submissions/`: the solutions, and what each folder and `submissions.yaml` expect of them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{ensure, Context, Result};
use serde::Deserialize;
use serde_norway::Value;

use super::metadata::Metadata;
use super::programs::programs_in;
use super::yaml::{self, Text};
use crate::files::shown;
use crate::format::tree;
use crate::problem::{covers, Package, Requirement, Solution, Verdict};

/// The format has fewer verdicts than we do. A solution that breaks the limit on memory crashes,
/// and one that breaks the limit on output may crash or be cut short.
const WRONG: &[Verdict] = &[Verdict::WrongAnswer, Verdict::OutputLimit];
const SLOW: &[Verdict] = &[Verdict::TimeLimit];
const CRASHED: &[Verdict] = &[Verdict::RuntimeError, Verdict::MemoryLimit, Verdict::OutputLimit];

/// Keys that have no bearing on a verdict.
const HARMLESS_KEYS: [&str; 2] = ["authors", "model_solution"];

#[derive(Deserialize)]
#[serde(expecting = "a map of requirements")]
struct SubmissionKeys {
    permitted: Option<Vec<Class>>,
    required: Option<Vec<Class>>,
    score: Option<ScoreRange>,
    message: Option<Text>,
    use_for_time_limit: Option<UseForTimeLimit>,
    language: Option<String>,
    entrypoint: Option<String>,
    /// Requirements on some of the cases, by their pattern, and unknown keys.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Class {
    Ac,
    Wa,
    Tle,
    Rte,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a score, or a list of two")]
enum ScoreRange {
    Exactly(f64),
    Between([f64; 2]),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "expected true, false, lower or upper")]
enum UseForTimeLimit {
    Lower,
    Upper,
    #[serde(untagged)]
    AsUsual(bool),
}

pub(super) fn add_solutions(
    package: &mut Package,
    metadata: &Metadata,
    best_score: f64,
) -> Result<()> {
    let root = package.folder.join("submissions");
    let file = root.join("submissions.yaml");
    let patterns: BTreeMap<String, Option<SubmissionKeys>> = yaml::read(&file, str::to_owned)?;
    let mut unknown = yaml::OtherKeys::new();
    for folder in tree::entries(&root)?.into_iter().filter(|path| path.is_dir()) {
        let kind = tree::name_of(&folder);
        for source in programs_in(&folder)? {
            let name = format!("{kind}/{}", tree::name_of(&source));
            let mut solution = Solution::new(name, source, &package.problem);
            let mut usual = of_folder(&kind, metadata.is_legacy, best_score);
            for (pattern, keys) in &patterns {
                let Some(keys) = keys.as_ref().filter(|_| covers(pattern, &solution.name)) else {
                    continue;
                };
                // A folder's own name replaces the keys that it gives. Other patterns add to them.
                let base = usual.take_if(|_| *pattern == kind).unwrap_or_default();
                keys.add_to(&mut solution, base, &mut unknown)
                    .with_context(|| format!("{}: {pattern}", shown(&file)))?;
            }
            solution.requirements.extend(usual);
            if solution.requirements.is_empty() {
                let note = format!("left out {}, of which nothing is expected", solution.name);
                package.notes.push(note);
                continue;
            }
            let has_score = solution.requirements.iter().any(|found| found.score.is_some());
            ensure!(
                package.is_scored || !has_score,
                "{}: `score` is only for problems of type `scoring`",
                shown(&file)
            );
            package.solutions.push(solution);
        }
    }
    yaml::note_keys(&file, &unknown, &HARMLESS_KEYS, &mut package.notes);
    for gap in unchecked(package, patterns.keys()) {
        package.notes.push(format!("{}: {gap}", shown(&file)));
    }
    Ok(())
}

/// A sentence on each expectation that can have no effect.
fn unchecked<'a>(
    package: &Package,
    patterns: impl Iterator<Item = &'a String>,
) -> BTreeSet<String> {
    let mut gaps = BTreeSet::new();
    for pattern in patterns {
        if !package.solutions.iter().any(|solution| covers(pattern, &solution.name)) {
            gaps.insert(format!("`{pattern}` matches no solution"));
        }
    }
    for requirement in package.solutions.iter().flat_map(|solution| &solution.requirements) {
        let matches_any = package.cases.iter().any(|case| requirement.covers(&case.name));
        if let (Some(scope), false) = (&requirement.scope, matches_any) {
            gaps.insert(format!("`{scope}` matches no case"));
        }
    }
    gaps
}

/// What the format expects of the solutions in a folder of this name.
fn of_folder(kind: &str, is_legacy: bool, best_score: f64) -> Option<Requirement> {
    let mut requirement = match kind {
        "accepted" => Requirement::accepted(),
        "partially_accepted" => {
            Requirement { short_of: Some(best_score), ..Requirement::default() }
        }
        "wrong_answer" => Requirement::failing(WRONG, &[]),
        "time_limit_exceeded" if is_legacy => Requirement::failing(SLOW, WRONG),
        "time_limit_exceeded" => Requirement::failing(SLOW, &[]),
        "run_time_error" if is_legacy => Requirement::failing(CRASHED, &[WRONG, SLOW].concat()),
        "run_time_error" => Requirement::failing(CRASHED, &[]),
        "brute_force" => Requirement::failing(&[SLOW, CRASHED].concat(), &[]),
        "rejected" => Requirement {
            required: Some([WRONG, SLOW, CRASHED].concat()),
            ..Requirement::default()
        },
        _ => return None,
    };
    // The legacy format's text speaks of single cases, but problemtools looks only at the whole.
    requirement.is_met_by_overall_verdict = is_legacy && requirement.required.is_some();
    requirement.bounds_time_limit =
        if is_legacy { kind == "accepted" } else { forbids_timeouts(&requirement) };
    Some(requirement)
}

fn forbids_timeouts(requirement: &Requirement) -> bool {
    requirement.permitted.as_ref().is_some_and(|any| !any.contains(&Verdict::TimeLimit))
}

impl SubmissionKeys {
    /// Adds `requirement` to `solution`, with these keys in place of its own.
    fn add_to(
        &self,
        solution: &mut Solution,
        mut requirement: Requirement,
        unknown: &mut yaml::OtherKeys,
    ) -> Result<()> {
        let build = &mut solution.build;
        build.language = self.language.clone().or(build.language.take());
        build.entry_point = self.entrypoint.clone().or(build.entry_point.take());

        let scope = requirement.scope.clone();
        if let Some(classes) = &self.permitted {
            requirement.permitted = Some(verdicts(classes));
            requirement.is_met_by_overall_verdict = false;
            requirement.bounds_time_limit = forbids_timeouts(&requirement);
        }
        requirement.required = self.required.as_deref().map(verdicts).or(requirement.required);
        requirement.message = self.message.clone().map(|message| message.0);
        requirement.score = self.score.map(|range| match range {
            ScoreRange::Exactly(score) => score..=score,
            ScoreRange::Between([least, most]) => least..=most,
        });
        let mut bound = Requirement { scope: scope.clone(), ..Requirement::default() };
        match self.use_for_time_limit {
            None | Some(UseForTimeLimit::AsUsual(true)) => {}
            Some(UseForTimeLimit::AsUsual(false)) => requirement.bounds_time_limit = false,
            Some(UseForTimeLimit::Lower) => {
                bound.permitted = Some(verdicts(&[Class::Ac, Class::Wa, Class::Rte]));
                bound.bounds_time_limit = true;
            }
            Some(UseForTimeLimit::Upper) => bound.required = Some(SLOW.to_vec()),
        }
        solution.requirements.extend([requirement, bound]);

        for (key, value) in &self.others {
            if value.is_mapping() && scope.is_none() && !HARMLESS_KEYS.contains(&key.as_str()) {
                let inner = Self::deserialize(value).with_context(|| key.clone())?;
                let scoped = Requirement { scope: Some(key.clone()), ..Requirement::default() };
                inner.add_to(solution, scoped, unknown)?;
            } else {
                unknown.insert(key.clone(), Value::Null);
            }
        }
        Ok(())
    }
}

fn verdicts(classes: &[Class]) -> Vec<Verdict> {
    let of_class = |class: &Class| match class {
        Class::Ac => &[Verdict::Accepted][..],
        Class::Wa => WRONG,
        Class::Tle => SLOW,
        Class::Rte => CRASHED,
    };
    classes.iter().flat_map(of_class).copied().collect()
}
