//! A board and its tiles, from what a user has written. It touches no file.

use grid_core::space::{Geometry, Lattice, RegionReader};
use grid_core::tiles::{Chosen, TileChoice, TileSet};
use grid_core::{burrtools, quoted, Reader};

use super::boards::Boards;
use crate::error::Error;
use crate::space::{BadPiece, Position};

/// A file, or text that stands for one.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What a message calls it.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl Document {
    /// Reads it as text.
    pub fn reader(&self) -> Reader<'_> {
        Reader::new(&self.name, &self.bytes[..])
    }
}

/// The arguments that give a board and tiles. Each field is the flag with that name.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// A size, a sequence, a pattern, one drawn board or, by its name, a file of BurrTools.
    pub board: Document,
    /// The lattice, the joins and the gaps.
    pub geometry: Geometry,
    /// Whether letters in the drawing are pieces.
    pub placed: bool,
    /// Which problem of BurrTools it is, from 1.
    pub problem: Option<usize>,
    /// The lists of tiles, and their turns.
    pub tiles: TileChoice,
    /// A tile file.
    pub tiles_file: Option<Document>,
}

/// What a [`Question`](crate::Question) and its [`Tiler`](crate::Tiler) are made from.
///
/// ```
/// use grid_tiling::{Document, Setup, Tiler, Written};
///
/// let board = Document { name: "room".into(), bytes: "...\n...".into() };
/// let Setup { boards, tiles, .. } = Setup::read(&Written { board, ..Written::default() })?;
/// let position = boards.into_position("count", &tiles)?;
/// assert_eq!(Tiler::from(tiles).count(&position)?, 2u32.into());
/// # Ok::<(), grid_tiling::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    /// The board or boards.
    pub boards: Boards,
    /// The tiles.
    pub tiles: TileSet,
    /// What was left out in reading them.
    pub notes: Vec<String>,
}

impl Setup {
    /// The tiles if none are named: those of the judge's problem.
    pub const DEFAULT_TILES: &str = "L3";

    /// Reads and checks all that is `written`.
    pub fn read(written: &Written) -> Result<Self, Error> {
        if burrtools::is_file(written.board.name.as_ref()) {
            return Self::of_burrtools(written);
        }
        if written.problem.is_some() {
            return Err(Error::refused("problem", "--problem needs a file of BurrTools"));
        }
        let text = str::from_utf8(&written.board.bytes).unwrap_or_default().trim();
        match Boards::parse(text, written.geometry).transpose()? {
            Some(_) if written.placed => Err(Error::refused(
                "placed",
                "a size has no letters, so --placed does not go with it",
            )),
            Some(boards) => {
                let Chosen { tiles, notes } = written.tiles_on(boards.lattice()?)?;
                Ok(Self { boards, tiles, notes })
            }
            None if !text.contains(['\n', '\r'])
                && text.contains(|mark: char| mark.is_numeric()) =>
            {
                Err(bad_board(format!(
                    "the board {} is neither a size such as 6x8 nor a drawing",
                    quoted(text)
                )))
            }
            None => Self::of_drawing(written),
        }
    }

    fn of_drawing(written: &Written) -> Result<Self, Error> {
        let mut reader = written.board.reader();
        let new_reader = if written.placed { RegionReader::lettered } else { RegionReader::new };
        let mut regions = new_reader(written.geometry);
        let mut next = || regions.next(&mut reader).map_err(bad_board);
        let (Some(drawn), None) = (next()?, next()?) else {
            return Err(bad_board(format!("{} must hold one board", quoted(&written.board.name))));
        };
        let Chosen { tiles, mut notes } = written.tiles_on(drawn.region.layout().lattice())?;
        notes.extend(reader.notes().iter().map(ToString::to_string));

        let (pieces, layout) = (drawn.pieces.clone(), drawn.region.layout());
        let blame = |BadPiece { index, fault }| {
            let (letter, cell) = (pieces[index].letter, layout.describe(pieces[index].cells[0]));
            bad_board(format!("the piece `{letter}` at {cell} {fault}"))
        };
        let boards = Boards::Drawn(Position::lettered(drawn, &tiles).map_err(blame)?);
        Ok(Self { boards, tiles, notes })
    }

    fn of_burrtools(written: &Written) -> Result<Self, Error> {
        let Written { board, geometry, placed, problem, tiles, tiles_file } = written;
        let has_tiles = tiles.tiles.is_some() || tiles.without.is_some() || tiles.turns.is_some();
        if has_tiles || tiles_file.is_some() || *placed || geometry.lattice != Lattice::Square {
            return Err(bad_board(
                "an .xmpuzzle file gives the board and the pieces; name no others",
            ));
        }
        let puzzle =
            burrtools::read(&board.name, &board.bytes[..], problem.unwrap_or(1), usize::MAX);
        let puzzle = puzzle.map_err(bad_board)?;
        let mut notes = Vec::new();
        if problem.is_none() && puzzle.problems > 1 {
            notes.push(format!("this is problem 1 of {}", puzzle.problems));
        }
        let region = puzzle.region.with_geometry(*geometry).map_err(bad_board)?;
        Ok(Self { boards: Boards::Drawn(region.into()), tiles: puzzle.tiles, notes })
    }
}

impl Written {
    /// Only the tiles, for a board on `lattice`.
    pub fn tiles_on(&self, lattice: Lattice) -> Result<Chosen, Error> {
        let mut file = self.tiles_file.as_ref().map(Document::reader);
        let chosen = self.tiles.load(lattice, Setup::DEFAULT_TILES, file.as_mut());
        chosen.map_err(|cause| Error::refused("tiles", cause.to_string()))
    }
}

fn bad_board(cause: impl ToString) -> Error {
    Error::refused("board", cause.to_string())
}
