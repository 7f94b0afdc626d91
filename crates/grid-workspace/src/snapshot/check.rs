//! What a case's snapshot adds to a judgement.

use anyhow::{anyhow, bail, ensure, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::format::testdata::{CaseFiles, Part};
use grid_judge::judge::{Fault, Judge, Judgement, Verdict};
use grid_judge::problem::{Comparison, Kind};
use grid_judge::report::{Account, Entry, Exhibit, Objection};

use super::format::{self, fingerprint, Snapshot, Stdout};
use crate::workspace::{Member, SnapshotScope, PENDING, SNAPSHOT};

const NEW: Objection = Objection { label: "NEW", is_minor: false };
const CHANGED: Objection = Objection { label: "CHANGED", is_minor: false };

/// What snapshots are to a run.
#[derive(Clone, Copy, PartialEq)]
pub enum SnapshotMode {
    /// The solver is not the usual build: a snapshot only stands in for a missing answer.
    AsAnswers,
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
        // A pending snapshot from an earlier run must not be there for `cargo insta accept`.
        if self != Self::AsAnswers && case.has(PENDING) {
            files::remove(&case.path(PENDING))?;
        }
        let judgement = judge.judge(&case.case()?)?;
        let keeps_snapshots = member.keeps_snapshot(case);
        let lacks_answer = judgement.is_unchecked && judgement.fault.is_none();
        let contradicts_answer = judgement.verdict() == Verdict::WrongAnswer && case.has_answer();
        if keeps_snapshots && (contradicts_answer || lacks_answer && self == Self::AsAnswers) {
            require_recorded_input(case, &judgement)?;
        }
        if member.keeps_only_digest(case) {
            return self.with_digest(case, &judgement);
        }
        match self {
            _ if judgement.fault.is_some() => Account::of(&judgement),
            _ if lacks_answer && !keeps_snapshots => Err(nothing_to_judge_by(case)),
            Self::AsAnswers if lacks_answer => {
                use_as_answer(case, judgement, member.problem.comparison)
            }
            Self::Check | Self::Accept if keeps_snapshots => self.compare(member, case, &judgement),
            _ => Account::of(&judgement),
        }
    }

    /// The account of a case that its answer decides, if that was made for this input.
    fn with_digest(self, case: &CaseFiles, judgement: &Judgement) -> Result<Account> {
        let mut account = Account::of(judgement)?;
        match (judgement.verdict(), &judgement.input_file) {
            (Verdict::WrongAnswer, _) if !case.has(SNAPSHOT) => {
                let hint =
                    "the input is generated; if the generator has changed, the answer is stale";
                account.hint(hint);
            }
            (Verdict::WrongAnswer, _) => require_recorded_input(case, judgement)?,
            (Verdict::Accepted, Some(input)) if self == Self::Accept => {
                Snapshot::of_input(input)?.write(&case.path(SNAPSHOT))?;
            }
            _ => {}
        }
        Ok(account)
    }

    /// Holds an output that broke no rule against the snapshot, and writes a new one if need be.
    fn compare(self, member: &Member, case: &CaseFiles, judgement: &Judgement) -> Result<Account> {
        let usage = judgement.outcome.usage;
        let path = case.path(SNAPSHOT);
        let new = snapshot_of(member, case, judgement)?;
        // A stored stderr that the problem no longer keeps is no change. Accepting drops it.
        let scope = if self == Self::Check { member.snapshots } else { SnapshotScope::All };
        let old = case.has(SNAPSHOT).then(|| Snapshot::read(&path).map(|old| old.within(scope)));
        let old = old.filter(|old| old.as_ref().map_or(true, Snapshot::has_output));
        let is_other_input = matches!(&old, Some(Ok(old)) if old.has_other_input_than(&new));
        if !is_other_input && matches!(&old, Some(Ok(old)) if old.body() == new.body()) {
            return Account::of(judgement);
        }
        if self == Self::Accept {
            new.write(&path)?;
            let input = if is_other_input { ", for an input that changed" } else { "" };
            return Ok(Account::new(Verdict::Accepted, usage, &format!("snapshot written{input}")));
        }
        if is_other_input {
            let mut account = Account::objecting(CHANGED, usage, &input_changed(case));
            account.show_input(judgement)?;
            return Ok(account);
        }

        new.write(&case.path(PENDING))?;
        // A refusal's message is something to read, since no answer vouches for it.
        let has_message = case.kind() == Kind::Invalid && member.snapshots == SnapshotScope::All;
        let (objection, reason) = match &old {
            None if !judgement.is_unchecked && !has_message => {
                let minor = Objection { is_minor: true, ..NEW };
                return Ok(Account::objecting(minor, usage, "right, but it has no snapshot yet"));
            }
            None => (NEW, "there is no snapshot".to_owned()),
            Some(Err(error)) => {
                (CHANGED, format!("the snapshot is corrupt ({error}); restore it with git"))
            }
            Some(Ok(old)) if old.input != new.input => {
                let reason = "the generated input or the output changed; the snapshot does not \
                              record its input";
                (CHANGED, reason.to_owned())
            }
            Some(Ok(_)) => (CHANGED, "the output differs from the snapshot".to_owned()),
        };
        let reason = format!("{reason}; if the output is right, run again with --accept");
        let mut account = Account::objecting(objection, usage, &reason);
        show_change(&mut account, old.and_then(Result::ok).as_ref(), &new);
        account.show_input(judgement)?;
        Ok(account)
    }
}

