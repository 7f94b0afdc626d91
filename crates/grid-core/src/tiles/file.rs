//! Tile files: drawings separated by blank lines, each perhaps under a label such as `[red:1]`.

use itertools::Itertools;

use super::Supply;
use crate::board::marks::{self, Legend};
use crate::board::{self, titles, Square};
use crate::error::{printable, quoted, InputError};
use crate::grid::Cell;
use crate::polyomino::{Polyomino, ShapeError};
use crate::reader::{is_digits, unquoted, words, Reader};

/// The most characters in a name.
const MAX_NAME: usize = 64;

/// A drawing, and what its label says.
pub(super) struct Entry {
    /// The line of the label, or else of the first row.
    pub(super) line: u64,
    pub(super) name: Option<String>,
    pub(super) supply: Supply,
    pub(super) shape: Polyomino,
}

/// Moves to the first label or drawing.
pub(super) fn skip_titles(reader: &mut Reader<'_>) -> Result<(), InputError> {
    reader.skip_titles("the drawing of a tile", |line, next| match label(line) {
        None if line.contains(char::is_alphabetic)
            && titles::is_like_row(line, next, Legend::Plain) =>
        {
            false
        }
        None => is_prose(line),
        // Brackets may also be round a heading, which has more text under it.
        Some(Err(_)) if !line.contains(|mark: char| mark.is_ascii_digit()) => true,
        Some(_) => is_heading(next),
    })
}

fn is_heading(line: &str) -> bool {
    is_label(line) || (line.contains(|mark: char| mark.is_ascii_alphanumeric()) && is_prose(line))
}

fn is_prose(line: &str) -> bool {
    // `-#-` is a row with the wrong mark for an empty cell, but `#1` numbers a tile.
    let mut strangers = words(line).flat_map(str::chars).filter(|mark| !matches!(mark, '#' | '.'));
    let is_misdrawn = line.contains('#')
        && strangers.all_equal()
        && !line.trim().strip_prefix('#').is_some_and(|rest| is_digits(rest.trim()));
    marks::is_text(line, Legend::Plain) && !is_misdrawn
}

/// The next drawing, or `None` at the end of the file. Its rows are spelled like those of a board.
pub(super) fn read_entry(reader: &mut Reader<'_>) -> Result<Option<Entry>, InputError> {
    if !board::has_text(reader)? {
        return Ok(None);
    }
    let line = reader.line_number();
    let mut name = None;
    let mut supply = Supply::UNLIMITED;
    if let Some(label) = label(reader.line()) {
        let label = label.map_err(|cause| reader.error(cause))?;
        reader.skip_line();
        if !board::has_text(reader)? || is_label(reader.line()) {
            let message = format!("the name {} has no drawing under it", quoted(&label.name));
            return Err(reader.error_at(line, message));
        }
        name = Some(label.name);
        supply = label.supply;
    }
    Ok(Some(Entry { line, name, supply, shape: read_drawing(reader)? }))
}

struct Label {
    name: String,
    supply: Supply,
}

fn is_label(line: &str) -> bool {
    label(line).is_some()
}

/// What a line in brackets says, or why it cannot be read. `None` is any other line.
fn label(line: &str) -> Option<Result<Label, String>> {
    // A spreadsheet pads a row to the width of the sheet.
    let line = unquoted(line.trim_end_matches([',', ';']));
    let text = line.strip_prefix('[')?.strip_suffix(']')?;
    let (name, supply) = match text.split_once(':') {
        Some((name, supply)) => (name.trim(), Supply::parse(supply.trim())),
        None => (text.trim(), Some(Supply::UNLIMITED)),
    };
    let found = quoted(line.trim());
    let Some(supply) = supply else {
        return Some(Err(format!(
            "bad supply in {found}: expected a number or a rising range, as in `[red:2]` or `[red:0-1]`"
        )));
    };
    if name.is_empty() || name.chars().count() > MAX_NAME {
        return Some(Err(format!("the name in {found} must have from 1 to {MAX_NAME} characters")));
    }
    Some(Ok(Label { name: as_text(name), supply }))
}

/// Spells out what would steer a terminal or turn text round, and keeps accents and other marks.
fn as_text(name: &str) -> String {
    let mut text = String::new();
    for mark in name.chars() {
        if mark.is_control() || matches!(mark, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            text += &printable(&mark.to_string());
        } else {
            text.push(mark);
        }
    }
    text
}

fn read_drawing(reader: &mut Reader<'_>) -> Result<Polyomino, InputError> {
    let first_line = reader.line_number();
    let indentation = reader.indentation();
    let mut cells = Vec::new();
    let mut row = 0;
    let mut first_width = None;
    let mut is_spaced = false;
    let mut has_cross = false;
    let mut has_hash = false;
    let refuse = |reader: &Reader<'_>, cause: ShapeError| {
        reader.error_at(first_line, format!("the drawing {cause}"))
    };
    while board::has_text(reader)? && reader.line_number() == first_line + row as u64 {
        if is_label(reader.line()) {
            break;
        }
        has_cross |= reader.line().contains(['X', 'x']);
        has_hash |= reader.line().contains('#');
        let squares =
            marks::row(reader.line(), Legend::Plain).map_err(|cause| reader.error(cause))?;
        // Rows may leave out trailing dots, unless spaces might have been meant as empty cells.
        is_spaced |= reader.line().trim().contains(char::is_whitespace);
        let width = squares.clone().count();
        let is_in_parts = is_spaced && words(reader.line()).count() != width;
        let is_ragged = width != *first_width.get_or_insert(width);
        if reader.indentation() != indentation || (is_spaced && is_ragged) {
            return Err(reader.error(format!(
                "this row does not line up with line {first_line}; write `.` for an empty cell"
            )));
        }
        if is_in_parts {
            let message =
                "a space is no cell; write `.` for an empty one, and one tile under another";
            return Err(reader.error(message));
        }
        for (column, (_, square)) in squares.enumerate() {
            if square == Square::Blocked {
                cells.push(Cell { row, column });
            }
            if cells.len() > Polyomino::MAX_CELLS {
                return Err(refuse(reader, ShapeError::TooLarge));
            }
        }
        reader.skip_line();
        row += 1;
    }
    if has_cross && has_hash {
        let message = "this drawing has both `X` and `#`; draw it with one of them, \
                       and to name a tile, put the name in brackets: `[X]`";
        return Err(reader.error_at(first_line, message));
    }
    Polyomino::from_cells(cells).map_err(|cause| refuse(reader, cause))
}
