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

mod choice;
mod drawing;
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
use crate::reader::Reader;
use crate::space::{Lattice, Polyform};
use crate::symmetry::Turns;
pub use choice::{ChoiceError, Chosen, TileChoice};
pub use error::TileError;
use file::TileFile;
use list::{has_solids, Listing};
use names::Item;
pub use supply::Supply;

/// Tiles on one lattice, with one rule for turning them. Two tiles differ in their shapes, or in the
/// names that they were given.
///
/// Displays as a list without those names, which parses back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    tiles: Vec<Tile>,
    lattice: Lattice,
    turns: Turns,
    /// The indices of the tiles of each shape, by its least orientation.
    positions: HashMap<Polyform, Vec<usize>>,
    bytes: usize,
}

impl TileSet {
    /// No tiles of squares yet.
    pub fn new(turns: Turns) -> Self {
        Self::on(Lattice::Square, turns)
    }

    /// No tiles on `lattice` yet.
    pub fn on(lattice: Lattice, turns: Turns) -> Self {
        Self { tiles: Vec::new(), lattice, turns, positions: HashMap::new(), bytes: 0 }
    }

    /// Reads items separated by commas: `L3`, `pentominoes`, `2x3` or `###/.#.`, each with an
    /// optional supply such as `:2` or `:0-1`. The supplies of one shape add up, but a repeat that
    /// would change nothing, such as `I4,I4` or `tetrominoes,T4:0`, is refused.
    pub fn parse(list: &str, turns: Turns) -> Result<Self, TileError> {
        Self::parse_on(Lattice::Square, list, turns)
    }

    /// Like [`parse`](Self::parse), on any `lattice`. One solid tile makes cubes of all the squares.
    ///
    /// ```
    /// use grid_core::space::Lattice;
    /// use grid_core::tiles::TileSet;
    /// use grid_core::Turns;
    ///
    /// assert_eq!(TileSet::parse_on(Lattice::Triangle, "any6", Turns::Free)?.tiles().len(), 12);
    /// assert_eq!(TileSet::parse("soma", Turns::Rotate)?.lattice(), Lattice::Cube);
    /// # Ok::<(), grid_core::tiles::TileError>(())
    /// ```
    pub fn parse_on(lattice: Lattice, list: &str, turns: Turns) -> Result<Self, TileError> {
        let mut listing = Listing::new(lattice, has_solids(list), Some(turns), true);
        listing.add_list(list)?;
        Ok(listing.finish())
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
        Self::read_on(Lattice::Square, reader, turns)
    }

    /// Like [`read`](Self::read), on any `lattice`. One solid tile makes cubes of all the squares.
    pub fn read_on(
        lattice: Lattice,
        reader: &mut Reader<'_>,
        turns: Turns,
    ) -> Result<Self, InputError> {
        let file = TileFile::read(reader, lattice)?;
        let mut listing = Listing::new(lattice, file.has_solids(), Some(turns), true);
        listing.add_file(file)?;
        Ok(listing.finish())
    }

    /// Adds a tile, or adds to the supply of the one that `shape` can be turned into. That is one
    /// with no name of its own.
    ///
    /// # Panics
    ///
    /// If `shape` is on another lattice. One of squares is one of cubes too.
    pub fn add(&mut self, shape: impl Into<Polyform>, supply: Supply) {
        self.add_as(None, shape.into(), supply);
    }

    /// Like [`add`](Self::add), for the tile of this `name`.
    pub fn add_named(&mut self, name: &str, shape: impl Into<Polyform>, supply: Supply) {
        self.add_as(Some(&file::as_text(name)), shape.into(), supply);
    }

    fn add_as(&mut self, name: Option<&str>, shape: Polyform, supply: Supply) {
        let shape = shape.on(self.lattice);
        assert_eq!(shape.layout().lattice(), self.lattice, "a set has one lattice");
        match self.called(name, &shape) {
            Some(index) => self.tiles[index].supply = self.tiles[index].supply.plus(supply),
            None => _ = self.add_new(name, shape, supply),
        }
    }

    /// Adds a tile that the set lacks, and gives its index.
    fn add_new(&mut self, given_name: Option<&str>, shape: Polyform, supply: Supply) -> usize {
        let orientations = shape.orientations(self.turns);
        let (name, shape) = match names::find(&orientations) {
            Some((name, shape)) => (name.to_owned(), shape),
            None => (shape.to_string(), shape),
        };
        let given_name = given_name.map(str::to_owned);
        self.push(Tile { name, given_name, shape, orientations, supply });
        self.tiles.len() - 1
    }

    /// The tile of `shape` that has this `name`, or else the name that a list would give it.
    fn called(&self, name: Option<&str>, shape: &Polyform) -> Option<usize> {
        let is_it = |&index: &usize| {
            let tile = &self.tiles[index];
            tile.name() == name.unwrap_or(&tile.name)
        };
        self.positions(shape).iter().copied().find(is_it)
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
        let text = list::unquoted(item);
        let shapes = Item::parse(&text)?.shapes(&text, self.lattice, self.turns)?;
        Ok(shapes.iter().flat_map(|shape| self.positions(shape)).copied().unique().collect())
    }

    /// The set less the tiles at `indices`.
    pub fn without(self, indices: &[usize]) -> Self {
        let mut rest = Self::on(self.lattice, self.turns);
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
        let shape_bytes = 2 * size_of::<Polyform>() + tile.area() * size_of::<Cell>();
        self.bytes +=
            2 * size_of::<Tile>() + (tile.orientations.len() + 2) * shape_bytes + tile.name.len();
        self.positions.entry(tile.orientations[0].clone()).or_default().push(self.tiles.len());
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

    /// What the tiles are made of.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The index of the first tile that can take the form `shape`.
    pub fn position(&self, shape: &Polyform) -> Option<usize> {
        self.positions(shape).first().copied()
    }

    /// The indices of all such tiles, in rising order.
    pub fn positions(&self, shape: &Polyform) -> &[usize] {
        self.positions.get(&shape.orientations(self.turns)[0]).map_or(&[], Vec::as_slice)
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
    shape: Polyform,
    orientations: Vec<Polyform>,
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
    pub fn shape(&self) -> &Polyform {
        &self.shape
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.shape.cells().len()
    }

    /// Every form in which the tile may be placed.
    pub fn orientations(&self) -> &[Polyform] {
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
