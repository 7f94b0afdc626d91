//! Tells the titles above a board from rows that are drawn with the wrong characters.

use std::collections::BTreeSet;

use super::marks::{self, Legend};
use crate::error::InputError;
use crate::reader::{is_digits, words, Reader};

const BOARD: &str = "a board of `.` (open) and `#` (blocked)";

/// Moves to the first line of the data, and puts back its line ends if it was pasted as one line.
pub(super) fn skip(reader: &mut Reader<'_>, legend: Legend) -> Result<(), InputError> {
    let what = if legend == Legend::Lettered { "a board of `.`, `#` and letters" } else { BOARD };
    reader.skip_titles(what, |line, next| {
        let is_above_header = marks::numbers(next).is_some();
        marks::is_text(line, legend) && (is_above_header || !is_like_row(line, next, legend))
    })?;
    refuse_bits(reader, legend)?;
    if marks::looks_pasted(reader.line(), legend) && reader.next_line()?.is_empty() {
        let lines = marks::unfold(reader.line()).map_err(|cause| reader.error(cause))?;
        reader.unfold(lines);
        super::has_text(reader)?;
    }
    Ok(())
}

/// Whether a line of text is as wide as the `next` row, or is drawn like pieces. Such a line is read
/// as a row, so that a fault in it is reported.
pub(crate) fn is_like_row(line: &str, next: &str, legend: Legend) -> bool {
    let is_above_row = is_one_run(next) && marks::row(next, Legend::Lettered).is_ok();
    let upper = Vec::from_iter(marks_of(line));
    let lower = Vec::from_iter(marks_of(next).filter(|_| is_above_row));
    match legend {
        Legend::Plain | Legend::Marked if is_name(line) => false,
        Legend::Lettered if next.is_empty() => is_one_run(line),
        _ if is_one_run(line) => upper.len() == lower.len() || are_pieces(&upper, &lower),
        _ => !line.contains(char::is_lowercase) && are_pieces(&upper, &[]),
    }
}

/// Whether `line` is a word of which most letters have a like one beside them, or in the `next`.
#[allow(dead_code)] // Without the feature `tiles`.
pub(crate) fn is_like_pieces(line: &str, next: &str) -> bool {
    let upper = Vec::from_iter(marks_of(line));
    is_one_run(line) && (upper.len() <= 2 || are_pieces(&upper, &Vec::from_iter(marks_of(next))))
}

/// Whether `line` is one word, or has each character on its own.
fn is_one_run(line: &str) -> bool {
    words(line).count() == 1 || words(line).all(|word| word.chars().count() == 1)
}

/// Whether most letters of `row` have a like one beside them, or anywhere `below`: a row that
/// has lost a cell does not line up.
fn are_pieces(row: &[char], below: &[char]) -> bool {
    let below = BTreeSet::from_iter(below);
    let letters = (0..row.len()).filter(|&column| row[column].is_alphabetic());
    let is_joined = |&column: &usize| {
        let beside = [row.get(column.wrapping_sub(1)), row.get(column + 1)];
        beside.contains(&Some(&row[column])) || below.contains(&row[column])
    };
    2 * letters.clone().filter(is_joined).count() > letters.count()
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

fn marks_of(line: &str) -> impl Iterator<Item = char> + '_ {
    words(line).flat_map(str::chars)
}

/// An error if the current line and the next are rows of `0` and `1`, which would otherwise be
/// taken for a count and a size.
fn refuse_bits(reader: &mut Reader<'_>, legend: Legend) -> Result<(), InputError> {
    let first = reader.line().trim().to_owned();
    let is_bits = |line: &str| marks_of(line).all(|mark| matches!(mark, '0' | '1'));
    if !is_bits(&first) || first.len() < 2 {
        return Ok(());
    }
    // The size `1 1` may follow a count, but no count follows a count, and no size a size.
    let is_like_first = |next: &str| {
        is_bits(next) && next.len() == first.len() && is_digits(next) == is_digits(&first)
    };
    let is_row = match reader.next_line()?.trim() {
        "" => !marks::is_size(&first) && first.starts_with('0'),
        next => is_like_first(next),
    };
    if is_row || words(&first).count() > 2 && !marks::looks_pasted(&first, legend) {
        return Err(reader.unexpected(BOARD));
    }
    Ok(())
}
