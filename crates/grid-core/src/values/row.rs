//! What one line of a grid file is: a row, a header, a title, or a whole pasted input.

use super::value::{self, Fault, Value};
use super::MAX_COLUMNS;
use crate::error::quoted;
use crate::reader::{unquoted, words, TabGap};

pub(super) const OUT_OF_MEMORY: &str = "the grid does not fit in the memory at hand";

/// What a row had besides its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spelling {
    /// Empty fields before the first value.
    pub(super) margin: usize,
    /// The first field, from 1, that may be an empty cell: in a margin, or between two tabs.
    pub(super) gap: Option<usize>,
    /// Values are separated by more tabs in some places than in others.
    pub(super) uneven_tabs: bool,
    /// The tabs before the first value, in a row whose values are separated by tabs.
    pub(super) leading_tabs: Option<usize>,
    /// Something like `1.000` stands beside numbers that have no point.
    pub(super) doubtful_point: bool,
}

impl Spelling {
    /// Whether nothing that may be an empty cell stands before the first value.
    pub(super) fn is_flush(self) -> bool {
        self.margin == 0 && self.leading_tabs.unwrap_or(0) == 0
    }
}

/// Replaces `values` by those of `line`.
pub(super) fn parse(line: &str, values: &mut Vec<Value>) -> Result<Spelling, String> {
    values.clear();
    let separator = separator(line);
    let mut spelling = Spelling::default();
    let (mut column, mut trailing, mut grouped, mut pointless) = (0, 0, false, false);
    for field in fields(line, separator) {
        column += 1;
        if field.is_empty() {
            spelling.gap.get_or_insert(column);
            *(if values.is_empty() { &mut spelling.margin } else { &mut trailing }) += 1;
            continue;
        }
        if trailing > 0 {
            return Err(empty_cell(column - trailing));
        }
        let has_point = field.contains('.');
        pointless |= !has_point && field != "#";
        grouped |= has_point && value::is_grouped(field, &['.']);
        // Where semicolons separate cells, the comma is the decimal mark and `1.000` a thousand.
        let value = if grouped && separator == Some(';') {
            Err(Fault::Grouped)
        } else {
            value::parse(field)
        };
        let value =
            value.map_err(|fault| format!("{} in column {column} {fault}", quoted(field)))?;
        if values.len() == MAX_COLUMNS {
            return Err("the row is past the limit of 10 million columns".into());
        }
        values.try_reserve(1).map_err(|_| OUT_OF_MEMORY)?;
        values.push(value);
    }
    spelling.doubtful_point = grouped && pointless;
    if separator.is_none() && line.trim().contains('\t') {
        let indentation = &line[..line.len() - line.trim_start().len()];
        spelling.leading_tabs = Some(indentation.matches('\t').count());
        if let Some(TabGap { column, is_uneven }) = TabGap::find(line) {
            (spelling.gap, spelling.uneven_tabs) = (Some(column), is_uneven);
        }
    }
    Ok(spelling)
}

/// What else the first row of a grid might mean, where no header confirms its width.
pub(super) fn doubt(line: &str, values: &[Value]) -> Option<&'static str> {
    let line = line.trim();
    if ["0,1,", "0;1;", "0\t1\t"].iter().any(|start| line.starts_with(start))
        && values.iter().zip(0..).all(|(&value, index)| value == index.into())
    {
        Some("read as values; remove this row if it numbers the columns")
    } else if line.starts_with([',', ';']) || line.ends_with([',', ';']) {
        Some("an empty column at the side is left out")
    } else if line.contains('\t') && line.split('\t').any(|field| value::is_grouped(field, &[' ']))
    {
        Some("a space is read as separating cells, not thousands")
    } else {
        None
    }
}

pub(super) fn empty_cell(column: usize) -> String {
    format!("column {column} is an empty cell; write a number, or `#` to block it")
}

/// A spreadsheet saves an empty row as its separators alone.
pub(super) fn is_empty(line: &str) -> bool {
    words(line).next().is_none()
}

/// Fractions and oversized numbers count as cells here, so that they are refused and not skipped.
pub(super) fn is_title(line: &str) -> bool {
    let cells = words(line).filter(|word| value::parse(word) != Err(Fault::NotANumber)).count();
    2 * cells <= words(line).count()
}

/// The two sides, if the line is two unsigned integers with only spaces between them.
pub(super) fn header(line: &str) -> Option<[u64; 2]> {
    let mut words = line.split_whitespace();
    let sides = [side(words.next()?)?, side(words.next()?)?];
    words.next().is_none().then_some(sides)
}

/// The sides that a line starts with, if it may be a whole judge input.
pub(super) fn pasted_header(line: &str) -> Option<[u64; 2]> {
    let mut words = line.split_whitespace();
    let sides = [side(words.next()?)?, side(words.next()?)?];
    (words.next().is_some() && !sides.contains(&0)).then_some(sides)
}

/// Puts back the line ends of one or more grids on one line, if their headers match their lengths.
pub(super) fn unfold(line: &str) -> Option<String> {
    let mut lines = String::new();
    lines.try_reserve(line.len() + 1).ok()?;
    let mut words = line.split_whitespace();
    while let Some(rows) = words.next() {
        let columns = words.next()?;
        lines.extend([rows, " ", columns, "\n"]);
        let (rows, columns) = (side(rows)?, side(columns)?);
        for index in 1..=rows.checked_mul(columns).filter(|&area| area > 0)? {
            lines.extend([words.next()?, if index % columns == 0 { "\n" } else { " " }]);
        }
    }
    Some(lines)
}

fn side(word: &str) -> Option<u64> {
    let digits = word.strip_prefix('+').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// The mark between cells, or `None` for white space. In `1,5 2,5` the commas are decimal marks.
fn separator(line: &str) -> Option<char> {
    if line.contains(';') {
        return Some(';');
    }
    let is_spaced = |field: &str| !field.starts_with('"') && field.contains(char::is_whitespace);
    let by_commas = || split_outside_quotes(line, |mark| mark == ',').map(str::trim);
    (line.contains(',') && by_commas().nth(1).is_some() && !by_commas().any(is_spaced))
        .then_some(',')
}

fn fields(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    split_outside_quotes(line, move |mark| separator.map_or(mark.is_whitespace(), |it| it == mark))
        .filter(move |field| separator.is_some() || !field.is_empty())
        .map(unquoted)
}

fn split_outside_quotes(
    line: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut inside = false;
    line.split(move |mark| {
        inside ^= mark == '"';
        !inside && is_separator(mark)
    })
}
