//! Ranks rectangles that have too many cells for a [`formula`](super::formula), on a grid in memory.
//!
//! Each column keeps the sum of the rows that the rectangle spans, and a sum of those slides along
//! the row. A placement then costs two additions and two subtractions, whatever its size. The sums
//! are of whole [scores](Scale), so that a subtraction loses nothing.
//!
//! For picks that do not overlap, each row of anchors keeps its best placement. A pick blocks its
//! cells, and only the rows that reach them are scanned again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use grid_core::values::{Number, Scale};
use grid_core::{room_for, Cell, Grid, Size};

use super::patch::{Patch, Region};
use super::ranking::{Entry, Rank};
use super::{grow, Query};
use crate::error::Error;

/// A placement. As with a [`Rank`], less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    score: Reverse<i128>,
    anchor: Cell,
    shape: usize,
}

/// The scores of some cells together, and how many of them are blocked.
#[derive(Clone, Copy, Default)]
struct Tally {
    score: i128,
    blocked: usize,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.score += other.score;
        self.blocked += other.blocked;
    }

    fn subtract(&mut self, other: Self) {
        self.score -= other.score;
        self.blocked -= other.blocked;
    }
}

struct Slider<'a> {
    query: &'a Query,
    grid: &'a Grid<f64>,
    scale: Scale,
    /// Whether a pick covers each cell.
    is_taken: Vec<bool>,
}

/// The ranking on `grid`, best first. For a disjoint query those are the picks.
pub(crate) fn rank(grid: &Grid<f64>, query: &Query) -> Result<Vec<Entry>, Error> {
    if query.shapes.all.iter().any(|shape| shape.offsets.len() < shape.size.area()) {
        return Err(Error::NotRectangles);
    }
    let largest = grid.values().iter().map(|value| value.abs()).fold(0.0, f64::max);
    let mut slider = Slider { query, grid, scale: Scale::new(largest), is_taken: Vec::new() };
    grow(&mut slider.is_taken, grid.size().area(), false)?;
    let ranking = if query.is_disjoint { slider.picks()? } else { slider.best()? };

    let bytes_each = query.shapes.area * size_of::<(f64, Cell)>();
    room_for(ranking.len().saturating_mul(bytes_each)).ok_or(Error::OutOfMemory)?;
    let is_decimal = grid.values().iter().any(|value| value.fract().abs() > 0.0);
    ranking.into_iter().map(|scored| slider.entry(scored, is_decimal)).collect()
}

impl Slider<'_> {
    fn best(&self) -> Result<Vec<Scored>, Error> {
        let mut kept = BinaryHeap::new();
        for shape in 0..self.query.shapes.all.len() {
            self.slide(shape, 0..self.grid.size().rows, |scored| {
                if kept.len() < self.query.top {
                    kept.push(scored);
                } else if let Some(mut worst) = kept.peek_mut().filter(|worst| scored < **worst) {
                    *worst = scored;
                }
            })?;
        }
        Ok(kept.into_sorted_vec())
    }

    fn picks(&mut self) -> Result<Vec<Scored>, Error> {
        let Size { rows, columns } = self.grid.size();
        let mut picks = Vec::new();
        let mut best_of_row = Vec::new();
        grow(&mut best_of_row, rows, None)?;
        let mut stale = 0..rows;
        while picks.len() < self.query.top {
            best_of_row[stale.clone()].fill(None);
            for shape in 0..self.query.shapes.all.len() {
                self.slide(shape, stale.clone(), |scored| {
                    let best = best_of_row[scored.anchor.row].get_or_insert(scored);
                    *best = scored.min(*best);
                })?;
            }
            let Some(&pick) = best_of_row.iter().flatten().min() else { break };
            let covered = self.covered(pick);
            for row in covered.rows.clone() {
                self.is_taken[row * columns..][covered.columns.clone()].fill(true);
            }
            stale =
                (covered.rows.start + 1).saturating_sub(self.query.shapes.height)..covered.rows.end;
            picks.push(pick);
        }
        Ok(picks)
    }

    /// Shows `visit` each placement of `shape` whose top is in these `rows`, unless it is blocked.
    fn slide(
        &self,
        shape: usize,
        rows: Range<usize>,
        mut visit: impl FnMut(Scored),
    ) -> Result<(), Error> {
        let size = self.query.shapes.all[shape].size;
        let mut columns = Vec::new();
        grow(&mut columns, self.grid.size().columns, Tally::default())?;
        for bottom in rows.start..self.grid.size().rows.min(rows.end + size.rows - 1) {
            columns.iter_mut().zip(self.row(bottom)).for_each(|(column, cell)| column.add(cell));
            if bottom + 1 < rows.start + size.rows {
                continue;
            }
            let top = bottom + 1 - size.rows;
            let mut sum = Tally::default();
            for (right, &column) in columns.iter().enumerate() {
                sum.add(column);
                let Some(left) = (right + 1).checked_sub(size.columns) else { continue };
                if sum.blocked == 0 {
                    visit(Scored {
                        score: Reverse(sum.score),
                        anchor: Cell::new(top, left),
                        shape,
                    });
                }
                sum.subtract(columns[left]);
            }
            columns.iter_mut().zip(self.row(top)).for_each(|(column, cell)| column.subtract(cell));
        }
        Ok(())
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Tally> + '_ {
        let columns = self.grid.size().columns;
        let sign = if self.query.is_lowest { -1.0 } else { 1.0 };
        let tally = move |(&value, &is_taken): (&f64, &bool)| match is_taken || value.is_nan() {
            true => Tally { score: 0, blocked: 1 },
            false => Tally { score: self.scale.score(sign * value), blocked: 0 },
        };
        self.grid.values()[row * columns..].iter().zip(&self.is_taken[row * columns..]).map(tally)
    }

    fn covered(&self, Scored { anchor, shape, .. }: Scored) -> Region {
        let Size { rows, columns } = self.query.shapes.all[shape].size;
        Region {
            rows: anchor.row..anchor.row + rows,
            columns: anchor.column..anchor.column + columns,
        }
    }

    fn entry(&self, scored: Scored, is_decimal: bool) -> Result<Entry, Error> {
        let sum = self.scale.decimal(scored.score.0);
        let score = match sum.to_integer().filter(|_| !is_decimal) {
            Some(integer) if integer.unsigned_abs() > i64::MAX as u128 => {
                return Err(Error::Overflow)
            }
            Some(integer) => Number::Integer(integer as i64),
            None => Number::Decimal(sum.to_f64()),
        };
        let size = self.grid.size();
        let whole = Region { rows: 0..size.rows, columns: 0..size.columns };
        let kept = self.covered(scored).widened(self.query.margin, &whole);
        let patch = Patch::new(kept, |row, columns, values| {
            values.extend_from_slice(&self.grid.values()[row * size.columns..][columns]);
        })?;
        let rank = Rank { score: Reverse(score), anchor: scored.anchor, shape: scored.shape };
        Ok(Entry { rank, patch, anchors: None })
    }
}
