//! Draws a picture as text. For squares and cubes, lines of cells alternate with lines of the
//! borders between them.

mod columns;
mod footnotes;
mod pen;
mod staggered;

use std::io::{self, Write};
use std::ops::Range;

use super::{shown, Ink, Patch, Picture};
use crate::grid::Cell;
use crate::space::{Lattice, Wrap};
use columns::Columns;
use pen::Pen;

/// Indexed by the lines that leave a corner: up 1, down 2, left 4, right 8.
const JOINTS: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

pub(super) fn draw(picture: &Picture, ink: Ink, out: &mut dyn Write) -> io::Result<()> {
    let mut pen = Pen::new(ink, out);
    if picture.layout.lattice().is_staggered() {
        return staggered::draw(picture, &mut pen);
    }
    let columns = &Columns::new(picture);
    let mut page = Page { picture, columns, pen };
    let layers = picture.layers();
    let across = columns.layers_across(layers[0].len());
    for (band, layers) in layers.chunks(across).enumerate() {
        if picture.layout.lattice() == Lattice::Cube {
            page.name_layers(band * across, layers)?;
        }
        page.grid(layers[0].start..layers[layers.len() - 1].end)?;
    }
    columns.footnotes.write(&mut page.pen)
}

struct Page<'a, 'o> {
    picture: &'a Picture,
    columns: &'a Columns<'a>,
    pen: Pen<'o>,
}

impl Page<'_, '_> {
    /// The line above some `layers`, which follow so many `earlier` ones.
    fn name_layers(&mut self, earlier: usize, layers: &[Range<usize>]) -> io::Result<()> {
        let width = (layers[0].len() + 1) * (self.columns.width + 1);
        for number in earlier + 1..=earlier + layers.len() {
            let name = format!("layer {number}");
            let name = if name.len() < width { name } else { number.to_string() };
            self.pen.put(&name, None)?;
            self.pen.put(&" ".repeat(width.saturating_sub(name.len())), None)?;
        }
        self.pen.end_line()
    }

    /// Some `columns` of every row, with the numbers or the arrows around them.
    fn grid(&mut self, columns: Range<usize>) -> io::Result<()> {
        let Picture { origin, layout, .. } = *self.picture;
        let (rows, width) = (self.picture.patches.size().rows, self.columns.width);
        let (left, right) = match layout.wrap() {
            Some(wrap) => ("↓ ", if wrap.is_twisted() { " ↑" } else { " ↓" }),
            None => ("", ""),
        };
        let margin = origin.map(|origin| (origin.row + rows).to_string().len() + 1);
        let margin = margin.unwrap_or(left.chars().count());
        let indentation = " ".repeat(margin);
        if let Some(origin) = origin {
            let number = |column| format!("{:>width$} ", origin.column + column + 1);
            self.pen
                .line(&(indentation.clone() + &String::from_iter(columns.clone().map(number))))?;
        }
        let arrows = layout.wrap().is_some_and(Wrap::joins_rows);
        let arrows = arrows.then(|| format!(" {:^width$}", '→').repeat(columns.len()));
        let arrows = arrows.map(|arrows| indentation.clone() + &arrows);
        arrows.iter().try_for_each(|arrows| self.pen.line(arrows))?;
        for row in 0..=rows {
            self.pen.put(&indentation, None)?;
            self.borders(row, columns.clone())?;
            if row < rows {
                let number = origin.map(|origin| format!("{} ", origin.row + row + 1));
                self.pen.put(&format!("{:>margin$}", number.as_deref().unwrap_or(left)), None)?;
                self.cells(row, columns.clone())?;
                self.pen.line(right)?;
            }
        }
        arrows.iter().try_for_each(|arrows| self.pen.line(arrows))
    }

    /// The line above `row`.
    fn borders(&mut self, row: usize, columns: Range<usize>) -> io::Result<()> {
        let (line, gap) = ("─".repeat(self.columns.width), " ".repeat(self.columns.width));
        for column in columns.start..=columns.end {
            let corner = self.picture.corner(Cell { row, column });
            let joint = usize::from(corner.up)
                + 2 * usize::from(corner.down)
                + 4 * usize::from(corner.left)
                + 8 * usize::from(corner.right);
            // A corner that no line touches lies inside a tile, or outside them all.
            let fill = self.fill([corner.south_east, corner.north_west]);
            let fill = fill.or(self.fill([corner.south_west, corner.north_east]));
            self.pen.put(JOINTS[joint], fill.filter(|_| joint == 0))?;
            if corner.right {
                self.pen.put(&line, None)?;
            } else {
                self.pen.put(&gap, self.fill([corner.south_east, corner.north_east]))?;
            }
        }
        self.pen.end_line()
    }

    fn cells(&mut self, row: usize, columns: Range<usize>) -> io::Result<()> {
        let picture = self.picture;
        let mut cell = Cell { row, column: columns.start };
        loop {
            let corner = picture.corner(cell);
            if corner.down {
                self.pen.put("│", None)?;
            } else {
                self.pen.put(" ", self.fill([corner.south_east, corner.south_west]))?;
            }
            if cell.column == columns.end {
                return Ok(());
            }
            let (content, cells) = match picture.labels.get(&cell) {
                Some(label) => (self.columns.centred(label), label.across.length),
                None => (self.content(cell), 1),
            };
            self.pen.put(&content, picture.colour(picture.patches[cell]))?;
            cell.column += cells;
        }
    }

    /// The colour between two regions that no line parts. At a join, one is beyond the edge.
    fn fill(&self, [one, other]: [Patch; 2]) -> Option<[u8; 3]> {
        self.picture.colour(one).or(self.picture.colour(other))
    }

    /// What stands in a cell that has no label.
    fn content(&self, cell: Cell) -> String {
        let width = self.columns.width;
        let text = match (self.picture.number(cell), self.picture.patches[cell]) {
            (Some(number), _) => format!("{} ", shown(number)),
            (None, Patch::Blocked) if self.picture.numbers.is_some() => "# ".to_owned(),
            (None, Patch::Blocked) => "░".repeat(width),
            (None, Patch::Empty) => format!("{:^width$}", '·'),
            (None, _) => String::new(),
        };
        format!("{text:>width$}")
    }
}
