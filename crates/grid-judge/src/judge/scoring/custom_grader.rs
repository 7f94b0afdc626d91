//! A Kattis package's own grader. It reads a line such as `AC 30` for each member of a group, and
//! prints one for the group.

use anyhow::{Context, Result};

use super::Grade;
use crate::problem::Verdict;
use crate::process::{Input, Program, Run};
use crate::text;

/// The format has no verdicts for memory and output. A grader hears of those as `RTE` and `WA`.
const CODES: [(Verdict, &str); 8] = [
    (Verdict::Accepted, "AC"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::RuntimeError, "RTE"),
    (Verdict::MemoryLimit, "RTE"),
    (Verdict::OutputLimit, "WA"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::OutputLimit, "OLE"),
];

pub(super) fn grade(grader: &Program, flags: &[String], grades: &[Grade]) -> Result<Grade> {
    let mut lines = String::new();
    for grade in grades {
        let known = CODES.iter().find(|(verdict, _)| *verdict == grade.verdict);
        let (_, code) = known.context("the format has no such verdict")?;
        lines += &format!("{code} {}\n", grade.score);
    }
    let run = Run::new(grader).arguments(flags).input(Input::Bytes(lines.as_bytes()));
    let printed = run.finish()?.require_success("the grader")?.stdout;
    parse(&String::from_utf8_lossy(&printed)).with_context(|| {
        format!("the grader must print a verdict and a score\n{}", text::head(&printed, 3))
    })
}

fn parse(line: &str) -> Option<Grade> {
    let (word, number) = line.trim().split_once(char::is_whitespace)?;
    let &(verdict, _) = CODES.iter().find(|(_, code)| *code == word)?;
    let score = number.trim().parse().ok().filter(|score: &f64| score.is_finite())?;
    Some(Grade { verdict, score })
}
