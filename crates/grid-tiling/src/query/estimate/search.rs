//! Estimates a search: a probe gives its size, and a short run gives its speed.

use std::time::Duration;

use super::attempt::attempt;
use super::{Estimate, Job, NANOSECONDS};
use crate::engine::search::bitboard::{self, Probe, Search};
use crate::math::arithmetic::Counting;
use crate::query::count::choice::{probed, ENDLESS_SEARCH};
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::run::RunError;
use crate::runtime::subproblem::Subproblem;
use crate::space::arrange::Arranged;

const ALLOWED: Duration = Duration::from_millis(400);

/// The estimate for a count that must be a search.
pub(super) fn estimate(job: &Job<'_, impl Counting>) -> Result<Estimate, RunError> {
    let Some(arranged) = job.arranged else {
        return Err(bitboard::check_width(job.area).err().unwrap_or(RunError::OutOfMemory));
    };
    let probe = Search::new(arranged.puzzle(), job.symmetries, job.run)?.probe(f64::INFINITY)?;
    timed(job, arranged, probe)
}

/// The same, unless a count would not leave this puzzle to the search.
pub(super) fn if_usable(job: &Job<'_, impl Counting>) -> Result<Option<Estimate>, RunError> {
    let Some(arranged) = job.arranged else { return Ok(None) };
    match probed(arranged.puzzle(), job.symmetries, ENDLESS_SEARCH, job.run)? {
        Some((_, probe)) => timed(job, arranged, probe).map(Some),
        None => Ok(None),
    }
}

fn timed(
    job: &Job<'_, impl Counting>,
    arranged: &Arranged,
    probe: Probe,
) -> Result<Estimate, RunError> {
    let start = attempt(job.run, ALLOWED, |run| {
        let search = Search::new(arranged.puzzle(), job.symmetries, run)?;
        Subproblem::unsaved(run).count(Numbers::Exact, |pass| search.count(pass))
    })?;
    if let Some(count) = &start.count {
        return Ok(job.estimate(Some(super::log10(count)), start.seconds, start.bytes));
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
    Ok(job.estimate(log_count, seconds, start.bytes))
}
