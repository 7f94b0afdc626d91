//! The top left corner of a table, as text. All that is decided about a table is decided on it.

use super::fields::{Separator, Splitter, SAMPLE};
use super::spelling;
use crate::reader::Line;

/// The number of fields in a line: all of them, and up to the last that is filled.
#[derive(Clone, Copy)]
pub(super) struct Width {
    pub(super) all: usize,
    pub(super) filled: usize,
}

impl Width {
    pub(super) fn of(line: &Line, separator: Separator, splitter: &mut Splitter) -> Self {
        let mut width = Self { all: 0, filled: 0 };
        for field in splitter.fields(&line.text, separator) {
            width.all += 1;
            if !field.is_empty() {
                width.filled = width.all;
            }
        }
        width
    }
}

/// The first fields of one line.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) line: u64,
    pub(super) fields: Vec<String>,
    /// The empty fields at the end of the whole line.
    pub(super) trailing: usize,
}

impl Record {
    pub(super) fn new(line: &Line, separator: Separator, splitter: &mut Splitter) -> Self {
        let fields = splitter.fields(&line.text, separator).take(SAMPLE).map(str::to_owned);
        let delimiter = separator.delimiter();
        let is_padding = |byte: &u8| Some(*byte) == delimiter || b" \"".contains(byte);
        let end = line.text.bytes().rev().take_while(is_padding);
        let trailing = end.filter(|&byte| Some(byte) == delimiter).count();
        Self { line: line.number, fields: fields.collect(), trailing }
    }

    /// The field in `column`, which is empty if there is none.
    pub(super) fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// The fields from `column` on, up to the last that is filled.
    pub(super) fn filled_from(&self, column: usize) -> Vec<&str> {
        let end = self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1);
        (column..end).map(|column| self.field(column)).collect()
    }

    /// The number of empty fields at the start.
    pub(super) fn margin(&self) -> usize {
        self.fields.iter().take_while(|field| field.is_empty()).count()
    }
}

/// The first rows of a table.
pub(super) struct Sample {
    pub(super) separator: Separator,
    pub(super) rows: Vec<Record>,
}

impl Sample {
    pub(super) fn of<'l>(
        lines: impl IntoIterator<Item = &'l Line>,
        separator: Separator,
        splitter: &mut Splitter,
    ) -> Self {
        let rows = lines.into_iter().map(|line| Record::new(line, separator, splitter));
        Self { separator, rows: rows.collect() }
    }

    pub(super) fn column(&self, column: usize) -> Vec<&str> {
        self.rows.iter().map(|row| row.field(column)).collect()
    }

    /// The fields of all rows, from `column` on.
    pub(super) fn fields_from(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flat_map(move |row| row.fields.iter().skip(column).map(String::as_str))
    }

    /// The decimal mark that the fields from `column` on show.
    pub(super) fn decimal_mark(&self, column: usize) -> Option<char> {
        let fields = self.fields_from(column);
        let mut numbers =
            fields.clone().filter(|field| spelling::loosely(field).is_some_and(f64::is_finite));
        // Every number has a point, as `%.3f` prints them.
        let all_have_points = self.separator != Separator::Semicolon
            && numbers.clone().next().is_some()
            && numbers.all(|number| number.contains('.'));
        let is_point = all_have_points || self.separator == Separator::Comma;
        fields.clone().find_map(spelling::certain_mark).or(is_point.then_some('.'))
    }
}
