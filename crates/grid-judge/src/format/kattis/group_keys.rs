//! The settings of a group of cases, in `testdata.yaml` or `test_group.yaml`, or of one case.

use std::path::Path;

use anyhow::{anyhow, bail, ensure, Context, Result};
use serde::Deserialize;

use super::constants::Constants;
use super::yaml::{self, Arguments, Number, OtherKeys, Text, Words};
use crate::files::shown;
use crate::problem::{Aggregation, Grader, Rule, ScoreMode, VerdictMode};

/// Keys that have no bearing on a verdict here.
const HARMLESS_KEYS: [&str; 5] =
    ["hint", "description", "full_feedback", "input_visualizer_args", "output_visualizer_args"];
/// Keys that bear on scores. The first is from an early draft.
const UNSUPPORTED_KEYS: [&str; 3] = ["scoring", "static_validation", "static_validation_score"];

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a map of a group's settings")]
pub(super) struct GroupKeys {
    pub(super) args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    pub(super) input_validator_args: Option<Arguments>,
    #[serde(alias = "output_validator_flags")]
    pub(super) output_validator_args: Option<Arguments>,

    // The legacy format's keys for scoring. Inner groups inherit them, like those above.
    on_reject: Option<OnReject>,
    grading: Option<Grading>,
    grader_flags: Option<Words>,
    accept_score: Option<Number>,
    reject_score: Option<Number>,
    range: Option<Words>,

    // The later formats' keys for scoring.
    max_score: Option<Text>,
    score_aggregation: Option<Aggregation>,
    require_pass: Words,

    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Grading {
    Default,
    Custom,
}

impl GroupKeys {
    /// The keys in the file at `path`, if there is one, with what they inherit from these.
    pub(super) fn refined_by(
        &self,
        path: &Path,
        constants: &Constants,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let own: Self = yaml::read(path, |text| constants.fill_in(text))?;
        if let Some(key) = UNSUPPORTED_KEYS.iter().find(|&&key| own.others.contains_key(key)) {
            bail!("{}: `{key}` is not supported", shown(path));
        }
        yaml::note_keys(path, &own.others, &HARMLESS_KEYS, notes);
        let outer = self.clone();
        Ok(Self {
            args: own.args.or(outer.args),
            input_validator_args: own.input_validator_args.or(outer.input_validator_args),
            output_validator_args: own.output_validator_args.or(outer.output_validator_args),
            on_reject: own.on_reject.or(outer.on_reject),
            grading: own.grading.or(outer.grading),
            grader_flags: own.grader_flags.or(outer.grader_flags),
            accept_score: own.accept_score.or(outer.accept_score),
            reject_score: own.reject_score.or(outer.reject_score),
            range: own.range.or(outer.range),
            ..own
        })
    }

    pub(super) fn has_custom_grader(&self) -> bool {
        self.grading == Some(Grading::Custom)
    }

    /// The least and the greatest score, in the legacy format.
    pub(super) fn range(&self) -> Result<[f64; 2]> {
        let Some(Words(words)) = &self.range else { return Ok([f64::NEG_INFINITY, f64::INFINITY]) };
        let numbers: Result<Vec<f64>, _> = words.iter().map(|word| word.parse()).collect();
        numbers.ok().and_then(|both| both.try_into().ok()).context("`range` takes two numbers")
    }

    /// The legacy format's rule.
    pub(super) fn grader(&self) -> Result<Rule> {
        let mut grader = Grader {
            stops_at_failure: self.on_reject != Some(OnReject::Continue),
            accept_score: self.accept_score.map_or(1.0, |score| score.0),
            reject_score: self.reject_score.map_or(0.0, |score| score.0),
            custom_flags: None,
            verdict_mode: VerdictMode::WorstError,
            score_mode: ScoreMode::Sum,
            ignores_sample: false,
            accepts_if_any_is: false,
        };
        let Words(flags) = self.grader_flags.clone().unwrap_or_default();
        if self.has_custom_grader() {
            return Ok(Rule::Graded(Grader { custom_flags: Some(flags), ..grader }));
        }
        for flag in flags {
            match flag.as_str() {
                "worst_error" | "no_errors" => grader.verdict_mode = VerdictMode::WorstError,
                "first_error" => grader.verdict_mode = VerdictMode::FirstError,
                "always_accept" => grader.verdict_mode = VerdictMode::AlwaysAccept,
                "sum" => grader.score_mode = ScoreMode::Sum,
                "avg" => grader.score_mode = ScoreMode::Average,
                "min" => grader.score_mode = ScoreMode::Min,
                "max" => grader.score_mode = ScoreMode::Max,
                "ignore_sample" => grader.ignores_sample = true,
                "accept_if_any_accepted" => grader.accepts_if_any_is = true,
                _ => bail!("the default grader has no flag {flag:?}"),
            }
        }
        Ok(Rule::Graded(grader))
    }

    /// The later formats' rule for the group of this name.
    pub(super) fn aggregation(&self, name: &str) -> Result<Rule> {
        let is_secret = name == "secret";
        let max_score = match &self.max_score {
            None => is_secret.then_some(100.0),
            Some(Text(word)) if word == "unbounded" => None,
            Some(text) => {
                Some(Number::try_from(text.clone()).map_err(|why| anyhow!("max_score: {why}"))?.0)
            }
        };
        let usual =
            if is_secret || name.is_empty() { Aggregation::Sum } else { Aggregation::PassFail };
        let aggregation = self.score_aggregation.unwrap_or(usual);
        let is_bounded = max_score.is_some() || aggregation != Aggregation::PassFail;
        ensure!(is_bounded || name == "sample", "a pass-fail group needs a `max_score`");
        Ok(Rule::Aggregated { max_score, aggregation, require_pass: self.require_pass.0.clone() })
    }
}
