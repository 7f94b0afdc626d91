//! `--tiles`, `--tiles-file`, `--without` and `--turns`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;

use super::ByteSize;
use crate::error::quoted;
use crate::program::{self, Failure};
use crate::symmetry::Turns;
use crate::tiles::{Listing, TileSet};

/// The flags that choose tiles.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct TileArgs {
    /// Names (L3), families (dominoes to heptominoes), rectangles (2x3) or drawings ('###/.#.'),
    /// separated by commas
    #[arg(long, value_name = "LIST")]
    tiles: Vec<String>,

    /// A file of drawings, separated by blank lines; a line such as `[red]` above one names it
    #[arg(long, value_name = "FILE")]
    tiles_file: Option<PathBuf>,

    /// Tiles to leave out, listed as for --tiles or by their names in the file
    #[arg(id = "without_tiles", long = "without", value_name = "LIST")]
    without: Vec<String>,

    /// How tiles may be moved
    #[arg(long, value_name = "HOW", default_value = "free")]
    turns: Turns,
}

impl TileArgs {
    /// The tiles that the flags name, or the list `default` if they name none.
    pub fn load(&self, default: &str) -> Result<TileSet, Failure> {
        self.load_within(default, None)
    }

    /// Like [`load`](Self::load), for a program that may use only so much `memory`.
    pub fn load_within(&self, default: &str, memory: Option<ByteSize>) -> Result<TileSet, Failure> {
        self.gather(default, memory, true)
    }

    /// Like [`load`](Self::load), for a program that has no use for supplies, and so takes repeats.
    pub fn load_shapes(&self, default: &str) -> Result<TileSet, Failure> {
        self.gather(default, None, false)
    }

    /// The tile file.
    pub fn file(&self) -> Option<&Path> {
        self.tiles_file.as_deref()
    }

    fn gather(
        &self,
        default: &str,
        memory: Option<ByteSize>,
        counts_copies: bool,
    ) -> Result<TileSet, Failure> {
        let mut tiles = TileSet::new(self.turns);
        let mut listing = Listing::new(&mut tiles, counts_copies);
        if !self.tiles.is_empty() {
            listing.add_list(&self.tiles.join(",")).map_err(Failure::new)?;
        } else if self.tiles_file.is_none() {
            listing.add_list(default).map_err(Failure::new)?;
        }
        if let Some(path) = &self.tiles_file {
            program::read(path, |reader| {
                reader.limit_memory(memory.map_or(usize::MAX, ByteSize::to_usize));
                listing.add_file(reader)
            })?;
        }
        self.leave_out(tiles)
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
