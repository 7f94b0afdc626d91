//! The layout of a table that no line gives the size of.
//!
//! ```text
//! Harvest                  a title
//! site  2019  2020  Total  the header
//! a       23    25     48  a label, the cells and a total
//! ```
//!
//! Words are never values, so they are left out. Numbers that may be names are refused, unless a
//! corner above them or a word beside them shows that they are.

use super::dialect::Dialect;
use super::edges::Edges;
use super::layout::{Layout, MAX_COLUMNS};
use super::sample::Width;
use super::source::{is_empty_row, Source};
use super::{header, row, totals};
use crate::error::InputError;
use crate::reader::Line;

/// The layout of the table whose first line of numbers comes next. Of the lines `above` that, any
/// rows go back to the `source`. A header of numbers joins them.
pub(super) fn layout(
    source: &mut Source<'_, '_>,
    above: &mut Vec<Line>,
) -> Result<Layout, InputError> {
    let dialect = source.dialect;
    let separator = source.splitter.separator(&source.ahead[0].text, dialect).0;
    let mut width = Width::of(&source.ahead[0], separator, &mut source.splitter);
    if width.filled > MAX_COLUMNS + 1 {
        return Err(source.error(source.ahead[0].number, row::TOO_WIDE));
    }
    let mut header = header::find(source, above, separator, width)?;
    let mut edges = Edges::new(source, header.as_ref(), separator)?;
    if edges.starts_with_header() {
        header = source.next()?;
        above.extend(header.clone());
        edges = Edges::new(source, header.as_ref(), separator)?;
        // The rows may have a label more than such a header has names.
        if let Some(row) = source.peek_filled(0)?.cloned() {
            width = Width::of(&row, separator, &mut source.splitter);
        }
    }
    let Some(first_row) = edges.sample.rows.first() else {
        return Err(source.error(source.reader.line_number(), "the table has no row of values"));
    };

    let lacks_corner = header.as_ref().is_some_and(|header| {
        Width::of(header, separator, &mut source.splitter).all + 1 == width.all
    });
    // R's `write.table` gives its labels no name, but quotes them and the names.
    let row = &source.ahead[0].text;
    let is_from_r = lacks_corner && row.starts_with('"') && !row.ends_with('"');
    let has_labels = edges.has_labels() || (is_from_r && !dialect.is_plain);
    let left = edges.margin + usize::from(has_labels);
    let mut end = edges.end(width);
    let totals = match &header {
        Some(header) if !dialect.is_plain => {
            totals::count_columns(source, header, &edges.sample, left..end)?
        }
        _ => 0,
    };
    end -= totals;
    if end <= left {
        return Err(source.error(first_row.line, "the first row has no cells besides its label"));
    }
    let steps = edges.sample.rows.windows(2).map(|pair| pair[1].line - pair[0].line);
    let has_blocks = separator.delimiter().is_none() && !dialect.is_plain;
    let layout = Layout {
        columns: end - left,
        line: first_row.line,
        separator,
        margin: edges.margin,
        has_labels,
        totals,
        plain_advice: plain_advice(dialect, above, header.is_some(), has_labels, totals),
        decimal_mark: edges.sample.decimal_mark(left),
        spacing: has_blocks.then(|| steps.min().unwrap_or(1)),
        ..Layout::default()
    };
    if !dialect.is_plain && !dialect.has_digits {
        edges.check(&layout, lacks_corner).map_err(|doubt| source.error(layout.line, doubt))?;
    }

    if has_labels && !dialect.has_row_labels {
        source.reader.note_at(layout.line, "the first column is left out as labels");
    }
    if edges.margin > 0 || end + totals < width.all {
        source.reader.note_at(layout.line, "an empty column at the side is left out");
    }
    Ok(layout)
}

/// How to have the same cells read with --plain, which leaves out nothing by itself.
fn plain_advice(
    dialect: &Dialect,
    above: &[Line],
    has_header: bool,
    has_labels: bool,
    totals: usize,
) -> String {
    let has_titles = above.iter().filter(|line| !is_empty_row(line)).count() > has_header.into();
    let header = if has_header { " --header" } else { "" };
    let labels = if has_labels { " --row-labels" } else { "" };
    let advice = dialect.advise(&format!("--plain{header}{labels}"));
    match has_titles || has_labels || totals > 0 {
        true => format!("remove any titles and totals, and {advice}"),
        false => advice,
    }
}
