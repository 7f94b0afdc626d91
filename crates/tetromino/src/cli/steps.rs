//! Draws the steps of the textbook method.

use std::ops::Range;

use grid_core::values::Value;
use grid_core::{Cell, Grid, Size};
use tetromino::dfs::{Event, Step};

/// A path reaches this far from its start.
const REACH: usize = 3;

/// A line on what has happened, and the cells within reach, with those on the path in brackets.
pub(super) fn text(step: &Step<'_>, grid: &Grid<Value>) -> String {
    let verdict = if step.is_best { ", the best so far" } else { "" };
    let (length, sum) = (step.path.len(), step.sum);
    match (step.event, step.best) {
        (Event::Finished, None) => "no tetromino fits\n".to_owned(),
        (Event::Finished, Some(best)) => {
            format!("the winner: sum {}\n{}", best.sum, drawing(&best.cells, grid))
        }
        (event, _) => {
            let how = if event == Event::Branched { ", by the step for T" } else { "" };
            let heading = format!("cell {length} from {}{how}: sum {sum}{verdict}", step.path[0]);
            format!("{heading}\n{}", drawing(step.path, grid))
        }
    }
}

/// The rows and columns have the numbers that they have in the grid.
fn drawing(path: &[Cell], grid: &Grid<Value>) -> String {
    let around =
        |middle: usize, end: usize| middle.saturating_sub(REACH)..end.min(middle + REACH + 1);
    let rows = around(path[0].row, grid.size().rows);
    let columns = around(path[0].column, grid.size().columns);
    let nth = |range: &Range<usize>, place: usize| Some(range.start + place.checked_sub(1)?);
    let label = |place: Cell| match (nth(&rows, place.row), nth(&columns, place.column)) {
        (None, None) => String::new(),
        (None, Some(column)) => format!("{}: ", column + 1),
        (Some(row), None) => format!("{}:", row + 1),
        (Some(row), Some(column)) => match Cell::new(row, column) {
            cell if path.contains(&cell) => format!("[{}]", grid[cell]),
            cell => format!(" {} ", grid[cell]),
        },
    };
    let labels = Grid::from_fn(Size::new(rows.len() + 1, columns.len() + 1), label);
    let width = labels.values().iter().map(String::len).max().unwrap_or(0);
    format!("{labels:>width$}").lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}
