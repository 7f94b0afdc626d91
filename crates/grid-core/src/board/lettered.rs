//! Boards on which letters mark the pieces that lie there already.
//!
//! ```text
//! AAB.#      Like letters that share a side are one piece,
//! A.BAA      so this board has three.
//! ```

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{marks, titles, Board, BoardReader, Legend};
use crate::error::InputError;
use crate::grid::Cell;
use crate::reader::{clean, Reader};
use crate::search::components;

/// The most memory that a letter takes, as it is read and then as a piece of its own.
const BYTES_PER_LETTER: usize = 192;

/// A board with pieces on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LetteredBoard {
    /// The board without its pieces: the cells under them are open.
    pub board: Board,
    /// The pieces, in the reading order of their first cells.
    pub pieces: Vec<Piece>,
}

/// Like letters that share sides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is drawn with.
    pub letter: char,
    /// The line of the input that holds its first cell.
    pub line: u64,
    /// Where it lies. The first cell is the first in reading order.
    pub cells: Vec<Cell>,
}

impl BoardReader {
    /// Like [`next_board`](Self::next_board), but every letter is part of a piece, `X` too.
    ///
    /// ```
    /// use grid_core::board::BoardReader;
    ///
    /// let mut reader = grid_core::Reader::new("in", "Monday\nAAB.#\nA.BAA\n".as_bytes());
    /// let lettered = BoardReader::default().next_lettered(&mut reader)?.unwrap();
    /// assert_eq!(lettered.board.to_string(), "....#\n.....\n");
    /// let pieces = lettered.pieces.iter().map(|piece| (piece.letter, piece.line, piece.cells.len()));
    /// assert_eq!(Vec::from_iter(pieces), [('A', 2, 3), ('B', 2, 2), ('A', 3, 2)]);
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn next_lettered(
        &mut self,
        reader: &mut Reader<'_>,
    ) -> Result<Option<LetteredBoard>, InputError> {
        let mut letters = Letters::default();
        let Some(board) = self.next_by(&mut letters, reader)? else { return Ok(None) };
        Ok(Some(LetteredBoard { pieces: letters.pieces(&board), board }))
    }
}

/// The letters of one board, in reading order.
#[derive(Default)]
struct Letters {
    letters: Vec<Letter>,
    rows: usize,
}

struct Letter {
    cell: Cell,
    letter: char,
    line: u64,
}

impl Letters {
    fn pieces(&self, board: &Board) -> Vec<Piece> {
        let size = board.size();
        let at = |cell: Cell| {
            let index = self.letters.binary_search_by_key(&cell, |letter| letter.cell).ok()?;
            Some(&self.letters[index])
        };
        let alike = |cell: Cell| {
            let letter = move |cell| at(cell).map(|found| found.letter);
            size.neighbours(cell).filter(move |&next| letter(next) == letter(cell))
        };
        let groups = components(size, self.letters.iter().map(|letter| letter.cell), alike);
        let piece = |cells: Vec<Cell>| {
            let &Letter { letter, line, .. } = at(cells[0]).expect("a piece is made of letters");
            Piece { letter, line, cells }
        };
        groups.into_iter().map(piece).collect()
    }
}

impl Legend for Letters {
    fn skip_titles(&mut self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        let titles = reader.skip_titles("a board of `.`, `#` and letters", |reader| {
            let mut next = String::new();
            // A line that cannot be read, or is no text, is reported when its turn comes.
            if let Ok(Some(bytes)) = reader.next_line() {
                let _ = clean(bytes, &mut next);
            }
            is_title(reader.line(), next.trim_end())
        })?;
        reader.note_titles(&titles);
        Ok(())
    }

    fn plain<'t>(&self, line: &'t str) -> Cow<'t, str> {
        without_letters(line).into()
    }

    fn add_row(&mut self, reader: &Reader<'_>, row: &str) -> Result<(), InputError> {
        // The cause lists what a cell may be.
        if let Err(cause) = marks::row(&without_letters(row)) {
            return Err(reader.error(cause.replace("`.` or `#`", "`.`, `#` or a letter")));
        }
        for (column, mark) in titles::marks_of(row).enumerate() {
            if !mark.is_alphabetic() {
                continue;
            }
            if self.letters.len() >= reader.memory() / 4 / BYTES_PER_LETTER {
                return Err(reader.error("the pieces take more than a quarter of the memory limit"));
            }
            self.letters.try_reserve(1).map_err(|_| reader.error(super::OUT_OF_MEMORY))?;
            let cell = Cell::new(self.rows, column);
            self.letters.push(Letter { cell, letter: mark, line: reader.line_number() });
        }
        self.rows += 1;
        Ok(())
    }
}

/// Words are letters too, so a line of them is a row only if it is drawn like pieces, or is as wide
/// as the `next` line. A line that could be a row with a fault in it is no title.
fn is_title(line: &str, next: &str) -> bool {
    let plain = without_letters(line);
    let is_mostly_text = marks::is_title(&line.replace(['X', 'x'], "A"));
    if !is_mostly_text || marks::looks_pasted(&plain) {
        return false;
    }
    let is_above_header = marks::numbers(next).is_some();
    if is_above_header {
        return true;
    }
    let [upper, lower] = [line, next].map(|line| Vec::from_iter(titles::marks_of(line)));
    let is_as_wide = upper.len() == lower.len();
    let is_row = if marks::row(&plain).is_ok() {
        is_as_wide || (lower.is_empty() && titles::is_one_run(line))
    } else {
        is_as_wide && titles::looks_drawn(line)
    };
    !is_row && !are_pieces(&upper, &lower)
}

/// Whether most letters of `row` have a like one beside them, or anywhere `below`: a row that
/// has lost a cell does not line up.
fn are_pieces(row: &[char], below: &[char]) -> bool {
    let below = BTreeSet::from_iter(below);
    let letters = (0..row.len()).filter(|&column| row[column].is_alphabetic());
    let is_joined = |&column: &usize| {
        let beside = [row.get(column.wrapping_sub(1)), row.get(column + 1)];
        beside.contains(&Some(&row[column])) || below.contains(&row[column])
    };
    2 * letters.clone().filter(is_joined).count() > letters.count()
}

fn without_letters(line: &str) -> String {
    line.replace(char::is_alphabetic, ".")
}
