//! Marks the joined edges of a board as topologists do: like arrows are laid on each other.

use std::io::{self, Write};

use super::{fill, stroke};
use crate::grid::{Cell, Size};
use crate::picture::lines::Edge;
use crate::picture::Picture;
use crate::space::Wrap;

const OF_SIDES: &str = "#1f5fbf";
const OF_TOP_AND_BOTTOM: &str = "#c2372b";
/// How far the arrows are from the board.
const DISTANCE: f64 = 0.5;

/// Draws what lies outside the cells of `picture`.
pub(super) fn write(picture: &Picture, wrap: Wrap, out: &mut dyn Write) -> io::Result<()> {
    let Size { rows, columns } = picture.patches.size();
    let (height, width) = (rows as f64, columns as f64);
    let downwards = |x: f64| format!("M{x} 0v{rows}M{x} {}m-.2 -.15l.2 .3l.2 -.3", height / 2.0);
    let upwards = |x: f64| format!("M{x} 0v{rows}M{x} {}m-.2 .15l.2 -.3l.2 .3", height / 2.0);
    let right =
        if wrap.is_twisted() { upwards(width + DISTANCE) } else { downwards(width + DISTANCE) };
    stroke([downwards(-DISTANCE), right].into_iter(), OF_SIDES, 0.07, out)?;
    if wrap.joins_rows() {
        let heads = "m-.28 -.2l.3 .2l-.3 .2m.26 -.4l.3 .2l-.3 .2";
        let rightwards = |y: f64| format!("M0 {y}h{columns}M{} {y}{heads}", width / 2.0);
        let arrows = [-DISTANCE, height + DISTANCE].map(rightwards);
        stroke(arrows.into_iter(), OF_TOP_AND_BOTTOM, 0.07, out)?;
    }
    picture.exceptions.iter().try_for_each(|&edge| tab(picture, edge, out))
}

/// A tile that is open at `edge` sticks out a little.
fn tab(picture: &Picture, edge: Edge, out: &mut dyn Write) -> io::Result<()> {
    let size = picture.patches.size();
    let (Edge::Above(cell) | Edge::LeftOf(cell)) = edge;
    let Cell { row, column } = cell;
    let (inside, path) = match edge {
        Edge::Above(_) if row == 0 => (cell, "m0 .1v-.32h1v.32"),
        Edge::Above(_) if row == size.rows => (Cell::new(row - 1, column), "m0 -.1v.32h1v-.32"),
        Edge::LeftOf(_) if column == 0 => (cell, "m.1 0h-.32v1h.32"),
        Edge::LeftOf(_) if column == size.columns => {
            (Cell::new(row, column - 1), "m-.1 0h.32v1h-.32")
        }
        _ => return Ok(()),
    };
    let Some(colour) = picture.colour(picture.patches[inside]) else { return Ok(()) };
    fill(format_args!("M{column} {row}{path}z"), colour, out)
}
