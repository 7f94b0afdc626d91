//! Rows and columns that sum up the others.

use std::ops::Range;

use super::dialect::Dialect;
use super::sample::{Record, Sample, Width};
use super::source::Source;
use crate::error::{quoted, InputError};
use crate::reader::Line;

/// What spreadsheets, pandas and R call them.
const NAMES: [&str; 4] = ["sum", "all", "mean", "average"];
/// A name that holds one of these is one too, as `Subtotal` and `row_sum` are.
const PARTS: [&str; 5] = ["total", "_sum", "_mean", "합계", "평균"];

pub(super) fn is_name(name: &[u8]) -> bool {
    let name = name.strip_suffix(b":").unwrap_or(name);
    let holds =
        |part: &&str| name.windows(part.len()).any(|it| it.eq_ignore_ascii_case(part.as_bytes()));
    NAMES.iter().any(|total| total.as_bytes().eq_ignore_ascii_case(name)) || PARTS.iter().any(holds)
}

/// How many of the `columns` the `header` calls totals. They must be the last, and must add up.
pub(super) fn count_columns(
    source: &mut Source<'_, '_>,
    header: &Line,
    sample: &Sample,
    columns: Range<usize>,
) -> Result<usize, InputError> {
    let width = Width::of(header, sample.separator, &mut source.splitter);
    let names = source.splitter.fields(&header.text, sample.separator);
    let named = (columns.end.saturating_sub(width.all)..columns.end).zip(names);
    let totals =
        Vec::from_iter(named.filter(|(at, name)| columns.contains(at) && is_name(name.as_bytes())));
    // One column alone sums up nothing.
    let Some(&(first, name)) = totals.first().filter(|_| totals.len() < columns.len()) else {
        return Ok(0);
    };
    let name = quoted(name);
    let sums_up = |row: &Record| {
        (first..columns.end).all(|total| adds_up(row, columns.start..first, total, source.dialect))
    };
    if first + totals.len() < columns.end || !sample.rows.iter().all(sums_up) {
        let message = format!(
            "the column {name} may hold totals, but not those of the columns before it; \
             if the first of those names the rows, use --row-labels; \
             else remove it, or rename it if it holds values"
        );
        return Err(source.error(header.number, message));
    }
    source.reader.note_at(header.number, &format!("the totals under {name} are left out"));
    Ok(totals.len())
}

/// Whether the column `total`, if the sample has it, is about the sum or the mean of `columns`.
fn adds_up(row: &Record, columns: Range<usize>, total: usize, dialect: &Dialect) -> bool {
    let Some(total) = dialect.number(row.field(total)) else { return true };
    let values = Vec::from_iter(columns.filter_map(|column| dialect.number(row.field(column))));
    let sum: f64 = values.iter().sum();
    let size: f64 = values.iter().map(|value| value.abs()).sum();
    // What a sheet shows of each number is rounded.
    let is_about = |count: f64| (total - sum / count).abs() <= 0.5 + 0.02 * size / count;
    is_about(1.0) || is_about(values.len() as f64)
}
