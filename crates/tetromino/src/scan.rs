//! The scan: takes a grid a row at a time, and keeps only the rows that a tile can span.
//!
//! Rows lie end to end in a [`window`], so each cell of a shape is a fixed distance from its first
//! cell, its *anchor*. One [`formula`] gives the best sum of any shape at an anchor, and the
//! [`kernel`] evaluates it for a vector of anchors at once. Only the few anchors that can enter the
//! [`ranking`] are looked at again, best first, so a rising grid costs no more than a random one.
//!
//! The window starts with 16-bit [`lane`]s, widens them when a row needs it, and moves to floating
//! point at the first fraction. For tetrominoes the cost is about 40 vector operations per 16 cells,
//! in those blocks of anchors that pass the [`sieve`].
//!
//! [`large`] rectangles go another way.

mod chunk;
pub(crate) mod disjoint;
mod formula;
mod kernel;
mod lane;
pub(crate) mod large;
mod patch;
mod ranking;
mod shapes;
mod sieve;
mod table;
mod window;

use fearless_simd::Level;
use grid_core::values::{GridReader, Number};
use grid_core::Polyomino;

use crate::error::{out_of_memory, Error};
use crate::parse::{Parser, Row};
pub(crate) use patch::{Patch, Region};
pub(crate) use ranking::{Entry, MAX_TOP};
pub(crate) use shapes::Shapes;
use window::{AnyWindow, Window};

/// What to look for.
pub(crate) struct Query {
    pub(crate) shapes: Shapes,
    pub(crate) top: usize,
    pub(crate) is_lowest: bool,
    pub(crate) is_disjoint: bool,
    /// The cells to keep on each side of a placement.
    pub(crate) margin: usize,
    pub(crate) level: Level,
}

impl Query {
    /// The scan always seeks the largest *score*. This makes a score of a sum, or a sum of a score.
    pub(crate) fn signed(&self, number: Number) -> Number {
        match number {
            Number::Integer(integer) if self.is_lowest => Number::Integer(-integer),
            Number::Decimal(decimal) if self.is_lowest => Number::Decimal(0.0 - decimal),
            _ => number,
        }
    }

    /// Whether some shape has too many cells for a [`Scan`].
    pub(crate) fn is_large(&self) -> bool {
        self.shapes.area > Polyomino::MAX_CELLS
    }

    /// The rows that must be at hand around a row of anchors: a margin above, the rest below.
    pub(crate) fn carried_rows(&self) -> usize {
        self.shapes.height - 1 + 2 * self.margin
    }
}

/// The result of a scan.
#[derive(Default)]
pub(crate) struct Found {
    /// Best first. For a disjoint query they are areas, which [`disjoint::pick`] takes.
    pub(crate) entries: Vec<Entry>,
    /// Some cell is a fraction.
    pub(crate) is_decimal: bool,
    /// Some sum of integers may be too large for floating point to hold exactly.
    pub(crate) may_round: bool,
}

pub(crate) struct Scan<'q> {
    query: &'q Query,
    columns: usize,
    parser: Parser,
    /// In the narrowest lanes that hold every row so far.
    window: Box<dyn AnyWindow<'q> + 'q>,
}

impl<'q> Scan<'q> {
    /// A scan of the placements that are anchored from `first_row` on.
    pub(crate) fn new(query: &'q Query, columns: usize, first_row: usize) -> Self {
        let window = Box::new(Window::<i16>::new(query, columns, first_row));
        Self { query, columns, parser: Parser::default(), window }
    }

    /// Takes rows of the current grid until it ends or there are `most`, and says how many.
    pub(crate) fn read(
        &mut self,
        grids: &mut GridReader<'_, '_>,
        most: usize,
    ) -> Result<usize, Error> {
        for rows in 0..most {
            let mut outcome = Ok(());
            let is_taken = grids.offer_row(|line, syntax| {
                let row = self.parser.parse(self.query.level, line, self.columns, syntax);
                let Some(row) = row else { return false };
                outcome = push(&mut self.window, row);
                true
            })?;
            outcome?;
            if !is_taken {
                let Some(cells) = grids.next_row()? else { return Ok(rows) };
                self.push_cells(cells)?;
            }
        }
        Ok(most)
    }

    /// Takes a row of numbers within the limit of a value, with NaN for a blocked cell.
    pub(crate) fn push_cells(&mut self, cells: &[f64]) -> Result<(), Error> {
        push(&mut self.window, self.parser.adopt(cells).ok_or(Error::OutOfMemory)?)
    }

    /// The same for a row in which no cell is blocked.
    pub(crate) fn push_integers(&mut self, cells: &[i64]) -> Result<(), Error> {
        push(&mut self.window, Row::Long(cells))
    }

    /// What was found at the anchors above `end_row`.
    pub(crate) fn finish(mut self, end_row: usize) -> Result<Found, Error> {
        self.window.finish(end_row)
    }
}

/// Appends a row, after widening the lanes as far as it needs.
fn push<'q>(window: &mut Box<dyn AnyWindow<'q> + 'q>, row: Row<'_>) -> Result<(), Error> {
    while !window.push(row)? {
        *window = window.widened(row)?;
    }
    Ok(())
}

fn grow<L: Copy>(lanes: &mut Vec<L>, length: usize, filler: L) -> Result<(), Error> {
    if let Some(more) = length.checked_sub(lanes.len()) {
        lanes.try_reserve(more).map_err(out_of_memory)?;
        lanes.resize(length, filler);
    }
    Ok(())
}
