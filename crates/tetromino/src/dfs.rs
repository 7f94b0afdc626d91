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

use std::ops::ControlFlow;

use grid_core::values::Value;
use grid_core::{Cell, Grid};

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
    best_sum_traced(grid, |_| ControlFlow::Continue(()))
}

/// Like [`best_sum`], and shows each step to `trace`. If that breaks, it gives the best so far.
pub fn best_sum_traced(
    grid: &Grid<Value>,
    trace: impl FnMut(Step<'_>) -> ControlFlow<()>,
) -> Option<i64> {
    let mut search = Search { grid, path: Vec::new(), best: None, trace };
    let flow = grid.size().cells().try_for_each(|start| search.visit(start, 0, Event::Walked));
    if flow.is_continue() {
        let _ = search.show(Event::Finished, 0, false);
    }
    search.best.map(|best| best.sum)
}

/// What the search has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has stepped on from the last cell of the path, or has begun a path.
    Walked,
    /// It has stepped from the second cell again, which makes a T.
    Branched,
    /// It has tried every shape.
    Finished,
}

/// A tetromino, and the sum that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    /// The sum.
    pub sum: i64,
    /// Its cells, in the order in which they were reached.
    pub cells: [Cell; 4],
}

/// One step of the search.
pub struct Step<'a> {
    /// What has happened.
    pub event: Event,
    /// The cells that have been reached, one for each call on the stack.
    pub path: &'a [Cell],
    /// The sum of their values.
    pub sum: i64,
    /// Whether they have just become the best.
    pub is_best: bool,
    /// The best so far.
    pub best: Option<Best>,
}

struct Search<'a, Trace> {
    grid: &'a Grid<Value>,
    path: Vec<Cell>,
    best: Option<Best>,
    trace: Trace,
}

impl<Trace: FnMut(Step<'_>) -> ControlFlow<()>> Search<'_, Trace> {
    /// Adds `cell` to the path, whose values add up to `sum`, and goes on in every way.
    fn visit(&mut self, cell: Cell, sum: i64, event: Event) -> ControlFlow<()> {
        let value = self.grid[cell].get().filter(|_| !self.path.contains(&cell));
        let Some(value) = value else { return ControlFlow::Continue(()) };
        let sum = sum + value;
        self.path.push(cell);
        let mut is_best = false;
        if let Ok(cells) = self.path[..].try_into() {
            is_best = Some(sum) > self.best.map(|best| best.sum);
            if is_best {
                self.best = Some(Best { sum, cells });
            }
        }
        self.show(event, sum, is_best)?;

        let size = self.grid.size();
        if self.path.len() < 4 {
            for next in size.neighbours(cell) {
                self.visit(next, sum, Event::Walked)?;
            }
        }
        if let [_, second, third] = self.path[..] {
            // The arms of a T in the other order would be the same T.
            for arm in size.neighbours(second).filter(|&arm| arm > third) {
                self.visit(arm, sum, Event::Branched)?;
            }
        }
        self.path.pop();
        ControlFlow::Continue(())
    }

    fn show(&mut self, event: Event, sum: i64, is_best: bool) -> ControlFlow<()> {
        (self.trace)(Step { event, path: &self.path, sum, is_best, best: self.best })
    }
}
