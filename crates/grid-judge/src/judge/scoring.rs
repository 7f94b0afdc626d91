//! From the verdicts of a solver's cases to those of its groups, and their scores.

mod custom_grader;

use std::collections::BTreeMap;

use anyhow::{bail, ensure, Context, Result};

use super::{Judgement, Score, Tools};
use crate::problem::{
    Aggregation, Grader, Group, Node, Package, Role, Rule, ScoreMode, Verdict, VerdictMode,
};

/// The name under which the outermost group is reported.
pub(super) const TOTAL: &str = "total";

/// What a solver got on each case, by the case's name.
pub type Results = BTreeMap<String, CaseResult>;

/// What is kept of a judgement, to sum up a solver's cases.
#[derive(Debug)]
pub struct CaseResult {
    pub(super) verdict: Verdict,
    score: Option<Score>,
    pub(super) message: Vec<u8>,
}

impl From<&Judgement> for CaseResult {
    fn from(judgement: &Judgement) -> Self {
        let message = judgement.message.clone();
        Self { verdict: judgement.verdict(), score: judgement.score, message }
    }
}

/// What a group of cases comes to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupScore {
    /// Such as `secret/subtask1`, or `total` for the problem as a whole.
    pub name: String,
    /// Its verdict.
    pub verdict: Verdict,
    /// Its score.
    pub score: f64,
}

/// What each group comes to, inner ones first. An error means that a case has no result, that the
/// grader failed, or that a tool gave a score that the package does not allow.
pub fn score(package: &Package, tools: &Tools, results: &Results) -> Result<Vec<GroupScore>> {
    let points = package.cases.iter().filter_map(|case| Some((case.name.as_str(), case.points?)));
    let mut scorer = Scorer { tools, results, points: points.collect(), groups: Vec::new() };
    if let Some(root) = &package.groups {
        scorer.group(root)?;
    }
    Ok(scorer.groups)
}

struct Scorer<'a> {
    tools: &'a Tools,
    results: &'a Results,
    /// What the cases that have points of their own are worth.
    points: BTreeMap<&'a str, f64>,
    groups: Vec<GroupScore>,
}

#[derive(Clone, Copy)]
struct Grade {
    verdict: Verdict,
    score: f64,
}

impl Scorer<'_> {
    fn group(&mut self, group: &Group) -> Result<Grade> {
        let grade = match &group.rule {
            Rule::Graded(grader) => self.graded(group, grader)?,
            Rule::Aggregated { max_score, aggregation, require_pass } => {
                let grade = self.aggregated(group, *max_score, *aggregation)?;
                match self.first_failure_in(require_pass).with_context(|| group.name.clone())? {
                    Some(verdict) => Grade { verdict, score: 0.0 },
                    None => grade,
                }
            }
        };
        let name = if group.name.is_empty() { TOTAL } else { &group.name };
        self.groups.push(GroupScore {
            name: name.into(),
            verdict: grade.verdict,
            score: grade.score,
        });
        Ok(grade)
    }

    fn result(&self, case: &str) -> Result<(Verdict, Option<Score>)> {
        let result = self.results.get(case).with_context(|| format!("{case} has no verdict"))?;
        Ok((result.verdict, result.score))
    }

    fn graded(&mut self, group: &Group, grader: &Grader) -> Result<Grade> {
        let mut grades = Vec::new();
        for node in &group.nodes {
            let grade = match node {
                Node::Group(inner) => self.group(inner)?,
                Node::Case(name) => match self.result(name)? {
                    (verdict @ Verdict::Accepted, given) => {
                        Grade { verdict, score: worth(given, grader.accept_score) }
                    }
                    (verdict, _) => Grade { verdict, score: grader.reject_score },
                },
            };
            let is_sample = matches!(node, Node::Group(inner) if inner.name == "sample");
            if !(is_sample && grader.ignores_sample) {
                grades.push(grade);
            }
        }
        if let Some(failure) = grades.iter().position(|grade| grade.verdict != Verdict::Accepted) {
            if grader.stops_at_failure {
                grades.truncate(failure + 1);
            }
        }

        let grade = match &grader.custom_flags {
            Some(flags) => custom_grader::grade(self.tools.require(Role::Grader)?, flags, &grades)?,
            None => by_default_grader(grader, &grades),
        };
        match grade.verdict {
            Verdict::Accepted => Ok(grade),
            verdict => Ok(Grade { verdict, score: grader.reject_score }),
        }
    }

    fn aggregated(
        &mut self,
        group: &Group,
        max_score: Option<f64>,
        aggregation: Aggregation,
    ) -> Result<Grade> {
        let max_of_case = match aggregation {
            Aggregation::Sum => max_score.map(|max| max / group.nodes.len() as f64),
            Aggregation::Min | Aggregation::PassFail => max_score,
        };
        let mut grades = Vec::new();
        for node in &group.nodes {
            grades.push(match node {
                Node::Group(inner) => self.group(inner)?,
                Node::Case(name) if aggregation == Aggregation::PassFail => {
                    Grade { verdict: self.result(name)?.0, score: 0.0 }
                }
                Node::Case(name) => self.scored_case(name, max_of_case)?,
            });
        }
        let verdict = first_error(&grades);
        let score = match aggregation {
            Aggregation::PassFail if verdict == Verdict::Accepted => max_score.unwrap_or(0.0),
            Aggregation::PassFail => 0.0,
            Aggregation::Sum => combine(&grades, ScoreMode::Sum),
            Aggregation::Min => combine(&grades, ScoreMode::Min),
        };
        check_bound(&group.name, score, max_score)?;
        Ok(Grade { verdict, score })
    }

    fn scored_case(&self, name: &str, max_score: Option<f64>) -> Result<Grade> {
        let (verdict, given) = self.result(name)?;
        let max_score = self.points.get(name).copied().or(max_score);
        let score = match (given, max_score) {
            _ if verdict != Verdict::Accepted => 0.0,
            (Some(Score::Points(points)), _) => points,
            (_, Some(max_score)) => worth(given, max_score),
            (_, None) => bail!("{name} has no max_score, and the validator wrote no score.txt"),
        };
        check_bound(name, score, max_score)?;
        Ok(Grade { verdict, score })
    }

    /// The verdict of the first of these earlier groups that was not passed.
    fn first_failure_in(&self, required: &[String]) -> Result<Option<Verdict>> {
        for name in required {
            match self.groups.iter().find(|group| group.name == *name) {
                Some(group) if group.verdict != Verdict::Accepted => {
                    return Ok(Some(group.verdict))
                }
                Some(_) => {}
                // A package need not have samples.
                None if name == "sample" => {}
                None => bail!("require_pass names {name:?}, which is no earlier group"),
            }
        }
        Ok(None)
    }
}

