//! Reads the grids of a file, a row at a time.

mod dialect;
mod edges;
mod esri;
mod fields;
mod header;
mod layout;
mod lookalikes;
mod map;
mod names;
mod row;
mod sample;
mod series;
mod sized;
mod source;
mod spelling;
mod table;
mod top;
mod totals;

use std::collections::VecDeque;

use super::Value;
use crate::error::{counted, quoted, InputError};
use crate::grid::{Grid, Size};
use crate::reader::{Line, Reader};
pub use dialect::Dialect;
use fields::Separator;
pub use layout::{Layout, Syntax, MAX_COLUMNS};
pub use map::{Extent, Map};
use row::Row;
use source::{is_empty_row, Source};

/// Streams the grids of one input.
///
/// ```
/// use grid_core::values::{Dialect, GridReader};
///
/// let mut reader = grid_core::Reader::new("sheet.csv", "north;south\n\"1\";2,5\n".as_bytes());
/// let dialect = Dialect::default();
/// let mut grids = GridReader::new(&mut reader, &dialect);
/// assert_eq!(grids.next_grid()?.map(|layout| layout.columns), Some(2));
/// assert_eq!(grids.next_row()?, Some(&[1.0, 2.5][..]));
/// assert_eq!(grids.next_row()?, None);
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub struct GridReader<'r, 'a> {
    source: Source<'r, 'a>,
    has_started: bool,
    layout: Layout,
    rows_read: u64,
    /// The last row, and its line.
    cells: Vec<f64>,
    last_line: u64,
    /// The cells that have been read past the end of the last row, where rows run over line ends.
    unwrapped: VecDeque<f64>,
    /// The error for a line that was passed over, if it turns out not to be the end of the grid.
    gap: Option<InputError>,
}

impl<'r, 'a> GridReader<'r, 'a> {
    /// Starts at the top of an input.
    pub fn new(reader: &'r mut Reader<'a>, dialect: &'r Dialect) -> Self {
        Self {
            source: Source::new(reader, dialect),
            has_started: false,
            layout: Layout::default(),
            rows_read: 0,
            cells: Vec::new(),
            last_line: 0,
            unwrapped: VecDeque::new(),
            gap: None,
        }
    }

    /// Reads a row of this `layout` from each line up to the end of the input, whatever a header
    /// has promised. With that, threads can each take a part of one file.
    pub fn resume(&mut self, layout: &Layout) {
        self.has_started = true;
        self.layout = Layout { rows: None, wraps: false, ..layout.clone() };
    }

    /// Whether a row could follow the lines that have been read, with no gap in the grid.
    pub fn may_go_on(&self) -> bool {
        let ends_in_row = self.last_line == self.source.reader.line_number();
        self.gap.is_none() && (ends_in_row || self.layout.spacing.is_none())
    }

