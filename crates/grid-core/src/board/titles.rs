//! Tells the titles above a board from rows that are drawn with the wrong characters.

use super::marks;
use crate::error::{quoted, InputError};
use crate::reader::{is_digits, words, Line, Reader};

const BOARD: &str = "a board of `.` (open) and `#` (blocked)";

/// Moves to the first line of the data. A line above it that could be one of its rows is an error.
pub(super) fn skip(reader: &mut Reader<'_>) -> Result<(), InputError> {
    let titles = reader.skip_titles(BOARD, |reader| {
        let next = reader.next_line().ok().flatten().unwrap_or_default();
        let next = String::from_utf8_lossy(next).into_owned();
        marks::is_title(reader.line()) && !are_rows_of_letters(reader.line(), &next)
    })?;
    let width = marks::row(reader.line()).map_or(0, Iterator::count);
    for Line { number, text } in &titles {
        let stranger = marks_of(text).find(|&mark| marks::square(mark).is_none());
        let is_like_row = is_one_run(text) && marks_of(text).count() == width && !is_name(text);
        if let Some(stranger) = stranger.filter(|_| is_like_row) {
            let message = format!(
                "this line is as wide as the board and has {}, but {}; if it is a title, remove it",
                quoted(&stranger.to_string()),
                marks::what_a_cell_is(stranger)
            );
            return Err(reader.error_at(*number, message));
        }
    }
    reader.note_titles(&titles);
    Ok(())
}

/// Whether two lines may be rows of a board that pieces cover.
fn are_rows_of_letters(upper: &str, lower: &str) -> bool {
    let is_row = |line| is_one_run(line) && marks_of(line).all(char::is_uppercase);
    is_row(upper) && is_row(lower) && marks_of(upper).count() == marks_of(lower).count()
}

/// Whether `line` is a word such as `Room`, or letters the columns as `A,B,C` does.
fn is_name(line: &str) -> bool {
    let mut rest = line.trim().chars();
    let is_word = rest.next().is_some_and(char::is_uppercase)
        && !rest.as_str().is_empty()
        && rest.all(char::is_lowercase);
    let mut letters = marks_of(line).zip('a'..='z');
    let is_alphabet = letters.all(|(mark, letter)| mark.eq_ignore_ascii_case(&letter));
    is_word || (is_alphabet && line.trim().contains([',', ';', '\t']))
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
