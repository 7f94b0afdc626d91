//! The rows at hand, end to end, each followed by one blocked cell.
//!
//! A shape that hangs over an edge covers that cell, so edges need no other care.

use std::ops::Range;

use grid_core::values::Number;

use super::chunk::Chunk;
use super::formula::Formula;
use super::kernel::{self, Evaluate, BLOCK};
use super::lane::Bounds;
use super::patch::Region;
use super::ranking::{Ranking, MAX_TOP};
use super::sieve::Sieve;
use super::table::Table;
use super::{disjoint, grow, Found, Query};
use crate::error::Error;
use crate::parse::Row;

/// The anchors to gather before they are evaluated: few enough to stay in the cache.
const CHUNK: usize = 16 << 10;
/// The most cells that are kept only to save time.
const MOST_SPARE: usize = 256 << 10;
/// Above this, `f64` rounds some integers.
const EXACT_IN_F64: i64 = 1 << 53;

/// A [`Window`] of any lane.
pub(super) trait AnyWindow<'q> {
    /// Appends a row, unless it needs other lanes.
    fn push(&mut self, row: Row<'_>) -> Result<bool, Error>;
    /// Moves everything into the next lanes that may hold `row`.
    fn widened(&mut self, row: Row<'_>) -> Result<Box<dyn AnyWindow<'q> + 'q>, Error>;
    /// What was found at the anchors above `end_row`, if the grid ends here.
    fn finish(&mut self, end_row: usize) -> Result<Found, Error>;
}

pub(super) struct Window<'q, L> {
    query: &'q Query,
    formula: Formula,
    bounds: Bounds<L>,
    ranking: Ranking,
    stride: usize,
    /// The rows that `cells` begins with; it may be longer.
    rows: Range<usize>,
    /// The first row of anchors that has not been evaluated.
    next_anchors: usize,
    cells: Vec<L>,
    table: Table<L>,
    scores: Vec<L>,
    /// The largest magnitude in any row of integers.
    largest: i64,
}

impl<'q, L: Evaluate> AnyWindow<'q> for Window<'q, L> {
    fn push(&mut self, row: Row<'_>) -> Result<bool, Error> {
        let Query { level, is_lowest: negate, margin, .. } = *self.query;
        let blocked = self.bounds.blocked;
        let start = self.held();
        grow(&mut self.cells, start + self.stride, blocked)?;
        let lanes = &mut self.cells[start..start + self.stride - 1];
        let largest = match row {
            Row::Short(numbers) => kernel::narrow(level, numbers, negate, blocked, lanes),
            Row::Long(numbers) => kernel::narrow(level, numbers, negate, blocked, lanes),
            Row::Decimal(numbers) => {
                let Some(lanes) = L::as_decimals(lanes) else { return Ok(false) };
                kernel::copy_decimals(numbers, negate, lanes);
                0
            }
        };
        if largest > self.bounds.limit {
            return Ok(false);
        }
        self.largest = self.largest.max(largest);
        self.rows.end += 1;

        // A row of anchors is ready once the tallest shape and its margin are at hand below it.
        let ready = self.rows.end.saturating_sub(self.query.carried_rows() - margin);
        let waiting = ready.saturating_sub(self.next_anchors);
        if self.is_chunk(waiting) {
            self.evaluate(ready)?;
            self.drop_rows_above(ready.saturating_sub(margin));
        }
        Ok(true)
    }

    fn widened(&mut self, row: Row<'_>) -> Result<Box<dyn AnyWindow<'q> + 'q>, Error> {
        if let Row::Decimal(_) = row {
            self.ranking.make_decimal();
            return Ok(Box::new(self.moved::<f64>()?));
        }
        Ok(Box::new(self.moved::<L::Wider>()?))
    }

    fn finish(&mut self, end_row: usize) -> Result<Found, Error> {
        self.cells.truncate(self.held());
        self.evaluate(end_row.min(self.rows.end))?;
        Ok(Found {
            entries: std::mem::take(&mut self.ranking).into_best_first(),
            is_decimal: matches!(L::ZERO.number(), Number::Decimal(_)),
            may_round: self.largest * self.query.shapes.area as i64 > EXACT_IN_F64,
        })
    }
}

impl<'q, L: Evaluate> Window<'q, L> {
    pub(super) fn new(query: &'q Query, columns: usize, first_row: usize) -> Self {
        let stride = columns + 1;
        let ranking = match query.is_disjoint {
            true => Ranking::new(disjoint::areas_needed(query.top), None),
            false => Ranking::new(query.top, Some(MAX_TOP)),
        };
        Self {
            query,
            formula: Formula::new(&query.shapes, columns, stride, L::CAN_SUBTRACT),
            bounds: L::bounds(query.shapes.area),
            ranking,
            stride,
            rows: 0..0,
            next_anchors: first_row,
            cells: Vec::new(),
            table: Table::new(stride),
            scores: Vec::new(),
            largest: 0,
        }
    }

