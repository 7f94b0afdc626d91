//! Estimates a sweep from sweeps of narrower rectangles with the same tiles. In another space
//! they are its own [frames](Frame): parallelograms, boxes, or rectangles with the same joins.
//!
//! The [cost](crate::puzzle::cost) of a puzzle is known without a sweep, but only up to a power that
//! depends on the tiles. Two rectangles give that power, and so the states of the board itself. The
//! widest rectangle also gives the time and the memory of a state:
//!
//! ```text
//! log states |             * the board
//!            |         .
//!            |     o
//!            |   o             each `o` is a rectangle that was swept
//!            | o
//!            +---------------- log cost
//! ```
//!
//! Both are then corrected for the length of the counts, which follows the area.

use std::f64::consts::LOG2_10;
use std::iter;

use super::attempt::{attempt, Attempt};
use super::{Estimate, Subject};
use crate::runtime::{Result, RunError};
use crate::space::{Arranged, Frame};
use crate::strategy::sweeps;

/// After a rectangle of so many seconds, the next is left out if it would take as long as the board,
/// or longer than the time that is left.
const LONG_ENOUGH: f64 = 0.2;
/// A rectangle is no longer than this until it has the board's width. Most tiles can fill it.
const LONGEST: usize = 60;
/// The two rectangles that give the power differ in cost by at least so many bits, if they can.
const BASELINE_BITS: f64 = 3.0;
/// The bits of a count that one word holds, and that one pass modulo a number finds.
const BITS_PER_WORD: f64 = 48.0;
const BITS_PER_PASS: f64 = 62.0;
/// In words of a count: the other work for a state, its other memory, and the work for a cell.
const WORK_PER_STATE: f64 = 1.0;
const MEMORY_PER_STATE: f64 = 1.0;
const WORK_PER_CELL: f64 = 1000.0;

/// A rectangle that was swept to its end.
struct Rectangle {
    width: usize,
    length: usize,
    area: f64,
    /// The logarithm of its cost for each cell.
    cost_bits: f64,
    /// The memory that it took to make its puzzle.
    puzzle_bytes: f64,
    /// The logarithm of its count, unless that is 0 or only a remainder.
    log_count: Option<f64>,
    sweep: Attempt,
}

pub(super) fn estimate(subject: &Subject<'_>) -> Result<Estimate> {
    let is_halved = match subject.arranged {
        Some(it) => sweeps::halfway(it, subject.symmetries).is_some(),
        None => subject.fills_its_frame(),
    };
    let rectangles = sweep_rectangles(subject, is_halved)?;
    let last = rectangles.last().ok_or(RunError::OutOfMemory)?;
    let is_well_before = |it: &&Rectangle| it.cost_bits <= last.cost_bits - BASELINE_BITS;
    let earlier = rectangles.iter().rfind(is_well_before).unwrap_or(&rectangles[0]);

    // How far the board lies beyond the last rectangle, as a multiple of the way between the two.
    let beyond = match subject.arranged {
        _ if subject.fills_its_frame() && last.width == subject.frame.width() => 0.0,
        Some(it) => {
            (cost_bits(it) - last.cost_bits) / (last.cost_bits - earlier.cost_bits).max(1.0)
        }
        None => {
            (subject.frame.width() - last.width) as f64 / (last.width - earlier.width).max(1) as f64
        }
    };
    let gain = |of: fn(&Rectangle) -> f64| (of(last) / of(earlier)).max(1.0).powf(beyond);
    let mean_layer = |it: &Rectangle| it.sweep.states() / it.area;
    let layer = mean_layer(last) * gain(mean_layer);

    let area = subject.area as f64;
    let log_count = log_count(subject, &rectangles);
    let densest =
        rectangles.iter().filter_map(|it| Some(it.log_count? / it.area)).fold(0.0, f64::max);
    let bits_per_cell = LOG2_10 * log_count.map_or(densest, |log| log / area);
    let swept_share = if is_halved { 0.5 } else { 1.0 };
    let words = |area: f64| 1.0 + swept_share * area * bits_per_cell / BITS_PER_WORD;

    // The counts grow from one word to their full length, and then there is a word to spare.
    let work = |area: f64, layer: f64, words: f64| {
        area * (WORK_PER_CELL + layer * (WORK_PER_STATE + words.midpoint(1.0)))
    };
    let seconds_for = |words_now: f64| {
        let timed = work(last.area, mean_layer(last), words(last.area));
        last.sweep.seconds * work(area, layer, words_now) / timed
    };
    let bytes_for = |words_now: f64| {
        let longer = (MEMORY_PER_STATE + words_now) / (MEMORY_PER_STATE + words(last.area));
        let layers = (last.sweep.bytes - last.sweep.base_bytes - last.puzzle_bytes).max(0.0);
        let puzzle = last.puzzle_bytes * area / last.area;
        last.sweep.base_bytes + puzzle + layers * gain(|it| it.sweep.largest_layer()) * longer
    };
    let estimate = subject.estimate(log_count, seconds_for(words(area)), bytes_for(words(area)));

    // Counts that are too long for the memory are found from their remainders, after filling it.
    let limit = estimate.memory_limit as f64;
    if !estimate.fits() && !subject.has_limits() && bytes_for(1.0) <= limit {
        let passes = 1.0 + (area * bits_per_cell / BITS_PER_PASS).ceil();
        return Ok(Estimate { seconds: passes * seconds_for(1.0), bytes: limit, ..estimate });
    }
    Ok(estimate)
}

