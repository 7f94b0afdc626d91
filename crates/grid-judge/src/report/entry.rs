//! The results that every report is made from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::account::{Account, Exhibit, Objection};
use crate::judge::{GroupScore, Verdict};
use crate::text;

/// One case's result.
#[non_exhaustive]
pub struct Entry {
    /// The problem's name.
    pub problem: String,
    /// The case's name.
    pub name: String,
    /// Which solution was judged, where a problem's own were.
    pub solver: Option<String>,
    /// Whether the problem expects this solution to fail in this way, so that the case passes.
    pub is_expected: bool,
    /// The file that stands for the case.
    pub file: PathBuf,
    /// An error is a case that could not be judged. It has no verdict, and counts as failed.
    pub result: Result<Account>,
    /// The command that repeats a failure, safe to print.
    pub repeat: Option<String>,
}

impl Entry {
    /// An entry with no command to repeat it.
    pub fn new(problem: &str, name: &str, file: &Path, result: Result<Account>) -> Self {
        Self {
            problem: problem.into(),
            name: name.into(),
            solver: None,
            is_expected: false,
            file: file.into(),
            result,
            repeat: None,
        }
    }

    /// The judge's verdict, if it could be judged.
    pub fn verdict(&self) -> Option<Verdict> {
        self.result.as_ref().ok().map(|account| account.verdict)
    }

    /// What the caller has against a run that the judge accepted.
    pub fn objection(&self) -> Option<Objection> {
        self.result.as_ref().ok()?.objection
    }

    /// Whether it was accepted with no objection, or failed as it should.
    pub fn passed(&self) -> bool {
        self.is_expected || self.verdict() == Some(Verdict::Accepted) && self.objection().is_none()
    }

    /// Whether it failed only for a minor objection.
    pub fn is_minor_failure(&self) -> bool {
        self.objection().is_some_and(|objection| objection.is_minor)
    }

    /// Whether it failed for more than that.
    pub(crate) fn needs_a_look(&self) -> bool {
        !self.passed() && !self.is_minor_failure()
    }

    /// `PROBLEM/CASE`, and the solver if it is named, safe to print.
    pub fn title(&self) -> String {
        text::visible(format!("{}/{}", self.problem, self.name_and_solver()))
    }

    pub(super) fn name_and_solver(&self) -> String {
        match &self.solver {
            Some(solver) => format!("{} by {solver}", self.name),
            None => self.name.clone(),
        }
    }

    /// Its verdict, the label of its objection, or `error`.
    pub fn label(&self) -> String {
        self.result.as_ref().map_or("error".into(), Account::label)
    }

    /// Why it failed, safe to print. Only an error takes more than one line.
    pub(super) fn reason(&self) -> String {
        match &self.result {
            Ok(account) => account.reason.clone(),
            Err(error) => text::message(&format!("{error:#}")),
        }
    }

    pub(super) fn exhibits(&self) -> &[Exhibit] {
        self.result.as_ref().map_or(&[], |account| &account.exhibits)
    }

    /// Everything about a failure, as indented lines that each start with words of ours.
    pub fn details(&self) -> String {
        let mut details = format!("  why: {}\n", self.reason());
        for exhibit in self.exhibits() {
            details += &exhibit.to_string();
        }
        if let Some(command) = &self.repeat {
            details += &format!("  repeat: {command}\n");
        }
        details
    }
}

/// The result of a scored group of cases.
#[derive(Serialize)]
#[non_exhaustive]
pub struct GroupEntry {
    /// The problem's name.
    pub problem: String,
    /// The group's name, such as `secret/subtask1`.
    pub name: String,
    /// Which solution was judged, where a problem's own were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    /// What the group's cases come to.
    pub verdict: Verdict,
    /// What they are worth.
    pub score: f64,
}

impl GroupEntry {
    /// The entry for one solver's score in one group.
    pub fn new(problem: &str, solver: Option<String>, group: GroupScore) -> Self {
        let GroupScore { name, verdict, score } = group;
        Self { problem: problem.into(), name, solver, verdict, score }
    }
}

/// `N passed, N failed`.
pub(super) fn tally(entries: &[Entry]) -> String {
    let passed = entries.iter().filter(|entry| entry.passed()).count();
    format!("{passed} passed, {} failed", entries.len() - passed)
}
