//! Judging one program on one case: how it ended, then its answer, then its snapshot.

use std::fs;
use std::path::Path;

use anyhow::{bail, Context, Result};

use crate::case::{Case, Kind, Part};
use crate::compare::{Comparison, Mismatch};
use crate::problem::Problem;
use crate::process::{Ending, Input, Limits, Outcome, Run, Usage};
use crate::program::Program;
use crate::referee::Referee;
use crate::snapshot::{self, Snapshot, Stdout};
use crate::tools::Tools;
use crate::verdict::Verdict;
use crate::workspace::{shown, Workspace};
use crate::{files, text, units};

/// An input up to this size is shown with a failure.
const SMALL_BYTES: u64 = 2000;
const SMALL_LINES: usize = 30;

pub(crate) struct Judge<'a> {
    pub(crate) workspace: &'a Workspace,
    pub(crate) problem: &'a Problem,
    pub(crate) tools: &'a Tools,
    pub(crate) solver: &'a Program,
    pub(crate) limits: Limits,
    pub(crate) snapshots: Snapshots,
    /// Where the solver runs, so that files it opens or leaves are not those of the cases.
    pub(crate) work_folder: &'a Path,
}

/// What snapshots are to a run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Snapshots {
    /// The solver is somebody else's: a snapshot only stands in for a missing answer.
    AsAnswers,
    /// A difference fails, and is left as a `.snap.new` file.
    Check,
    /// A difference replaces the snapshot.
    Accept,
}

pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    pub(crate) usage: Usage,
    /// One line, made visible: why it failed, or that its snapshot was written. Otherwise empty.
    pub(crate) reason: String,
    /// What there is to see of a failure. It is short whatever the solver printed.
    pub(crate) exhibits: Vec<Exhibit>,
}

pub(crate) struct Exhibit {
    pub(crate) title: String,
    /// Lines made visible; may be empty.
    pub(crate) lines: String,
    pub(crate) is_diff: bool,
}

impl Exhibit {
    pub(crate) fn new(title: &str, lines: String) -> Self {
        Self { title: text::visible(title), lines, is_diff: false }
    }
}

impl Judge<'_> {
    /// An error is a fault of the case or of a tool, not of the solver.
    pub(crate) fn judge(&self, case: &Case) -> Result<Judgement> {
        let input_file = case.input(self.workspace, self.problem, self.tools)?;
        let input = input_file.as_deref().map_or(Input::Empty, Input::File);
        let arguments = case.words(Part::Arguments)?;
        let limits = self.limits.times(if case.kind == Kind::Judge { 1 } else { 10 });
        let answer = case.answer()?;
        // Arguments may name files beside the case.
        let folder = if arguments.is_empty() { self.work_folder } else { case.folder() };
        let run = Run::new(self.solver).arguments(&arguments).folder(folder);
        let outcome = run.input(input).limits(limits).finish()?;

        let mut judgement = if let Some((verdict, reason)) = bad_ending(case, &outcome, limits) {
            Judgement::new(verdict, &outcome, reason)
        } else if let Some(Mismatch { reason, evidence }) =
            self.mismatch(case, input, answer, &outcome)?
        {
            let mut judgement = Judgement::new(Verdict::WrongAnswer, &outcome, reason);
            judgement.show("first difference", evidence);
            judgement
        } else if self.snapshots == Snapshots::AsAnswers {
            Judgement::new(Verdict::Accepted, &outcome, String::new())
        } else {
            self.settle_snapshot(case, &outcome)?
        };

        // A pending snapshot from an earlier run must not be there for `cargo insta accept`.
        let is_pending = matches!(judgement.verdict, Verdict::New | Verdict::Changed);
        if self.snapshots != Snapshots::AsAnswers && !is_pending && case.has(Part::Pending) {
            files::remove(&case.path(Part::Pending))?;
        }
        if judgement.verdict != Verdict::Accepted {
            let words = arguments.iter().map(|word| text::shell_word(word));
            judgement.show("arguments", text::head(Vec::from_iter(words).join(" ").as_bytes(), 3));
            judgement.exhibits.extend(input_file.as_deref().map(input_exhibit).transpose()?);
            if !is_pending {
                judgement.show("end of stderr", text::tail(&outcome.stderr, 10));
            }
        }
        Ok(judgement)
    }

    fn mismatch(
        &self,
        case: &Case,
        input: Input,
        answer: Option<Vec<u8>>,
        outcome: &Outcome,
    ) -> Result<Option<Mismatch>> {
        if case.kind == Kind::Invalid {
            return Ok(None);
        }
        let (referee, output) =
            (Referee::new(self.workspace, self.problem, self.tools)?, &outcome.stdout);
        // A checker knows the judge's format only, and other arguments may ask for another.
        let is_plain = case.kind == Kind::Judge || !case.has(Part::Arguments);
        if referee.has_checker() && is_plain && outcome.ending == Ending::Exited(0) {
            return referee.check(input, output, answer.as_deref());
        }
        let comparison = self.problem.comparison;
        if answer.is_some() || self.snapshots != Snapshots::AsAnswers {
            return Ok(answer.and_then(|answer| comparison.mismatch(&answer, output)));
        }

        let path = case.path(Part::Snapshot);
        if !case.has(Part::Snapshot) {
            bail!(
                "there is nothing to judge by; add the right answer as {}",
                shown(&case.path(Part::Out))
            );
        }
        let corrupt = || format!("{} is corrupt; restore it with git", shown(&path));
        Ok(match Snapshot::read(&path).with_context(corrupt)?.stdout().with_context(corrupt)? {
            Stdout::Whole(answer) => comparison.mismatch(&answer, output),
            Stdout::Cut(digest) if digest == snapshot::fingerprint(output, comparison) => None,
            Stdout::Cut(_) => Some(Mismatch {
                reason: text::visible(format!(
                    "the output's digest is not that in {}",
                    shown(&path)
                )),
                evidence: String::new(),
            }),
        })
    }

    fn settle_snapshot(&self, case: &Case, outcome: &Outcome) -> Result<Judgement> {
        let path = case.path(Part::Snapshot);
        let new = Snapshot::of(outcome, self.problem.comparison);
        let (verdict, reason, old) = match case.has(Part::Snapshot).then(|| Snapshot::read(&path)) {
            Some(Ok(old)) if old == new => {
                return Ok(Judgement::new(Verdict::Accepted, outcome, String::new()))
            }
            Some(Ok(old)) => {
                (Verdict::Changed, "the output differs from the snapshot".into(), Some(old))
            }
            Some(Err(error)) => {
                let reason = format!("the snapshot is corrupt ({error}); restore it with git");
                (Verdict::Changed, text::visible(reason), None)
            }
            None => (Verdict::New, "there is no snapshot".into(), None),
        };
        if self.snapshots == Snapshots::Accept {
            new.write(&path)?;
            return Ok(Judgement::new(Verdict::Accepted, outcome, "snapshot written".into()));
        }
        new.write(&case.path(Part::Pending))?;
        let reason = format!("{reason}; if the output is right, run again with --accept");
        let mut judgement = Judgement::new(verdict, outcome, reason);
        let (before, after) = (old.as_ref().map_or("", Snapshot::body), new.body());
        let lines = text::diff(before.as_bytes(), after.as_bytes(), 40);
        let is_cut = lines.contains('…');
        judgement.exhibits.push(Exhibit { is_diff: true, ..Exhibit::new("snapshot", lines) });
        // The difference may lie in the part of a long line that the diff leaves out.
        if is_cut && old.is_some() {
            let mismatch = Comparison::Exact.mismatch(before.as_bytes(), after.as_bytes());
            judgement.show("first difference", mismatch.map(|m| m.evidence).unwrap_or_default());
        }
        Ok(judgement)
    }
}