/// Sweeps ever wider rectangles, and at the board's own width ever longer ones.
fn sweep_rectangles(subject: &Subject<'_>, is_halved: bool) -> Result<Vec<Rectangle>> {
    let frame = subject.frame;
    let shortened = |it: Frame| it.with_length(frame.length().min(LONGEST.max(it.width())));
    let doubled = iter::successors(Some(2 * LONGEST.max(frame.width())), |length| Some(2 * length));
    let longer = doubled.take_while(|&it| it < frame.length()).map(|it| frame.with_length(it));
    let is_narrower = |it: &Frame| it.width() < frame.width();
    let nearly_as_wide = frame.widening().take_while(is_narrower).last().unwrap_or(frame);

    let mut rectangles: Vec<Rectangle> = Vec::new();
    for smaller in frame.widening().map(shortened).chain(longer) {
        let Some(new) = sweep_rectangle(subject, smaller, is_halved)? else { break };
        let growth = rectangles.last().map_or(1.0, |last| new.sweep.states() / last.sweep.states());
        let has_time = new.sweep.seconds * growth < subject.time_left().as_secs_f64();
        let is_near = new.width >= nearly_as_wide.width()
            || subject.arranged.is_some_and(|it| new.cost_bits >= cost_bits(it));
        let is_last = new.sweep.seconds >= LONG_ENOUGH && (is_near || !has_time);
        // On some widths the tiles hardly fit, and such a sweep says nothing of a wider one.
        if growth >= 1.0 {
            rectangles.push(new);
        }
        if is_last {
            break;
        }
    }
    Ok(rectangles)
}

/// `None` if the time or the memory runs out.
fn sweep_rectangle(
    subject: &Subject<'_>,
    frame: Frame,
    is_halved: bool,
) -> Result<Option<Rectangle>> {
    let tiles = subject.rules.tiles;
    let mut bits = 0.0;
    let mut puzzle_bytes = 0.0;
    let sweep = attempt(subject.run, subject.time_left(), |run| {
        let base = run.memory.peak();
        let arranged = Arranged::best(frame.puzzle(tiles, run)?)?;
        let symmetries =
            if is_halved { arranged.on_board.handy_symmetries(tiles)? } else { Vec::new() };
        bits = cost_bits(&arranged);
        puzzle_bytes = (run.memory.peak() - base) as f64;
        sweeps::count(&arranged, &symmetries, subject.rules.modulus, run)
    })?;
    let Some(count) = &sweep.count else { return Ok(None) };
    let log_count = subject.log_count(count).filter(|log| log.is_finite());
    let (width, length, area) = (frame.width(), frame.length(), frame.area() as f64);
    Ok(Some(Rectangle { width, length, area, cost_bits: bits, puzzle_bytes, log_count, sweep }))
}

/// The logarithm of the cost of a sweep for each cell, supplies aside.
fn cost_bits(arranged: &Arranged) -> f64 {
    (arranged.states() / arranged.puzzle().area() as f64).log2()
}

/// The logarithm of a rectangle's count is close to linear in each side, among sides of one parity.
fn log_count(subject: &Subject<'_>, rectangles: &[Rectangle]) -> Option<f64> {
    if !subject.fills_its_frame() || subject.has_limits() {
        return None;
    }
    let per_line = |it: &Rectangle| Some((it.width, it.log_count? / it.length as f64));
    let mut counted = rectangles.iter().rev().filter_map(per_line);
    let (width, mut log) = counted.next()?;
    if width < subject.frame.width() {
        let (narrower, its_log) = counted.find(|(narrower, _)| narrower % 2 == width % 2)?;
        log += (log - its_log) * (subject.frame.width() - width) as f64 / (width - narrower) as f64;
    }
    Some(log * subject.frame.length() as f64)
}
