//! The BOARD argument: a size, a sequence of sizes, a pattern or a file.

use std::path::{Path, PathBuf};

use boardcover::{Boards, Position};
use grid_core::cli::TileArgs;
use grid_core::program::Failure;
use grid_core::quoted;
use grid_core::space::{Drawn, Geometry, Lattice, RegionReader};
use grid_core::tiles::TileSet;

use super::board_file::BoardFile;
use super::space_args::SpaceArgs;
use super::Resources;

/// The flags that say how a board is to be taken.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct BoardFlags {
    #[command(flatten)]
    pub(super) space: SpaceArgs,

    /// Go on from a position: each letter in the board is a piece that lies there already
    #[arg(long)]
    placed: bool,
}

pub(super) enum BoardArgument {
    /// What was written out, until it has been taken.
    Written(Option<Boards>),
    File(Box<OpenFile>),
}

pub(super) struct OpenFile {
    file: BoardFile,
    regions: RegionReader,
    /// The first board, until it has been taken.
    first: Option<Drawn>,
}

impl BoardArgument {
    /// Also loads the `tiles`, on the lattice of the first board.
    pub(super) fn open(
        argument: &Path,
        flags: BoardFlags,
        tiles: &TileArgs,
        resources: &Resources,
    ) -> Result<(Self, TileSet), Failure> {
        let (boards, lattice) = Self::look_at(argument, flags, resources)?;
        Ok((boards, resources.tiles(tiles, lattice)?))
    }

    fn look_at(
        argument: &Path,
        BoardFlags { space, placed }: BoardFlags,
        resources: &Resources,
    ) -> Result<(Self, Lattice), Failure> {
        let text = argument.to_string_lossy();
        let refuse = |cause| Err(Failure::new(format_args!("the board {} {cause}", quoted(&text))));
        // An empty file may be the one that the shell has just made for the output.
        let has_content = || argument.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        match Boards::parse(&text, space.geometry()) {
            Some(_) if has_content() => refuse(
                "is both a size and a file: put `./` before it for the file, or use another folder",
            ),
            Some(_) if placed => refuse("has no letters, so --placed does not go with it"),
            Some(boards) => {
                let boards = boards.map_err(Failure::new)?;
                let lattice = boards.lattice().map_err(Failure::new)?;
                Ok((Self::Written(Some(boards)), lattice))
            }
            None if text != "-" && !argument.exists() => {
                refuse("is neither a file nor a size such as 6x8")
            }
            None => Self::open_file(argument, space.geometry(), placed, resources),
        }
    }

    fn open_file(
        path: &Path,
        geometry: Geometry,
        has_letters: bool,
        resources: &Resources,
    ) -> Result<(Self, Lattice), Failure> {
        let mut file = BoardFile::open(path, resources.max_memory)?;
        let new_reader = if has_letters { RegionReader::lettered } else { RegionReader::new };
        let mut regions = new_reader(geometry);
        let first = file.next_drawn(&mut regions)?;
        let lattice = first.as_ref().map_or(geometry.lattice, |it| it.region.layout().lattice());
        Ok((Self::File(Box::new(OpenFile { file, regions, first })), lattice))
    }

    /// What was written, or the next board of the file, whose letters are pieces from `tiles`.
    pub(super) fn next(&mut self, tiles: &TileSet) -> Result<Option<Boards>, Failure> {
        let OpenFile { file, regions, first } = match self {
            Self::Written(boards) => return Ok(boards.take()),
            Self::File(open) => &mut **open,
        };
        let drawn = if first.is_some() { first.take() } else { file.next_drawn(regions)? };
        drawn.map(|drawn| file.position(drawn, tiles).map(Boards::Drawn)).transpose()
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
    /// ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, aztec:N, staircase:N, hexagon:N, triangle:N, or a file of `.` and `#` (`-` is standard input)
    pub(super) board: PathBuf,

    #[command(flatten)]
    pub(super) flags: BoardFlags,
}

impl OneBoard {
    pub(super) fn read(
        &self,
        command: &str,
        tiles: &TileArgs,
        resources: &Resources,
    ) -> Result<(Position, TileSet), Failure> {
        let (mut boards, tiles) = BoardArgument::open(&self.board, self.flags, tiles, resources)?;
        let position = boards.only(command, &tiles)?.into_position(command, &tiles);
        Ok((position.map_err(Failure::new)?, tiles))
    }
}