/// What a run that broke no rule leaves to keep.
pub(super) fn snapshot_of(
    member: &Member,
    case: &CaseFiles,
    judgement: &Judgement,
) -> Result<Snapshot> {
    let mut snapshot = Snapshot::of(&judgement.outcome, member.problem.comparison);
    snapshot.input = generated_input(case, judgement)?;
    Ok(snapshot.within(member.snapshots))
}

/// The digest of the input, if a generator made it.
fn generated_input(case: &CaseFiles, judgement: &Judgement) -> Result<Option<String>> {
    let file = judgement.input_file.as_deref().filter(|_| case.has(Part::Generator));
    file.map(format::input_digest).transpose()
}

/// An answer or a snapshot that was made for another input says nothing of the solver.
fn require_recorded_input(case: &CaseFiles, judgement: &Judgement) -> Result<()> {
    if case.has(Part::Generator) && case.has(SNAPSHOT) {
        let recorded = format::recorded_input(&fs_err::read(case.path(SNAPSHOT))?);
        let is_same = recorded.is_none() || recorded == generated_input(case, judgement)?;
        ensure!(is_same, input_changed(case));
    }
    Ok(())
}

fn input_changed(case: &CaseFiles) -> String {
    let answer = if case.has_answer() { " and renew the case's answer" } else { "" };
    format!(
        "the input changed: the generator printed another when the snapshot was made; restore the \
         generator and {} or, if the new input is meant, delete {}{answer}",
        shown(&case.path(Part::Generator)),
        shown(&case.path(SNAPSHOT)),
    )
}

fn show_change(account: &mut Account, old: Option<&Snapshot>, new: &Snapshot) {
    let before = old.map_or("", Snapshot::body).as_bytes();
    let after = new.body().as_bytes();
    let diff = super::diff::diff(before, after, 40);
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
    ensure!(snapshot.has_output(), nothing_to_judge_by(case));
    let output = &judgement.outcome.stdout;
    match snapshot.stdout().with_context(corrupt)? {
        Stdout::Whole(answer) => {
            judgement.fault = comparison.mismatch(&answer, output).map(Fault::Differs);
            Account::of(&judgement)
        }
        Stdout::Cut(digest) if digest == fingerprint(output, comparison) => Account::of(&judgement),
        Stdout::Cut(_) if comparison.has_tolerance() => bail!(
            "{} keeps only a digest of this long output, which allows no tolerance; add the right \
             answer as {}",
            shown(&path),
            shown(&case.path(Part::Out))
        ),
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
    member.keeps_snapshot(case) && case.kind() == Kind::Judge && case.is_runnable() && !is_answered
}
