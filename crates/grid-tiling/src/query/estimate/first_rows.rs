//! Estimates a sweep with limited supplies from its first rows.
//!
//! Once the sweep has gone as far as a placement reaches, it has met most frontiers. Layers then
//! grow with the ways to have used the supplies, up to the middle of the board. For a few tiles
//! that is as a power of the cells done, and for many it is a bell curve. The lower of the two is
//! followed, and from the middle on the layers are taken to stay level.

use std::time::Duration;

use super::attempt::attempt;
use super::{Estimate, Subject};
use crate::runtime::Result;
use crate::strategy::sweeps;

const ALLOWED: Duration = Duration::from_millis(2000);

/// `None` if the sweep does not get far enough to tell.
pub(super) fn estimate(subject: &Subject<'_>) -> Result<Option<Estimate>> {
    let Some(arranged) = subject.arranged else { return Ok(None) };
    let start = attempt(subject.run, ALLOWED, |run| {
        sweeps::count(arranged, &[], subject.rules.modulus, run)
    })?;
    if let Some(count) = &start.count {
        return Ok(Some(subject.estimate(subject.log_count(count), start.seconds, start.bytes)));
    }

    let puzzle = arranged.puzzle();
    let reach = u64::from(puzzle.reach()).max(1);
    let done = start.reports.last().map_or(0, |last| last.done);
    let middle = subject.area as u64 / 2;
    if done < reach.min(middle).max(2) {
        return Ok(None);
    }
    // Layers vary along a row, so the largest up to a cell stands for the one there.
    let largest_by = |cell: u64| {
        let earlier = start.reports.iter().take_while(|report| report.done <= cell);
        earlier.map(|report| report.states).fold(1, u64::max) as f64
    };
    let earlier = done * 3 / 4;
    let growth = largest_by(done) / largest_by(earlier);
    let power =
        growth.log(done as f64 / earlier.max(1) as f64).max(0.0).min(puzzle.limits.len() as f64);

    let latest = start.reports.iter().rev().take(reach as usize).map(|report| report.states as f64);
    let layer = latest.fold(1.0, f64::max);
    // The slope of the bell's logarithm falls evenly, from the one that was measured to 0.
    let slope = growth.ln() / (done - earlier) as f64;
    let measured_at = earlier.midpoint(done);
    let bell = |cell: u64| {
        let to_middle = middle.saturating_sub(cell) as f64;
        -slope * to_middle.powi(2) / (2.0 * middle.saturating_sub(measured_at).max(1) as f64)
    };
    let gain_at = |cell: u64| {
        let cell = cell.min(middle).max(done);
        (cell as f64 / done as f64).powf(power).min((bell(cell) - bell(done)).exp())
    };
    let to_come = layer * (done..subject.area as u64).map(gain_at).sum::<f64>();
    let seconds = start.seconds * (1.0 + to_come / start.states());
    let estimate = subject.estimate(None, seconds, start.bytes_times(gain_at(middle)));
    Ok(Some(if start.is_out_of_memory { estimate.past_the_limit() } else { estimate }))
}
