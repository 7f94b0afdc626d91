//! Estimates a count by Kasteleyn's method from its first primes, which all take as long.
//!
//! If the board is too large even for one, a smaller [frame](Frame) stands in. For `n` cells and a
//! width of `w` there are O(n) primes, and each takes O(n * w), or O(n * w²) without two colours.
//! The logarithm of a frame's count is close to `a * area + b * (length + width)`.

use std::time::Duration;

use super::attempt::attempt;
use super::{log10, Estimate, Subject};
use crate::engine::kasteleyn::Surface;
use crate::query::count::by_determinant;
use crate::runtime::{Result, Run, RunError};
use crate::space::{Arranged, Frame};

/// The frames that stand in, of which the first that gets past a prime is taken.
const TIMED_SIDES: [usize; 3] = [400, 100, 24];
/// Those that give `a` and `b`.
const COUNTED_SIDES: [usize; 2] = [20, 40];
const ALLOWED: Duration = Duration::from_millis(1200);

/// What a whole count takes.
struct Price {
    seconds: f64,
    bytes: f64,
    base_bytes: f64,
}

pub(super) fn estimate(subject: &Subject<'_>, surface: Surface) -> Result<Estimate> {
    let log_count = log_count(subject, surface)?;
    if let Some(arranged) = subject.arranged {
        if let Some(price) = price(arranged, surface, subject.run)? {
            return Ok(subject.estimate(log_count, price.seconds, price.bytes));
        }
    }
    for side in TIMED_SIDES {
        let frame = subject.frame.cut_to(side);
        let before = subject.run.memory.used();
        let arranged = match arrange(frame, subject, subject.run) {
            Err(RunError::OutOfMemory) => continue,
            outcome => outcome?,
        };
        let puzzle_bytes = (subject.run.memory.used() - before) as f64;
        let Some(price) = price(&arranged, surface, subject.run)? else { continue };
        let larger = subject.area as f64 / frame.area() as f64;
        let reach = subject.arranged.map_or(usize::MAX, |it| it.puzzle().reach() as usize);
        let wider = subject.frame.width().min(reach) as f64 / frame.width() as f64;
        let power = if arranged.on_board.colours().is_some() { 1 } else { 2 };
        let seconds = price.seconds * larger.powi(2) * wider.powi(power);
        let bytes = price.bytes + (price.bytes - price.base_bytes + puzzle_bytes) * (larger - 1.0);
        return Ok(subject.estimate(log_count, seconds, bytes));
    }
    Err(RunError::OutOfMemory)
}

/// `None` if the time or the memory runs out before a prime is done.
fn price(arranged: &Arranged, surface: Surface, run: &Run<'_>) -> Result<Option<Price>> {
    let start = attempt(run, ALLOWED, |run| by_determinant(&arranged.on_board, surface, run))?;
    let share = match (&start.count, start.reports.last()) {
        (Some(_), _) => 1.0,
        (None, Some(last)) if last.done > 0 => last.done as f64 / last.total as f64,
        _ => return Ok(None),
    };
    Ok(Some(Price {
        seconds: start.seconds / share,
        bytes: start.bytes,
        base_bytes: start.base_bytes,
    }))
}

fn log_count(subject: &Subject<'_>, surface: Surface) -> Result<Option<f64>> {
    if !subject.fills_its_frame() {
        return Ok(None);
    }
    // Over the sum of its sides, a frame's logarithm is linear in its area over that sum.
    let sides = |frame: Frame| (frame.length() + frame.width()) as f64;
    let plumpness = |frame: Frame| frame.area() as f64 / sides(frame);
    let mut points = Vec::new();
    for frame in COUNTED_SIDES.map(|side| subject.frame.cut_to(side)) {
        let count =
            |run: &Run<'_>| by_determinant(&arrange(frame, subject, run)?.on_board, surface, run);
        let Some(count) = attempt(subject.run, ALLOWED, count)?.count else { return Ok(None) };
        points.push((plumpness(frame), log10(&count) / sides(frame)));
    }
    let [(small, at_small), (large, at_large)] = [points[0], points[1]];
    let slope = (at_large - at_small) / (large - small);
    let log = (at_large + slope * (plumpness(subject.frame) - large)) * sides(subject.frame);
    Ok(Some(log).filter(|log| log.is_finite()))
}

fn arrange(frame: Frame, subject: &Subject<'_>, run: &Run<'_>) -> Result<Arranged> {
    Ok(Arranged::best(frame.puzzle(subject.rules.tiles, run)?)?)
}
