//! Estimates a count of dominoes from those of two small squares.
//!
//! For `n` cells and a width of `w`, a determinant takes O(n * w²) for each of O(n) primes, and
//! O(n) memory. The logarithm of a rectangle's count is close to `a * area + b * perimeter`.

use std::time::Duration;

use grid_core::Size;

use super::attempt::{attempt, Attempt};
use super::{log10, Estimate, Job};
use crate::math::arithmetic::Counting;
use crate::query::count::dominoes::{by_determinant, suits_determinant};
use crate::query::pattern::open_board;
use crate::runtime::run::RunError;
use crate::space::arrange::Arranged;
use crate::space::BoardPuzzle;

const SMALL_SIDE: usize = 32;
const LARGE_SIDE: usize = 64;
const ALLOWED: Duration = Duration::from_secs(4);
/// A board that is too large to be made a puzzle is taken to need a determinant from this width on.
const WIDE: usize = 20;

pub(super) fn suits(job: &Job<'_, impl Counting>) -> bool {
    job.tiler.pairs_off()
        && match job.arranged {
            Some(arranged) => suits_determinant(arranged, job.arithmetic),
            None => job.width() >= WIDE,
        }
}

/// Whether a board is no larger than the squares. On a large one, even one prime takes too long.
pub(super) fn is_small(area: usize) -> bool {
    area <= LARGE_SIDE * LARGE_SIDE
}

pub(super) fn estimate(job: &Job<'_, impl Counting>) -> Result<Estimate, RunError> {
    let small = square(job, SMALL_SIDE)?;
    let large = square(job, LARGE_SIDE)?;
    // If the time or the memory ran out on the larger square, the smaller one says more.
    let (side, timed) =
        if large.count.is_some() { (LARGE_SIDE, &large) } else { (SMALL_SIDE, &small) };
    if timed.count.is_none() {
        return Err(RunError::OutOfMemory);
    }
    let reach = job.arranged.map_or(usize::MAX, |arranged| arranged.puzzle().reach() as usize);
    let wider = job.width().min(reach) as f64 / side as f64;
    let larger = job.area as f64 / (side * side) as f64;
    let seconds = timed.seconds * (larger * wider).powi(2);

    let mut log_count = None;
    if let (Some(small), Some(large), true) = (&small.count, &large.count, job.is_rectangle()) {
        // A square's logarithm, over its side, is `a * side + 4 * b`.
        let per_line = [log10(small) / SMALL_SIDE as f64, log10(large) / LARGE_SIDE as f64];
        let a = (per_line[1] - per_line[0]) / (LARGE_SIDE - SMALL_SIDE) as f64;
        let b = (per_line[1] - a * LARGE_SIDE as f64) / 4.0;
        let perimeter = 2 * (job.width() + job.length());
        log_count = Some(a * job.area as f64 + b * perimeter as f64).filter(|log| log.is_finite());
    }
    Ok(job.estimate(log_count, seconds, timed.bytes_times(larger)))
}

fn square(job: &Job<'_, impl Counting>, side: usize) -> Result<Attempt, RunError> {
    let board = open_board(Size::new(side, side));
    attempt(job.run, ALLOWED, |run| {
        let arranged = Arranged::best(BoardPuzzle::new(&board, job.tiler.tiles, &run.memory)?)?;
        by_determinant(&arranged.on_board, run)
    })
}
