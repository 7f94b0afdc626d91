//! Whether the first row and the first column of a table are names, values, or could be either.

use super::dialect::Dialect;
use super::fields::Separator;
use super::layout::Layout;
use super::sample::{Record, Sample, Width};
use super::series::{is_ordered, numbers_in, Edge, Series};
use super::source::{is_empty_row, Source};
use super::{lookalikes, names, totals};
use crate::error::InputError;
use crate::reader::Line;

/// A table is judged by so many rows, or by fewer if they have so many bytes.
const SAMPLE_ROWS: usize = 16;
const SAMPLE_BYTES: usize = 4 << 20;

/// The first rows of a table, under its header if it has one.
pub(super) struct Edges<'d> {
    dialect: &'d Dialect,
    header: Option<Record>,
    pub(super) sample: Sample,
    /// The columns on the left that are empty throughout.
    pub(super) margin: usize,
}

impl<'d> Edges<'d> {
    pub(super) fn new(
        source: &mut Source<'d, '_>,
        header: Option<&Line>,
        separator: Separator,
    ) -> Result<Self, InputError> {
        let mut count = 0;
        let mut bytes = 0;
        while count < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
            let Some(line) = source.peek(count)? else { break };
            bytes += line.text.len();
            count += 1;
        }
        let lines = source.ahead.iter().take(count).filter(|line| !is_empty_row(line));
        let mut sample = Sample::of(lines, separator, &mut source.splitter);
        let margin = match source.dialect.has_empty_cells {
            true => 0,
            false => sample.rows.iter().map(Record::margin).min().unwrap_or(0),
        };
        // Totals at the foot would hide a series above them.
        let is_totals = |row: &mut Record| totals::is_name(row.field(margin).as_bytes());
        while sample.rows.len() > 1 && sample.rows.pop_if(is_totals).is_some() {}
        let header = header.map(|line| Record::new(line, separator, &mut source.splitter));
        Ok(Self { dialect: source.dialect, header, sample, margin })
    }

    /// The column after the last that any row fills, for a first row of this `width`.
    pub(super) fn end(&self, width: Width) -> usize {
        let trailing = self.sample.rows.iter().map(|row| row.trailing).min().unwrap_or(0);
        match self.dialect.has_empty_cells {
            true => width.all,
            false => width.all.saturating_sub(trailing).max(width.filled),
        }
    }

    /// Whether the first row, which is mostly numbers, names the columns.
    pub(super) fn starts_with_header(&self) -> bool {
        let dialect = self.dialect;
        if self.header.is_some() {
            return dialect.has_header && !dialect.is_plain && self.may_have_second_header();
        }
        let [first, below @ ..] = &self.sample.rows[..] else { return false };
        if dialect.has_header || dialect.is_plain || below.is_empty() {
            return dialect.has_header;
        }
        let names = first.filled_from(self.margin);
        let labels = &self.sample.column(self.margin)[1..];
        let has_labels = dialect.has_row_labels || names::are_labels(labels, dialect);
        let series = self.first_row(self.margin + 1).series(dialect);
        if names.last().is_some_and(|name| totals::is_name(name.as_bytes())) {
            true
        } else if names[0].is_empty() {
            // Where cells may be empty, so may the first one.
            let is_axis =
                |fields| numbers_in(fields, dialect).is_some_and(|axis| is_ordered(&axis));
            let are_axes =
                names.len() + labels.len() > 5 && is_axis(&names[1..]) && is_axis(labels);
            let column = self.column(self.margin, 1).series(dialect);
            let is_indexed = series == Some(Series::Index) || column == Some(Series::Index);
            let is_likely = !dialect.has_empty_cells && (are_axes || series.or(column).is_some());
            !labels.contains(&"") && (has_labels || is_indexed || is_likely)
        } else {
            let is_word = !dialect.is_cell(names[0]);
            let is_key = has_labels && names::starts_with_key(&names[..1]);
            is_word && (is_key || matches!(series, Some(Series::Index | Series::Years)))
        }
    }

    /// Whether the first column holds labels. Without a header, only the flag can say so.
    pub(super) fn has_labels(&self) -> bool {
        let dialect = self.dialect;
        let header = self.header.as_ref().filter(|_| !dialect.is_plain && !dialect.has_digits);
        let Some(header) = header else { return dialect.has_row_labels };
        let labels = self.sample.column(self.margin);
        let is_full = !header.filled_from(self.margin + 1).contains(&"");
        let has_corner = header.field(self.margin).is_empty() && is_full && !labels.contains(&"");
        dialect.has_row_labels || has_corner || names::are_labels(&labels, dialect)
    }

    /// Refuses a table that could be read in another way than `layout` says. Its header may be
    /// one name short, and so lack a corner.
    pub(super) fn check(&self, layout: &Layout, lacks_corner: bool) -> Result<(), String> {
        let dialect = self.dialect;
        let left = layout.margin + usize::from(layout.has_labels);
        let first_name = left - usize::from(lacks_corner && layout.has_labels);
        let names =
            self.header.as_ref().map_or(Vec::new(), |header| header.filled_from(first_name));
        let mut doubts =
            Vec::from_iter(lookalikes::other_reading(&self.sample, &names, left, layout, dialect));
        if doubts.is_empty() {
            if self.first_row_may_be_header(left) {
                let advice = dialect.advise("--header");
                doubts.push(format!("the first row may name the columns: if so, {advice}"));
            }
            let is_unnamed = lacks_corner && !layout.has_labels;
            if layout.columns > 1 && self.column_may_be_labels(left, &names, is_unnamed) {
                doubts.push(match layout.has_labels {
                    true => {
                        "the column after the labels may name the rows too: if so, remove it".into()
                    }
                    false => {
                        let advice = dialect.advise("--row-labels");
                        format!("the first column may name the rows: if so, {advice}")
                    }
                });
            }
        }
        if doubts.is_empty() {
            return Ok(());
        }
        Err(format!("{}; to read it as values, {}", doubts.join("; "), layout.plain_advice))
    }

    fn first_row_may_be_header(&self, left: usize) -> bool {
        let dialect = self.dialect;
        if self.header.is_some() {
            return self.may_have_second_header();
        }
        let labels = self.sample.column(self.margin);
        let has_corner = left > self.margin || labels[0].is_empty();
        let row = self.first_row(self.margin + usize::from(has_corner));
        // A word above labels that are numbers is the name of their column.
        let is_named = left > self.margin
            && !dialect.is_cell(labels[0])
            && numbers_in(&labels[1..], dialect).is_some_and(|below| !below.is_empty());
        is_named || row.series(dialect).is_some() || (has_corner && row.may_be_axis(dialect))
    }

    /// Years may stand under the names of their groups, and a title may have a word for each column.
    fn may_have_second_header(&self) -> bool {
        if self.sample.rows.is_empty() {
            return false;
        }
        let row = self.first_row(self.margin + usize::from(self.has_labels()));
        let is_spaced = self.sample.separator == Separator::Spaces;
        row.series(self.dialect).is_some_and(|series| series == Series::Years || is_spaced)
    }

    fn column_may_be_labels(&self, column: usize, names: &[&str], is_unnamed: bool) -> bool {
        let column = self.column(column, 0);
        let Some(numbers) = numbers_in(&column.fields, self.dialect) else { return false };
        let may_be_keys =
            numbers.iter().all(|number| number.fract() == 0.0) || is_ordered(&numbers);
        let counts_rows = numbers[0] <= 1.0 && numbers.is_sorted_by(|a, b| a + 1.0 == *b);
        (may_be_keys && names::starts_with_key(names))
            || (is_unnamed && counts_rows)
            || column.series(self.dialect).is_some()
    }

    /// The first row, which there must be, from the column `left` on.
    fn first_row(&self, left: usize) -> Edge<'_> {
        let rows = &self.sample.rows;
        let is_delimited = self.sample.separator.delimiter().is_some();
        Edge {
            fields: rows[0].filled_from(left),
            neighbour: rows.get(1).map_or(Vec::new(), |row| row.filled_from(left)),
            largest_other: self.largest(&rows[1..], left),
            least_index: if is_delimited { 2 } else { usize::MAX },
            is_framed: left > self.margin,
        }
    }

    /// A `column`, from the row `top` on.
    fn column(&self, column: usize, top: usize) -> Edge<'_> {
        let may_be_index = self.sample.separator.delimiter().is_some() && column == self.margin;
        Edge {
            fields: self.sample.column(column).split_off(top),
            neighbour: self.sample.column(column + 1).split_off(top),
            largest_other: self.largest(&self.sample.rows[top..], column + 1),
            least_index: if may_be_index { 3 - top } else { usize::MAX },
            is_framed: top > 0 || (self.header.is_some() && column == self.margin),
        }
    }

    /// The largest magnitude in `rows`, from the column `left` on.
    fn largest(&self, rows: &[Record], left: usize) -> Option<f64> {
        let fields = rows.iter().flat_map(|row| row.filled_from(left));
        fields.filter_map(|field| self.dialect.number(field)).map(f64::abs).reduce(f64::max)
    }
}
