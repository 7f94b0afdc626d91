//! `--tiles`, `--tiles-file`, `--without` and `--turns`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;

use super::ByteSize;
use crate::program::{self, Failure};
use crate::reader::Reader;
use crate::space::Lattice;
use crate::symmetry::Turns;
use crate::tiles::{ChoiceError, Chosen, TileChoice, TileSet};

/// The flags that choose tiles.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct TileArgs {
    /// Names (L3), families (dominoes to heptominoes, any5), rectangles (2x3) or drawings ('###/.#.'),
    /// separated by commas
    #[arg(long, value_name = "LIST")]
    tiles: Vec<String>,

    /// A file of drawings, separated by blank lines; a line such as `[red]` above one names it
    #[arg(long, value_name = "FILE")]
    tiles_file: Option<PathBuf>,

    /// Tiles to leave out, listed as for --tiles or by their names in the file
    #[arg(id = "without_tiles", long = "without", value_name = "LIST")]
    without: Vec<String>,

    /// How tiles may be moved [default: free; for cubes, rotate]
    #[arg(long, value_name = "HOW")]
    turns: Option<Turns>,
}

impl TileArgs {
    /// The tiles on `lattice` that the flags name, or the list `default` if they name none. One
    /// solid tile makes cubes of all the squares. The program may use only so much `memory`.
    pub fn load(
        &self,
        lattice: Lattice,
        default: &str,
        memory: Option<ByteSize>,
    ) -> Result<TileSet, Failure> {
        self.gather(memory, |choice, file| choice.load(lattice, default, file))
    }

    /// Flat shapes with no supply, for a program that places one of them.
    pub fn load_shapes(&self, default: &str) -> Result<TileSet, Failure> {
        self.gather(None, |choice, file| choice.load_shapes(default, file))
    }

    /// The first of these flags that is given, if any is.
    pub fn first_given(&self) -> Option<&'static str> {
        let flags = [
            ("--tiles", !self.tiles.is_empty()),
            ("--tiles-file", self.tiles_file.is_some()),
            ("--without", !self.without.is_empty()),
            ("--turns", self.turns.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// The tile file.
    pub fn file(&self) -> Option<&Path> {
        self.tiles_file.as_deref()
    }

    fn gather(
        &self,
        memory: Option<ByteSize>,
        load: impl FnOnce(TileChoice, Option<&mut Reader<'_>>) -> Result<Chosen, ChoiceError>,
    ) -> Result<TileSet, Failure> {
        let joined = |lists: &[String]| (!lists.is_empty()).then(|| lists.join(","));
        let (tiles, without) = (joined(&self.tiles), joined(&self.without));
        let choice = TileChoice { tiles, without, turns: self.turns };
        let chosen = match self.file() {
            Some(path) => program::read(path, |reader| {
                reader.limit_memory(memory.map_or(usize::MAX, ByteSize::to_usize));
                load(choice, Some(reader))
            }),
            None => load(choice, None),
        };
        let Chosen { tiles, notes } = chosen.map_err(|error| match error {
            ChoiceError::File(error) => error.into(),
            error => Failure::new(error),
        })?;
        notes.iter().for_each(program::note);
        Ok(tiles)
    }
}

impl clap::ValueEnum for Turns {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Free, Self::Rotate, Self::Fixed]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Free => "free",
            Self::Rotate => "rotate",
            Self::Fixed => "fixed",
        }))
    }
}
