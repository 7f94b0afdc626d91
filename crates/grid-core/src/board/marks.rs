//! What one line of a board file is: a row, some numbers, a title, or a whole pasted input.

use super::Square;
use crate::error::quoted;
use crate::reader::{is_digits, unquoted, words};

/// The cells of a row, which may be spaced out or saved by a spreadsheet, a cell per field.
pub(crate) fn row(line: &str) -> Result<impl Iterator<Item = Square> + Clone + '_, String> {
    if !line.bytes().all(|mark| matches!(mark, b'.' | b'#')) {
        check_padding(line)?;
    }
    Ok(line.bytes().filter_map(|mark| square(mark.into())))
}

/// Checks that all but the cells of a row is spaces, or the quotes and separators of a table.
fn check_padding(line: &str) -> Result<(), String> {
    let fields = || line.trim_end_matches([',', ';']).split([',', ';']).map(unquoted);
    let is_table = fields().nth(1).is_some() && fields().all(|field| field.len() <= 1);
    if is_table {
        if let Some(index) = fields().position(str::is_empty) {
            return Err(empty_cell(index + 1));
        }
    }
    let text = if is_table { line } else { unquoted(line) };
    let is_padding =
        |mark: char| mark.is_whitespace() || (is_table && matches!(mark, ',' | ';' | '"'));
    for (index, mark) in text.chars().filter(|&mark| !is_padding(mark)).enumerate() {
        if square(mark).is_none() {
            let found = format!("{} in column {}", quoted(&mark.to_string()), index + 1);
            return Err(format!("unknown character {found}: {}", what_a_cell_is(mark)));
        }
    }
    Ok(())
}

/// What to tell someone who has drawn a cell as `stranger`.
pub(super) fn what_a_cell_is(stranger: char) -> &'static str {
    if stranger.is_alphabetic() {
        "a cell is `.` or `#`, and letters are pieces only with boardcover's --placed"
    } else {
        "a cell is `.` or `#`"
    }
}

/// The column of the first empty field between tabs, unless the tabs are only wide, even spacing.
pub(super) fn gap_between_tabs(line: &str) -> Option<usize> {
    let are_empty = || line.trim().split('\t').map(|field| field.trim().is_empty());
    let column = 1 + are_empty().position(|is_empty| is_empty)?;
    // With even spacing, exactly every `period`th field is filled.
    let period = 1 + are_empty().skip(1).position(|is_empty| !is_empty).unwrap_or(0);
    let is_even = are_empty().enumerate().all(|(at, is_empty)| is_empty == (at % period != 0));
    (!is_even).then_some(column)
}

pub(super) fn empty_cell(column: usize) -> String {
    format!("column {column} is an empty cell; write `.` or `#`")
}

/// The integers of a line that holds nothing else; at most four, which is too many already.
pub(super) fn numbers(line: &str) -> Option<Vec<&str>> {
    let all_integers =
        line.bytes().any(|mark| mark.is_ascii_digit()) && words(line).all(is_integer);
    all_integers.then(|| words(line).take(4).collect())
}

pub(super) fn is_size(line: &str) -> bool {
    numbers(line).is_some_and(|numbers| numbers.len() == 2)
}

/// A line is a title if at most half of its characters are cells, and it is not a size.
pub(crate) fn is_title(line: &str) -> bool {
    let marks = words(line).flat_map(str::chars);
    let cells = marks.clone().filter_map(square).count();
    2 * cells <= marks.count() && numbers(line).is_none() && !looks_pasted(line)
}

/// Whether the line is a size, perhaps after a count, and then a row.
pub(super) fn looks_pasted(line: &str) -> bool {
    let leading = line.split_whitespace().take_while(|word| is_integer(word)).count();
    matches!(leading, 2 | 3)
        && line.split_whitespace().nth(leading).is_some_and(|word| row(word).is_ok())
}

/// Puts back the line ends of an input that [`looks_pasted`].
pub(super) fn unfold(line: &str) -> Result<String, &'static str> {
    let mut lines = String::new();
    lines.try_reserve(line.len() + 1).map_err(|_| super::OUT_OF_MEMORY)?;
    let mut words = line.split_whitespace().peekable();
    if words.clone().take(3).all(is_integer) {
        lines.extend([words.next().unwrap_or_default(), "\n"]);
    }
    let mut columns = 0;
    let mut filled = 0;
    while let Some(word) = words.next() {
        lines.push_str(word);
        if let Some(width) = words.next_if(|next| is_integer(word) && is_integer(next)) {
            lines.extend([" ", width]);
            columns = width.parse().unwrap_or(0);
            filled = columns;
        } else {
            filled += word.len();
        }
        let is_before_size = words.peek().is_some_and(|next| is_integer(next));
        // Single cells are gathered into rows; anything longer is a row of its own.
        if filled >= columns || word.len() > 1 || is_before_size {
            lines.push('\n');
            filled = 0;
        }
    }
    Ok(lines)
}

pub(super) fn square(mark: char) -> Option<Square> {
    match mark {
        '.' => Some(Square::Open),
        '#' | 'X' | 'x' => Some(Square::Blocked),
        _ => None,
    }
}

fn is_integer(word: &str) -> bool {
    is_digits(word.strip_prefix(['-', '+']).unwrap_or(word))
}
