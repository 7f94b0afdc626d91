//! Holding a package to its own word: its inputs are valid, its solutions get what it expects of
//! them, and its time limit follows from theirs.

use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use rayon::prelude::*;

use super::referee::validate;
use super::scoring::{CaseResult, GroupScore, Results, ROUNDING, TOTAL};
use super::{Judge, Tools};
use crate::files::shown;
use crate::language::{self, MissingToolchain};
use crate::problem::{CaseInput, Package, Requirement, Solution, Verdict};
use crate::process::{Input, Limits, Program};
use crate::Scratch;

/// Solutions run under this while the time limit is worked out.
const PROVISIONAL_TIME: Duration = Duration::from_secs(60);

/// Builds a solution that a package ships, as [`language::build`] does.
pub fn build_solution(solution: &Solution, is_debug: bool, scratch: &Scratch) -> Result<Program> {
    let options = language::Options { is_debug, ..solution.build.clone() };
    language::build(&solution.source, &options, scratch)
}

/// Runs the package's input validators on its cases. An error names the first input that one
/// refuses. Otherwise gives a sentence on each validator that this machine cannot run.
pub fn validate_inputs(package: &Package, scratch: &Scratch) -> Result<Vec<String>> {
    let mut skipped = Vec::new();
    let include_folders = package.problem.build.include_folders.clone();
    let options = language::Options { include_folders, ..language::Options::default() };
    for validator in &package.validators {
        let program = language::build(&validator.source, &options, scratch);
        let program = match program {
            Err(error) if error.is::<MissingToolchain>() => {
                skipped.push(error.to_string());
                continue;
            }
            program => program.context("cannot build an input validator")?,
        };
        let refusal = package.cases.par_iter().find_map_first(|case| {
            let CaseInput::File(file) = &case.input else { return None };
            let arguments = validator.arguments.get(&case.name).map_or(&[][..], Vec::as_slice);
            let complaint =
                format!("{} is not a valid input: {}", shown(file), shown(&validator.source));
            let protocol = package.problem.protocol;
            validate(&program, protocol, arguments, Input::File(file), &complaint).err()
        });
        if let Some(error) = refusal {
            return Err(error);
        }
    }
    Ok(skipped)
}

/// The time limit of a package that states none, worked out from its solutions as its format
/// prescribes. `None` if it states one.
pub fn infer_time_limit(
    package: &Package,
    tools: &Tools,
    scratch: &Scratch,
) -> Result<Option<Duration>> {
    let Some(timing) = package.timing else { return Ok(None) };
    let limits = Limits { time: PROVISIONAL_TIME, ..package.problem.limits };
    let times = package.solutions.par_iter().map(|solution| {
        let cases = package.cases.iter().filter(|case| solution.bounds_time_limit(&case.name));
        let cases = cases.collect_vec();
        if cases.is_empty() {
            return Ok(None);
        }
        // One that does not build is reported when it is judged.
        let Ok(program) = build_solution(solution, false, scratch) else {
            return Ok(None);
        };
        let judge = Judge::new(&package.problem, tools, &program, scratch).with_limits(limits);
        let mut slowest = Duration::ZERO;
        for case in cases {
            let judgement = judge.judge(case).with_context(|| format!("in {}", case.name))?;
            // So is one that breaks the package's word, whose time means nothing.
            if !solution.permits(&case.name, judgement.verdict()) {
                return Ok(None);
            }
            slowest = slowest.max(judgement.outcome.usage.cpu);
        }
        Ok(Some(slowest))
    });
    let times: Vec<Option<Duration>> = times.collect::<Result<_>>()?;
    let slowest = times.into_iter().flatten().max().context(
        "the package states no time limit, and has no accepted solution that passes here to work \
         one out from; give --time-limit",
    )?;
    let steps = slowest.div_duration_f64(timing.resolution) * timing.multiplier;
    Ok(Some(timing.resolution.mul_f64(steps.ceil().max(1.0))))
}

/// An error says what a solution should have got on its cases as a whole, and did not. Single
/// cases are for [`Solution::permits`].
pub fn check_solution(
    package: &Package,
    solution: &Solution,
    results: &Results,
    groups: &[GroupScore],
) -> Result<()> {
    let overall = groups.last().map(|total| total.verdict);
    for requirement in &solution.requirements {
        let is_required = |verdict| requirement.required.iter().flatten().contains(&verdict);
        if !(requirement.is_met_by_overall_verdict && overall.is_some_and(is_required)) {
            check_cases(requirement, results)?;
        }
        if package.is_scored {
            check_scores(requirement, groups)?;
        } else if requirement.short_of.is_some() {
            let passes_any = results.values().any(|result| result.verdict == Verdict::Accepted);
            ensure!(passes_any, "it passes no case, but should be partly accepted");
        }
    }
    Ok(())
}

fn check_cases(requirement: &Requirement, results: &Results) -> Result<()> {
    let covered = || results.iter().filter(|(case, _)| requirement.covers(case));
    let scope = requirement.scope.as_ref().map(|scope| format!(" of {scope}")).unwrap_or_default();
    if let Some(required) = &requirement.required {
        let is_met = covered().any(|(_, result)| required.contains(&result.verdict));
        ensure!(is_met, "it should get {} on some case{scope}", required.iter().join(" or "));
    }
    if let Some(message) = &requirement.message {
        let is_said =
            covered().any(|(_, result)| String::from_utf8_lossy(&result.message).contains(message));
        ensure!(is_said, "the validator should say {message:?} on some case{scope}");
    }
    if requirement.is_met_by_overall_verdict {
        for (case, CaseResult { verdict, .. }) in covered() {
            ensure!(requirement.permits(case, *verdict), "it should not get {verdict} on {case}");
        }
    }
    Ok(())
}

fn check_scores(requirement: &Requirement, groups: &[GroupScore]) -> Result<()> {
    let pattern = requirement.scope.as_deref().unwrap_or(TOTAL);
    for group in groups.iter().filter(|group| fast_glob::glob_match(pattern, &group.name)) {
        let GroupScore { name, verdict, score } = group;
        if let Some(range) = &requirement.score {
            let (least, most) = (range.start(), range.end());
            let is_within = (least - ROUNDING..=most + ROUNDING).contains(score);
            ensure!(is_within, "it scores {score} in {name}, but should score {least} to {most}");
        }
        if let Some(best) = requirement.short_of {
            ensure!(
                *verdict == Verdict::Accepted,
                "it gets {verdict}, but should be partly accepted"
            );
            if (score - best).abs() < ROUNDING {
                bail!("it has the best score, {score}, but should be only partly accepted");
            }
        }
    }
    Ok(())
}
