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
mod list;
mod names;
mod supply;

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;

use crate::error::InputError;
use crate::grid::Cell;
use crate::polyomino::Polyomino;
use crate::reader::Reader;
use crate::symmetry::Turns;
pub use error::TileError;
pub(crate) use list::Listing;
pub use supply::Supply;

/// Tiles that all differ under one rule for turning them. Displays as a list that parses back,
/// without the names that a file gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    tiles: Vec<Tile>,
    turns: Turns,
    /// The index of each tile, by its least orientation.
    positions: HashMap<Polyomino, usize>,
    bytes: usize,
}

impl TileSet {
    /// No tiles yet.
    pub fn new(turns: Turns) -> Self {
        Self { tiles: Vec::new(), turns, positions: HashMap::new(), bytes: 0 }
    }

    /// Reads items separated by commas: `L3`, `pentominoes`, `2x3` or `###/.#.`, each with an
    /// optional supply such as `:2` or `:0-1`. The supplies of one shape add up, but a repeat that
    /// would change nothing, such as `I4,I4` or `tetrominoes,T4:0`, is refused.
    pub fn parse(list: &str, turns: Turns) -> Result<Self, TileError> {
        let mut tiles = Self::new(turns);
        Listing::new(&mut tiles, true).add_list(list)?;
        Ok(tiles)
    }

    /// Reads the drawings of a tile file, which blank lines separate. A line such as `[red]` or
    /// `[red:1]` above a drawing gives its name and supply.
    ///
    /// ```
    /// use grid_core::tiles::TileSet;
    /// use grid_core::{Reader, Turns};
    ///
    /// let mut file = Reader::new("in", "[red:2]\n##\n\n###\n".as_bytes());
    /// let tiles = TileSet::read(&mut file, Turns::Free)?;
    /// assert_eq!(tiles.tiles()[0].name(), "red");
    /// assert_eq!(tiles.to_string(), "I2:2,I3");
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn read(reader: &mut Reader<'_>, turns: Turns) -> Result<Self, InputError> {
        let mut tiles = Self::new(turns);
        Listing::new(&mut tiles, true).add_file(reader)?;
        Ok(tiles)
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
        self.push(Tile { name, given_name: None, shape, orientations, supply });
    }

    /// The indices of the tiles that `item` stands for: a name from a tile file, or else a name, a
    /// family, a rectangle or a drawing. Shapes that are not in the set are left out.
    ///
    /// ```
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("I2,tetrominoes", grid_core::Turns::Free)?;
    /// assert_eq!(tiles.find("2x2")?, [2]);
    /// let unwanted = tiles.find("tetrominoes")?;
    /// assert_eq!(tiles.without(&unwanted).to_string(), "I2");
    /// # Ok::<(), grid_core::tiles::TileError>(())
    /// ```
    pub fn find(&self, item: &str) -> Result<Vec<usize>, TileError> {
        let is_named = |tile: &Tile| tile.given_name.as_deref() == Some(item.trim());
        if let Some(index) = self.tiles.iter().position(is_named) {
            return Ok(vec![index]);
        }
        let shapes = names::shapes(&list::unquoted(item), self.turns)?;
        Ok(shapes.iter().filter_map(|shape| self.position(shape)).collect())
    }

    /// The set less the tiles at `indices`.
    pub fn without(self, indices: &[usize]) -> Self {
        let mut rest = Self::new(self.turns);
        for (index, tile) in self.tiles.into_iter().enumerate() {
            if !indices.contains(&index) {
                rest.push(tile);
            }
        }
        rest
    }

    /// Takes one copy from the supply of the tile at `index`. False if there is none to take.
    pub fn take(&mut self, index: usize) -> bool {
        let supply = &mut self.tiles[index].supply;
        let Some(left) = supply.less_one() else { return false };
        *supply = left;
        true
    }

    /// About how much memory the set takes, for a program that keeps to a limit.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn push(&mut self, tile: Tile) {
        // Besides its orientations, a tile has its shape and its key. Each collection may have
        // room to spare.
        let shape_bytes = 2 * size_of::<Polyomino>() + tile.area() * size_of::<Cell>();
        self.bytes +=
            2 * size_of::<Tile>() + (tile.orientations.len() + 2) * shape_bytes + tile.name.len();
        self.positions.insert(tile.orientations[0].clone(), self.tiles.len());
        self.tiles.push(tile);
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
        self.positions.get(&shape.orientations(self.turns)[0]).copied()
    }
}

impl fmt::Display for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().map(|tile| tile.supply.after(&tile.name)).format(",").fmt(f)
    }
}

/// A shape with its name and supply. Displays as `T4`, or as `T4:2` if the supply is limited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// What a list calls it.
    name: String,
    /// What a tile file called it.
    given_name: Option<String>,
    shape: Polyomino,
    orientations: Vec<Polyomino>,
    supply: Supply,
}

impl Tile {
    /// The name that a tile file gave it, or the first standard name that it matches. Failing
    /// those, it is the rectangle that it was listed as, or its drawing.
    ///
    /// It holds no control characters.
    pub fn name(&self) -> &str {
        self.given_name.as_ref().unwrap_or(&self.name)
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
        f.write_str(&self.supply.after(self.name()))
    }
}
