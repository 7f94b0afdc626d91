//! Boards of open and blocked cells, and how they are read.
//!
//! A file holds bare rows, or boards that each follow a line `ROWS COLUMNS`, with or without a
//! first line that counts them.

pub(crate) mod marks;
pub(crate) mod rows;
pub(crate) mod titles;

use std::fmt;

use crate::error::{counted, quoted, InputError};
use crate::grid::{Grid, Size};
use crate::reader::{words, Reader};
use marks::Legend;
use rows::{ReadRows, Rows};

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 16_000_000;

/// A rectangle of open and blocked cells. Displays as rows of `.` and `#`.
pub type Board = Grid<Square>;

/// One cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// `.`, a white cell.
    Open,
    /// `#`, a black cell.
    Blocked,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Open { "." } else { "#" })
    }
}

/// Reads a whole file, which holds at least one board unless it counts none.
///
/// ```
/// use grid_core::{board, Reader};
///
/// let mut reader = Reader::new("board.txt", "1\n2 3\n...\n..\n".as_bytes());
/// assert_eq!(
///     board::read_all(&mut reader).unwrap_err().to_string(),
///     "board.txt:4: row 2 has 2 cells, but line 2 says 3"
/// );
/// ```
pub fn read_all(reader: &mut Reader<'_>) -> Result<Vec<Board>, InputError> {
    let mut boards = Vec::new();
    let mut source = BoardReader::default();
    while let Some(board) = source.next_board(reader)? {
        boards.try_reserve(1).map_err(|_| reader.error(OUT_OF_MEMORY))?;
        boards.push(board);
    }
    Ok(boards)
}

/// Reads the boards of one input one at a time, for files that hold very many.
///
/// ```
/// use grid_core::board::BoardReader;
///
/// let mut reader = grid_core::Reader::new("in", "1 2\n..\n1 1\n#\n".as_bytes());
/// let mut boards = BoardReader::default();
/// let mut cells = 0;
/// while let Some(board) = boards.next_board(&mut reader)? {
///     cells += board.size().area();
/// }
/// assert_eq!(cells, 3);
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Debug, Default)]
pub struct BoardReader {
    has_started: bool,
    /// The number of boards that the input promises, and the line that does.
    count: Option<(usize, u64)>,
    boards_read: usize,
}

impl BoardReader {
    /// The next board of `reader`, or `None` after the last.
    pub fn next_board(&mut self, reader: &mut Reader<'_>) -> Result<Option<Board>, InputError> {
        self.next_with(&mut Rows::new(Legend::Plain), reader)
    }

    pub(crate) fn next_with<R: ReadRows>(
        &mut self,
        rows: &mut R,
        reader: &mut Reader<'_>,
    ) -> Result<Option<R::Board>, InputError> {
        if !std::mem::replace(&mut self.has_started, true) {
            rows.skip_titles(reader)?;
            match marks::numbers(reader.line()).as_deref() {
                None => return rows.read_bare(reader).map(Some),
                Some(&[count]) => {
                    let count =
                        count.parse().map_err(|_| reader.unexpected("the number of boards"))?;
                    self.count = Some((count, reader.line_number()));
                    reader.skip_line();
                }
                Some(_) => {}
            }
        }
        let has_all = self.count.is_some_and(|(count, _)| count == self.boards_read);
        if has_all || !has_text(reader)? {
            self.check_count(reader)?;
            return Ok(None);
        }

        let size = read_size(reader)?;
        let size_line = reader.line_number();
        let board = rows.read_sized(reader, size, size_line)?;
        if has_text(reader)? && rows.is_row(reader.line()) {
            let promise = counted(size.rows, "row");
            let message = format!("found an extra row, but line {size_line} says {promise}");
            return Err(reader.error(message));
        }
        self.boards_read += 1;
        Ok(Some(board))
    }

    /// Holds the end of the input to the number of boards that it promised.
    fn check_count(&self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        let Some((count, line)) = self.count else { return Ok(()) };
        let promise = format!("line {line} says {}", counted(count, "board"));
        if self.boards_read < count {
            let found = counted(self.boards_read, "board");
            return Err(reader.error(format!("the input ends after {found}, but {promise}")));
        }
        if has_text(reader)? {
            return Err(reader.unexpected(&format!("the end of the input, since {promise}")));
        }
        Ok(())
    }
}

/// Reads the rows of one board whose `size` stood on `size_line`, a line or a word per row.
///
/// ```
/// use grid_core::{board, Reader, Size};
///
/// let mut reader = Reader::new("stdin", "#.. ...".as_bytes());
/// assert_eq!(board::read_sized(&mut reader, Size::new(2, 3), 1)?.to_string(), "#..\n...\n");
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub fn read_sized(
    reader: &mut Reader<'_>,
    size: Size,
    size_line: u64,
) -> Result<Board, InputError> {
    Rows::new(Legend::Plain).read_sized(reader, size, size_line)
}

/// Like [`Reader::has_line`], but passes the empty rows that a spreadsheet saves as separators.
pub(crate) fn has_text(reader: &mut Reader<'_>) -> Result<bool, InputError> {
    while reader.has_line()? {
        if words(reader.line()).next().is_some() {
            return Ok(true);
        }
        reader.skip_line();
    }
    Ok(false)
}

const OUT_OF_MEMORY: &str = "the boards do not fit in the memory at hand";

fn read_size(reader: &mut Reader<'_>) -> Result<Size, InputError> {
    let numbers = marks::numbers(reader.line());
    let Some(&[rows, columns]) = numbers.as_deref() else {
        return Err(reader.unexpected("a board's numbers of rows and columns"));
    };
    let side = |text: &str| {
        if text.starts_with('-') || text.bytes().all(|digit| matches!(digit, b'0' | b'+')) {
            return Err(reader.error(format!("a side is {}, but must be at least 1", quoted(text))));
        }
        Ok(text.parse().unwrap_or(usize::MAX))
    };
    let size = Size::new(side(rows)?, side(columns)?);
    if size.area() > MAX_CELLS {
        let found = quoted(reader.line().trim());
        let message = format!("a board of {found} is past the limit of 16 million cells");
        return Err(reader.error(message));
    }
    reader.skip_line();
    Ok(size)
}
