//! Reads the rows of one board.

use super::marks::{self, Legend};
use super::{has_text, Board, Square, MAX_CELLS, OUT_OF_MEMORY};
use crate::error::{counted, InputError};
use crate::grid::{Cell, Grid, Size};
use crate::reader::Reader;

/// The most memory that a letter takes, as it is read and then as a piece of its own.
const BYTES_PER_LETTER: usize = 192;

/// The rows that have been read.
pub(super) struct Rows {
    pub(super) legend: Legend,
    /// In reading order.
    pub(super) letters: Vec<Letter>,
    squares: Vec<Square>,
    count: usize,
}

pub(super) struct Letter {
    pub(super) cell: Cell,
    pub(super) letter: char,
    pub(super) line: u64,
}

impl Rows {
    pub(super) fn new(legend: Legend) -> Self {
        Self { legend, letters: Vec::new(), squares: Vec::new(), count: 0 }
    }

    /// Reads a line for each row, or a word while the line of the size goes on.
    pub(super) fn read_sized(
        &mut self,
        reader: &mut Reader<'_>,
        size: Size,
        size_line: u64,
    ) -> Result<Board, InputError> {
        for row in 0..size.rows {
            if !has_text(reader)? || marks::is_size(reader.line()) {
                let found = counted(row, "row");
                let message = format!(
                    "the board ends after {found}, but line {size_line} says {}",
                    size.rows
                );
                return Err(reader.error(message));
            }
            let is_pasted = reader.line_number() == size_line;
            let text = if is_pasted { reader.word("a row")? } else { reader.take_line().text };
            let width = self.push(reader, &text)?;
            if width != size.columns {
                let found = format!("row {} has {}", row + 1, counted(width, "cell"));
                let mut message = format!("{found}, but line {size_line} says {}", size.columns);
                if row == 0 && width == size.rows {
                    message += "; are the sides swapped?";
                }
                return Err(reader.error(message));
            }
        }
        Ok(self.take_board(size.columns))
    }

    /// Reads rows up to the end of the input. With no size to go by, they must line up.
    pub(super) fn read_bare(&mut self, reader: &mut Reader<'_>) -> Result<Board, InputError> {
        let first_line = reader.line_number();
        let first_indentation = reader.indentation();
        let mut columns = None;
        let mut last_line = first_line;
        let mut spacing = None;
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
                return Err(reader.error(format!(
                    "uneven indentation: this row does not start where line {first_line} does; \
                     write `#` for a cell that is not part of the board"
                )));
            }
            let columns = *columns.get_or_insert(width);
            if width != columns {
                let found = format!("row {} has {}", self.count, counted(width, "cell"));
                return Err(reader.error(format!("{found}, but line {first_line} has {columns}")));
            }
            // A blank line under every row is only wide spacing.
            let step = reader.line_number() - last_line;
            if step > 0 && *spacing.get_or_insert(step) != step {
                let blank = if Some(step) > spacing { last_line } else { first_line } + 1;
                let message =
                    "this blank line may be an empty row, or part two boards; remove it, \
                               or put a line `ROWS COLUMNS` above each board";
                return Err(reader.error_at(blank, message));
            }
            last_line = reader.line_number();
            reader.skip_line();
        }
        Ok(self.take_board(columns.unwrap_or(0)))
    }

    /// Appends the cells of one row and returns their number.
    fn push(&mut self, reader: &Reader<'_>, text: &str) -> Result<usize, InputError> {
        let row = marks::row(text, self.legend).map_err(|cause| reader.error(cause))?;
        let before = self.squares.len();
        if before + text.len() > reader.memory() / 2 {
            return Err(reader.error("the board takes more than half of the memory limit"));
        }
        let room = text.len().min(MAX_CELLS + 1 - before);
        self.squares.try_reserve(room).map_err(|_| reader.error(OUT_OF_MEMORY))?;
        for (column, (mark, square)) in row.take(room).enumerate() {
            self.squares.push(square);
            if square == Square::Open && mark != '.' {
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
        self.count += 1;
        Ok(self.squares.len() - before)
    }

    fn take_board(&mut self, columns: usize) -> Board {
        let squares = std::mem::take(&mut self.squares);
        Grid::from_vec(Size::new(self.count, columns), squares)
            .expect("every row has been measured")
    }
}
