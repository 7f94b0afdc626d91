//! Estimates a sweep with limited supplies from its first rows.
//!
//! After a few rows, every frontier has been met. Layers then grow only with the ways to have used
//! the supplies, which is as a power of the cells done. They are taken to go on so up to the middle
//! of the board, and to stay level from there.

use std::time::Duration;

use super::attempt::attempt;
use super::{Estimate, Job};
use crate::arithmetic::Counting;
use crate::count::count_by_sweep;
use crate::run::Stop;

const ALLOWED: Duration = Duration::from_millis(2000);
/// Every frontier has been met after so many times the reach of a placement.
const SETTLING_REACHES: u64 = 2;
/// A sweep that ran out of memory needs at least so many times the limit.
const SHORTFALL: f64 = 1.1;

/// `None` if the sweep does not get far enough to tell.
pub(super) fn estimate(job: &Job<'_, impl Counting>) -> Result<Option<Estimate>, Stop> {
    let Some(arranged) = job.arranged else { return Ok(None) };
    let start =
        attempt(job.run, ALLOWED, |run| count_by_sweep(arranged, &[], job.arithmetic, run))?;
    if let Some(count) = &start.count {
        return Ok(Some(job.estimate(job.log_count(count), start.seconds, start.bytes)));
    }

    let puzzle = arranged.puzzle();
    let reach = u64::from(puzzle.reach()).max(1);
    let done = start.reports.last().map_or(0, |last| last.done);
    let middle = job.area as u64 / 2;
    if done < (SETTLING_REACHES * reach).min(middle) {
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
    let gain_at = |cell: u64| (cell.min(middle).max(done) as f64 / done as f64).powf(power);
    let to_come = layer * (done..job.area as u64).map(gain_at).sum::<f64>();
    let seconds = start.seconds * (1.0 + to_come / start.states());
    let mut bytes = start.bytes_times(gain_at(middle));
    if start.is_out_of_memory {
        bytes = bytes.max(job.run.memory.limit() as f64 * SHORTFALL);
    }
    Ok(Some(job.estimate(None, seconds, bytes)))
}
