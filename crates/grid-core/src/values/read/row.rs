//! Reads one line as a row of a known layout.

use super::dialect::Dialect;
use super::fields::Splitter;
use super::layout::{Layout, Syntax, MAX_COLUMNS};
use super::spelling::{self, ParseError};
use super::totals;
use crate::error::quoted;

pub(super) const OUT_OF_MEMORY: &str = "the grid does not fit in the memory at hand";
pub(super) const TOO_WIDE: &str = "the row is past the limit of 10 million columns";

/// What a line holds.
#[derive(PartialEq)]
pub(super) enum Row {
    Cells,
    Totals,
}

/// Replaces `cells` by those of `line`, with NaN for a blocked one. There may be too many or too few.
pub(super) fn parse(
    line: &str,
    syntax: Syntax<'_>,
    splitter: &mut Splitter,
    cells: &mut Vec<f64>,
) -> Result<Row, String> {
    let Layout { separator, margin, has_labels, columns, totals, .. } = *syntax.layout;
    // One number such as `0.5` shows what the mark in a `1.250` beside it is.
    let decimal_mark = match syntax.decimal_mark() {
        None if line.contains(['.', ',']) => {
            let fields = splitter.fields(line, separator);
            fields.skip(margin + usize::from(has_labels)).find_map(spelling::certain_mark)
        }
        known => known,
    };

    cells.clear();
    let mut fields = (1..).zip(splitter.fields(line, separator));
    if let Some((column, _)) = fields.by_ref().take(margin).find(|(_, field)| !field.is_empty()) {
        return Err(format!("this row has a cell in column {column}, {}", empty_above(syntax)));
    }
    let label = if has_labels { fields.next() } else { None };
    if label.is_some_and(|(_, label)| totals::is_name(label.as_bytes())) && !syntax.dialect.is_plain
    {
        return Ok(Row::Totals);
    }
    let first_column = 1 + margin + usize::from(has_labels);
    for (column, field) in fields {
        let index = column - first_column;
        if index >= columns && (field.is_empty() || index < columns + totals) {
            continue;
        }
        if cells.len() == MAX_COLUMNS {
            return Err(TOO_WIDE.into());
        }
        cells.try_reserve(1).map_err(|_| OUT_OF_MEMORY)?;
        cells.push(cell(field, column, decimal_mark, syntax)?);
    }
    Ok(Row::Cells)
}

/// The number in `field`, or NaN for a blocked cell.
fn cell(
    field: &str,
    column: usize,
    decimal_mark: Option<char>,
    syntax: Syntax<'_>,
) -> Result<f64, String> {
    // Most cells are short integers, which leave no doubt.
    if let Ok(number) = field.parse::<i32>().map(f64::from) {
        let is_no_data = syntax.no_data().any(|no_data| no_data == number);
        return Ok(if is_no_data { f64::NAN } else { number });
    }
    if field.is_empty() && !syntax.has_empty_cells() {
        let advice = fill_or_block(syntax.dialect);
        let is_tabbed = syntax.delimiter() == Some(b'\t');
        let other = if is_tabbed { "; if the tabs only line cells up, write spaces" } else { "" };
        return Err(format!("column {column} is an empty cell; {advice}{other}"));
    }
    let ungrouped = syntax.layout.separator.ungrouped(field);
    let number = ungrouped.as_deref().unwrap_or(field);
    let is_no_data = |no_data: f64| spelling::loosely(number) == Some(no_data);
    if field.is_empty() || syntax.is_missing(field.as_bytes()) || syntax.no_data().any(is_no_data) {
        return Ok(f64::NAN);
    }
    let refuse = |cause: &str| format!("{} in column {column} {cause}", quoted(field));
    let parsed = || {
        let is_first = column == syntax.layout.margin + 1;
        let parsed = spelling::parse(number, syntax.has_decimals());
        parsed.map_err(|cause| refuse(&explain(cause, is_first, syntax)))
    };
    match spelling::doubtful_mark(number) {
        // A format whose rows run on is written by programs, which group no thousands.
        Some(_) if syntax.layout.wraps => parsed(),
        Some(_) if decimal_mark.is_none() && !syntax.dialect.is_plain => {
            let advice = &syntax.layout.plain_advice;
            Err(refuse(&format!(
                "may have a thousands separator; if so, write numbers without one, \
                 and if it has a decimal mark, {advice}"
            )))
        }
        Some(mark) if decimal_mark.is_some_and(|known| known != mark) => {
            Err(refuse(&explain(ParseError::Grouped, false, syntax)))
        }
        _ => parsed(),
    }
}

/// The end of a sentence about a field, which may be in the first column.
fn explain(cause: ParseError, is_first: bool, syntax: Syntax<'_>) -> String {
    let fault = match cause {
        ParseError::NotANumber => "is not a number",
        ParseError::TooLarge => "is past the limit of ±10^15",
        ParseError::Incalculable => "cannot be summed",
        ParseError::Fraction => return "is a fraction, but a cell is an integer or `#`".into(),
        ParseError::Grouped => {
            return "has a thousands separator; write numbers without one".into()
        }
        ParseError::Rounded => {
            return "may have been rounded by a spreadsheet; write all of its digits".into()
        }
    };
    if syntax.dialect.is_judge {
        return format!("{fault}; a cell is an integer or `#`");
    }
    let mut text = format!("{fault}; if it marks missing data, give it to --no-data");
    if is_first && cause == ParseError::NotANumber {
        text += "; if the first column names the rows, use --row-labels, \
                 and also --header if the first row names the columns";
    }
    text
}

fn empty_above(syntax: Syntax<'_>) -> String {
    format!("which is empty from line {}; {}", syntax.layout.line, fill_or_block(syntax.dialect))
}

pub(super) fn fill_or_block(dialect: &Dialect) -> String {
    let advice = dialect.advise("--no-data ''");
    format!("write a number or `#`, or {advice} to block all empty cells")
}

/// What follows the label of a line that has not been cleaned, if the label is a plain one.
pub(super) fn after_plain_label(line: &[u8], delimiter: u8) -> Option<&[u8]> {
    let length = line.iter().position(|&byte| byte == delimiter)?;
    let label = &line[..length];
    let text = label.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(label);
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b" -_.:/".contains(byte);
    let has_word = !text.is_empty() && text.trim_ascii() == text;
    (has_word && text.iter().all(is_plain) && !totals::is_name(text)).then_some(&line[length + 1..])
}
