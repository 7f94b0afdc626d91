//! `--tiles`, `--tiles-file`, `--without` and `--turns`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;

use super::ByteSize;
use crate::error::quoted;
use crate::program::{self, Failure};
use crate::space::Lattice;
use crate::symmetry::Turns;
use crate::tiles::{has_solids, Listing, TileFile, TileSet};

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
        self.gather(lattice, default, memory, true)
    }

    /// Flat shapes, for a program that has no use for supplies, and so takes repeats.
    pub fn load_shapes(&self, default: &str) -> Result<TileSet, Failure> {
        let tiles = self.gather(Lattice::Square, default, None, false)?;
        if tiles.lattice() != Lattice::Square {
            return Err(Failure::new("a tile is made of cubes, but a grid is flat"));
        }
        Ok(tiles)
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
        lattice: Lattice,
        default: &str,
        memory: Option<ByteSize>,
        counts_copies: bool,
    ) -> Result<TileSet, Failure> {
        let read = |path| {
            program::read(path, |reader| {
                reader.limit_memory(memory.map_or(usize::MAX, ByteSize::to_usize));
                TileFile::read(reader, lattice)
            })
        };
        let file = self.file().map(read).transpose()?;
        let list = match (&self.tiles[..], &file) {
            ([], Some(_)) => None,
            ([], None) => Some(default.to_owned()),
            (lists, _) => Some(lists.join(",")),
        };
        let is_solid = list.as_deref().is_some_and(has_solids)
            || file.as_ref().is_some_and(TileFile::has_solids);
        let mut listing = Listing::new(lattice, is_solid, self.turns, counts_copies);
        if let Some(list) = list {
            listing.add_list(&list).map_err(Failure::new)?;
        }
        if let Some(file) = file {
            listing.add_file(file)?;
        }
        self.leave_out(listing.finish())
    }

    fn leave_out(&self, tiles: TileSet) -> Result<TileSet, Failure> {
        let mut unwanted = Vec::new();
        for item in self.without.iter().flat_map(|list| list.split(',')) {
            let shown = quoted(item.trim());
            if item.contains(':') {
                return Err(Failure::new(format!("--without takes no supply, but has {shown}")));
            }
            let found =
                tiles.find(item).map_err(|cause| Failure::new(format!("--without: {cause}")))?;
            if found.is_empty() {
                program::note(format_args!("--without {shown} matches none of the tiles"));
            }
            unwanted.extend(found);
        }
        if unwanted.is_empty() {
            return Ok(tiles);
        }
        let rest = tiles.without(&unwanted);
        if rest.tiles().is_empty() {
            return Err(Failure::new("--without leaves no tile"));
        }
        Ok(rest)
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
