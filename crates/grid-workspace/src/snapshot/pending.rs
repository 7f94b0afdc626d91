//! Snapshots that wait for review.
//!
//! Git ignores them, so one may be left from another branch, or come from a run in CI. No record of
//! where it came from could cover every library, header and tool. So the case is run again: a
//! pending snapshot belongs to the present code and input if they still give it.

use anyhow::{anyhow, ensure, Result};
use grid_judge::format::testdata::CaseFiles;
use grid_judge::judge::Judge;

use super::check::snapshot_of;
use super::format::Snapshot;
use crate::workspace::{Chosen, Member, Workspace, PENDING};

/// The chosen cases that keep a snapshot and have a `.snap.new` file, by problem.
pub(crate) fn pending<'a>(
    workspace: &Workspace,
    chosen: &Chosen<'a>,
) -> Result<Vec<(&'a Member, Vec<CaseFiles>)>> {
    for broken in &chosen.broken {
        let cases = CaseFiles::find_with(&workspace.testdata.join(&broken.name), &[PENDING])?;
        ensure!(!cases.iter().any(|case| case.has(PENDING)), broken.error());
    }
    let mut pending = Vec::new();
    for &member in &chosen.members {
        let mut cases = workspace.cases(member)?;
        cases.retain(|case| case.is_runnable() && case.has(PENDING));
        cases.retain(|case| member.keeps_snapshot(case) && chosen.covers(member, case));
        if !cases.is_empty() {
            pending.push((member, cases));
        }
    }
    Ok(pending)
}

/// The snapshot to keep for a case, if the solver still gives the pending one.
pub(crate) fn confirm(member: &Member, judge: &Judge, case: &CaseFiles) -> Result<Snapshot> {
    let pending = Snapshot::read(&case.path(PENDING));
    let pending = pending.map_err(|error| anyhow!("it is corrupt ({error})"))?;
    let judgement = judge.judge(&case.case()?)?;
    ensure!(judgement.fault.is_none(), "the solver gets {} on its case", judgement.verdict());
    let present = snapshot_of(member, case, &judgement)?;
    ensure!(!pending.has_other_input_than(&present), "it was made from another input");
    let is_same = pending.within(member.snapshots).body() == present.body();
    ensure!(is_same, "it is not what the solver prints, so other code or another input made it");
    Ok(present)
}
