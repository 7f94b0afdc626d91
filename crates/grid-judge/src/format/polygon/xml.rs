//! The parts of `problem.xml` that bear on judging.

use std::ops::Deref;

use serde::Deserialize;

use crate::language;
use crate::problem::Problem;

/// An element whose children are all of one kind, such as `<tests>`.
#[derive(Deserialize)]
pub(super) struct List<T> {
    #[serde(rename = "$value", default = "Vec::new")]
    items: Vec<T>,
}

#[derive(Deserialize)]
pub(super) struct Descriptor {
    #[serde(default)]
    pub(super) names: List<Title>,
    pub(super) judging: Judging,
    #[serde(default)]
    pub(super) files: Files,
    #[serde(default)]
    pub(super) assets: Assets,
    #[serde(default)]
    pub(super) tags: List<Tag>,
}

#[derive(Deserialize)]
pub(super) struct Title {
    #[serde(rename = "@language", default)]
    pub(super) language: String,
    #[serde(rename = "@value")]
    pub(super) value: String,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    #[serde(rename = "@value")]
    pub(super) value: String,
}

#[derive(Deserialize)]
pub(super) struct Judging {
    #[serde(rename = "@input-file")]
    pub(super) input_file: Option<String>,
    #[serde(rename = "@output-file")]
    pub(super) output_file: Option<String>,
    #[serde(rename = "@run-count")]
    pub(super) run_count: Option<u32>,
    #[serde(rename = "testset", default)]
    pub(super) testsets: Vec<Testset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Testset {
    #[serde(rename = "@name", default)]
    pub(super) name: String,
    /// In milliseconds.
    pub(super) time_limit: u64,
    /// In bytes.
    pub(super) memory_limit: u64,
    pub(super) test_count: Option<usize>,
    /// Such as `tests/%02d`.
    pub(super) input_path_pattern: String,
    pub(super) answer_path_pattern: String,
    #[serde(default)]
    pub(super) tests: List<Test>,
    #[serde(default)]
    pub(super) groups: List<Group>,
}

#[derive(Deserialize)]
pub(super) struct Test {
    /// The generator's name and arguments.
    #[serde(rename = "@cmd")]
    pub(super) command: Option<String>,
    /// The file that the generator writes it to, in place of stdout.
    #[serde(rename = "@from-file")]
    pub(super) from_file: Option<String>,
    #[serde(rename = "@sample", default)]
    pub(super) is_sample: bool,
    #[serde(rename = "@group")]
    pub(super) group: Option<String>,
    #[serde(rename = "@points")]
    pub(super) points: Option<f64>,
}

#[derive(Deserialize)]
pub(super) struct Group {
    #[serde(rename = "@name")]
    pub(super) name: String,
    #[serde(rename = "@points")]
    pub(super) points: Option<f64>,
    #[serde(rename = "@points-policy")]
    pub(super) policy: Option<PointsPolicy>,
    #[serde(default)]
    pub(super) dependencies: List<Dependency>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PointsPolicy {
    EachTest,
    CompleteGroup,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    #[serde(rename = "@group")]
    pub(super) group: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Files {
    pub(super) resources: List<Resource>,
    pub(super) executables: List<Tool>,
}

#[derive(Deserialize)]
pub(super) struct Resource {
    #[serde(rename = "@path")]
    pub(super) path: String,
    /// The kinds of program that are built or run with it.
    #[serde(default)]
    pub(super) assets: List<Asset>,
}

#[derive(Deserialize)]
pub(super) struct Asset {
    #[serde(rename = "@name")]
    pub(super) name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Assets {
    pub(super) checker: Option<Tool>,
    pub(super) interactor: Option<Tool>,
    pub(super) validators: List<Tool>,
    /// Older packages have one, with no list around it.
    pub(super) validator: Option<Tool>,
    pub(super) solutions: List<Solution>,
}

#[derive(Deserialize)]
pub(super) struct Tool {
    pub(super) source: Source,
}

#[derive(Deserialize)]
pub(super) struct Solution {
    #[serde(rename = "@tag")]
    pub(super) tag: String,
    pub(super) source: Source,
}

#[derive(Deserialize)]
pub(super) struct Source {
    #[serde(rename = "@path")]
    pub(super) path: String,
    /// Such as `cpp.g++17` or `python.3`.
    #[serde(rename = "@type", default)]
    compiler: String,
}

impl Source {
    /// The problem's options, with the version of the language that this was written for.
    pub(super) fn build_options(&self, problem: &Problem) -> language::Options {
        let mut options = problem.build.clone();
        let standard = match self.compiler.rsplit_once("g++") {
            Some((_, year @ ("11" | "14" | "17"))) => Some(year),
            Some((_, "23")) => Some("2b"),
            _ => None,
        };
        options
            .flags
            .extend(standard.map(|year| ("cpp".into(), vec![format!("-std=gnu++{year}")])));
        if matches!(self.compiler.as_str(), "python.2" | "python.pypy2") {
            options.language = Some("python2".into());
        }
        options
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
