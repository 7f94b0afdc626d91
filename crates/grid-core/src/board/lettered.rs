//! Boards on which letters mark the pieces that lie there already.
//!
//! ```text
//! AAB.#      Like letters that share a side are one piece,
//! A.BAA      so this board has three.
//! ```

use super::marks::Legend;
use super::rows::{Letter, Rows};
use super::{Board, BoardReader};
use crate::error::InputError;
use crate::grid::{Cell, Size};
use crate::reader::Reader;
use crate::search::components;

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
        let mut rows = Rows::new(Legend::Lettered);
        let Some(board) = self.next_into(&mut rows, reader)? else { return Ok(None) };
        Ok(Some(LetteredBoard { pieces: pieces(&rows.letters, board.size()), board }))
    }
}

fn pieces(letters: &[Letter], size: Size) -> Vec<Piece> {
    let at = |cell: Cell| Some(&letters[letters.binary_search_by_key(&cell, |it| it.cell).ok()?]);
    let alike = |cell: Cell| {
        let letter = move |cell| at(cell).map(|found| found.letter);
        size.neighbours(cell).filter(move |&next| letter(next) == letter(cell))
    };
    let groups = components(size, letters.iter().map(|letter| letter.cell), alike);
    let piece = |cells: Vec<Cell>| {
        let &Letter { letter, line, .. } = at(cells[0]).expect("a piece is made of letters");
        Piece { letter, line, cells }
    };
    groups.into_iter().map(piece).collect()
}
