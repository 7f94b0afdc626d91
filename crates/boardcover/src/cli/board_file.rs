//! A file of boards, read one at a time so that any number of them fit the memory limit.

use std::path::Path;

use boardcover::{BadPiece, PieceFault, Position};
use grid_core::board::{Board, BoardReader, Square};
use grid_core::cli::ByteSize;
use grid_core::program::{self, Failure};
use grid_core::space::{Drawn, Geometry, Piece, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::{InputError, Reader, Turns};

pub(super) struct BoardFile {
    reader: Reader<'static>,
    boards: BoardReader,
    positions: RegionReader,
    notes_shown: usize,
    has_noted_inversion: bool,
}

impl BoardFile {
    pub(super) fn open(path: &Path, memory: Option<ByteSize>) -> Result<Self, Failure> {
        let mut reader = Reader::open(path)?;
        reader.limit_memory(memory.map_or(usize::MAX, ByteSize::to_usize));
        Ok(Self {
            reader,
            boards: BoardReader::default(),
            positions: RegionReader::lettered(Geometry::default()),
            notes_shown: 0,
            has_noted_inversion: false,
        })
    }

    /// The next board, for the judge's format.
    pub(super) fn next_board(&mut self) -> Result<Option<Board>, Failure> {
        let board = self.boards.next_board(&mut self.reader);
        self.show_notes();
        Ok(board?)
    }

    /// The next board, for a command that could have had `--placed`.
    pub(super) fn next_unlettered(&mut self) -> Result<Option<Board>, Failure> {
        let Some(board) = self.next_board()? else { return Ok(None) };
        self.note_inversion(&board);
        Ok(Some(board))
    }

    /// The next board, whose letters are pieces from `tiles`.
    pub(super) fn next_position(&mut self, tiles: &TileSet) -> Result<Option<Position>, Failure> {
        let lettered = self.positions.next(&mut self.reader);
        self.show_notes();
        let Some(Drawn { region, pieces, .. }) = lettered? else { return Ok(None) };
        let board = region.sites().clone();
        self.note_inversion(&board);
        match Position::new(board, tiles, pieces.iter().map(|piece| piece.cells.clone())) {
            Ok(position) => Ok(Some(position)),
            Err(BadPiece { index, fault, .. }) => Err(self.blame(&pieces[index], &fault).into()),
        }
    }

    /// Notes are shown as soon as their board is read, since its count may take long.
    fn show_notes(&mut self) {
        self.reader.notes()[self.notes_shown..].iter().for_each(program::note);
        self.notes_shown = self.reader.notes().len();
    }

    fn note_inversion(&mut self, board: &Board) {
        if !self.has_noted_inversion && !board.values().contains(&Square::Open) {
            program::note("a board with no open cell has only the empty tiling; `.` is open and `#` is blocked, so is the drawing inverted?");
            self.has_noted_inversion = true;
        }
    }

    fn blame(&self, piece: &Piece, fault: &PieceFault) -> InputError {
        let advice = match (piece.letter, fault) {
            (_, PieceFault::NeedsTurns { turns: Turns::Free, .. }) => "; try --turns free",
            (_, PieceFault::NeedsTurns { .. }) => "; try --turns rotate",
            ('X' | 'x', _) => "; with --placed, only `#` is a blocked cell",
            _ => "",
        };
        let column = piece.cells[0].column + 1;
        let message = format!("the piece `{}` in column {column} {fault}{advice}", piece.letter);
        self.reader.error_at(piece.line, message)
    }
}
