//! Estimates the two sweeps over sets of pieces. They get a few seconds, in which most end. For the
//! others there is a forecast from the board's width and the number of pieces.

use std::time::Duration;

use super::attempt::attempt;
use super::search::NANOSECONDS;
use super::{Estimate, Subject};
use crate::engine::subsets::Work;
use crate::query::count::by_subsets;
use crate::runtime::{Result, RunError};
use crate::space::Arranged;
use crate::strategy::{costs, Probed};

const ALLOWED: Duration = Duration::from_secs(4);

/// `None` if they would give up, after `most_work` or for lack of memory.
pub(super) fn estimate(
    subject: &Subject<'_>,
    arranged: &Arranged,
    most_work: f64,
) -> Result<Option<Estimate>> {
    let puzzle = arranged.puzzle();
    let start = match attempt(subject.run, ALLOWED, |run| by_subsets(puzzle, most_work, run)) {
        Err(RunError::OutOfTime) => return Ok(None),
        outcome => outcome?,
    };
    if let Some(count) = &start.count {
        return Ok(Some(subject.estimate(Some(super::log10(count)), start.seconds, start.bytes)));
    }

    let work = costs::subsets_forecast(arranged.states(), puzzle.limits.len());
    // The graph is built on one thread.
    let threads = subject.run.threads().count() as f64;
    let elapsed = costs::subsets(Work { sets: work.sets / threads, ..work });
    let seconds = (elapsed / NANOSECONDS).max(start.seconds);
    let bytes = costs::subsets_bytes(work).max(start.bytes);
    let probed = Probed::as_last_resort(puzzle, subject.symmetries, subject.run)?;
    let tilings = probed.map(|probed| probed.best.probe.tilings).filter(|&tilings| tilings > 0.0);
    let estimate = subject.estimate(tilings.map(f64::log10), seconds, bytes);
    Ok((estimate.fits() && !start.is_out_of_memory).then_some(estimate))
}
