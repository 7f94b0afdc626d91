//! `problem.yaml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure, Context, Result};
use serde::Deserialize;

use super::yaml::{self, OtherKeys, Words};
use super::FILE_NAME;
use crate::files::{self, shown};
use crate::problem::{Timing, DEFAULT_LIMITS};
use crate::process::Limits;
use crate::units;

/// What the format calls typical of a judging system.
const USUAL_MEMORY_MIB: f64 = 2048.0;
const USUAL_VALIDATION_SECONDS: f64 = 60.0;

/// Keys that have no bearing on a verdict here.
const HARMLESS_KEYS: [&str; 12] = [
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "embargo-until",
    "keywords",
    "allow_file_writing",
];
const HARMLESS_LIMITS: [&str; 5] = [
    "time_safety_margin",
    "compilation_time",
    "compilation_memory",
    "validation_memory",
    "validation_output",
];

pub(super) struct Metadata {
    pub(super) is_legacy: bool,
    pub(super) title: Option<String>,
    pub(super) is_interactive: bool,
    pub(super) is_scored: bool,
    pub(super) is_low_score_best: bool,
    /// `None` where the presence of a validator decides.
    pub(super) has_custom_validation: Option<bool>,
    pub(super) validator_flags: Vec<String>,
    pub(super) limits: Limits,
    /// Where the time in `limits` is only a stand-in.
    pub(super) timing: Option<Timing>,
    pub(super) output_limit: Option<u64>,
    pub(super) validation_time: Duration,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of keys such as `name` and `limits`")]
struct File {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    types: Words,
    name: Option<Name>,
    limits: Option<LimitKeys>,
    validation: Words,
    validator_flags: Words,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    constants: Option<OtherKeys>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name, or a map from languages to names")]
enum Name {
    One(Words),
    ByLanguage(BTreeMap<String, String>),
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of limits such as `memory`")]
struct LimitKeys {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
    validation_time: Option<f64>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

#[derive(Deserialize)]
struct Grading {
    objective: Option<String>,
}

impl Metadata {
    pub(super) fn read(folder: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut file: File = yaml::read(&path)?;
        let limits = file.limits.take().unwrap_or_default();
        yaml::note_keys(&path, &file.others, &HARMLESS_KEYS, notes);
        yaml::note_keys(&path, &limits.others, &HARMLESS_LIMITS, notes);
        let time_beside = time_limit_beside(folder)?;
        Self::new(file, &limits, time_beside).with_context(|| shown(&path))
    }

    fn new(file: File, limits: &LimitKeys, time_beside: Option<Duration>) -> Result<Self> {
        let is_legacy = match file.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" | "draft") => false,
            Some(other) => {
                bail!("the format {other:?} is not supported; the latest supported one is 2025-09")
            }
        };
        for word in file.types.0.iter().chain(&file.validation.0) {
            let known = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
            ensure!(known.contains(&word.as_str()), "problems of type `{word}` are not supported");
        }
        ensure!(file.constants.is_none_or(|all| all.is_empty()), "`constants` are not supported");

        let is_interactive = file.types.has("interactive") || file.validation.has("interactive");
        let is_custom = is_interactive || file.validation.has("custom");
        let stated_time = match limits.time_limit {
            Some(seconds) => Some(time("time_limit", seconds)?),
            None => time_beside,
        };
        Ok(Self {
            is_legacy,
            title: file.name.and_then(Name::in_english),
            is_interactive,
            is_scored: file.types.has("scoring"),
            is_low_score_best: file.grading.and_then(|keys| keys.objective).as_deref()
                == Some("min"),
            has_custom_validation: if is_legacy || is_custom { Some(is_custom) } else { None },
            validator_flags: file.validator_flags.0,
            limits: Limits {
                time: stated_time.unwrap_or(DEFAULT_LIMITS.time),
                memory: size("memory", limits.memory.unwrap_or(USUAL_MEMORY_MIB))?,
            },
            timing: if stated_time.is_some() { None } else { Some(limits.timing(is_legacy)?) },
            output_limit: limits.output.map(|mebibytes| size("output", mebibytes)).transpose()?,
            validation_time: time(
                "validation_time",
                limits.validation_time.unwrap_or(USUAL_VALIDATION_SECONDS),
            )?,
        })
    }
}

impl Name {
    fn in_english(self) -> Option<String> {
        match self {
            Self::One(words) => Some(words.0.join(" ")),
            Self::ByLanguage(mut names) => names.remove("en").or(names.into_values().next()),
        }
    }
}

impl LimitKeys {
    fn timing(&self, is_legacy: bool) -> Result<Timing> {
        let newer = self.time_multipliers.as_ref().and_then(|keys| keys.ac_to_time_limit);
        let usual = if is_legacy { 5.0 } else { 2.0 };
        let multiplier = newer.or(self.time_multiplier).unwrap_or(usual);
        ensure!((1.0..=1000.0).contains(&multiplier), "a time multiplier is from 1 to 1000");
        let resolution = time("time_resolution", self.time_resolution.unwrap_or(1.0))?;
        Ok(Timing { multiplier, resolution })
    }
}

/// The time limit that DOMjudge and its tools keep in a file of their own.
fn time_limit_beside(folder: &Path) -> Result<Option<Duration>> {
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = folder.join(name);
        if !path.is_file() {
            continue;
        }
        if let Some(value) =
            files::read_text(&path)?.lines().find_map(|line| line.strip_prefix(key))
        {
            let time = units::parse_time(value.trim_matches([' ', '=', '\'', '"']));
            return time.map(Some).map_err(|error| anyhow!("{}: {error}", shown(&path)));
        }
    }
    Ok(None)
}

fn time(key: &str, seconds: f64) -> Result<Duration> {
    units::parse_time(&format!("{seconds:.6}s")).map_err(|error| anyhow!("limits.{key}: {error}"))
}

fn size(key: &str, mebibytes: f64) -> Result<u64> {
    units::parse_size(&format!("{mebibytes}M")).map_err(|error| anyhow!("limits.{key}: {error}"))
}
