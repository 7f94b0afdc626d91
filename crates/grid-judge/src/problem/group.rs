//! Groups of cases, and the rules that give each a verdict and a score. They are those of the
//! Kattis problem package format.

use serde::Deserialize;

#[derive(Debug)]
pub(crate) struct Group {
    /// Its path, such as `secret/subtask1`. That of the outermost group is empty.
    pub(crate) name: String,
    pub(crate) rule: Rule,
    /// In the order in which they are judged.
    pub(crate) nodes: Vec<Node>,
}

#[derive(Debug)]
pub(crate) enum Node {
    /// The name of a case.
    Case(String),
    Group(Group),
}

#[derive(Debug)]
pub(crate) enum Rule {
    /// The legacy format's grader.
    Graded(Grader),
    /// The later formats' rule.
    Aggregated {
        /// `None` is unbounded.
        max_score: Option<f64>,
        aggregation: Aggregation,
        /// Groups that must be passed for this one to score.
        require_pass: Vec<String>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Grader {
    /// Whether what follows the first failure is left out.
    pub(crate) stops_at_failure: bool,
    pub(crate) accept_score: f64,
    pub(crate) reject_score: f64,
    /// The arguments for the package's own grader, if that decides in place of the modes below.
    pub(crate) custom_flags: Option<Vec<String>>,
    pub(crate) verdict_mode: VerdictMode,
    pub(crate) score_mode: ScoreMode,
    pub(crate) ignores_sample: bool,
    pub(crate) accepts_if_any_is: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum VerdictMode {
    WorstError,
    FirstError,
    AlwaysAccept,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ScoreMode {
    Sum,
    Average,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aggregation {
    PassFail,
    Sum,
    Min,
}
