//! The BOARD argument: a size, a sequence of sizes, a pattern, a file of boards or one of BurrTools.

use std::path::{Path, PathBuf};

use boardcover::{Boards, Position};
use grid_core::cli::TileArgs;
use grid_core::program::{self, Failure};
use grid_core::space::{Geometry, Lattice, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::{burrtools, quoted};

use super::board_file::{BoardFile, Contents};
use super::burr_file::ProblemArg;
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

    #[command(flatten)]
    problem: ProblemArg,
}

pub(super) struct BoardArgument {
    source: Source,
    /// How many there are in all. A sequence is one.
    count: u64,
    /// A piece of a BurrTools file that only some assemblies can mirror.
    unmatched: Option<String>,
}

enum Source {
    /// All that there is, until it has been taken.
    One(Option<Boards>),
    File(Box<BoardFile>, RegionReader),
}

impl BoardArgument {
    /// Also loads the `tiles`, on the lattice of the first board. All of a file is checked.
    pub(super) fn open(
        argument: &Path,
        flags: BoardFlags,
        tiles: &TileArgs,
        resources: &Resources,
    ) -> Result<(Self, TileSet), Failure> {
        if burrtools::is_file(argument) {
            return Self::of_burrtools(argument, flags, tiles, resources);
        }
        flags.problem.refuse_if_given();
        let text = argument.to_string_lossy();
        let refuse = |cause| Err(Failure::new(format_args!("the board {} {cause}", quoted(&text))));
        // An empty file may be the one that the shell has just made for the output.
        let has_content = || argument.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        match Boards::parse(&text, flags.space.geometry()) {
            Some(_) if has_content() => refuse(
                "is both a size and a file: put `./` before it for the file, or use another folder",
            ),
            Some(_) if flags.placed => refuse("has no letters, so --placed does not go with it"),
            Some(boards) => {
                let boards = boards.map_err(Failure::new)?;
                let tiles = resources.tiles(tiles, boards.lattice().map_err(Failure::new)?)?;
                Ok((Self::of(Some(boards)), tiles))
            }
            None if text != "-" && !argument.exists() => {
                refuse("is neither a file nor a size such as 6x8")
            }
            None => Self::of_file(argument, flags, tiles, resources),
        }
    }

    fn of(boards: Option<Boards>) -> Self {
        Self { count: boards.is_some().into(), source: Source::One(boards), unmatched: None }
    }

    fn of_file(
        path: &Path,
        flags: BoardFlags,
        tiles: &TileArgs,
        resources: &Resources,
    ) -> Result<(Self, TileSet), Failure> {
        let geometry = flags.space.geometry();
        let new_reader = if flags.placed { RegionReader::lettered } else { RegionReader::new };
        let mut file = BoardFile::open(path, resources.max_memory)?;
        let mut regions = new_reader(geometry);
        let first = file.next_drawn(&mut regions)?;
        let lattice = first.as_ref().map_or(geometry.lattice, |it| it.region.layout().lattice());
        let tiles = resources.tiles(tiles, lattice)?;

        let first = first.map(|drawn| file.position(drawn, &tiles)).transpose()?;
        let boards = match file.read_through(first, |it| it.next_position(&mut regions, &tiles))? {
            Contents::AtMostOne(only) => Self::of(only.map(Boards::Drawn)),
            Contents::Several(count) => {
                let source = Source::File(Box::new(file), new_reader(geometry));
                Self { source, count, unmatched: None }
            }
        };
        Ok((boards, tiles))
    }

    fn of_burrtools(
        path: &Path,
        flags: BoardFlags,
        tiles: &TileArgs,
        resources: &Resources,
    ) -> Result<(Self, TileSet), Failure> {
        let geometry @ Geometry { lattice, wrap, .. } = flags.space.geometry();
        let unwanted = [
            tiles.first_given(),
            (lattice != Lattice::Square).then_some("--lattice"),
            wrap.map(|_| "--wrap"),
            flags.placed.then_some("--placed"),
        ];
        let puzzle = flags.problem.read(path, &unwanted, resources)?;
        let unmatched = puzzle.piece_that_mirrors_in_part().map(quoted);
        let region = puzzle.region.with_geometry(geometry).map_err(Failure::new)?;
        Ok((Self { unmatched, ..Self::of(Some(Boards::Drawn(region.into()))) }, puzzle.tiles))
    }

    /// Says so if BurrTools would find fewer assemblies than there are `distinct` tilings.
    pub(super) fn note_mirrors(&self, distinct: bool) {
        if let Some(piece) = self.unmatched.as_ref().filter(|_| distinct) {
            program::note(format_args!(
                "mirror images count apart, since that of {piece} is not among the pieces with the \
                 same supply; BurrTools drops those that the pieces can make, and may find fewer"
            ));
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// What was written, or the next board of the file, whose letters are pieces from `tiles`.
    pub(super) fn next(&mut self, tiles: &TileSet) -> Result<Option<Boards>, Failure> {
        match &mut self.source {
            Source::One(boards) => Ok(boards.take()),
            Source::File(file, regions) => {
                Ok(file.next_position(regions, tiles)?.map(Boards::Drawn))
            }
        }
    }

    /// The same, for a command or a flag of this `name` that takes no second board.
    pub(super) fn only(&mut self, name: &str, tiles: &TileSet) -> Result<Boards, Failure> {
        let count = self.count;
        self.next(tiles)?.filter(|_| count == 1).ok_or_else(|| {
            Failure::new(format_args!("`{name}` takes one board, but the file holds {count}"))
        })
    }
}

/// The arguments of a command that takes one board.
#[derive(clap::Args)]
pub(super) struct OneBoard {
    /// ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, aztec:N, staircase:N, hexagon:N, triangle:N, FILE.xmpuzzle, or a file of `.` and `#` (`-` is standard input)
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