fn by_default_grader(grader: &Grader, grades: &[Grade]) -> Grade {
    let is_any_accepted = grades.iter().any(|grade| grade.verdict == Verdict::Accepted);
    let verdict = match grader.verdict_mode {
        _ if grader.accepts_if_any_is && is_any_accepted => Verdict::Accepted,
        VerdictMode::AlwaysAccept => Verdict::Accepted,
        VerdictMode::FirstError => first_error(grades),
        VerdictMode::WorstError => worst_error(grades),
    };
    Grade { verdict, score: combine(grades, grader.score_mode) }
}

/// The score of an accepted case, which is `full` unless a tool says otherwise.
fn worth(given: Option<Score>, full: f64) -> f64 {
    match given {
        Some(Score::Points(points)) => points,
        Some(Score::Share(share)) => share * full,
        None => full,
    }
}

/// Shares of a score may add up to a hair more or less than it.
pub(super) const ROUNDING: f64 = 1e-6;

fn check_bound(name: &str, score: f64, max_score: Option<f64>) -> Result<()> {
    let max_score = max_score.unwrap_or(f64::INFINITY);
    let is_within = (0.0..=max_score + ROUNDING).contains(&score);
    ensure!(is_within, "{name} scores {score}, but the package allows 0 to {max_score}");
    Ok(())
}

fn first_error(grades: &[Grade]) -> Verdict {
    let mut verdicts = grades.iter().map(|grade| grade.verdict);
    verdicts.find(|&verdict| verdict != Verdict::Accepted).unwrap_or(Verdict::Accepted)
}

fn worst_error(grades: &[Grade]) -> Verdict {
    const WORST_FIRST: [Verdict; 5] = [
        Verdict::RuntimeError,
        Verdict::MemoryLimit,
        Verdict::TimeLimit,
        Verdict::OutputLimit,
        Verdict::WrongAnswer,
    ];
    let occurs = |verdict: &Verdict| grades.iter().any(|grade| grade.verdict == *verdict);
    WORST_FIRST.into_iter().find(occurs).unwrap_or(Verdict::Accepted)
}

fn combine(grades: &[Grade], mode: ScoreMode) -> f64 {
    let scores = grades.iter().map(|grade| grade.score);
    let combined = match mode {
        ScoreMode::Sum => scores.reduce(|a, b| a + b),
        ScoreMode::Average => scores.reduce(|a, b| a + b).map(|sum| sum / grades.len() as f64),
        ScoreMode::Min => scores.reduce(f64::min),
        ScoreMode::Max => scores.reduce(f64::max),
    };
    combined.unwrap_or(0.0)
}
