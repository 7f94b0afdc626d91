//! The JSON report. Programs read it, so a key may be added, but never changed or removed.

use anyhow::Result;
use serde::Serialize;

use super::entry::{Entry, GroupEntry};

#[derive(Default, Serialize)]
struct Report<'a> {
    cases: Vec<Judged<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    errors: Vec<Unjudged<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    groups: &'a [GroupEntry],
}

#[derive(Serialize)]
struct Judged<'a> {
    problem: &'a str,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solver: &'a Option<String>,
    verdict: String,
    cpu_seconds: f64,
    wall_seconds: f64,
    peak_bytes: u64,
}

#[derive(Serialize)]
struct Unjudged<'a> {
    problem: &'a str,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solver: &'a Option<String>,
    message: String,
}

/// One object, on one line.
pub(crate) fn json(entries: &[Entry], groups: &[GroupEntry]) -> Result<String> {
    let mut report = Report { groups, ..Report::default() };
    for Entry { problem, name, solver, result, .. } in entries {
        match result {
            Ok(account) => report.cases.push(Judged {
                problem,
                name,
                solver,
                verdict: account.label(),
                cpu_seconds: account.usage.cpu.as_secs_f64(),
                wall_seconds: account.usage.wall.as_secs_f64(),
                peak_bytes: account.usage.peak_bytes,
            }),
            Err(error) => {
                report.errors.push(Unjudged {
                    problem,
                    name,
                    solver,
                    message: format!("{error:#}"),
                });
            }
        }
    }
    Ok(serde_json::to_string(&report)? + "\n")
}
