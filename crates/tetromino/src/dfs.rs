//! The textbook method: walk every path of four cells from every cell.
//!
//! Four of the five tetrominoes can be drawn without lifting the pen, so depth-first search finds
//! all their orientations with no table of shapes. T cannot: for it, take one step, and then two
//! further neighbours of the second cell.
//!
//! ```text
//! 1 2 3 4    1 2    1 2      1 2 3    1 2 3
//!            4 3      3 4        4      4
//! ```
//!
//! There are at most 4·3·3 paths and 4·3 tees from a cell, so a 500x500 grid takes 12 million.

use std::fmt;

use grid_core::values::Value;
use grid_core::{Cell, Grid, Size};

/// The largest sum that a tetromino covers, or `None` if none fits.
///
/// ```
/// use grid_core::values::Value;
/// use grid_core::{Grid, Size};
///
/// let grid = Grid::from_fn(Size::new(4, 5), |cell| Value::from(cell.column as i32 + 1));
/// assert_eq!(tetromino::dfs::best_sum(&grid), Some(20));
/// ```
pub fn best_sum(grid: &Grid<Value>) -> Option<i64> {
    best_sum_traced(grid, |_| {})
}

/// Like [`best_sum`], and shows each step to `trace`.
pub fn best_sum_traced(grid: &Grid<Value>, trace: impl FnMut(Step<'_>)) -> Option<i64> {
    let mut search = Search { grid, path: Vec::new(), best: None, trace };
    for start in grid.size().cells() {
        search.visit(start, 0);
    }
    search.best
}

struct Search<'a, Trace> {
    grid: &'a Grid<Value>,
    path: Vec<Cell>,
    best: Option<i64>,
    trace: Trace,
}

impl<Trace: FnMut(Step<'_>)> Search<'_, Trace> {
    /// Adds `cell` to the path, whose values add up to `sum`, and goes on in every way.
    fn visit(&mut self, cell: Cell, sum: i64) {
        if self.path.contains(&cell) {
            return;
        }
        let Some(value) = self.grid[cell].get() else { return };
        let sum = sum + value;
        self.path.push(cell);
        let is_best = self.path.len() == 4 && Some(sum) > self.best;
        if is_best {
            self.best = Some(sum);
        }
        (self.trace)(Step { grid: self.grid, path: &self.path, sum, is_best });

        let size = self.grid.size();
        if self.path.len() < 4 {
            for next in size.neighbours(cell) {
                self.visit(next, sum);
            }
        }
        if let [_, second, third] = self.path[..] {
            // The arms of a T in the other order would be the same T.
            for arm in size.neighbours(second).filter(|&arm| arm > third) {
                self.visit(arm, sum);
            }
        }
        self.path.pop();
    }
}

/// One step of the search. Displays as the path's sum, and the cells within reach of its start
/// with those on the path in brackets.
pub struct Step<'a> {
    grid: &'a Grid<Value>,
    path: &'a [Cell],
    sum: i64,
    is_best: bool,
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.path[0];
        let size = self.grid.size();
        let verdict = if self.is_best { ", the best so far" } else { "" };
        writeln!(f, "cell {} from {start}: sum {}{verdict}", self.path.len(), self.sum)?;

        let top = start.row.saturating_sub(3);
        let left = start.column.saturating_sub(3);
        let crop = Size::new(
            size.rows.min(start.row + 4) - top,
            size.columns.min(start.column + 4) - left,
        );
        let labels = Grid::from_fn(crop, |cell| {
            let cell = Cell::new(top + cell.row, left + cell.column);
            let (open, close) = if self.path.contains(&cell) { ('[', ']') } else { (' ', ' ') };
            format!("{open}{}{close}", self.grid[cell])
        });
        let width = labels.values().iter().map(String::len).max().unwrap_or(0);
        write!(f, "{labels:>width$}")
    }
}
