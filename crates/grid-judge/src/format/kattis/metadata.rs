//! `problem.yaml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure, Context, Result};
use serde::Deserialize;

use super::constants::Constants;
use super::yaml::{self, Number, OtherKeys, Text, Words};
use crate::files::{self, shown};
use crate::format::manifest::{DOMJUDGE, KATTIS};
use crate::problem::{Timing, DEFAULT_LIMITS};
use crate::process::Limits;
use crate::units;

/// What the format calls typical of a judging system.
const USUAL_MEMORY_MIB: Number = Number(2048.0);
const USUAL_VALIDATION_SECONDS: Number = Number(60.0);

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
    pub(super) passes: u32,
    /// The codes of the languages that solutions may be in. None is all.
    pub(super) languages: Vec<String>,
    pub(super) max_code_bytes: Option<u64>,
    pub(super) constants: Constants,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of keys such as `name` and `limits`")]
struct ProblemKeys {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    types: Words,
    name: Option<Name>,
    limits: Option<LimitKeys>,
    validation: Words,
    validator_flags: Words,
    #[serde(alias = "scoring")]
    grading: Option<GradingKeys>,
    languages: Words,
    constants: Option<Constants>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name, or a map from languages to names")]
enum Name {
    One(Words),
    ByLanguage(BTreeMap<String, Text>),
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of limits such as `memory`")]
struct LimitKeys {
    time_limit: Option<Number>,
    time_multiplier: Option<Number>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<Number>,
    memory: Option<Number>,
    output: Option<Number>,
    code: Option<u64>,
    validation_time: Option<Number>,
    validation_passes: Option<u32>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<Number>,
}

#[derive(Deserialize)]
struct GradingKeys {
    objective: Option<String>,
}

impl Metadata {
    pub(super) fn read(folder: &Path, notes: &mut Vec<String>) -> Result<Self> {
        let path = folder.join(KATTIS);
        let mut file: ProblemKeys = yaml::read(&path, str::to_owned)?;
        let limits = file.limits.take().unwrap_or_default();
        yaml::note_keys(&path, &file.others, &HARMLESS_KEYS, notes);
        yaml::note_keys(&path, &limits.others, &HARMLESS_LIMITS, notes);
        let domjudge = domjudge_keys(folder)?;
        let time_beside = time_limit_beside(folder, &domjudge)?;
        let metadata = Self::new(file, &limits, time_beside).with_context(|| shown(&path))?;

        // These name a program on a DOMjudge server, which it makes from the package's validator.
        let may_have_validator = match metadata.has_custom_validation {
            Some(is_custom) => is_custom,
            None => folder.join("output_validator").exists(),
        };
        for key in ["special_compare", "special_run", "special_compare_args"] {
            let is_used = domjudge.get(key).is_some_and(|value| !value.is_empty());
            let is_stated = match key {
                "special_compare_args" => !metadata.validator_flags.is_empty(),
                _ => may_have_validator,
            };
            let file = shown(&folder.join(DOMJUDGE));
            ensure!(!is_used || is_stated, "{file}: `{key}` is not supported; say it in {KATTIS}");
        }
        Ok(metadata)
    }

    fn new(file: ProblemKeys, limits: &LimitKeys, time_beside: Option<Duration>) -> Result<Self> {
        let is_legacy = match file.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" | "draft") => false,
            Some(other) => {
                bail!("the format {other:?} is not supported; the latest supported one is 2025-09")
            }
        };
        for word in file.types.0.iter().chain(&file.validation.0) {
            let known =
                ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
            ensure!(known.contains(&word.as_str()), "problems of type `{word}` are not supported");
        }

        let is_interactive = file.types.has("interactive") || file.validation.has("interactive");
        let is_multi_pass = file.types.has("multi-pass") || file.validation.has("multi-pass");
        let passes = limits.validation_passes.unwrap_or(2);
        ensure!(!is_multi_pass || passes >= 2, "limits.validation_passes is at least 2");
        let is_custom = is_interactive || is_multi_pass || file.validation.has("custom");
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
            passes: if is_multi_pass { passes } else { 1 },
            languages: if file.languages.has("all") { Vec::new() } else { file.languages.0 },
            max_code_bytes: limits.code.map(|kibibytes| kibibytes.saturating_mul(1024)),
            constants: file.constants.unwrap_or_default(),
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
            Self::ByLanguage(mut names) => {
                names.remove("en").or(names.into_values().next()).map(|name| name.0)
            }
        }
    }
}

impl LimitKeys {
    fn timing(&self, is_legacy: bool) -> Result<Timing> {
        let newer = self.time_multipliers.as_ref().and_then(|keys| keys.ac_to_time_limit);
        let usual = if is_legacy { 5.0 } else { 2.0 };
        let multiplier = newer.or(self.time_multiplier).map_or(usual, |stated| stated.0);
        ensure!((1.0..=1000.0).contains(&multiplier), "a time multiplier is from 1 to 1000");
        let resolution = time("time_resolution", self.time_resolution.unwrap_or(Number(1.0)))?;
        Ok(Timing { multiplier, resolution })
    }
}

/// The lines `key = value` of DOMjudge's file, which are as PHP reads them.
fn domjudge_keys(folder: &Path) -> Result<BTreeMap<String, String>> {
    let path = folder.join(DOMJUDGE);
    let text = if path.is_file() { files::read_text(&path)? } else { String::new() };
    let mut keys = BTreeMap::new();
    for line in text.split(['\r', '\n']) {
        let (line, _comment) = line.split_once(';').unwrap_or((line, ""));
        if let Some((key, value)) = line.split_once('=') {
            let value = value.trim().trim_matches(['\'', '"']);
            keys.insert(key.trim().to_lowercase(), value.to_owned());
        }
    }
    Ok(keys)
}

/// The time limit that DOMjudge and its tools keep in a file of their own.
fn time_limit_beside(
    folder: &Path,
    domjudge: &BTreeMap<String, String>,
) -> Result<Option<Duration>> {
    let own_file = folder.join(".timelimit");
    let (path, value) = match domjudge.get("timelimit") {
        _ if own_file.is_file() => (own_file.clone(), files::read_text(&own_file)?),
        Some(value) => (folder.join(DOMJUDGE), value.clone()),
        None => return Ok(None),
    };
    let time = units::parse_time(value.trim());
    time.map(Some).map_err(|error| anyhow!("{}: {error}", shown(&path)))
}

fn time(key: &str, Number(seconds): Number) -> Result<Duration> {
    units::parse_time(&format!("{seconds:.6}s")).map_err(|error| anyhow!("limits.{key}: {error}"))
}

fn size(key: &str, Number(mebibytes): Number) -> Result<u64> {
    units::parse_size(&format!("{mebibytes}M")).map_err(|error| anyhow!("limits.{key}: {error}"))
}
