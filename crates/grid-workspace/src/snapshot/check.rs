//! What a case's snapshot adds to a judgement.

use anyhow::{anyhow, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::format::testdata::{CaseFiles, Part};
use grid_judge::judge::{Fault, Judge, Judgement, Verdict};
use grid_judge::problem::{Comparison, Kind};
use grid_judge::report::{Account, Entry, Exhibit, Objection};
use grid_judge::text;

use super::format::{fingerprint, Snapshot, Stdout};
use crate::workspace::{Member, SnapshotScope, Workspace, PENDING, SNAPSHOT};

const NEW: Objection = Objection { label: "NEW", is_minor: false };
const CHANGED: Objection = Objection { label: "CHANGED", is_minor: false };

/// What snapshots are to a run.
#[derive(Clone, Copy, PartialEq)]
pub enum SnapshotMode {
    /// The solver is somebody else's: a snapshot only stands in for a missing answer.
    AsAnswers,
    /// The solver is built for debugging: snapshots are neither read nor written.
    Ignore,
    /// A difference fails, and is left as a `.snap.new` file.
    Check,
    /// A difference replaces the snapshot.
    Accept,
}

impl SnapshotMode {
    /// Judges a case, and then sees to its snapshot.
    pub fn judge(self, member: &Member, judge: &Judge, case: &CaseFiles) -> Entry {
        let result = self.account(member, judge, case);
        Entry::new(member.name(), case.name(), &case.main_file(), result)
    }

    fn account(self, member: &Member, judge: &Judge, case: &CaseFiles) -> Result<Account> {
        let judgement = judge.judge(&case.case()?)?;
        // A pending snapshot from an earlier run must not be there for `cargo insta accept`.
        if matches!(self, Self::Check | Self::Accept) && case.has(PENDING) {
            files::remove(&case.path(PENDING))?;
        }
        let keeps_none = member.snapshots == SnapshotScope::None;
        match self {
            _ if judgement.fault.is_some() => Account::of(&judgement),
            _ if judgement.is_unchecked && keeps_none => Err(nothing_to_judge_by(case)),
            Self::AsAnswers if judgement.is_unchecked => {
                use_as_answer(case, judgement, member.problem.comparison)
            }
            Self::Ignore if judgement.is_unchecked => {
                let remark = "there is no answer to compare with";
                Ok(Account::new(Verdict::Accepted, judgement.outcome.usage, remark))
            }
            Self::Check | Self::Accept if !keeps_none => self.compare(member, case, &judgement),
            _ => Account::of(&judgement),
        }
    }

    /// Holds an output that broke no rule against the snapshot, and writes a new one if need be.
    fn compare(self, member: &Member, case: &CaseFiles, judgement: &Judgement) -> Result<Account> {
        let usage = judgement.outcome.usage;
        let path = case.path(SNAPSHOT);
        let new =
            Snapshot::of(&judgement.outcome, member.problem.comparison).within(member.snapshots);
        let mut old = case.has(SNAPSHOT).then(|| Snapshot::read(&path));
        // A stored stderr that the problem no longer keeps is no change. Accepting drops it.
        if let (Self::Check, Some(Ok(old))) = (self, &mut old) {
            *old = old.within(member.snapshots);
        }
        let (objection, reason) = match &old {
            Some(Ok(old)) if *old == new => return Account::of(judgement),
            Some(Ok(_)) => (CHANGED, "the output differs from the snapshot".to_owned()),
            Some(Err(error)) => {
                (CHANGED, format!("the snapshot is corrupt ({error}); restore it with git"))
            }
            None => (NEW, "there is no snapshot".to_owned()),
        };
        if self == Self::Accept {
            new.write(&path)?;
            return Ok(Account::new(Verdict::Accepted, usage, "snapshot written"));
        }

        new.write(&case.path(PENDING))?;
        // A refusal's message is something to read, since no answer vouches for it.
        let has_message = case.kind() == Kind::Invalid && member.snapshots == SnapshotScope::All;
        if objection == NEW && !judgement.is_unchecked && !has_message {
            let minor = Objection { is_minor: true, ..NEW };
            return Ok(Account::objecting(minor, usage, "right, but it has no snapshot yet"));
        }
        let reason = format!("{reason}; if the output is right, run again with --accept");
        let mut account = Account::objecting(objection, usage, &reason);
        show_change(&mut account, old.and_then(Result::ok).as_ref(), &new);
        account.show_input(judgement)?;
        Ok(account)
    }
}

fn show_change(account: &mut Account, old: Option<&Snapshot>, new: &Snapshot) {
    let before = old.map_or("", Snapshot::body).as_bytes();
    let after = new.body().as_bytes();
    let diff = text::diff(before, after, 40);
    account.exhibits.push(Exhibit::diff("snapshot", diff.lines));
    // The difference may lie in the part of a long line that the diff leaves out.
    if diff.is_cut && old.is_some() {
        if let Some(mismatch) = Comparison::Exact.mismatch(before, after) {
            account.show("first difference", mismatch.evidence());
        }
    }
}

fn nothing_to_judge_by(case: &CaseFiles) -> anyhow::Error {
    let answer = shown(&case.path(Part::Out));
    anyhow!("there is nothing to judge by; add the right answer as {answer}")
}

/// Judges an output by the stdout in the case's snapshot.
fn use_as_answer(
    case: &CaseFiles,
    mut judgement: Judgement,
    comparison: Comparison,
) -> Result<Account> {
    if !case.has(SNAPSHOT) {
        return Err(nothing_to_judge_by(case));
    }
    let path = case.path(SNAPSHOT);
    let corrupt = || format!("{} is corrupt; restore it with git", shown(&path));
    let snapshot = Snapshot::read(&path).with_context(corrupt)?;
    let output = &judgement.outcome.stdout;
    match snapshot.stdout().with_context(corrupt)? {
        Stdout::Whole(answer) => {
            judgement.fault = comparison.mismatch(&answer, output).map(Fault::Differs);
            Account::of(&judgement)
        }
        Stdout::Cut(digest) if digest == fingerprint(output, comparison) => Account::of(&judgement),
        Stdout::Cut(_) => {
            let reason = format!("the output's digest is not that in {}", shown(&path));
            let mut account = Account::new(Verdict::WrongAnswer, judgement.outcome.usage, &reason);
            account.show_input(&judgement)?;
            account.show_stderr(&judgement);
            Ok(account)
        }
    }
}

/// Whether a case is within the statement's limits, yet only its snapshot says what is right.
pub(crate) fn rests_on_snapshot(case: &CaseFiles, member: &Member) -> bool {
    let is_answered = case.has_answer() || member.problem.is_decided_by_tool();
    let keeps_snapshots = member.snapshots != SnapshotScope::None;
    keeps_snapshots && case.kind() == Kind::Judge && case.is_runnable() && !is_answered
}

/// The cases that have a `.snap.new` file, of the problems that keep snapshots.
pub(crate) fn pending(workspace: &Workspace) -> Result<Vec<(&Member, CaseFiles)>> {
    let mut pending = Vec::new();
    for member in &workspace.members {
        if member.snapshots != SnapshotScope::None {
            let mut cases = workspace.cases(member)?;
            cases.retain(|case| case.is_runnable() && case.has(PENDING));
            pending.extend(cases.into_iter().map(|case| (member, case)));
        }
    }
    Ok(pending)
}
