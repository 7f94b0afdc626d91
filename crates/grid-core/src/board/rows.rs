//! Reads the rows of one board.

use super::marks::{self, Legend};
use super::{has_text, titles, Board, Square, MAX_CELLS, OUT_OF_MEMORY};
use crate::error::{counted, InputError};
use crate::grid::{Cell, Grid, Size};
use crate::reader::Reader;

/// The most memory that a letter takes, as it is read and then as a piece of its own.
pub(crate) const BYTES_PER_LETTER: usize = 192;
pub(crate) const PAST_HALF_THE_MEMORY: &str = "the board takes more than half of the memory limit";

/// One way to draw the boards of a file.
pub(crate) trait ReadRows {
    type Board;

    /// Moves to the first line of the data.
    fn skip_titles(&self, reader: &mut Reader<'_>) -> Result<(), InputError>;

    fn is_row(&self, line: &str) -> bool;

    /// Reads rows up to the end of the input.
    fn read_bare(&mut self, reader: &mut Reader<'_>) -> Result<Self::Board, InputError>;

    /// Reads the rows of a board whose `size` stood on `size_line`.
    fn read_sized(
        &mut self,
        reader: &mut Reader<'_>,
        size: Size,
        size_line: u64,
    ) -> Result<Self::Board, InputError>;
}

/// The rows of squares or of cubes that have been read.
pub(crate) struct Rows {
    legend: Legend,
    /// Every open cell but `.`, in reading order.
    pub(crate) letters: Vec<Letter>,
    pub(crate) layers: usize,
    squares: Vec<Square>,
    count: usize,
}

#[allow(dead_code)] // Without the feature `tiles`.
pub(crate) struct Letter {
    pub(crate) cell: Cell,
    pub(crate) letter: char,
    pub(crate) line: u64,
}

impl ReadRows for Rows {
    type Board = Board;

    fn skip_titles(&self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        titles::skip(reader, self.legend)
    }

    fn is_row(&self, line: &str) -> bool {
        marks::row(line, self.legend).is_ok()
    }

    /// Reads a line for each row, or a word while the line of the size goes on. The size of a
    /// solid is that of one layer.
    fn read_sized(
        &mut self,
        reader: &mut Reader<'_>,
        size: Size,
        size_line: u64,
    ) -> Result<Board, InputError> {
        for row in 0..size.rows {
            expect_row(reader, row, size, size_line)?;
            let is_pasted = reader.line_number() == size_line;
            let text = if is_pasted { reader.word("a row")? } else { reader.take_line().text };
            let width = self.push(reader, &text)?;
            if width != size.columns {
                let found = format!("row {} has {}", row + 1, self.cells(width));
                let mut message = format!("{found}, but line {size_line} says {}", size.columns);
                if row == 0 && width == size.rows {
                    message += "; are the sides swapped?";
                }
                return Err(reader.error(message));
            }
        }
        Ok(self.take_board(size.columns))
    }

    /// With no size to go by, the rows must line up.
    fn read_bare(&mut self, reader: &mut Reader<'_>) -> Result<Board, InputError> {
        let first_line = reader.line_number();
        let first_indentation = reader.indentation();
        let mut columns = None;
        let mut spacing = Spacing::from(first_line);
        while reader.has_line()? {
            let line = reader.line_number();
            if !has_text(reader)? {
                break;
            }
            if reader.line_number() > line {
                return Err(
                    reader.error_at(line, "this row is empty; remove it, or write `.` or `#`")
                );
            }
            let width = self.push(reader, reader.line())?;
            if let Some(column) = marks::gap_between_tabs(reader.line()) {
                return Err(reader.error(marks::empty_cell(column)));
            }
            if reader.indentation() != first_indentation {
                let hint = match self.legend {
                    Legend::Plain => "",
                    _ => ", or add --lattice hex for hexagons",
                };
                return Err(reader.error(format!(
                    "uneven indentation: this row does not start where line {first_line} does; \
                     write `#` for a cell that is not part of the board{hint}"
                )));
            }
            let columns = *columns.get_or_insert(width);
            if width != columns {
                let found = format!("row {} has {}", self.count, self.cells(width));
                return Err(reader.error(format!("{found}, but line {first_line} has {columns}")));
            }
            spacing.check(reader)?;
            reader.skip_line();
        }
        Ok(self.take_board(columns.unwrap_or(0)))
    }
}

impl Rows {
    pub(crate) fn new(legend: Legend) -> Self {
        Self { legend, letters: Vec::new(), layers: 1, squares: Vec::new(), count: 0 }
    }

    /// Appends the cells of one row, and returns the number in each of its layers.
    fn push(&mut self, reader: &Reader<'_>, text: &str) -> Result<usize, InputError> {
        let row = marks::row(text, self.legend).map_err(|cause| reader.error(cause))?;
        let before = self.squares.len();
        if before + text.len() > reader.memory() / 2 {
            return Err(reader.error(PAST_HALF_THE_MEMORY));
        }
        let room = text.len().min(MAX_CELLS + 1 - before);
        self.squares.try_reserve(room).map_err(|_| reader.error(OUT_OF_MEMORY))?;
        let mut layer_ends = Vec::new();
        for (column, (mark, square)) in row.take(room).enumerate() {
            self.squares.push(square);
            if mark == '|' {
                layer_ends.push(column);
            } else if square == Square::Open && mark != '.' {
                if self.letters.len() >= reader.memory() / 4 / BYTES_PER_LETTER {
                    return Err(
                        reader.error("the pieces take more than a quarter of the memory limit")
                    );
                }
                let cell = Cell::new(self.count, column);
                self.letters.push(Letter { cell, letter: mark, line: reader.line_number() });
            }
        }
        if self.squares.len() > MAX_CELLS {
            return Err(reader.error("the board is past the limit of 16 million cells"));
        }
        layer_ends.push(self.squares.len() - before);
        self.count += 1;
        self.measure_layers(&layer_ends).map_err(|cause| reader.error(cause))
    }

    /// The width of the layers of the last row, which end at these columns.
    fn measure_layers(&mut self, ends: &[usize]) -> Result<usize, String> {
        let (row, width) = (self.count, ends[0]);
        if row == 1 {
            self.layers = ends.len();
        }
        if ends.len() != self.layers {
            let found = counted(ends.len(), "layer");
            return Err(format!("row {row} has {found}, but row 1 has {}", self.layers));
        }
        for (pair, layer) in ends.windows(2).zip(2..) {
            let found = pair[1] - pair[0] - 1;
            if found != width || found == 0 {
                return Err(format!(
                    "the `|` in column {} begins layer {layer}, which has {}, but layer 1 has {width}",
                    pair[0] + 1,
                    counted(found, "cell")
                ));
            }
        }
        Ok(width)
    }

    fn cells(&self, width: usize) -> String {
        counted(width, "cell") + if self.layers > 1 { " in each layer" } else { "" }
    }

    fn take_board(&mut self, columns: usize) -> Board {
        let size = Size::new(self.count, (columns + 1) * self.layers - 1);
        Grid::from_vec(size, std::mem::take(&mut self.squares))
            .expect("every row has been measured")
    }
}

/// Moves to a `row` of a board of `size`, unless the board ends before it.
pub(crate) fn expect_row(
    reader: &mut Reader<'_>,
    row: usize,
    size: Size,
    size_line: u64,
) -> Result<(), InputError> {
    if has_text(reader)? && !marks::is_size(reader.line()) {
        return Ok(());
    }
    let found = counted(row, "row");
    Err(reader
        .error(format!("the board ends after {found}, but line {size_line} says {}", size.rows)))
}

/// The distance between the rows of a board with no size. A blank line under every row is only
/// wide spacing.
pub(crate) struct Spacing {
    first_line: u64,
    last_line: u64,
    step: Option<u64>,
}

impl From<u64> for Spacing {
    fn from(first_line: u64) -> Self {
        Self { first_line, last_line: first_line, step: None }
    }
}

impl Spacing {
    /// Holds the current row to the spacing of those before it.
    pub(crate) fn check(&mut self, reader: &Reader<'_>) -> Result<(), InputError> {
        let step = reader.line_number() - self.last_line;
        if step > 0 && *self.step.get_or_insert(step) != step {
            let above = if Some(step) > self.step { self.last_line } else { self.first_line };
            let message = "this blank line may be an empty row, or part two boards; remove it, \
                           or put a line `ROWS COLUMNS` above each board";
            return Err(reader.error_at(above + 1, message));
        }
        self.last_line = reader.line_number();
        Ok(())
    }
}
