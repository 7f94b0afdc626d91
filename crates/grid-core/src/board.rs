//! Boards of open and blocked cells, and how they are read.
//!
//! A file holds bare rows, or boards that each follow a line `ROWS COLUMNS`, with or without a
//! first line that counts them.

mod legend;
mod lettered;
pub(crate) mod marks;
mod titles;

use std::fmt;

use crate::error::{counted, quoted, InputError};
use crate::grid::{Grid, Size};
use crate::reader::{words, Reader};
use legend::{Legend, Plain};
pub use lettered::{LetteredBoard, Piece};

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
        self.next_by(&mut Plain, reader)
    }

    fn next_by(
        &mut self,
        legend: &mut dyn Legend,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Board>, InputError> {
        if !std::mem::replace(&mut self.has_started, true) {
            find_data(legend, reader)?;
            match marks::numbers(reader.line()).as_deref() {
                None => return read_bare(legend, reader).map(Some),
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
        let board = read_rows(legend, reader, size, size_line)?;
        if has_text(reader)? && marks::row(&legend.plain(reader.line())).is_ok() {
            let rows = counted(size.rows, "row");
            let message = format!("found an extra row, but line {size_line} says {rows}");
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

/// Moves to the first line of the data, and puts back its line ends if it was pasted as one line.
fn find_data(legend: &mut dyn Legend, reader: &mut Reader<'_>) -> Result<(), InputError> {
    legend.skip_titles(reader)?;
    titles::refuse_bits(reader)?;
    if marks::looks_pasted(&legend.plain(reader.line())) && reader.next_line()?.is_none() {
        let lines = marks::unfold(reader.line()).map_err(|cause| reader.error(cause))?;
        reader.unfold(lines);
        has_text(reader)?;
    }
    Ok(())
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
    read_rows(&mut Plain, reader, size, size_line)
}

fn read_rows(
    legend: &mut dyn Legend,
    reader: &mut Reader<'_>,
    size: Size,
    size_line: u64,
) -> Result<Board, InputError> {
    let mut squares = Vec::new();
    for row in 0..size.rows {
        if !has_text(reader)? || marks::is_size(reader.line()) {
            let found = counted(row, "row");
            let message =
                format!("the board ends after {found}, but line {size_line} says {}", size.rows);
            return Err(reader.error(message));
        }
        let width = if reader.line_number() == size_line {
            let word = reader.word("a row")?;
            push_row(legend, reader, &word, &mut squares)?
        } else {
            let width = push_row(legend, reader, reader.line(), &mut squares)?;
            reader.skip_line();
            width
        };
        if width != size.columns {
            let found = format!("row {} has {}", row + 1, counted(width, "cell"));
            let mut message = format!("{found}, but line {size_line} says {}", size.columns);
            if row == 0 && width == size.rows {
                message += "; are the sides swapped?";
            }
            return Err(reader.error(message));
        }
    }
    Ok(Grid::from_vec(size, squares).expect("every row has been measured"))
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

/// Reads rows up to the end of the input. With no size to go by, they must line up.
fn read_bare(legend: &mut dyn Legend, reader: &mut Reader<'_>) -> Result<Board, InputError> {
    let first_line = reader.line_number();
    let first_indentation = reader.indentation();
    let mut size = Size::default();
    let mut squares = Vec::new();
    let mut last_line = first_line;
    let mut spacing = None;
    while has_text(reader)? {
        let width = push_row(legend, reader, reader.line(), &mut squares)?;
        if let Some(column) = marks::gap_between_tabs(reader.line()) {
            return Err(reader.error(marks::empty_cell(column)));
        }
        if reader.indentation() != first_indentation {
            return Err(reader.error(format!(
                "uneven indentation: this row does not start where line {first_line} does; \
                 write `#` for a cell that is not part of the board"
            )));
        }
        size.rows += 1;
        if size.rows > 1 && width != size.columns {
            let found = format!("row {} has {}", size.rows, counted(width, "cell"));
            let message = format!("{found}, but line {first_line} has {}", size.columns);
            return Err(reader.error(message));
        }
        size.columns = width;
        // A blank line under every row is only wide spacing.
        let step = reader.line_number() - last_line;
        if step > 0 && *spacing.get_or_insert(step) != step {
            let blank = if Some(step) > spacing { last_line } else { first_line } + 1;
            let message = "this blank line may be an empty row, or part two boards; remove it, \
                           or put a line `ROWS COLUMNS` above each board";
            return Err(reader.error_at(blank, message));
        }
        last_line = reader.line_number();
        reader.skip_line();
    }
    Ok(Grid::from_vec(size, squares).expect("every row has been measured"))
}

/// Appends the cells of one row and returns their number.
fn push_row(
    legend: &mut dyn Legend,
    reader: &Reader<'_>,
    text: &str,
    squares: &mut Vec<Square>,
) -> Result<usize, InputError> {
    legend.add_row(reader, text)?;
    let text = legend.plain(text);
    let row = marks::row(&text).map_err(|cause| reader.error(cause))?;
    let before = squares.len();
    if before + text.len() > reader.memory() / 2 {
        return Err(reader.error("the board takes more than half of the memory limit"));
    }
    let room = text.len().min(MAX_CELLS + 1 - before);
    squares.try_reserve(room).map_err(|_| reader.error(OUT_OF_MEMORY))?;
    row.take(room).for_each(|square| squares.push(square));
    if squares.len() > MAX_CELLS {
        return Err(reader.error("the board is past the limit of 16 million cells"));
    }
    Ok(squares.len() - before)
}
