//! The format of `bench.toml`, which docs/internals/benchmarks.md describes.

use std::num::NonZeroUsize;

use anyhow::{bail, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::units::{Size, Time};
use grid_workspace::workspace::Member;
use itertools::Itertools;
use serde::Deserialize;

use super::rows::Speed;

/// The argument that stands for the path of the input.
pub(super) const INPUT_PATH: &str = "{input}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(default)]
    benchmark: Vec<Benchmark>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Benchmark {
    pub(super) name: String,
    #[serde(default)]
    pub(super) arguments: Vec<String>,
    pub(super) input: Option<Source>,
    #[serde(default)]
    pub(super) pipe: bool,
    /// The lines that the output must start with.
    pub(super) answer: Option<String>,
    pub(super) runs: Option<NonZeroUsize>,
    #[serde(default)]
    pub(super) slow: bool,
    pub(super) max_time: Option<Time>,
    pub(super) max_memory: Option<Size>,
    #[serde(default)]
    pub(super) against: Vec<DeclaredYardstick>,
}

/// Where an input comes from.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Source {
    Case(String),
    Generate(Vec<String>),
    Text(String),
}

#[derive(Deserialize)]
#[serde(try_from = "YardstickFields")]
pub(super) struct DeclaredYardstick {
    pub(super) kind: Kind,
    pub(super) arguments: Vec<String>,
    /// If it is not the benchmark's.
    pub(super) input: Option<Source>,
    pub(super) speed: Option<Speed>,
    /// The most memory that we may use, as a multiple of the yardstick's.
    pub(super) memory: Option<f64>,
    pub(super) same_output: bool,
}

pub(super) enum Kind {
    /// A source file in the crate's `baselines/`.
    Baseline(String),
    Command(Vec<String>),
    Benchmark(String),
    Nothing,
    TimeLimit,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct YardstickFields {
    baseline: Option<String>,
    command: Option<Vec<String>>,
    benchmark: Option<String>,
    nothing: bool,
    time_limit: bool,
    arguments: Vec<String>,
    input: Option<Source>,
    faster: Option<f64>,
    within: Option<f64>,
    memory_within: Option<f64>,
    same_output: bool,
}

impl TryFrom<YardstickFields> for DeclaredYardstick {
    type Error = &'static str;

    fn try_from(fields: YardstickFields) -> Result<Self, Self::Error> {
        let kinds = [
            fields.baseline.map(Kind::Baseline),
            fields.command.map(Kind::Command),
            fields.benchmark.map(Kind::Benchmark),
            fields.nothing.then_some(Kind::Nothing),
            fields.time_limit.then_some(Kind::TimeLimit),
        ];
        let kind = kinds.into_iter().flatten().exactly_one().map_err(|_| {
            "a yardstick has exactly one of baseline, command, benchmark, nothing and time-limit"
        })?;
        let ratios = [fields.faster, fields.within, fields.memory_within];
        if ratios.into_iter().flatten().any(|ratio| !ratio.is_normal() || ratio < 0.0) {
            return Err("a ratio is a number above 0");
        }
        let speeds = [fields.faster.map(Speed::Faster), fields.within.map(Speed::Within)];
        let speed = speeds.into_iter().flatten().at_most_one();
        let has_own_work = !fields.arguments.is_empty() || fields.input.is_some();
        if has_own_work && !matches!(kind, Kind::Baseline(_) | Kind::Command(_)) {
            return Err("only a baseline or a command takes arguments or an input");
        }
        if matches!(kind, Kind::TimeLimit) && (fields.same_output || fields.memory_within.is_some())
        {
            return Err("the time limit has neither an output nor memory");
        }
        Ok(Self {
            kind,
            arguments: fields.arguments,
            input: fields.input,
            speed: speed.map_err(|_| "a yardstick has `faster` or `within`, not both")?,
            memory: fields.memory_within,
            same_output: fields.same_output,
        })
    }
}

impl Benchmark {
    /// Whether any solution of the problem could run it.
    pub(super) fn is_plain(&self) -> bool {
        self.arguments.is_empty()
    }
}

/// A problem's benchmarks; none if it has no `bench.toml`.
pub(super) fn read(member: &Member) -> Result<Vec<Benchmark>> {
    let path = member.folder.join("bench.toml");
    if !path.exists() {
        return Ok(Vec::new());
    }
    parse(&files::read_text(&path)?).with_context(|| shown(&path))
}

fn parse(text: &str) -> Result<Vec<Benchmark>> {
    let benchmarks = toml::from_str::<Manifest>(text)?.benchmark;
    let names = || benchmarks.iter().map(|benchmark| &benchmark.name);
    if let Some(name) = names().duplicates().next() {
        bail!("two benchmarks are called {name:?}");
    }
    for yardstick in benchmarks.iter().flat_map(|benchmark| &benchmark.against) {
        match &yardstick.kind {
            Kind::Benchmark(name) if !names().contains(name) => {
                bail!("no benchmark is called {name:?}")
            }
            _ => {}
        }
    }
    Ok(benchmarks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_rather_than_ignored() {
        for (lines, cause) in [
            ("run = 3", "unknown field `run`"),
            ("runs = 0", "nonzero"),
            ("max-memory = '32'", "not a size"),
            ("[[benchmark]]\nname = 'a'", "two benchmarks"),
            ("against = [{ faster = 2 }]", "exactly one"),
            ("against = [{ nothing = true, time-limit = true }]", "exactly one"),
            ("against = [{ nothing = true, faster = 2, within = 2 }]", "not both"),
            ("against = [{ nothing = true, within = nan }]", "above 0"),
            ("against = [{ benchmark = 'b' }]", "no benchmark is called"),
            ("against = [{ benchmark = 'a', arguments = ['x'] }]", "only a baseline"),
        ] {
            let error = parse(&format!("[[benchmark]]\nname = 'a'\n{lines}")).err().unwrap();
            assert!(error.to_string().contains(cause), "{lines}: {error}");
        }
    }
}
