//! The rows at hand, end to end, each followed by one blocked cell.
//!
//! A shape that hangs over an edge covers that cell, so edges need no other care. A blocked cell is
//! a score so low that any sum with it is below every sum without. With `k` cells to a shape and
//! `M` the least integer of a lane, it is `M / k`, and scores must stay within `-M / k / (2k - 1)`:
//!
//! | Lane | 4 cells | 64 cells |
//! |---|---|---|
//! | 16 bits | 1170 | 4 |
//! | 32 bits | 76 million | 264,208 |
//! | 64 bits | any value | any value |

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use grid_core::values::Value;
use grid_core::{Cell, Grid, Size};
use itertools::Itertools;

use super::formula::Formula;
use super::kernel::{self, Lane, BLOCK};
use super::ranking::{Entry, Rank, Ranking};
use super::Query;
use crate::error::{out_of_memory, Error};
use crate::parse::Row;

/// The anchors to gather before they are evaluated: few enough to stay in the cache.
const CHUNK: usize = 16 << 10;

pub(super) struct Window<'q, L> {
    query: &'q Query,
    formula: Formula,
    ranking: Ranking,
    stride: usize,
    /// The rows that `cells` begins with; it may be longer.
    rows: Range<usize>,
    /// The first row of anchors that has not been evaluated.
    next_anchors: usize,
    cells: Vec<L>,
    scores: Vec<L>,
    blocked: L,
    /// The largest magnitude that these lanes hold.
    limit: i64,
}

impl<'q, L: Lane> Window<'q, L> {
    pub(super) fn new(query: &'q Query, columns: usize, first_row: usize) -> Self {
        let area = query.shapes.area as i64;
        let blocked = L::LEAST.into() / area;
        Self {
            query,
            formula: Formula::new(&query.shapes, columns, columns + 1),
            ranking: Ranking::new(query.top),
            stride: columns + 1,
            rows: 0..0,
            next_anchors: first_row,
            cells: Vec::new(),
            scores: Vec::new(),
            blocked: L::truncate(blocked),
            limit: -(blocked + 1) / (2 * area - 1),
        }
    }

    /// Appends a row, unless it needs wider lanes.
    pub(super) fn push(&mut self, row: Row<'_>) -> Result<bool, Error> {
        let (level, negate, start) = (self.query.level, self.query.is_lowest, self.held());
        grow(&mut self.cells, start + self.stride, self.blocked)?;
        let lanes = &mut self.cells[start..start + self.stride - 1];
        let largest = match row {
            Row::Short(numbers) => kernel::narrow(level, numbers, negate, self.blocked, lanes),
            Row::Long(numbers) => kernel::narrow(level, numbers, negate, self.blocked, lanes),
        };
        if largest > self.limit {
            return Ok(false);
        }
        self.rows.end += 1;

        let (margin, carried) = (self.query.margin, self.query.carried_rows());
        let ready = self.rows.end.saturating_sub(carried - margin);
        let waiting = ready.saturating_sub(self.next_anchors);
        if waiting * self.stride >= CHUNK && waiting >= carried / 2 {
            self.evaluate(ready)?;
            let dropped = ready.saturating_sub(margin) - self.rows.start;
            self.cells.copy_within(dropped * self.stride..start + self.stride, 0);
            self.rows.start += dropped;
        }
        Ok(true)
    }

