//! The counts of a pattern, each given to the caller as soon as it is known.
//!
//! One sweep of a strip passes the end of every shorter one, so it gives all their counts. Terms
//! that lie too far out for that come from the recurrence. Any others are counted one by one.

mod folded;

use std::ops::{ControlFlow, RangeInclusive};

use grid_core::board::MAX_CELLS;
use grid_core::Size;
use num_bigint::BigUint;

use crate::engine::goal::Goal;
use crate::error::Error;
use crate::math::arithmetic::{Counting, Exact, Modulus};
use crate::query::pattern::{open_board, Pattern, Strip};
use crate::query::tiler::Tiler;
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;
use crate::space::{obstacle, BoardPuzzle};
use crate::strategy::sweeping;

/// With a strip of so many lines for each term that is wanted, the recurrence is tried first.
const FAR_LINES_PER_TERM: u64 = 20_000;
/// From this width on, a determinant for each term is quicker than one sweep of dominoes.
const WIDE_FOR_DOMINOES: usize = 20;

/// Takes `n` and its count. An error ends the run.
type Record<'r> = &'r mut (dyn FnMut(u64, BigUint) -> Result<(), RunError> + Send);

impl Tiler<'_> {
    /// Shows `visit` each `n` of `terms` in turn, with the count of the pattern's rectangle or its
    /// remainder, until it breaks. A rectangle with a side of 0 has the empty tiling.
    ///
    /// If one side is fixed, all the terms cost about as much as the last. With a `modulus`, such
    /// a strip may be of any length, provided that it has a [recurrence](Self::recurrence).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Pattern, Side, Tiler};
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let squares = Pattern { rows: Side::Times(2), columns: Side::Times(2) };
    /// let mut counts = Vec::new();
    /// let _ = Tiler::new(&dominoes).terms(squares, 0..=3, None, |_, count| {
    ///     counts.push(count);
    ///     ControlFlow::<()>::Continue(())
    /// })?;
    /// assert_eq!(counts, [1u32, 2, 36, 6728].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn terms<B: Send>(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        modulus: Option<Modulus>,
        mut visit: impl FnMut(u64, BigUint) -> ControlFlow<B> + Send,
    ) -> Result<ControlFlow<B>, Error> {
        let mut flow = ControlFlow::Continue(());
        let outcome = self.record_terms(pattern, terms, modulus, &mut |n, count| {
            flow = visit(n, count);
            match flow {
                ControlFlow::Continue(()) => Ok(()),
                ControlFlow::Break(_) => Err(RunError::Cancelled),
            }
        });
        if flow.is_continue() {
            outcome?;
        }
        Ok(flow)
    }

    /// This is not generic, so that a caller's crate compiles none of the engines again.
    fn record_terms(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        modulus: Option<Modulus>,
        record: Record<'_>,
    ) -> Result<(), Error> {
        if terms.is_empty() {
            return Ok(());
        }
        let question = || self.terms_question(pattern, &terms, modulus);
        let largest = pattern.size(*terms.end());
        if let (Some(strip), Some(modulus)) = (pattern.strip(), modulus) {
            let lines_per_term =
                strip.length(*terms.end()) as u64 / (terms.end() - terms.start()).saturating_add(1);
            let is_too_long = largest.area() > MAX_CELLS;
            if is_too_long || lines_per_term >= FAR_LINES_PER_TERM {
                // A recurrence is not saved, but the checkpoint of another question is still refused.
                self.run_count(Size::new(0, 0), question, |_| Ok(()))?;
                match self.far_terms(strip, terms.clone(), modulus, record) {
                    Err(
                        Error::NoRecurrence(_) | Error::TooWide { .. } | Error::OutOfMemory { .. },
                    ) if !is_too_long => {}
                    outcome => return outcome,
                }
            }
        }
        self.run_count(largest, question, |run| match modulus {
            Some(modulus) => self.count_terms(pattern, terms.clone(), &modulus, run, record),
            None => self.count_terms(pattern, terms.clone(), &Exact, run, record),
        })
    }

    fn far_terms(
        &self,
        strip: Strip,
        terms: RangeInclusive<u64>,
        modulus: Modulus,
        record: Record<'_>,
    ) -> Result<(), Error> {
        terms.end().checked_mul(strip.stride).ok_or(Error::TooLarge)?;
        let recurrence = self.recurrence(strip.by_single_lines())?;
        self.run(Size::new(0, 0), |run| {
            for n in terms {
                run.stop_if_cancelled()?;
                record(n, recurrence.term_modulo(n * strip.stride, modulus).into())?;
            }
            Ok(())
        })
    }

    pub(crate) fn count_terms(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        arithmetic: &impl Counting,
        run: &Run<'_>,
        record: Record<'_>,
    ) -> Result<(), RunError> {
        let (mut next, last) = terms.into_inner();
        if next == 0 {
            record(0, self.count_rectangle(pattern.size(0), arithmetic, run)?)?;
            next = 1;
        }
        if let Some(strip) = pattern.strip() {
            let rest = next..=last;
            let mut record_swept = |n, count| {
                next = n + 1;
                record(n, count)
            };
            self.sweep_terms(strip, rest, arithmetic, run, &mut record_swept)?;
        }
        for n in next..=last {
            record(n, self.count_rectangle(pattern.size(n), arithmetic, run)?)?;
        }
        Ok(())
    }

    pub(crate) fn count_rectangle(
        &self,
        size: Size,
        arithmetic: &impl Counting,
        run: &Run<'_>,
    ) -> Result<BigUint, RunError> {
        run.stop_if_cancelled()?;
        if !obstacle::can_fill(size.area(), self.tiles) {
            return Ok(BigUint::ZERO);
        }
        let size = if size.area() == 0 { Size::new(0, 0) } else { size };
        self.count_board(&open_board(size), arithmetic, run)
    }

    /// Records the first of `terms` that one sweep can give. That may be none, or all.
    fn sweep_terms(
        &self,
        strip: Strip,
        terms: RangeInclusive<u64>,
        arithmetic: &impl Counting,
        run: &Run<'_>,
        record: Record<'_>,
    ) -> Result<(), RunError> {
        // A strip of the wrong area has no tiling, so the sweep may end before it.
        let is_fillable = |&n: &u64| obstacle::can_fill(strip.width * strip.length(n), self.tiles);
        let Some(last) = terms.clone().rfind(is_fillable) else { return Ok(()) };
        let first = *terms.start();
        let is_for_determinants = self.pairs_off() && strip.width >= WIDE_FOR_DOMINOES;
        // One term, or a short strip, is quicker in the order that suits it best.
        if first == last || strip.length(last) < strip.width || is_for_determinants {
            return Ok(());
        }
        if self.distinct {
            let mut reduced = |n, classes| record(n, arithmetic.reduce(classes));
            return self.sweep_classes(strip, first..=last, run, &mut reduced);
        }
        self.sweep_strip(strip, first..=last, arithmetic, run, record)?;
        Ok(())
    }

    /// Records the number of all the tilings for each of `terms`. Gives `false`, and records
    /// nothing, if the search must count them.
    fn sweep_strip(
        &self,
        strip: Strip,
        terms: RangeInclusive<u64>,
        arithmetic: &impl Counting,
        run: &Run<'_>,
        record: Record<'_>,
    ) -> Result<bool, RunError> {
        let board = open_board(strip.size(strip.length(*terms.end())));
        let on_board = BoardPuzzle::new(&board, self.tiles, &run.memory)?;
        if self.searches(&on_board.puzzle) {
            return Ok(false);
        }
        let longest = Arranged::as_numbered(strip.order().apply(&on_board)?);
        drop(on_board);
        count_prefixes(&longest, strip.width, arithmetic, run, &mut |length, count| {
            let n = length / strip.stride;
            if length % strip.stride == 0 && terms.contains(&n) {
                record(n, count)?;
            }
            Ok(())
        })?;
        Ok(true)
    }
}

/// Records the count of the first line of `width` cells, then that of the first two, and so on.
fn count_prefixes(
    longest: &Arranged,
    width: usize,
    arithmetic: &impl Counting,
    run: &Run<'_>,
    record: Record<'_>,
) -> Result<(), RunError> {
    let (part, goal) = (longest.joined(), Goal::Prefixes(width));
    let mut lines = 0;
    sweeping::record_counts(&longest.on_board, &part, goal, arithmetic, run, &mut |count| {
        lines += 1;
        record(lines, count)
    })
}
