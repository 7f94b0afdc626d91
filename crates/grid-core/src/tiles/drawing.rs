//! Reads the drawing of one tile from a file. Its rows are spelled like those of a board.

use itertools::Itertools;

use crate::board::marks::{self, Legend};
use crate::board::{self, Square};
use crate::error::InputError;
use crate::polyomino::{Polyomino, ShapeError};
use crate::reader::{words, Reader};
use crate::space::sketch::{Sketch, Subject};
use crate::space::{Lattice, Point, Polyform};

/// Reads rows up to a blank line, or up to a line that `is_label`.
pub(super) fn read(
    reader: &mut Reader<'_>,
    lattice: Lattice,
    is_label: fn(&str) -> bool,
) -> Result<Polyform, InputError> {
    let first_line = reader.line_number();
    let refuse = |reader: &Reader<'_>, cause: ShapeError| {
        reader.error_at(first_line, format!("the drawing {cause}"))
    };
    let mut sketch = Sketch::new(lattice, Subject::Tile);
    let mut squares =
        Squares { first_line, indentation: reader.indentation(), ..Squares::default() };
    for line in first_line.. {
        if !board::has_text(reader)? || reader.line_number() != line || is_label(reader.line()) {
            break;
        }
        let pushed = match lattice.is_staggered() {
            true => sketch.push_row(reader.line()),
            false => squares.push_row(reader.line(), reader.indentation()),
        };
        pushed.map_err(|cause| reader.error(cause))?;
        if sketch.cells() + squares.points.len() > Polyomino::MAX_CELLS {
            return Err(refuse(reader, ShapeError::TooLarge));
        }
        reader.skip_line();
    }

    if squares.has_cross && squares.has_hash {
        let message = "this drawing has both `X` and `#`; draw it with one of them, \
                       and to name a tile, put the name in brackets: `[X]`";
        return Err(reader.error_at(first_line, message));
    }
    let shape = match lattice {
        Lattice::Hex | Lattice::Triangle => Polyform::from_sketch(sketch),
        _ if squares.has_layers => Polyform::new(Lattice::Cube, squares.points),
        _ => Polyform::new(lattice, squares.points),
    };
    shape.map_err(|cause| refuse(reader, cause))
}

/// The rows of squares or of cubes that have been read.
#[derive(Default)]
struct Squares {
    first_line: u64,
    indentation: usize,
    rows: i32,
    points: Vec<Point>,
    /// The cells in each layer of the first row.
    first_widths: Option<Vec<usize>>,
    is_spaced: bool,
    has_layers: bool,
    has_cross: bool,
    has_hash: bool,
}

impl Squares {
    fn push_row(&mut self, line: &str, indentation: usize) -> Result<(), String> {
        self.has_cross |= line.contains(['X', 'x']);
        self.has_hash |= line.contains('#');
        self.has_layers |= line.contains('|');
        self.is_spaced |= line.trim().contains(char::is_whitespace);

        let mut widths = vec![0];
        for (column, (mark, square)) in (1..).zip(marks::row(line, Legend::Marked)?) {
            let layer = widths.len() - 1;
            match (mark, square) {
                ('|', _) => {
                    widths.push(0);
                    continue;
                }
                ('+', _) => return Err(format!("`+` in column {column} is for boards, not tiles")),
                (_, Square::Blocked) if self.points.len() <= Polyomino::MAX_CELLS => {
                    self.points.push(Point::new(self.rows, widths[layer] as i32, layer as i32));
                }
                _ => {}
            }
            widths[layer] += 1;
        }
        self.rows += 1;

        // Rows may leave out trailing dots, unless spaces might have been meant as empty cells.
        let is_ragged = widths != *self.first_widths.get_or_insert_with(|| widths.clone());
        if indentation != self.indentation || (self.is_spaced && is_ragged) {
            let line = self.first_line;
            return Err(format!(
                "this row does not line up with line {line}; write `.` for an empty cell"
            ));
        }
        let is_in_parts = |(layer, &width): (&str, &usize)| {
            let is_spaced = layer.trim().contains(char::is_whitespace);
            is_spaced && words(layer).count() != width
        };
        if line.split('|').zip_eq(&widths).any(is_in_parts) {
            let message =
                "a space is no cell; write `.` for an empty one, and one tile under another";
            return Err(message.to_owned());
        }
        Ok(())
    }
}
