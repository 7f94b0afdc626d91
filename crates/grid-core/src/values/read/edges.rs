//! Whether the first row and the first column of a table are names, values, or could be either.

use super::dialect::Dialect;
use super::fields::Separator;
use super::layout::Layout;
use super::sample::{Record, Sample, Width};
use super::series::{whole_numbers, Edge, Series};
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
        let [first, below @ ..] = &self.sample.rows[..] else { return false };
        if dialect.has_header || dialect.is_plain || below.is_empty() {
            return dialect.has_header;
        }
        let names = first.filled_from(self.margin);
        let labels = &self.sample.column(self.margin)[1..];
        let has_labels = dialect.has_row_labels || names::are_labels(labels, dialect);
        let series = self.first_row_series(self.margin + 1);
        if names.last().is_some_and(|name| totals::is_name(name.as_bytes())) {
            true
        } else if names[0].is_empty() {
            let has_index = self.first_column_series(1).is_some();
            !labels.contains(&"") && (has_labels || has_index || series.is_some())
        } else {
            let is_word = !dialect.is_cell(names[0]);
            let is_key = has_labels && names::starts_with_key(&names[..1]);
            is_word && (is_key || matches!(series, Some(Series::Index | Series::Years)))
        }
    }

    pub(super) fn has_labels(&self) -> bool {
        let dialect = self.dialect;
        if dialect.has_row_labels || dialect.is_plain || dialect.has_digits {
            return dialect.has_row_labels;
        }
        let labels = self.sample.column(self.margin);
        let Some(header) = &self.header else {
            return labels.len() > 1 && names::are_labels(&labels, dialect);
        };
        let is_full = !header.filled_from(self.margin + 1).contains(&"");
        let has_corner = header.field(self.margin).is_empty() && is_full && !labels.contains(&"");
        has_corner || names::are_labels(&labels, dialect)
    }

    /// Refuses a table that could be read in another way than `layout` says. Its header may be
    /// one name short, and so lack a corner.
    pub(super) fn check(&self, layout: &Layout, lacks_corner: bool) -> Result<(), String> {
        let dialect = self.dialect;
        let left = layout.margin + usize::from(layout.has_labels);
        let names = self.header.as_ref().map_or(Vec::new(), |header| header.filled_from(left));
        let mut doubts = Vec::new();
        if !dialect.has_digits {
            doubts.extend(lookalikes::other_reading(&self.sample, &names, left, layout, dialect));
        }
        if doubts.is_empty() && !dialect.has_digits {
            if self.header.is_none() && self.first_row_may_be_header(left) {
                let advice = dialect.advise("--header");
                doubts.push(format!("the first row may name the columns: if so, {advice}"));
            }
            if !layout.has_labels
                && layout.columns > 1
                && self.first_column_may_be_labels(&names, lacks_corner)
            {
                let advice = dialect.advise("--row-labels");
                doubts.push(format!("the first column may name the rows: if so, {advice}"));
            }
        }
        if doubts.is_empty() {
            return Ok(());
        }
        let advice = dialect.advise(&layout.plain_flags());
        Err(format!("{}; to read it as values, {advice}", doubts.join("; ")))
    }

    fn first_row_may_be_header(&self, left: usize) -> bool {
        // A word above labels that are numbers is the name of their column.
        let labels = self.sample.column(self.margin);
        let is_named = left > self.margin
            && !self.dialect.is_cell(labels[0])
            && labels.len() > 1
            && whole_numbers(&labels[1..]).is_some();
        is_named || self.first_row_series(left).is_some()
    }

    fn first_column_may_be_labels(&self, names: &[&str], lacks_corner: bool) -> bool {
        let Some(numbers) = whole_numbers(&self.sample.column(self.margin)) else { return false };
        let counts_rows = numbers[0] <= 1.0 && numbers.is_sorted_by(|a, b| a + 1.0 == *b);
        names::starts_with_key(names)
            || (lacks_corner && counts_rows)
            || self.first_column_series(0).is_some()
    }

    /// The series that the first row is, from the column `left` on.
    fn first_row_series(&self, left: usize) -> Option<Series> {
        let (first, below) = self.sample.rows.split_first()?;
        let is_delimited = self.sample.separator.delimiter().is_some();
        let edge = Edge {
            fields: first.filled_from(left),
            neighbour: below.first().map_or(Vec::new(), |row| row.filled_from(left)),
            largest_other: self.largest(below, left),
            least_index: if is_delimited { 2 } else { usize::MAX },
            is_framed: left > self.margin,
        };
        edge.series(self.dialect)
    }

    /// The series that the first column is, from the row `top` on.
    fn first_column_series(&self, top: usize) -> Option<Series> {
        let is_delimited = self.sample.separator.delimiter().is_some();
        let edge = Edge {
            fields: self.sample.column(self.margin).split_off(top),
            neighbour: self.sample.column(self.margin + 1).split_off(top),
            largest_other: self.largest(&self.sample.rows[top..], self.margin + 1),
            least_index: if is_delimited { 3 - top } else { usize::MAX },
            is_framed: top > 0 || self.header.is_some(),
        };
        edge.series(self.dialect)
    }

    /// The largest magnitude in `rows`, from the column `left` on.
    fn largest(&self, rows: &[Record], left: usize) -> Option<f64> {
        let fields = rows.iter().flat_map(|row| row.filled_from(left));
        fields.filter_map(|field| self.dialect.number(field)).map(f64::abs).reduce(f64::max)
    }
}
