//! Lays out the two views of a solid: its layers in rows, and beside them its pieces pulled apart.

use std::io::{self, Write};
use std::ops::Range;

use super::exploded::{Exploded, Piece};
use super::lettering::Line;
use super::sheet::Sheet;
use crate::grid::Size;
use crate::picture::{Patch, Picture};
use crate::space::Point;

/// A solid of more pieces than this has only its layers.
const MOST_PULLED_APART: usize = 500;
/// Layers stand in one row while they take no more cells than this.
const LINE: usize = 25;

pub(super) struct Solid<'p> {
    picture: &'p Picture,
    layers: Vec<Range<usize>>,
    /// From one layer to the next, with its heading and the gap.
    step: Size,
    /// The rows and columns of layers.
    table: Size,
    exploded: Option<Exploded<'p>>,
}

impl<'p> Solid<'p> {
    pub(super) fn new(picture: &'p Picture) -> Self {
        let layers = picture.layers();
        let step = Size::new(picture.patches.size().rows + 1, layers[0].len() + 1);
        let is_exploded = (1..=MOST_PULLED_APART).contains(&picture.colours.len());
        let exploded = is_exploded.then(|| Exploded::new(pieces(picture)));

        // A table of many layers is about square, and its rows are filled evenly.
        let across = (LINE / step.columns).max((layers.len() * step.rows / step.columns).isqrt());
        let across = layers.len().div_ceil(layers.len().div_ceil(across.max(1)));
        let table = Size::new(layers.len().div_ceil(across), across);
        Self { picture, layers, step, table, exploded }
    }

    pub(super) fn extent(&self) -> Size {
        let of_layers = self.of_layers();
        let Some(view) = &self.exploded else { return of_layers };
        let rows = of_layers.rows.max(view.height.ceil() as usize);
        Size::new(rows, of_layers.columns + 1 + view.width.ceil() as usize)
    }

    fn of_layers(&self) -> Size {
        Size::new(self.table.rows * self.step.rows, self.table.columns * self.step.columns - 1)
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let height = self.extent().rows as f64;
        let top = (height - self.of_layers().rows as f64) / 2.0;
        for ((number, columns), place) in (1..).zip(&self.layers).zip(self.table.cells()) {
            let x = (place.column * self.step.columns) as f64 - columns.start as f64;
            let y = top + (place.row * self.step.rows) as f64 + 0.75;
            writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
            let text = &format!("layer {number}");
            let heading = Line { text, size: 0.34, anchor: "start", is_turned: false };
            heading.write((columns.start as f64, -0.35), out)?;
            Sheet::new(self.picture, columns.clone()).write(out)?;
            writeln!(out, "</g>")?;
        }
        let Some(view) = &self.exploded else { return Ok(()) };
        let top = (height - view.height) / 2.0;
        view.write((self.of_layers().columns as f64 + 1.0, top), out)
    }
}

fn pieces(picture: &Picture) -> Vec<Piece<'_>> {
    let tiles = (0..picture.colours.len() as u32).map(Patch::Tile);
    let colours = tiles.filter_map(|tile| picture.colour(tile));
    let mut pieces =
        Vec::from_iter(colours.map(|colour| Piece { cubes: Vec::new(), colour, label: None }));
    for (cell, &patch) in picture.patches.iter() {
        let Patch::Tile(tile) = patch else { continue };
        let piece = &mut pieces[tile as usize];
        let Point { row, column, layer } = picture.layout.point(cell);
        piece.cubes.push([row, column, layer]);
        piece.label = piece.label.or(picture.labels.get(&cell).map(|label| label.text.as_str()));
    }
    pieces.retain(|piece| !piece.cubes.is_empty());
    pieces
}
