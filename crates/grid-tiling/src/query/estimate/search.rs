//! Estimates a search: a probe gives its size, and a short run gives its speed.

use std::time::Duration;

use super::attempt::attempt;
use super::{Estimate, Subject};
use crate::engine::search::bitboard::{self, Probe, Search};
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::{Result, RunError, Subproblem};
use crate::space::Arranged;
use crate::strategy::costs;

const ALLOWED: Duration = Duration::from_millis(400);
/// The work of a search is in nanoseconds, and a second has so many.
const NANOSECONDS: f64 = 1e9;

/// The estimate for a count that must be a search.
pub(super) fn estimate(subject: &Subject<'_>) -> Result<Estimate> {
    let Some(arranged) = subject.arranged else {
        return Err(bitboard::check_width(subject.area).err().unwrap_or(RunError::OutOfMemory));
    };
    let probe = Search::new(arranged.puzzle(), subject.symmetries, subject.run)?
        .probe(f64::INFINITY, costs::search_node)?;
    timed(subject, arranged, probe)
}

pub(super) fn timed(subject: &Subject<'_>, arranged: &Arranged, probe: Probe) -> Result<Estimate> {
    let start = attempt(subject.run, ALLOWED, |run| {
        let search = Search::new(arranged.puzzle(), subject.symmetries, run)?;
        Subproblem::unsaved(run).count(Numbers::Exact, |pass| search.count(pass))
    })?;
    if let Some(count) = &start.count {
        return Ok(subject.estimate(Some(super::log10(count)), start.seconds, start.bytes));
    }
    if start.is_out_of_memory {
        return Err(RunError::OutOfMemory);
    }
    let seconds = match start.reports.iter().map(|report| report.states).max() {
        Some(visited @ 1..) => start.seconds * (probe.nodes / visited as f64).max(1.0),
        _ => probe.work / NANOSECONDS,
    };
    // A sample that has met no tiling does not show that there is none.
    let log_count = (probe.tilings > 0.0).then(|| probe.tilings.log10());
    Ok(subject.estimate(log_count, seconds, start.bytes))
}