    /// Moves to the next grid. There is at least one, or an error.
    pub fn next_grid(&mut self) -> Result<Option<&Layout>, InputError> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.layout = top::first_layout(&mut self.source)?;
        } else {
            while self.next_row()?.is_some() {}
            let Some(line) = self.next_filled_line()? else { return Ok(None) };
            let sides = sized::sides(&line.text).ok_or_else(|| self.surplus(&line))?;
            self.layout = sized::layout(&mut self.source, &line, sides)?;
        }
        self.rows_read = 0;
        self.last_line = self.layout.line;
        Ok(Some(&self.layout))
    }

    /// The next row of the current grid, or `None` after its last. A blocked cell is NaN, and
    /// integers are exact.
    pub fn next_row(&mut self) -> Result<Option<&[f64]>, InputError> {
        if self.is_complete() {
            return Ok(None);
        }
        let line = if self.layout.wraps { self.unwrap_row()? } else { self.read_row()? };
        match line {
            Some(line) => self.count_row(line)?,
            None if self.layout.rows.is_some() => return Err(self.ends_early()),
            None => return Ok(None),
        }
        Ok(Some(&self.cells))
    }

    /// Shows the bytes of the next row's cells to `take`, and counts the row as read if that
    /// returns true. It may accept only a full row that it reads as the [`Syntax`] says.
    ///
    /// After `false`, call [`next_row`](Self::next_row).
    pub fn offer_row(
        &mut self,
        take: impl FnOnce(&[u8], Syntax<'_>) -> bool,
    ) -> Result<bool, InputError> {
        let layout = &self.layout;
        let is_plain = layout.margin + layout.totals == 0 && layout.separator != Separator::Nothing;
        if self.is_complete() || !is_plain || !self.unwrapped.is_empty() {
            return Ok(false);
        }
        let syntax = Syntax { dialect: self.source.dialect, layout };
        let line = self.source.offer(|line| match layout.has_labels {
            true => row::after_plain_label(line, syntax.delimiter().unwrap_or(b' '))
                .is_some_and(|cells| take(cells, syntax)),
            false => take(line, syntax),
        })?;
        line.map_or(Ok(false), |line| self.count_row(line).map(|()| true))
    }

    /// Reads all rows of the grid that [`next_grid`](Self::next_grid) has just found. A fraction is
    /// an error.
    pub fn collect_rows(&mut self) -> Result<Grid<Value>, InputError> {
        let mut values = Vec::new();
        while self.next_row()?.is_some() {
            let refuse = |cause: &str| self.source.error(self.last_line, cause);
            values.try_reserve(self.cells.len()).map_err(|_| refuse(row::OUT_OF_MEMORY))?;
            for &cell in &self.cells {
                let value = match cell {
                    _ if cell.is_nan() => Some(Value::BLOCKED),
                    _ => Value::new(cell as i64).filter(|_| cell.fract() == 0.0),
                };
                values.push(value.ok_or_else(|| refuse("expected integers, found a fraction"))?);
            }
        }
        let size = Size::new(values.len() / self.layout.columns, self.layout.columns);
        Ok(Grid::from_vec(size, values).expect("every row has been measured"))
    }

    /// The same for a grid of at most so many `cells`, which may be fractions. A blocked one is NaN.
    pub fn collect_decimals(&mut self, cells: usize) -> Result<Grid<f64>, InputError> {
        let Layout { rows, columns, .. } = self.layout;
        let mut values = Vec::new();
        while self.next_row()?.is_some() {
            let refuse = |cause: &str| self.source.error(self.last_line, cause);
            if rows.unwrap_or(self.rows_read) > (cells / columns) as u64 {
                return Err(refuse(&format!("the grid is past the limit of {cells} cells")));
            }
            values.try_reserve(columns).map_err(|_| refuse(row::OUT_OF_MEMORY))?;
            values.extend_from_slice(&self.cells);
        }
        let size = Size::new(values.len() / columns, columns);
        Ok(Grid::from_vec(size, values).expect("every row has been measured"))
    }

    /// The error for a grid of this `size`, just read, on which no tile fits.
    pub fn no_fit(&self, size: Size) -> InputError {
        self.source.error(self.layout.line, format!("no tile fits this {size} grid"))
    }

    fn is_complete(&self) -> bool {
        self.layout.rows == Some(self.rows_read)
    }

    /// Reads lines up to one with cells, and gives its number.
    fn read_row(&mut self) -> Result<Option<u64>, InputError> {
        while let Some(line) = self.source.next()? {
            if !is_empty_row(&line) {
                if self.parse(&line)? == Row::Cells {
                    return self.check_width(&line).map(|()| Some(line.number));
                }
                self.source.reader.note_at(line.number, "the totals in this row are left out");
                self.pass_over(&line, "this row may hold totals; remove it, or rename it");
            } else if self.layout.separator == Separator::Tab || !line.text.trim().is_empty() {
                if self.source.dialect.has_empty_cells {
                    self.cells.clear();
                    self.cells.resize(self.layout.columns, f64::NAN);
                    return Ok(Some(line.number));
                }
                let advice = row::fill_or_block(self.source.dialect);
                self.pass_over(&line, &format!("this row is empty; remove it, {advice}"));
            }
        }
        Ok(None)
    }

    /// Allows `line` only below the last row, unless a header has counted the rows.
    fn pass_over(&mut self, line: &Line, fault: &str) {
        if self.layout.rows.is_none() && self.gap.is_none() {
            self.gap = Some(self.source.error(line.number, fault));
        }
    }

    /// Takes a row from the cells that are left of earlier lines, and from further lines.
    fn unwrap_row(&mut self) -> Result<Option<u64>, InputError> {
        let mut number = self.last_line;
        while self.unwrapped.len() < self.layout.columns {
            let Some(line) = self.next_filled_line()? else { return Ok(None) };
            self.parse(&line)?;
            self.unwrapped.extend(&self.cells);
            number = line.number;
        }
        self.cells.clear();
        self.cells.extend(self.unwrapped.drain(..self.layout.columns));
        if self.layout.rows == Some(self.rows_read + 1) && !self.unwrapped.is_empty() {
            let extra = counted(self.unwrapped.len(), "cell");
            let message = format!("the grid has {extra} more than line {} says", self.layout.line);
            return Err(self.source.error(number, message));
        }
        Ok(Some(number))
    }

    fn next_filled_line(&mut self) -> Result<Option<Line>, InputError> {
        while self.source.peek(0)?.is_some_and(is_empty_row) {
            self.source.next()?;
        }
        self.source.next()
    }

    fn parse(&mut self, line: &Line) -> Result<Row, InputError> {
        let syntax = Syntax { dialect: self.source.dialect, layout: &self.layout };
        row::parse(&line.text, syntax, &mut self.source.splitter, &mut self.cells)
            .map_err(|cause| self.source.error(line.number, cause))
    }

    fn count_row(&mut self, line: u64) -> Result<(), InputError> {
        if let Some(gap) = self.gap.take() {
            return Err(gap);
        }
        if self.layout.spacing.is_some_and(|spacing| line > self.last_line + spacing) {
            let advice = &self.layout.plain_advice;
            let message = format!(
                "this blank line may be a missing row, or part two grids; to skip it, {advice}"
            );
            return Err(self.source.error(self.last_line + 1, message));
        }
        self.rows_read += 1;
        self.last_line = line;
        Ok(())
    }

    fn check_width(&self, line: &Line) -> Result<(), InputError> {
        let Layout { rows, columns, line: first_line, .. } = self.layout;
        let width = self.cells.len();
        if width == columns {
            return Ok(());
        }
        let hint = match rows {
            Some(_) if self.rows_read > 0 => String::new(),
            None if columns != 2 => String::new(),
            Some(rows) if rows == width as u64 => {
                format!("; the sides may be swapped{}", self.if_size_is_row(width))
            }
            Some(_) if width == 1 && line.text.trim().len() == columns => {
                format!("; if each digit is a cell, {}", self.source.dialect.advise("--digits"))
            }
            Some(_) => self.if_size_is_row(width),
            None => "; a size is two positive integers with only spaces between them".to_owned(),
        };
        let found = format!("row {} has {}", self.rows_read + 1, counted(width, "cell"));
        let verb = if rows.is_some() { "says" } else { "has" };
        let message = format!("{found}, but line {first_line} {verb} {columns}{hint}");
        Err(self.source.error(line.number, message))
    }

    fn ends_early(&self) -> InputError {
        let Layout { rows, columns, line, .. } = self.layout;
        let found = counted(self.rows_read, "row");
        let promise = format!("line {line} says {}", rows.unwrap_or_default());
        let hint = self.if_size_is_row(columns);
        self.source.reader.error(format!("the grid ends after {found}, but {promise}{hint}"))
    }

    fn surplus(&self, line: &Line) -> InputError {
        let promise =
            format!("{} that line {} says", counted(self.rows_read, "row"), self.layout.line);
        let found = quoted(line.text.trim());
        self.source
            .error(line.number, format!("expected no more than the {promise}, found {found}"))
    }

    /// Advice for rows of this `width`, if the line of the size could be one of them.
    fn if_size_is_row(&self, width: usize) -> String {
        match width == 2 && !self.layout.wraps {
            true => format!("; if that line is a row, {}", self.source.dialect.advise("--plain")),
            false => String::new(),
        }
    }
}
