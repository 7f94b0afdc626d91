//! Finds a grid's layout from its first lines.

use super::dialect::{Style, Syntax};
use super::{fields, row, speller, Format, GridReader, Layout, MAX_COLUMNS};
use crate::error::{counted, quoted, InputError};

impl GridReader<'_, '_> {
    /// Skips any titles, and takes the layout from a header or else from the first row.
    #[cfg(not(feature = "forgiving"))]
    pub(super) fn first_layout(&mut self) -> Result<Layout, InputError> {
        self.reader.skip_titles("a grid of integers", |reader| {
            row::is_title(reader.line(), &self.dialect)
        })?;
        match self.first_header()? {
            Some(layout) => Ok(layout),
            None => self.bare_layout(self.dialect.has_row_labels, 0),
        }
    }

    /// Like [`header`](Self::header), where the line may also be a whole input that was pasted.
    pub(super) fn first_header(&mut self) -> Result<Option<Layout>, InputError> {
        if let Some([rows, columns]) = row::pasted_header(self.reader.line()) {
            if !self.dialect.has_row_labels && self.reader.next_line()?.is_none() {
                self.unfold(rows, columns)?;
            }
        }
        self.header()
    }

    /// The layout of the first row, above which tabs separate so many `names`.
    pub(super) fn bare_layout(
        &mut self,
        has_labels: bool,
        names: usize,
    ) -> Result<Layout, InputError> {
        let line = self.reader.line_number();
        let style = self.style(self.reader.line(), has_labels);
        let first_row = Some(self.parse_row(style)?);
        let syntax = Syntax { dialect: &self.dialect, style };
        if let Some(ambiguity) = row::ambiguity(self.reader.line(), &self.cells, syntax) {
            self.reader.note_at(line, ambiguity);
        }
        let mut columns = self.cells.len();
        if syntax.has_empty_cells('\t') {
            // Empty cells at the end of the row are not seen, but their names are.
            columns = columns.max(names.saturating_sub(has_labels.into()));
        }
        if columns == 0 && self.dialect.has_empty_cells {
            columns = 1;
        } else if columns == 0 {
            return Err(self.reader.error("the first row has no cells besides its label"));
        }
        if !has_labels && columns > 1 {
            self.row_number = self.cells.first().copied().filter(|first| first.fract() == 0.0);
        }
        Ok(Layout { rows: None, columns, line, first_row, style })
    }

    /// What the first row of a grid, `line`, shows about the others.
    pub(super) fn style(&self, line: &str, has_labels: bool) -> Style {
        let mut style = Style { has_labels, ..Style::default() };
        if has_labels {
            style.separator = fields::table_separator(line);
        } else if self.dialect.has_empty_cells {
            style.separator = fields::table_separator(line).filter(|&mark| mark != ',');
        }
        if self.dialect.has_decimals {
            let line = row::without_label(line, style);
            let separator = row::separator(line, Syntax { dialect: &self.dialect, style });
            style.decimal_mark = speller::decimal_mark(line, separator);
        }
        style
    }

    /// Splits a whole input that was pasted on one line, and that starts with `rows columns`.
    fn unfold(&mut self, rows: u64, columns: u64) -> Result<(), InputError> {
        if let Some(lines) = row::unfold(self.reader.line()) {
            self.reader.unfold(lines);
            self.reader.has_line()?;
            return Ok(());
        }
        let found = counted(self.reader.line().split_whitespace().count() - 2, "value");
        let mismatch = format!("a grid of {rows}x{columns} on one line has {found}");
        if self.format == Format::Judge {
            let area = u128::from(rows) * u128::from(columns);
            return Err(self.reader.error(format!("{mismatch}, but needs {area}")));
        }
        let message =
            format!("read as one row, since `{rows} {columns}` is not the size of the rest");
        self.reader.note_at(self.reader.line_number(), &message);
        Ok(())
    }

    /// Reads the current line as a header, if it is one.
    pub(super) fn header(&mut self) -> Result<Option<Layout>, InputError> {
        let Some([rows, columns]) = row::header(self.reader.line()) else { return Ok(None) };
        let text = quoted(self.reader.line().trim());
        if rows == 0 || columns == 0 {
            // `0 5` may also be the first row of a bare grid with two columns.
            let is_pair = |line: &[u8]| {
                line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count() == 2
            };
            if self.layout.is_none() && self.reader.next_line()?.is_some_and(is_pair) {
                return Ok(None);
            }
            let message = format!("the header {text} has a side of 0, but a side is at least 1");
            return Err(self.reader.error(message));
        }
        if columns > MAX_COLUMNS as u64 {
            let message = format!("a grid of {text} is past the limit of 10 million columns");
            return Err(self.reader.error(message));
        }
        if rows == u64::MAX {
            let message = format!("a grid of {text} has more rows than a file can hold");
            return Err(self.reader.error(message));
        }
        self.reader.skip_line();
        let line = self.reader.line_number();
        let dialect = &self.dialect;
        let mut style = Style::default();
        if dialect.has_decimals || dialect.has_row_labels || dialect.has_empty_cells {
            let first_row = self.reader.next_line()?.unwrap_or_default();
            let first_row = String::from_utf8_lossy(first_row).into_owned();
            style = self.style(&first_row, dialect.has_row_labels);
        }
        Ok(Some(Layout {
            rows: Some(rows),
            columns: columns as usize,
            line,
            first_row: None,
            style,
        }))
    }
}