    fn moved<Wider: Evaluate>(&mut self) -> Result<Window<'q, Wider>, Error> {
        let mut wider = Window::<Wider>::new(self.query, self.stride - 1, self.next_anchors);
        grow(&mut wider.cells, self.held(), wider.bounds.blocked)?;
        for (wide, &cell) in wider.cells.iter_mut().zip(&self.cells) {
            if cell != self.bounds.blocked {
                let Number::Integer(score) = cell.number() else {
                    unreachable!("f64 holds any row")
                };
                *wide = Wider::of_integer(score);
            }
        }
        let ranking = std::mem::take(&mut self.ranking);
        Ok(Window { rows: self.rows.clone(), ranking, largest: self.largest, ..wider })
    }

    /// The number of cells in the rows at hand.
    fn held(&self) -> usize {
        self.rows.len() * self.stride
    }

    /// Whether so many `rows` of anchors are worth evaluating.
    fn is_chunk(&self, rows: usize) -> bool {
        if !self.query.is_disjoint {
            return rows * self.stride >= CHUNK;
        }
        // On a rising grid each chunk replaces the whole ranking, so it should be many times larger.
        let area = disjoint::area_size(&self.query.shapes);
        let ranked = disjoint::areas_needed(self.query.top).saturating_mul(area.area());
        let wanted = ranked.saturating_mul(8).clamp(CHUNK, MOST_SPARE);
        rows * self.stride >= wanted && rows.is_multiple_of(area.rows)
    }

    /// Dropping rows moves the others, so it waits until there are enough to be worth that.
    fn drop_rows_above(&mut self, row: usize) {
        let carried = self.query.carried_rows();
        let dropped = row - self.rows.start;
        if dropped < (MOST_SPARE / self.stride).clamp(carried / 2, 2 * carried) {
            return;
        }
        let held = self.held();
        self.cells.copy_within(dropped * self.stride..held, 0);
        self.table.drop_first(dropped * self.stride);
        self.rows.start = row;
    }

    /// Ranks the anchors up to `end_row`.
    fn evaluate(&mut self, end_row: usize) -> Result<(), Error> {
        let first_row = std::mem::replace(&mut self.next_anchors, end_row);
        if first_row >= end_row || self.formula.shapes.is_empty() {
            return Ok(());
        }
        debug_assert!(self.rows.start <= first_row && end_row <= self.rows.end);
        let start = (first_row - self.rows.start) * self.stride;
        let anchors = (end_row - first_row) * self.stride;
        let padded = anchors.next_multiple_of(BLOCK);
        let end = start + padded + self.formula.reach().max(2 * self.stride);
        grow(&mut self.cells, end, self.bounds.blocked)?;
        grow(&mut self.scores, padded, L::LEAST)?;

        let mut peaks = vec![L::LEAST; padded / BLOCK];
        let mut passes = vec![true; peaks.len()];
        let sieve = |worst| Sieve::new(&self.query.shapes, worst, self.largest, self.stride);
        if let Some(sieve) = self.ranking.worst().and_then(sieve) {
            sieve.sift(self.query.level, &self.cells[start..end], &mut passes);
        }

        let mut source = &self.cells[..end];
        if self.formula.reads_table {
            source = self.table.extended(source)?;
        }
        let scores = &mut self.scores[..padded];
        let mut block = 0;
        for run in passes.chunk_by(bool::eq) {
            let scores = &mut scores[block * BLOCK..][..run.len() * BLOCK];
            if run[0] {
                let cells = &source[start + block * BLOCK..];
                let peaks = &mut peaks[block..][..run.len()];
                L::evaluate(self.query.level, &self.formula, cells, scores, peaks);
            } else if self.query.is_disjoint {
                // Any other ranking looks only into blocks that have a peak.
                scores.fill(L::LEAST);
            }
            block += run.len();
        }
        scores[anchors..].fill(L::LEAST);
        self.table.truncate(self.rows.len() * self.stride);

        let columns = 0..self.stride - 1;
        let mut chunk = Chunk {
            query: self.query,
            formula: &self.formula,
            bounds: self.bounds,
            cells: &self.cells,
            held: Region { rows: self.rows.clone(), columns: columns.clone() },
            scores,
            anchors: Region { rows: first_row..end_row, columns },
            ranking: &mut self.ranking,
        };
        if self.query.is_disjoint {
            chunk.rank_areas()
        } else {
            chunk.rank_placements(&peaks)
        }
    }
}
