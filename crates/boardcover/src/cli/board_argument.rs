//! The BOARD argument: a size, a sequence of sizes, a pattern or a file.

use std::path::{Path, PathBuf};

use boardcover::{Boards, Position};
use grid_core::program::Failure;
use grid_core::quoted;
use grid_core::tiles::TileSet;

use super::board_file::BoardFile;
use super::Resources;

/// The flag that makes the letters of a board mean pieces.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct Placed {
    /// Go on from a position: each letter in the board is a piece that lies there already
    #[arg(long)]
    placed: bool,
}

pub(super) enum BoardArgument {
    /// What was written out, until it has been taken.
    Written(Option<Boards>),
    File(Box<BoardFile>, Placed),
}

impl BoardArgument {
    pub(super) fn open(
        argument: &Path,
        placed: Placed,
        resources: &Resources,
    ) -> Result<Self, Failure> {
        let text = argument.to_string_lossy();
        let refuse = |cause| Err(Failure::new(format_args!("the board {} {cause}", quoted(&text))));
        // An empty file may be the one that the shell has just made for the output.
        let has_content = || argument.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        match Boards::parse(&text) {
            Some(_) if has_content() => refuse(
                "is both a size and a file: put `./` before it for the file, or use another folder",
            ),
            Some(_) if placed.placed => refuse("has no letters, so --placed does not go with it"),
            Some(boards) => Ok(Self::Written(Some(boards.map_err(Failure::new)?))),
            None if text != "-" && !argument.exists() => {
                refuse("is neither a file nor a size such as 6x8")
            }
            None => {
                Ok(Self::File(Box::new(BoardFile::open(argument, resources.max_memory)?), placed))
            }
        }
    }

    /// What was written, or the next board of the file, whose letters are pieces from `tiles`.
    pub(super) fn next(&mut self, tiles: &TileSet) -> Result<Option<Boards>, Failure> {
        let position = match self {
            Self::Written(boards) => return Ok(boards.take()),
            Self::File(file, Placed { placed: true }) => file.next_position(tiles)?,
            Self::File(file, _) => file.next_unlettered()?.map(Position::from),
        };
        Ok(position.map(Boards::Drawn))
    }

    /// The same, for a command or a flag of this `name` that takes no second board.
    pub(super) fn only(&mut self, name: &str, tiles: &TileSet) -> Result<Boards, Failure> {
        let first = self.next(tiles)?;
        let mut count = u64::from(first.is_some());
        while self.next(tiles)?.is_some() {
            count += 1;
        }
        first.filter(|_| count == 1).ok_or_else(|| {
            Failure::new(format_args!("`{name}` takes one board, but the file holds {count}"))
        })
    }
}

/// The arguments of a command that takes one board.
#[derive(clap::Args)]
pub(super) struct OneBoard {
    /// ROWSxCOLUMNS, or a file of `.` and `#` (`-` is standard input)
    pub(super) board: PathBuf,

    #[command(flatten)]
    placed: Placed,
}

impl OneBoard {
    pub(super) fn read(
        &self,
        command: &str,
        tiles: &TileSet,
        resources: &Resources,
    ) -> Result<Position, Failure> {
        let boards =
            BoardArgument::open(&self.board, self.placed, resources)?.only(command, tiles)?;
        boards.into_position(command).map_err(Failure::new)
    }
}
