//! Draws a picture as text: lines of cells alternate with lines of the borders between them.

mod columns;

use std::io::{self, Write};

use super::{shown, Ink, Patch, Picture};
use crate::grid::Cell;
use columns::Columns;

/// Indexed by the lines that leave a corner: up 1, down 2, left 4, right 8.
const JOINTS: [&str; 16] =
    [" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"];

pub(super) fn draw(picture: &Picture, ink: Ink, out: &mut dyn Write) -> io::Result<()> {
    let size = picture.patches.size();
    let columns = Columns::new(picture);
    let width = columns.width;
    let mut page = Page { picture, ink, out, spaces: 0, fill: None };
    let margin = picture.origin.map_or(0, |origin| (origin.row + size.rows).to_string().len() + 1);
    if let Some(origin) = picture.origin {
        page.put(&" ".repeat(margin), None)?;
        for column in origin.column + 1..=origin.column + size.columns {
            page.put(&format!("{column:>width$} "), None)?;
        }
        page.end_line()?;
    }
    for row in 0..=size.rows {
        page.put(&" ".repeat(margin), None)?;
        page.borders(row, width)?;
        if row < size.rows {
            if let Some(origin) = picture.origin {
                page.put(&format!("{:>margin$}", format!("{} ", origin.row + row + 1)), None)?;
            }
            page.cells(row, &columns)?;
        }
    }
    for footnote in columns.footnotes() {
        page.put(&footnote, None)?;
        page.end_line()?;
    }
    Ok(())
}

struct Page<'a> {
    picture: &'a Picture,
    ink: Ink,
    out: &'a mut dyn Write,
    /// The spaces that wait for more text, since a line does not end with any.
    spaces: usize,
    /// The colour that the terminal is set to.
    fill: Option<[u8; 3]>,
}

impl Page<'_> {
    /// The line above `row`.
    fn borders(&mut self, row: usize, width: usize) -> io::Result<()> {
        let (line, gap) = ("─".repeat(width), " ".repeat(width));
        let columns = self.picture.patches.size().columns;
        for column in 0..=columns {
            let corner = self.picture.corner(Cell { row, column });
            let joint = usize::from(corner.up())
                + 2 * usize::from(corner.down())
                + 4 * usize::from(corner.left())
                + 8 * usize::from(corner.right());
            // A corner that no line touches lies inside a tile, or outside them all.
            let fill = self.picture.colour(corner.south_east);
            self.put(JOINTS[joint], fill.filter(|_| joint == 0))?;
            if corner.right() {
                self.put(&line, None)?;
            } else {
                self.put(&gap, fill)?;
            }
        }
        self.end_line()
    }

    fn cells(&mut self, row: usize, columns: &Columns<'_>) -> io::Result<()> {
        let picture = self.picture;
        let mut cell = Cell { row, column: 0 };
        loop {
            let corner = picture.corner(cell);
            if corner.down() {
                self.put("│", None)?;
            } else {
                self.put(" ", picture.colour(corner.south_east))?;
            }
            let Some(&patch) = picture.patches.get(cell) else { return self.end_line() };
            let (content, cells) = match picture.labels.get(&cell) {
                Some(label) => (columns.centred(label), label.across.length),
                None => (self.content(cell, columns.width), 1),
            };
            self.put(&content, picture.colour(patch))?;
            cell.column += cells;
        }
    }

    /// What stands in a cell that has no label.
    fn content(&self, cell: Cell, width: usize) -> String {
        let text = match (self.picture.number(cell), self.picture.patches[cell]) {
            (Some(number), _) => format!("{} ", shown(number)),
            (None, Patch::Blocked) if self.picture.numbers.is_some() => "# ".to_owned(),
            (None, Patch::Blocked) => "░".repeat(width),
            (None, Patch::Empty) => format!("{:^width$}", '·'),
            (None, _) => String::new(),
        };
        format!("{text:>width$}")
    }

    fn put(&mut self, text: &str, fill: Option<[u8; 3]>) -> io::Result<()> {
        if self.ink == Ink::Colour && self.fill != fill {
            self.fill = fill;
            match fill.map(nearest_of_256) {
                Some(colour) => self.write(&format!("\x1b[30;48;5;{colour}m"))?,
                None => self.write("\x1b[0m")?,
            }
        }
        self.write(text)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let visible = text.trim_end_matches(' ');
        if !visible.is_empty() {
            for _ in 0..std::mem::take(&mut self.spaces) {
                self.out.write_all(b" ")?;
            }
            self.out.write_all(visible.as_bytes())?;
        }
        self.spaces += text.len() - visible.len();
        Ok(())
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.put("", None)?;
        self.spaces = 0;
        self.out.write_all(b"\n")
    }
}

/// The place of a colour in the 6x6x6 cube that every colour terminal has.
fn nearest_of_256(colour: [u8; 3]) -> u8 {
    // The cube starts at 16, and its levels are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = colour.map(|level| level.saturating_sub(35) / 40);
    16 + 36 * red + 6 * green + blue
}
