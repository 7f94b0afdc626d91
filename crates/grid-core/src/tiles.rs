//! Lists of tiles, as people type them: names, families, drawings and supplies.
//!
//! ```
//! use grid_core::tiles::TileSet;
//! use grid_core::Turns;
//!
//! let tiles = TileSet::parse("tetrominoes:1,z4:1,##/#.", Turns::Free)?;
//! assert_eq!(tiles.to_string(), "I4:1,O4:1,T4:1,S4:2,L4:1,L3");
//! # Ok::<(), grid_core::tiles::TileError>(())
//! ```

mod error;
mod file;
mod names;
mod supply;

use std::fmt;

use itertools::Itertools;

use crate::error::InputError;
use crate::polyomino::Polyomino;
use crate::reader::Reader;
use crate::symmetry::Turns;
pub use error::TileError;
pub use supply::Supply;

/// Tiles that all differ under one rule for turning them. Displays as a list that parses back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    tiles: Vec<Tile>,
    turns: Turns,
}

impl TileSet {
    /// No tiles yet.
    pub fn new(turns: Turns) -> Self {
        Self { tiles: Vec::new(), turns }
    }

    /// Reads items separated by commas: `L3`, `pentominoes` or `###/.#.`, each with an optional
    /// supply such as `:2` or `:0-1`.
    pub fn parse(list: &str, turns: Turns) -> Result<Self, TileError> {
        let mut tiles = Self::new(turns);
        for item in list.split(',').map(str::trim) {
            // The Windows command prompt passes single quotes on.
            let item = item.replace('\'', "");
            let (shapes, supply) = match item.split_once(':') {
                Some((shapes, supply)) => {
                    let supply =
                        Supply::parse(supply).ok_or_else(|| TileError::Supply(item.clone()))?;
                    (shapes.trim(), supply)
                }
                None => (item.as_str(), Supply::UNLIMITED),
            };
            for shape in names::shapes(shapes, turns)? {
                tiles.add(shape, supply);
            }
        }
        Ok(tiles)
    }

    /// Adds the drawings of a tile file, which blank lines separate, each without a limit.
    pub fn read_drawings(&mut self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        file::read(reader, |shape| self.add(shape, Supply::UNLIMITED))
    }

    /// Adds a tile, or adds to the supply of the one that `shape` can be turned into.
    pub fn add(&mut self, shape: Polyomino, supply: Supply) {
        if let Some(index) = self.position(&shape) {
            self.tiles[index].supply = self.tiles[index].supply.plus(supply);
            return;
        }
        let orientations = shape.orientations(self.turns);
        let (name, shape) = match names::find(&orientations) {
            Some((name, shape)) => (name.to_owned(), shape),
            None => (shape.to_string(), shape),
        };
        self.tiles.push(Tile { name, shape, orientations, supply });
    }

    /// The tiles, in the order in which they were first listed.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// How the tiles may be turned.
    pub fn turns(&self) -> Turns {
        self.turns
    }

    /// The index of the tile that can take the form `shape`.
    pub fn position(&self, shape: &Polyomino) -> Option<usize> {
        self.tiles.iter().position(|tile| tile.orientations.contains(shape))
    }
}

impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().format(",").fmt(f)
    }
}

/// A shape with its name and supply. Displays as an item of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    name: String,
    shape: Polyomino,
    orientations: Vec<Polyomino>,
    supply: Supply,
}

impl Tile {
    /// The first standard name that the tile matches, or else its drawing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The shape that the name stands for.
    pub fn shape(&self) -> &Polyomino {
        &self.shape
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.shape.cells().len()
    }

    /// Every form in which the tile may be placed.
    pub fn orientations(&self) -> &[Polyomino] {
        &self.orientations
    }

    /// How many copies a tiling uses.
    pub fn supply(&self) -> Supply {
        self.supply
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.supply {
            Supply::UNLIMITED => f.write_str(&self.name),
            supply => write!(f, "{}:{supply}", self.name),
        }
    }
}
