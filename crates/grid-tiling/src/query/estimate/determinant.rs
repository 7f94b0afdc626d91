//! Estimates a count of dominoes from those of two small squares.
//!
//! For `n` cells and a width of `w`, a determinant takes O(n * w²) for each of O(n) primes, and
//! O(n) memory. The logarithm of a rectangle's count is close to `a * area + b * perimeter`.

use std::time::Duration;

use grid_core::Size;

use super::attempt::{attempt, Attempt};
use super::{log10, Estimate, Subject};
use crate::engine::kasteleyn::Surface;
use crate::query::count::by_determinant;
use crate::runtime::{Result, RunError};
use crate::space::flat::open_puzzle;
use crate::space::Arranged;

const SMALL_SIDE: usize = 32;
const LARGE_SIDE: usize = 64;
const ALLOWED: Duration = Duration::from_secs(4);

/// Whether a board is no larger than the squares. On a large one, even one prime takes too long.
pub(super) fn is_small(area: usize) -> bool {
    area <= LARGE_SIDE * LARGE_SIDE
}

pub(super) fn estimate(subject: &Subject<'_>) -> Result<Estimate> {
    let small = square(subject, SMALL_SIDE)?;
    let large = square(subject, LARGE_SIDE)?;
    // If the time or the memory ran out on the larger square, the smaller one says more.
    let (side, timed) =
        if large.count.is_some() { (LARGE_SIDE, &large) } else { (SMALL_SIDE, &small) };
    if timed.count.is_none() {
        return Err(RunError::OutOfMemory);
    }
    let reach = subject.arranged.map_or(usize::MAX, |arranged| arranged.puzzle().reach() as usize);
    let wider = subject.width().min(reach) as f64 / side as f64;
    let larger = subject.area as f64 / (side * side) as f64;
    let seconds = timed.seconds * (larger * wider).powi(2);

    let mut log_count = None;
    if let (Some(small), Some(large), true) = (&small.count, &large.count, subject.is_rectangle()) {
        // A square's logarithm, over its side, is `a * side + 4 * b`.
        let per_line = [log10(small) / SMALL_SIDE as f64, log10(large) / LARGE_SIDE as f64];
        let a = (per_line[1] - per_line[0]) / (LARGE_SIDE - SMALL_SIDE) as f64;
        let b = (per_line[1] - a * LARGE_SIDE as f64) / 4.0;
        let perimeter = 2 * (subject.width() + subject.length());
        log_count =
            Some(a * subject.area as f64 + b * perimeter as f64).filter(|log| log.is_finite());
    }
    Ok(subject.estimate(log_count, seconds, timed.bytes_times(larger)))
}

fn square(subject: &Subject<'_>, side: usize) -> Result<Attempt> {
    attempt(subject.run, ALLOWED, |run| {
        let arranged =
            Arranged::best(open_puzzle(Size::new(side, side), subject.rules.tiles, run)?)?;
        by_determinant(&arranged.on_board, Surface::Plane, run)
    })
}
