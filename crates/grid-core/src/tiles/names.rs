//! The standard names of tiles and of their families.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::TileError;
use crate::grid::{Cell, Size};
use crate::polyomino::Polyomino;
use crate::reader::is_digits;
use crate::symmetry::Turns;

/// A shape takes the first name that it matches.
#[rustfmt::skip]
const NAMES: [(&str, &str); 23] = [
    ("I1", "#"), ("I2", "##"), ("I3", "###"), ("L3", "#./##"),
    ("I4", "####"), ("O4", "##/##"), ("T4", "###/.#."), ("S4", ".##/##."), ("Z4", "##./.##"),
    ("L4", "#./#./##"), ("J4", ".#/.#/##"),
    ("F5", ".##/##./.#."), ("I5", "#####"), ("L5", "#./#./#./##"), ("N5", ".#/.#/##/#."),
    ("P5", "##/##/#."), ("T5", "###/.#./.#."), ("U5", "#.#/###"), ("V5", "#../#../###"),
    ("W5", "#../##./.##"), ("X5", ".#./###/.#."), ("Y5", ".#/##/.#/.#"), ("Z5", "##./.#./.##"),
];

/// The families of two cells and up.
const FAMILIES: [&str; 6] =
    ["dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes", "heptominoes"];

/// The shapes that a name, a family, a rectangle or a drawing stands for.
pub(super) fn shapes(text: &str, turns: Turns) -> Result<Vec<Polyomino>, TileError> {
    if text.is_empty() {
        return Err(TileError::Missing);
    }
    if let Some((_, drawing)) = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Ok(vec![drawn(drawing)]);
    }
    if let Some(index) = FAMILIES.iter().position(|name| name.eq_ignore_ascii_case(text)) {
        return Ok(family(index + 2, turns));
    }
    if let Some(size) = rectangle(text) {
        let shape = Polyomino::from_cells(size.cells());
        return Ok(vec![shape.map_err(|cause| TileError::Rectangle(text.to_owned(), cause))?]);
    }
    if !text.contains(['#', '.', '/']) {
        return Err(TileError::Name(text.to_owned(), nearest(text)));
    }
    Ok(vec![text.parse().map_err(|cause| TileError::Drawing(text.to_owned(), cause))?])
}

/// The size that `2x3` stands for. A side that is past the limit of a tile is cut to just past it.
pub(super) fn rectangle(text: &str) -> Option<Size> {
    let side = |digits: &str| {
        let side = digits.parse().unwrap_or(usize::MAX).min(Polyomino::MAX_CELLS + 1);
        is_digits(digits).then_some(side)
    };
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some(Size::new(side(rows)?, side(columns)?))
}

/// The first name, with its shape, that is one of the `orientations` of a tile.
pub(super) fn find(orientations: &[Polyomino]) -> Option<(&'static str, Polyomino)> {
    named(orientations.first()?.cells().len()).find(|(_, shape)| orientations.contains(shape))
}

fn named(area: usize) -> impl Iterator<Item = (&'static str, Polyomino)> {
    let has_area = move |(_, drawing): &(&str, &str)| drawing.matches('#').count() == area;
    NAMES.into_iter().filter(has_area).map(|(name, drawing)| (name, drawn(drawing)))
}

fn drawn(drawing: &str) -> Polyomino {
    drawing.parse().expect("the named drawings are polyominoes")
}

/// One of each shape of `area` cells that differs under `turns`, the named ones first.
fn family(area: usize, turns: Turns) -> Vec<Polyomino> {
    let mut shapes = BTreeSet::from([drawn("#")]);
    for _ in 1..area {
        shapes = shapes.iter().flat_map(grown).collect();
    }
    let all = named(area).map(|(_, shape)| shape).chain(shapes);
    let least_orientation = |shape: &Polyomino| shape.orientations(turns).into_iter().min();
    all.unique_by(least_orientation).collect()
}

/// `shape` with one more cell, in every way.
fn grown(shape: &Polyomino) -> Vec<Polyomino> {
    // Move the shape off the top and left edges, so that it can grow there too.
    let cells =
        shape.cells().iter().map(|cell| Cell::new(cell.row + 1, cell.column + 1)).collect_vec();
    let plane = Size::new(usize::MAX, usize::MAX);
    let mut shapes = Vec::new();
    for added in cells.iter().flat_map(|&cell| plane.neighbours(cell)) {
        if !cells.contains(&added) {
            let larger = Polyomino::from_cells(cells.iter().copied().chain([added]));
            shapes.push(larger.expect("a neighbour keeps a small shape connected"));
        }
    }
    shapes
}

/// The names that `text` may be a slip for. None is, if many are as near.
fn nearest(text: &str) -> Vec<&'static str> {
    const MOST: usize = 5;
    let text: String = text.to_lowercase().chars().take(40).collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &text);
    let candidates = FAMILIES.into_iter().chain(NAMES.map(|(name, _)| name));
    let mut near =
        candidates.filter(|name| 2 * distance(name) <= name.len()).min_set_by_key(distance);
    if near.len() > MOST {
        near.clear();
    }
    near
}
