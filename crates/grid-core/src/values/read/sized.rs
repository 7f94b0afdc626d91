//! Grids that follow a line `ROWS COLUMNS`, as a judge gives them.

use super::fields::Separator;
use super::layout::{Layout, MAX_COLUMNS};
use super::sample::Sample;
use super::source::Source;
use crate::error::{counted, quoted, InputError};
use crate::reader::{is_digits, Line};

/// A lone line that starts with smaller sides than the judge's least may well be a row.
const LEAST_PASTED_SIDE: u64 = 4;

/// The two sides, if the line is two unsigned integers with only spaces between them.
pub(super) fn sides(line: &str) -> Option<[u64; 2]> {
    let has_empty_column = line.starts_with('\t') && line.trim().contains('\t');
    leading_sides(line).filter(|_| !has_empty_column && line.split_whitespace().nth(2).is_none())
}

/// Takes the `line` that gives these `sides`, and looks at the first row.
pub(super) fn layout(
    source: &mut Source<'_, '_>,
    line: &Line,
    [rows, columns]: [u64; 2],
) -> Result<Layout, InputError> {
    let refuse = |cause: &str| {
        Err(source.error(line.number, format!("a grid of {} {cause}", quoted(line.text.trim()))))
    };
    if rows == 0 || columns == 0 {
        return refuse("has a side of 0, but a side is at least 1");
    }
    if columns > MAX_COLUMNS as u64 {
        return refuse("is past the limit of 10 million columns");
    }
    if rows == u64::MAX {
        return refuse("has more rows than a file can hold");
    }
    let mut layout = Layout {
        rows: Some(rows),
        columns: columns as usize,
        line: line.number,
        has_labels: source.dialect.has_row_labels,
        plain_advice: format!("remove the size, and {}", source.dialect.advise("--plain")),
        ..Layout::default()
    };
    let Some(first_row) = &source.peek_filled(0)?.cloned() else { return Ok(layout) };
    layout.separator = match source.splitter.separator(&first_row.text, source.dialect).0 {
        // The width is known, so an empty cell between tabs cannot pass for wide spacing.
        Separator::Tab if !source.dialect.has_empty_cells && !layout.has_labels => {
            Separator::Spaces
        }
        // One cell to a row has no separator, but may have a decimal comma.
        Separator::Comma
            if columns == 1 && !layout.has_labels && !first_row.text.ends_with(',') =>
        {
            Separator::Spaces
        }
        separator => separator,
    };
    if first_row.text.contains(['.', ',']) {
        let sample = Sample::of([first_row], layout.separator, &mut source.splitter);
        layout.decimal_mark = sample.decimal_mark(usize::from(layout.has_labels));
    }
    Ok(layout)
}

/// Reads the next line as a size and all its cells, if it is a whole input that was pasted.
pub(super) fn pasted_layout(source: &mut Source<'_, '_>) -> Result<Option<Layout>, InputError> {
    let Line { number, text } = &source.ahead[0];
    let (number, values) = (*number, text.split_whitespace().skip(2).count() as u64);
    let sides = leading_sides(text).filter(|sides| values > 0 && !sides.contains(&0));
    let Some(sides @ [rows, columns]) = sides else { return Ok(None) };
    let area = u128::from(rows) * u128::from(columns);
    let fits = area == values.into();
    if !(fits || source.dialect.is_judge) || source.peek_filled(1)?.is_some() {
        return Ok(None);
    }
    if !fits {
        let found = counted(values, "value");
        let message =
            format!("a grid of {rows}x{columns} on one line has {found}, but needs {area}");
        return Err(source.error(number, message));
    }
    if !source.dialect.is_judge && rows.min(columns) < LEAST_PASTED_SIDE {
        let message = format!(
            "this line may be one row, or a grid of {rows}x{columns} after its size; if it is \
             a row, use --plain, and if not, put the size and each row on a line of their own"
        );
        return Err(source.error(number, message));
    }
    let cells = Vec::from_iter(source.ahead[0].text.split_whitespace().skip(2)).join(" ");
    let line = std::mem::replace(&mut source.ahead[0], Line { number, text: cells });
    Ok(Some(Layout { wraps: true, ..layout(source, &line, sides)? }))
}

fn leading_sides(line: &str) -> Option<[u64; 2]> {
    let mut words = line.split_whitespace();
    Some([side(words.next()?)?, side(words.next()?)?])
}

/// A number of rows or columns. One that overflows becomes `u64::MAX`, which is past every limit.
fn side(word: &str) -> Option<u64> {
    let digits = word.strip_prefix('+').unwrap_or(word);
    is_digits(digits).then(|| digits.parse().unwrap_or(u64::MAX))
}
