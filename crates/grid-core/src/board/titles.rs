//! Tells the titles above a board from rows that are drawn with the wrong characters.

use super::marks;
use crate::error::{quoted, InputError};
use crate::reader::{is_digits, words, Reader};

const BOARD: &str = "a board of `.` (open) and `#` (blocked)";

/// Moves to the first line of the data. A line above it that could be one of its rows is an error.
/// `on_title` is given each title and its number.
pub(super) fn skip(
    reader: &mut Reader<'_>,
    mut on_title: impl FnMut(&str, u64),
) -> Result<(), InputError> {
    let what = if reader.has_line()? { BOARD } else { "a board" };
    let mut doubtful = Vec::new();
    reader.skip_titles(what, |reader| {
        let line = reader.line();
        let number = reader.line_number();
        let is_title = marks::is_title(line);
        if is_title {
            on_title(line, number);
        }
        if is_title && looks_drawn(line) {
            let stranger = marks_of(line).find(|&mark| marks::square(mark).is_none());
            doubtful.extend(stranger.map(|mark| (number, marks_of(line).count(), mark)));
        }
        is_title
    })?;
    let Ok(width) = marks::row(reader.line()).map(Iterator::count) else { return Ok(()) };
    let Some(&(line, _, mark)) = doubtful.iter().find(|(_, marks, _)| *marks == width) else {
        return Ok(());
    };
    let found = quoted(&mark.to_string());
    let cause = if mark.is_alphabetic() { "letters are not cells" } else { "that is not a cell" };
    let message = format!(
        "this line is as wide as the board and has {found}, but {cause}: \
         write `.` for an open cell and `#` for a blocked one, or remove the line if it is a title"
    );
    Err(reader.refuse_title(line, message))
}

/// Whether `line` is more like a row of a drawing than like words or the names of columns.
pub(super) fn looks_drawn(line: &str) -> bool {
    let has_cell = line.contains(['.', '#']);
    // Pieces are drawn as runs of one letter, and `Room` has both cases.
    let has_one_case = !line.contains(char::is_lowercase) || !line.contains(char::is_uppercase);
    let mut pairs = marks_of(line).zip(marks_of(line).skip(1));
    let has_piece = has_one_case && pairs.any(|(one, next)| one == next && one.is_alphabetic());
    is_one_run(line) && (has_cell || has_piece)
}

/// Whether `line` is one word, or has each character on its own.
pub(super) fn is_one_run(line: &str) -> bool {
    words(line).count() == 1 || words(line).all(|word| word.chars().count() == 1)
}

pub(super) fn marks_of(line: &str) -> impl Iterator<Item = char> + '_ {
    words(line).flat_map(str::chars)
}

/// An error if the current line and the next are rows of `0` and `1`, which would otherwise be
/// taken for a count and a size.
pub(super) fn refuse_bits(reader: &mut Reader<'_>) -> Result<(), InputError> {
    let first = reader.line().trim().to_owned();
    let is_bits = |line: &str| marks_of(line).all(|mark| matches!(mark, '0' | '1'));
    if !is_bits(&first) || first.len() < 2 {
        return Ok(());
    }
    // The size `1 1` may follow a count, but no count follows a count, and no size a size.
    let is_like_first = |next: &str| {
        is_bits(next) && next.len() == first.len() && is_digits(next) == is_digits(&first)
    };
    let is_row = match reader.next_line()? {
        Some(next) => is_like_first(String::from_utf8_lossy(next).trim()),
        None => !marks::is_size(&first) && first.starts_with('0'),
    };
    if is_row || words(&first).count() > 2 && !marks::looks_pasted(&first) {
        return Err(reader.unexpected(BOARD));
    }
    Ok(())
}
