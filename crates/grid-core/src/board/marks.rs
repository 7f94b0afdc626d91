//! What one line of a board file is: a row, some numbers, a title, or a whole pasted input.

use super::Square;
use crate::error::quoted;
use crate::reader::{is_digits, unquoted, words};

/// Which characters are cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Legend {
    /// `.` is open, and `#` and `X` are blocked.
    Plain,
    /// Also, `+` is open but may stay empty, and `|` is the blocked column between two layers.
    #[allow(dead_code)] // Without the feature `tiles`.
    Marked,
    /// Also, every letter is an open cell that a piece lies on.
    Lettered,
}

impl Legend {
    fn square(self, mark: char) -> Option<Square> {
        match mark {
            '.' => Some(Square::Open),
            '#' => Some(Square::Blocked),
            '+' if self != Self::Plain => Some(Square::Open),
            '|' if self != Self::Plain => Some(Square::Blocked),
            _ if self == Self::Lettered => mark.is_alphabetic().then_some(Square::Open),
            _ => matches!(mark, 'X' | 'x').then_some(Square::Blocked),
        }
    }
}

/// The cells of a row, which may be spaced out or saved by a spreadsheet, a cell per field.
pub(crate) fn row(
    line: &str,
    legend: Legend,
) -> Result<impl Iterator<Item = (char, Square)> + Clone + '_, String> {
    if !line.bytes().all(|mark| matches!(mark, b'.' | b'#')) {
        check_padding(line, legend)?;
    }
    Ok(line.chars().filter_map(move |mark| Some((mark, legend.square(mark)?))))
}

/// Checks that all but the cells of a row is spaces, or the quotes and separators of a table.
fn check_padding(line: &str, legend: Legend) -> Result<(), String> {
    let fields = || line.trim_end_matches([',', ';']).split([',', ';']).map(unquoted);
    let is_table = fields().nth(1).is_some() && fields().all(|field| field.chars().count() <= 1);
    if let Some(index) = fields().position(str::is_empty).filter(|_| is_table) {
        return Err(empty_cell(index + 1));
    }
    let text = if is_table { line } else { unquoted(line) };
    let is_padding =
        |mark: char| mark.is_whitespace() || (is_table && matches!(mark, ',' | ';' | '"'));
    let mut marks = text.chars().filter(|&mark| !is_padding(mark)).zip(1usize..);
    let Some((mark, column)) = marks.find(|&(mark, _)| legend.square(mark).is_none()) else {
        return Ok(());
    };
    let cells = match legend {
        Legend::Marked | Legend::Lettered if mark == '^' => {
            "`.` or `#`; for triangles, add --lattice triangle"
        }
        Legend::Lettered => "`.`, `#` or a letter",
        _ if mark.is_alphabetic() => {
            "`.` or `#`, and letters are pieces only with boardcover's --placed"
        }
        _ => "`.` or `#`",
    };
    Err(format!(
        "unknown character {} in column {column}: a cell is {cells}",
        quoted(&mark.to_string())
    ))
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
pub(crate) fn numbers(line: &str) -> Option<Vec<&str>> {
    let all_integers =
        line.bytes().any(|mark| mark.is_ascii_digit()) && words(line).all(is_integer);
    all_integers.then(|| words(line).take(4).collect())
}

pub(super) fn is_size(line: &str) -> bool {
    numbers(line).is_some_and(|numbers| numbers.len() == 2)
}

/// Whether at most half of the characters of a line are `.` and `#`, and it is not a size. `+` and
/// `|` are common in titles, so they count only in a line that could be nothing but a row.
pub(crate) fn is_text(line: &str, legend: Legend) -> bool {
    let marks = words(line).flat_map(str::chars);
    let is_cell = |&mark: &char| match legend {
        Legend::Lettered => matches!(mark, '.' | '#'),
        _ => Legend::Plain.square(mark).is_some(),
    };
    let cells = marks.clone().filter(is_cell).count();
    let has_marks = line.contains('|') || line.contains('+') && row(line, Legend::Marked).is_ok();
    let is_marked_row = has_marks && row(line, legend).is_ok();
    let is_of_triangles = (line.contains("^v") || line.contains("v^"))
        && marks.clone().all(|mark| matches!(mark, '^' | 'v' | '#' | '+'));
    let is_data =
        is_marked_row || is_of_triangles || numbers(line).is_some() || looks_pasted(line, legend);
    2 * cells <= marks.count() && !is_data
}

/// Whether the line is a size, perhaps after a count, and then a row.
pub(super) fn looks_pasted(line: &str, legend: Legend) -> bool {
    let leading = line.split_whitespace().take_while(|word| is_integer(word)).count();
    matches!(leading, 2 | 3)
        && line.split_whitespace().nth(leading).is_some_and(|word| row(word, legend).is_ok())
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

fn is_integer(word: &str) -> bool {
    is_digits(word.strip_prefix(['-', '+']).unwrap_or(word))
}
