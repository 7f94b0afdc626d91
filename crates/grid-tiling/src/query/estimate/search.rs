//! Estimates a search: a probe gives its size, and a short run gives its speed.

use std::time::Duration;

use super::attempt::attempt;
use super::{Estimate, Subject};
use crate::engine::search::bitboard::{self, Search};
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::{Result, RunError, Subproblem};
use crate::space::Arranged;
use crate::strategy::Probed;

const ALLOWED: Duration = Duration::from_millis(400);
/// The work of a search is in nanoseconds, and a second has so many.
pub(super) const NANOSECONDS: f64 = 1e9;

/// The estimate for a count that must be a search.
pub(super) fn estimate(subject: &Subject<'_>) -> Result<Estimate> {
    let Some(arranged) = subject.arranged else {
        return Err(bitboard::check_width(subject.area).err().unwrap_or(RunError::OutOfMemory));
    };
    let probed = Probed::new(f64::INFINITY, arranged.puzzle(), subject.symmetries, subject.run)?;
    timed(subject, arranged, &probed)
}

pub(super) fn timed(
    subject: &Subject<'_>,
    arranged: &Arranged,
    probed: &Probed<'_>,
) -> Result<Estimate> {
    let best = probed.tuned()?;
    let probe = best.probe;
    let start = attempt(subject.run, ALLOWED, |run| {
        let search = Search::new(arranged.puzzle(), run)?;
        Subproblem::unsaved(run).count(Numbers::Exact, |pass| search.count(&best.plan, probe, pass))
    })?;
    if let Some(count) = &start.count {
        return Ok(subject.estimate(Some(super::log10(count)), start.seconds, start.bytes));
    }
    if start.is_out_of_memory {
        return Err(RunError::OutOfMemory);
    }
    let seconds = match start.reports.iter().map(|report| report.states).max() {
        Some(visited @ 1..) => start.seconds * (probe.nodes / visited as f64).max(1.0),
        _ => best.work / NANOSECONDS,
    };
    // A sample that has met no tiling does not show that there is none.
    let log_count = (probe.tilings > 0.0).then(|| probe.tilings.log10());
    Ok(subject.estimate(log_count, seconds, start.bytes))
}
