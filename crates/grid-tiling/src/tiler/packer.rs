//! The settings of a packing.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use grid_core::board::MAX_CELLS;
use grid_core::space::Lattice;
use grid_core::tiles::Tile;
use grid_core::values::Value;
use grid_core::{quoted, Grid};

use super::question::tiles_named;
use super::{Tiler, PACKING};
use crate::error::Error;
use crate::query::pack::weighted::{self, TooFew, WeightedPacking};
use crate::query::pack::{pack, Packing};
use crate::space::Start;

/// Finds the most valuable tiles that fit on a board together.
///
/// Tiles may not overlap, but cells may stay empty, and a supply is only an upper limit: `T4:2` is at
/// most two, and a range that starts above 0 is refused. A tile is worth its area unless it is
/// given a [`value`](Self::value). Without a time limit, the packing depends only on the board, the
/// tiles and their values.
///
/// ```
/// use grid_core::board::{Board, Square};
/// use grid_core::tiles::TileSet;
/// use grid_core::{Size, Turns};
/// use grid_tiling::{Packer, Tiler};
///
/// let tiles = TileSet::parse("T4,I1:1", Turns::Free)?;
/// let board = Board::filled(Size::new(6, 6), Square::Open);
/// let tiler = Tiler::new(&tiles);
/// let packing = Packer::new(&tiler).value(1, 10.try_into()?).pack(&board)?;
/// assert_eq!(packing.value(), 8 * 4 + 10);
/// assert!(packing.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Packer<'t, 'a> {
    tiler: &'t Tiler<'a>,
    values: Vec<Option<NonZeroU32>>,
    time_limit: Option<Duration>,
}

impl<'t, 'a> Packer<'t, 'a> {
    /// Packs the tiles of `tiler`, with its threads, its memory limit, its progress and its
    /// cancellation. Any other setting of it is refused.
    pub fn new(tiler: &'t Tiler<'a>) -> Self {
        Self { tiler, values: vec![None; tiler.tiles.tiles().len()], time_limit: None }
    }

    /// Sets what each copy of a tile is worth. No total of such values overflows.
    ///
    /// # Panics
    ///
    /// If `tile` is not an index into the tiler's set.
    pub fn value(mut self, tile: usize, value: NonZeroU32) -> Self {
        self.values[tile] = Some(value);
        self
    }

    /// The same for the tiles that `item` stands for, as in a list of tiles. Refuses an item that
    /// matches none, and a second value for a tile.
    pub fn value_of(mut self, item: &str, value: NonZeroU32) -> Result<Self, Error> {
        for tile in tiles_named("value", item, &self.tiler.tiles)? {
            if self.values[tile].replace(value).is_some() {
                let name = quoted(self.tiler.tiles.tiles()[tile].name());
                return Err(Error::refused("value", format!("--value is given twice for {name}")));
            }
        }
        Ok(self)
    }

    /// Gives the best packing so far once `limit` has passed. A method that runs out of memory
    /// then drops out, and only the board and the packing itself must fit.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// A best packing of the open cells of `board`, or the best that there was time for.
    pub fn pack<'b>(&self, board: impl Into<Start<'b>>) -> Result<Packing, Error> {
        let start = board.into();
        let set = &self.tiler.tiles;
        self.refuse_minimums()?;
        let (rules, run) = self.tiler.begin(start, PACKING)?;
        let value = |(tile, value): (&Tile, &Option<NonZeroU32>)| {
            value.map_or(tile.area() as u64, |value| value.get().into())
        };
        let values: Vec<u64> = set.tiles().iter().zip(&self.values).map(value).collect();
        pack(start, (set, rules.tiles), &values, self.time_limit, &run)
            .map_err(|it| run.explain(it))
    }

    /// Lays tiles on the largest total of a `grid` of numbers, in which NaN is a missing cell. It
    /// lays exactly so many `copies` if they are given, and else as many as pay.
    ///
    /// ```
    /// use grid_core::{tiles::TileSet, Grid, Size, Turns};
    /// use grid_tiling::{Packer, Tiler};
    ///
    /// let tiles = TileSet::parse("I2", Turns::Free)?;
    /// let grid = Grid::from_vec(Size::new(1, 5), vec![3.0, 4.1, 4.2, 3.0, -9.0]).unwrap();
    /// let packing = Packer::new(&Tiler::new(&tiles)).pack_weighted(&grid, None)?;
    /// assert_eq!(packing.value().to_string(), "14.3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pack_weighted(
        &self,
        grid: &Grid<f64>,
        copies: Option<NonZeroUsize>,
    ) -> Result<WeightedPacking, Error> {
        self.refuse_minimums()?;
        let set = &self.tiler.tiles;
        if self.values.iter().any(Option::is_some) {
            return Err(Error::refused("value", "--value does not go with --weighted"));
        }
        if set.lattice() != Lattice::Square {
            let message =
                format!("--weighted takes tiles of squares, and not of {}", set.lattice());
            return Err(Error::refused("tiles", message));
        }
        let cells = grid.size().area();
        if cells > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        let largest = grid.values().iter().map(|value| value.abs()).fold(0.0, f64::max);
        if largest > Value::LIMIT as f64 {
            return Err(Error::refused("board", "a value of the grid is past the limit of ±10^15"));
        }
        let run = self.tiler.new_run(PACKING, cells, size_of_val(grid.values()))?;
        let copies = copies.map(NonZeroUsize::get);
        let outcome = weighted::pack((grid, largest), set, copies, self.time_limit, &run);
        let no_room = |TooFew { most }| Error::NoRoom { copies: copies.unwrap_or(0) as u64, most };
        outcome.map_err(|it| run.explain(it))?.map_err(no_room)
    }

    fn refuse_minimums(&self) -> Result<(), Error> {
        let Some(tile) = self.tiler.tiles.tiles().iter().find(|tile| has_minimum(tile)) else {
            return Ok(());
        };
        let tile = quoted(&tile.to_string());
        let message = format!("{tile} asks for a minimum, but a packing has only upper limits");
        Err(Error::refused("tiles", message))
    }
}

/// Whether its supply is a range that starts above 0. A single number is an upper limit.
fn has_minimum(tile: &Tile) -> bool {
    let supply = tile.supply();
    supply.least() > 0 && supply.most() != Some(supply.least())
}
