//! Tile files: drawings separated by blank lines.

use crate::board::{self, Square};
use crate::error::InputError;
use crate::grid::Cell;
use crate::polyomino::{Polyomino, ShapeError};
use crate::reader::Reader;

/// Passes each drawing to `add`. Its rows are spelled like those of a board.
pub(super) fn read(
    reader: &mut Reader<'_>,
    mut add: impl FnMut(Polyomino),
) -> Result<(), InputError> {
    reader.skip_titles("the drawing of a tile", board::marks::is_title)?;
    while reader.has_line()? {
        add(read_drawing(reader)?);
    }
    Ok(())
}

fn read_drawing(reader: &mut Reader<'_>) -> Result<Polyomino, InputError> {
    let (first_line, indentation) = (reader.line_number(), reader.indentation());
    let (mut cells, mut row, mut first_width, mut is_spaced) = (Vec::new(), 0, None, false);
    let refuse = |reader: &Reader<'_>, cause: ShapeError| {
        reader.error_at(first_line, format!("the drawing {cause}"))
    };
    while reader.has_line()? && reader.line_number() == first_line + row as u64 {
        let squares = board::marks::row(reader.line()).map_err(|cause| reader.error(cause))?;
        // Rows may leave out trailing dots, unless spaces might have been meant as empty cells.
        is_spaced |= reader.line().trim().contains(char::is_whitespace);
        let width = squares.clone().count();
        let is_ragged = width != *first_width.get_or_insert(width);
        if reader.indentation() != indentation || (is_spaced && is_ragged) {
            return Err(reader.error(format!(
                "this row does not line up with line {first_line}; write `.` for an empty cell"
            )));
        }
        let filled = squares.enumerate().filter(|&(_, square)| square == Square::Blocked);
        cells.extend(filled.map(|(column, _)| Cell { row, column }).take(Polyomino::MAX_CELLS + 1));
        if cells.len() > Polyomino::MAX_CELLS {
            return Err(refuse(reader, ShapeError::TooLarge));
        }
        reader.skip_line();
        row += 1;
    }
    Polyomino::from_cells(cells).map_err(|cause| refuse(reader, cause))
}
