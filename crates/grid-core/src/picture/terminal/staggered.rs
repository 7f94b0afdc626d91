//! Draws hexagons and triangles as text. A column of the drawing takes two characters, and a row
//! two lines.
//!
//! ```text
//!  ╱ ╲ ╱ ╲          ____
//! │   │   │       ╱╲   ╲
//!  ╲ ╱ ╲ ╱       ╱__╲___╲
//! ```

use std::collections::HashMap;
use std::io;

use unicode_width::UnicodeWidthStr;

use super::footnotes::Footnotes;
use super::pen::Pen;
use crate::grid::Cell;
use crate::picture::label::{Label, Run};
use crate::picture::{Patch, Picture};
use crate::space::{Lattice, Point};

/// A character, and what it lies on.
type Glyph = (&'static str, Patch);

pub(super) fn draw(picture: &Picture, pen: &mut Pen<'_>) -> io::Result<()> {
    let page = Page { picture, has_hexagons: picture.layout.lattice() == Lattice::Hex };
    let footnotes = Footnotes::new(picture, |label| label.text.width() <= page.room(label).1);
    let labels: HashMap<_, _> =
        picture.labels.values().map(|label| (page.room(label).0, label)).collect();
    let size = picture.patches.size();
    for y in 0..=2 * size.rows as i32 {
        let mut x = 0;
        while x <= 2 * size.columns as i32 + 2 {
            if let Some(label) = labels.get(&(x, y)) {
                let (_, width) = page.room(label);
                let fill = picture.colour(picture.patches[label.across.start]);
                pen.put(&footnotes.centred(label, width), fill)?;
                x += width as i32;
            } else {
                let (text, patch) = if page.has_hexagons {
                    page.among_hexagons(x, y)
                } else {
                    page.among_triangles(x, y)
                };
                pen.put(text, picture.colour(patch))?;
                x += 1;
            }
        }
        pen.end_line()?;
    }
    footnotes.write(pen)
}

/// Its rows and columns may lie outside the picture.
struct Page<'p> {
    picture: &'p Picture,
    has_hexagons: bool,
}

impl Page<'_> {
    /// Where the room for `label` starts, and how wide it is.
    fn room(&self, label: &Label) -> ((i32, i32), usize) {
        let Run { start, length } = label.across;
        let (row, first) = (start.row as i32, start.column as i32);
        let (x, y) = (2 * first + 1, 2 * row + 1);
        if self.has_hexagons {
            return ((x, y), 4 * length - 1);
        }
        // A triangle that points up has no room in its upper line.
        let lost = |column| 2 * usize::from(self.is_even(row, column));
        match length {
            1 if self.is_even(row, first) => ((x, y + 1), 2),
            _ => {
                let width = 2 * length - lost(first) - lost(first + length as i32 - 1);
                ((x + lost(first) as i32, y), width)
            }
        }
    }

    /// Whether a hexagon stands here, or a triangle that points up.
    fn is_even(&self, row: i32, column: i32) -> bool {
        (self.picture.layout.point(Cell::default()) + Point::new(row, column, 0)).is_even()
    }

    fn among_hexagons(&self, x: i32, y: i32) -> Glyph {
        let (row, column) = (y / 2, x / 2 - 1);
        let is_here = self.is_even(row, column);
        if y % 2 == 0 {
            // The tips of the row above and of the row below take turns, with a side between them.
            let tip = |column| cell(row - i32::from(!self.is_even(row, column)), column);
            return match x % 2 {
                0 => self.inside(tip(column), false),
                _ => self.side(tip(column), tip(column + 1), if is_here { "╲" } else { "╱" }),
            };
        }
        match (x % 2, is_here) {
            (0, false) => self.side(cell(row, column - 1), cell(row, column + 1), "│"),
            (_, false) => self.inside(cell(row, column + 1), false),
            (_, true) => self.inside(cell(row, column), x % 2 == 0),
        }
    }

    fn among_triangles(&self, x: i32, y: i32) -> Glyph {
        let (row, column) = ((y - 1).div_euclid(2), (x - 1).div_euclid(2));
        let (is_lower, is_left) = (y % 2 == 0, x % 2 != 0);
        let points_up = self.is_even(row, column);
        // At its tip, a triangle is only its two sides.
        let (glyph, wide) = if points_up == is_lower {
            (self.inside(cell(row, column), is_left), column)
        } else {
            let beside = if is_left { column - 1 } else { column + 1 };
            let line = if points_up == is_left { "╱" } else { "╲" };
            (self.side(cell(row, column), cell(row, beside), line), beside)
        };
        let region = |row| self.picture.region(cell(row, wide));
        let has_base = is_lower && region(row) != region(row + 1);
        match glyph {
            (" ", patch) if has_base => ("_", patch),
            ("░", patch) if has_base && !is_left => ("_", patch),
            _ => glyph,
        }
    }

    fn inside(&self, cell: Cell, is_centre: bool) -> Glyph {
        match self.picture.patches.get(cell).copied().unwrap_or(Patch::Blank) {
            Patch::Blocked => ("░", Patch::Blocked),
            Patch::Empty if is_centre => ("·", Patch::Empty),
            patch => (" ", patch),
        }
    }

    /// The `line` between two cells, unless they are of one region.
    fn side(&self, one: Cell, other: Cell, line: &'static str) -> Glyph {
        match self.picture.region(one) {
            region if region == self.picture.region(other) => (" ", region),
            _ => (line, Patch::Blank),
        }
    }
}

/// A negative row or column gives a cell that is far outside.
fn cell(row: i32, column: i32) -> Cell {
    Cell::new(row as usize, column as usize)
}