impl Judgement {
    fn new(verdict: Verdict, outcome: &Outcome, reason: String) -> Self {
        Self { verdict, usage: outcome.usage, reason, exhibits: Vec::new() }
    }

    fn show(&mut self, title: &str, lines: String) {
        if !lines.is_empty() {
            self.exhibits.push(Exhibit::new(title, lines));
        }
    }
}

/// The verdict and the reason, if the solver did not end as this kind of case requires.
fn bad_ending(case: &Case, outcome: &Outcome, limits: Limits) -> Option<(Verdict, String)> {
    // Status 1 is for bad input and 2 for wrong usage. A panic gives neither.
    let is_refusal = matches!(outcome.ending, Ending::Exited(1 | 2));
    let wrong = |reason: &str| Some((Verdict::WrongAnswer, reason.to_owned()));
    match case.kind {
        Kind::Invalid if outcome.ending == Ending::Exited(0) => {
            wrong("the input must be refused, but the solver exited with status 0")
        }
        Kind::Invalid if is_refusal && !outcome.stdout.is_empty() => {
            wrong("a refusal must leave stdout empty")
        }
        Kind::Invalid if is_refusal && outcome.stderr.is_empty() => {
            wrong("a refusal must say why on stderr")
        }
        Kind::Invalid if is_refusal => None,
        Kind::Beyond if is_refusal && !case.has_answer() => None,
        _ => {
            let limit = match outcome.ending {
                Ending::OutOfTime => format!(": the limit is {} of CPU", units::time(limits.time)),
                Ending::OutOfMemory => format!(": the limit is {}", units::size(limits.memory)),
                _ => String::new(),
            };
            let verdict = Verdict::of_ending(outcome.ending)?;
            Some((verdict, format!("the solver {}{limit}", outcome.ending)))
        }
    }
}

fn input_exhibit(file: &Path) -> Result<Exhibit> {
    let size = fs::metadata(file)?.len();
    let small = (size <= SMALL_BYTES).then(|| files::read(file)).transpose()?;
    let small = small.filter(|input| input.split_inclusive(|&b| b == b'\n').count() <= SMALL_LINES);
    let lines = small.map(|input| text::head(&input, SMALL_LINES)).unwrap_or_default();
    Ok(Exhibit::new(&format!("input, {size} bytes, in {}", shown(file)), lines))
}
