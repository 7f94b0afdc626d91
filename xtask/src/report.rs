//! The results of `verify`, for terminals, GitHub Actions and other programs. Every form is made
//! from the same entries, so that no two can disagree about a verdict.

pub(crate) mod github;
mod terminal;

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

pub(crate) use self::terminal::Terminal;
use crate::judge::Judgement;
use crate::text;
use crate::verdict::Verdict;

/// One case's result.
pub(crate) struct Entry {
    pub(crate) problem: String,
    pub(crate) name: String,
    pub(crate) file: PathBuf,
    /// An error is a case that could not be judged. It has no verdict, and counts as failed.
    pub(crate) result: Result<Judgement>,
    /// The command that repeats a failure, made visible.
    pub(crate) repeat: Option<String>,
}

impl Entry {
    pub(crate) fn passed(&self) -> bool {
        self.result.as_ref().is_ok_and(|judgement| judgement.verdict == Verdict::Accepted)
    }

    /// `PROBLEM/CASE`, made visible.
    pub(crate) fn title(&self) -> String {
        text::visible(format!("{}/{}", self.problem, self.name))
    }

    pub(crate) fn label(&self) -> String {
        self.result.as_ref().map_or("error".into(), |judgement| judgement.verdict.to_string())
    }

    /// Why it failed, made visible. Only an error takes more than one line.
    fn reason(&self) -> String {
        match &self.result {
            Ok(judgement) => judgement.reason.clone(),
            Err(error) => text::message(&format!("{error:#}")),
        }
    }

    /// Everything about a failure, as indented lines that each start with words of ours.
    pub(crate) fn details(&self) -> String {
        let mut details = format!("  why: {}\n", self.reason());
        for exhibit in self.result.iter().flat_map(|judgement| &judgement.exhibits) {
            details += &match exhibit.lines.as_str() {
                "" => format!("  {}\n", exhibit.title),
                lines => format!("  {}:\n{}\n", exhibit.title, text::quoted(lines)),
            };
        }
        details.extend(self.repeat.iter().map(|command| format!("  repeat: {command}\n")));
        details
    }
}

/// `N passed, N failed`.
fn tally(entries: &[Entry]) -> String {
    let passed = entries.iter().filter(|entry| entry.passed()).count();
    format!("{passed} passed, {} failed", entries.len() - passed)
}

pub(crate) fn json(entries: &[Entry]) -> Result<String> {
    #[derive(Default, Serialize)]
    struct Json<'a> {
        cases: Vec<Judged<'a>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        errors: Vec<Unjudged<'a>>,
    }
    #[derive(Serialize)]
    struct Judged<'a> {
        problem: &'a str,
        name: &'a str,
        verdict: Verdict,
        cpu_seconds: f64,
        wall_seconds: f64,
        peak_bytes: u64,
    }
    #[derive(Serialize)]
    struct Unjudged<'a> {
        problem: &'a str,
        name: &'a str,
        message: String,
    }

    let mut json = Json::default();
    for Entry { problem, name, result, .. } in entries {
        match result {
            Ok(Judgement { verdict, usage, .. }) => json.cases.push(Judged {
                problem,
                name,
                verdict: *verdict,
                cpu_seconds: usage.cpu.as_secs_f64(),
                wall_seconds: usage.wall.as_secs_f64(),
                peak_bytes: usage.peak_bytes,
            }),
            Err(error) => {
                json.errors.push(Unjudged { problem, name, message: format!("{error:#}") });
            }
        }
    }
    Ok(serde_json::to_string(&json)? + "\n")
}

/// A test suite for each problem, with the verdict as the type of each failure.
pub(crate) fn junit(entries: &[Entry]) -> Result<String> {
    let mut report = Report::new("verify");
    for (problem, entries) in &entries.iter().chunk_by(|entry| text::visible(&entry.problem)) {
        let mut suite = TestSuite::new(&problem);
        for entry in entries {
            let mut status = match entry.result {
                _ if entry.passed() => TestCaseStatus::success(),
                Ok(_) => TestCaseStatus::non_success(NonSuccessKind::Failure),
                Err(_) => TestCaseStatus::non_success(NonSuccessKind::Error),
            };
            if !entry.passed() {
                status.set_type(entry.label()).set_description(entry.details());
                status.set_message(format!("{}: {}", entry.label(), entry.reason()));
            }
            let mut case = TestCase::new(text::visible(&entry.name), status);
            case.set_classname(&problem);
            case.time = entry.result.as_ref().ok().map(|judgement| judgement.usage.wall);
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}
