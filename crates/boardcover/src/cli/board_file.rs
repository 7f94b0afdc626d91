//! A file of boards, read one at a time so that any number of them fit the memory limit.
//!
//! It is read to its end before any work, so that a result is printed only if all of it is sound.

use std::path::Path;

use boardcover::{BadPiece, PieceFault, Position};
use grid_core::board::{Board, BoardReader, Square};
use grid_core::cli::{ByteSize, Replay};
use grid_core::program::{self, Failure};
use grid_core::space::{Drawn, Lattice, Piece, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::{InputError, Reader, Turns};

pub(super) struct BoardFile {
    reader: Reader<'static>,
    /// `None` once the file is being read again.
    replay: Option<Replay>,
    memory: usize,
    notes_shown: usize,
    has_noted_inversion: bool,
}

/// What a file holds.
pub(super) enum Contents<T> {
    /// No more than this, so that it need not be read again.
    AtMostOne(Option<T>),
    /// So many boards. The file is back at its start.
    Several(u64),
}

impl BoardFile {
    pub(super) fn open(path: &Path, memory: Option<ByteSize>) -> Result<Self, Failure> {
        let memory = memory.map_or(usize::MAX, ByteSize::to_usize);
        let (mut reader, replay) = Replay::open(path)?;
        reader.limit_memory(memory);
        Ok(Self {
            reader,
            replay: Some(replay),
            memory,
            notes_shown: 0,
            has_noted_inversion: false,
        })
    }

    /// Checks the boards that follow the `first`, which `next` reads.
    pub(super) fn read_through<T>(
        &mut self,
        mut first: Option<T>,
        mut next: impl FnMut(&mut Self) -> Result<Option<T>, Failure>,
    ) -> Result<Contents<T>, Failure> {
        let mut count = 1;
        while next(self)?.is_some() {
            first = None;
            count += 1;
        }
        if count == 1 {
            return Ok(Contents::AtMostOne(first));
        }
        self.reader = self.replay.take().expect("a file is read through once").again()?;
        self.reader.limit_memory(self.memory);
        Ok(Contents::Several(count))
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

    /// The same, as a position.
    pub(super) fn next_position(
        &mut self,
        regions: &mut RegionReader,
        tiles: &TileSet,
    ) -> Result<Option<Position>, Failure> {
        self.next_drawn(regions)?.map(|drawn| self.position(drawn, tiles)).transpose()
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

    fn show_notes(&mut self) {
        if self.replay.is_some() {
            self.reader.notes()[self.notes_shown..].iter().for_each(program::note);
            self.notes_shown = self.reader.notes().len();
        }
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