    /// Moves everything into wider lanes.
    pub(super) fn widened<Wider: Lane>(&mut self) -> Result<Window<'q, Wider>, Error> {
        let mut wider = Window::new(self.query, self.stride - 1, self.next_anchors);
        grow(&mut wider.cells, self.held(), wider.blocked)?;
        for (wide, &cell) in
            wider.cells.iter_mut().zip(&self.cells).filter(|(_, &cell)| cell != self.blocked)
        {
            *wide = Wider::truncate(cell.into());
        }
        Ok(Window { rows: self.rows.clone(), ranking: std::mem::take(&mut self.ranking), ..wider })
    }

    /// The best placements that are anchored above `end_row`, if the grid ends here.
    pub(super) fn finish(mut self, end_row: usize) -> Result<Vec<Entry>, Error> {
        self.cells.truncate(self.held());
        self.evaluate(end_row.min(self.rows.end))?;
        Ok(self.ranking.into_best_first())
    }

    fn held(&self) -> usize {
        self.rows.len() * self.stride
    }

    /// Ranks the anchors up to `end_row`.
    fn evaluate(&mut self, end_row: usize) -> Result<(), Error> {
        let first_row = std::mem::replace(&mut self.next_anchors, end_row);
        if first_row >= end_row || self.formula.shapes.is_empty() {
            return Ok(());
        }
        let (start, anchors) =
            ((first_row - self.rows.start) * self.stride, (end_row - first_row) * self.stride);
        let padded = anchors.next_multiple_of(BLOCK);
        grow(&mut self.cells, start + padded + self.formula.reach(), self.blocked)?;
        grow(&mut self.scores, padded, L::LEAST)?;
        let mut peaks = vec![L::LEAST; padded / BLOCK];
        kernel::evaluate(
            self.query.level,
            &self.formula.operations,
            &self.cells[start..],
            &mut self.scores[..padded],
            &mut peaks,
        );
        self.scores[anchors..padded].fill(L::LEAST);

        // Take the best anchor of the best block, until one is too low. A peak may be too high,
        // from an anchor that is past the end or already taken; it is then measured again.
        let mut blocks: BinaryHeap<_> = peaks
            .into_iter()
            .enumerate()
            .map(|(block, peak)| (peak, Reverse(block * BLOCK)))
            .collect();
        while let Some((peak, Reverse(first))) = blocks.pop() {
            if !self.admits(peak.into(), start + first, 0) {
                break;
            }
            if let Some(index) =
                self.scores[first..first + BLOCK].iter().position(|&score| score == peak)
            {
                // If this one loses a tie, so does the rest of its block.
                if !self.admits(peak.into(), start + first + index, 0) {
                    continue;
                }
                self.scores[first + index] = L::LEAST;
                self.rank_anchor(start + first + index)?;
            }
            blocks.push((
                self.scores[first..first + BLOCK].iter().copied().fold(L::LEAST, L::max),
                Reverse(first),
            ));
        }
        Ok(())
    }

    fn rank_anchor(&mut self, position: usize) -> Result<(), Error> {
        let score = |distances: &[usize]| {
            distances.iter().map(|distance| self.cells[position + distance].into()).sum::<i64>()
        };
        let scored = self
            .formula
            .shapes
            .iter()
            .map(|(shape, distances)| (Reverse(score(distances)), *shape));
        for (Reverse(score), shape) in scored.sorted_unstable() {
            if !self.admits(score, position, shape) {
                break;
            }
            self.ranking.insert(self.entry(self.rank(score, position, shape))?)?;
        }
        Ok(())
    }

    fn admits(&self, score: i64, position: usize, shape: usize) -> bool {
        let is_unblocked = score >= -self.limit * self.query.shapes.area as i64;
        is_unblocked && self.ranking.admits(self.rank(score, position, shape))
    }

    fn rank(&self, score: i64, position: usize, shape: usize) -> Rank {
        let anchor = Cell::new(self.rows.start + position / self.stride, position % self.stride);
        Rank { score: Reverse(score), anchor, shape }
    }

    fn entry(&self, rank: Rank) -> Result<Entry, Error> {
        let (shape, margin) = (&self.query.shapes.all[rank.shape], self.query.margin);
        let left = shape.cells(rank.anchor).map(|cell| cell.column).min().unwrap_or(0);
        let origin = Cell::new(rank.anchor.row.saturating_sub(margin), left.saturating_sub(margin));
        let size = Size::new(
            (rank.anchor.row + shape.size.rows + margin).min(self.rows.end) - origin.row,
            (left + shape.size.columns + margin).min(self.stride - 1) - origin.column,
        );
        let value = |cell: Cell| {
            let score = self.cells[(origin.row + cell.row - self.rows.start) * self.stride
                + origin.column
                + cell.column];
            (score != self.blocked)
                .then(|| Value::new(self.query.sign() * score.into()))
                .flatten()
                .unwrap_or(Value::BLOCKED)
        };
        let mut values = Vec::new();
        values.try_reserve_exact(size.area()).map_err(out_of_memory)?;
        values.extend(size.cells().map(value));
        Ok(Entry {
            rank,
            surroundings: Grid::from_vec(size, values).expect("there is a value per cell"),
            origin,
        })
    }
}

fn grow<L: Copy>(lanes: &mut Vec<L>, length: usize, filler: L) -> Result<(), Error> {
    if let Some(more) = length.checked_sub(lanes.len()) {
        lanes.try_reserve(more).map_err(out_of_memory)?;
        lanes.resize(length, filler);
    }
    Ok(())
}
