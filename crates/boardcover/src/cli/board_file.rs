//! A file of boards, read one at a time so that any number of them fit the memory limit.

use std::path::Path;

use boardcover::{BadPiece, PieceFault, Position};
use grid_core::board::{Board, BoardReader, Square};
use grid_core::cli::ByteSize;
use grid_core::program::{self, Failure};
use grid_core::space::{Drawn, Lattice, Piece, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::{InputError, Reader, Turns};

pub(super) struct BoardFile {
    reader: Reader<'static>,
    notes_shown: usize,
    has_noted_inversion: bool,
}

impl BoardFile {
    pub(super) fn open(path: &Path, memory: Option<ByteSize>) -> Result<Self, Failure> {
        let mut reader = Reader::open(path)?;
        reader.limit_memory(memory.map_or(usize::MAX, ByteSize::to_usize));
        Ok(Self { reader, notes_shown: 0, has_noted_inversion: false })
    }

    /// The next board, for the judge's format.
    pub(super) fn next_board(
        &mut self,
        boards: &mut BoardReader,
    ) -> Result<Option<Board>, Failure> {
        let board = boards.next_board(&mut self.reader);
        self.show_notes();
        Ok(board?)
    }

    /// The next board, in any space.
    pub(super) fn next_drawn(
        &mut self,
        regions: &mut RegionReader,
    ) -> Result<Option<Drawn>, Failure> {
        let drawn = regions.next(&mut self.reader);
        self.show_notes();
        Ok(drawn?.inspect(|drawn| self.note_inversion(drawn.region.sites())))
    }

    /// The board that was read last, whose letters are pieces from `tiles`.
    pub(super) fn position(&self, drawn: Drawn, tiles: &TileSet) -> Result<Position, Failure> {
        if (drawn.region.layout().lattice(), tiles.lattice()) == (Lattice::Cube, Lattice::Square) {
            let message =
                "the board that ends here has layers, but the first board of the file is flat";
            return Err(self.reader.error(message).into());
        }
        let pieces = drawn.pieces.clone();
        let blame = |BadPiece { index, fault, .. }| self.blame(&pieces[index], &fault).into();
        Position::lettered(drawn, tiles).map_err(blame)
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
