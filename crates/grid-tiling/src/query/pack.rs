//! Finds the most valuable way to lay tiles on a board, where cells may stay empty.

mod blocks;
mod colours;
mod lattices;
mod layout;
mod plan;
mod proofs;
mod region;
mod rota;
#[cfg(test)]
mod tests;
mod windows;

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use grid_core::board::Board;
use grid_core::tiles::Tile;
use grid_core::Polyomino;

use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::{Item, Stock};
use crate::error::Error;
use crate::query::position::Position;
use crate::query::tiler::Tiler;
use crate::query::tiling::Tiling;
use crate::space::open_area;

/// About how long it takes, for each cell, to list a packing and show it. The search stops so much
/// earlier, but keeps at least half of its time.
const HANDOVER_PER_CELL: Duration = Duration::from_nanos(150);
/// Thirty years. An `Instant` might overflow if it were much more.
const LONGEST_SEARCH: Duration = Duration::from_secs(1_000_000_000);

/// Finds the most valuable tiles that fit on a board together.
///
/// Tiles may not overlap, but cells may stay empty, and a supply is only an upper limit. A tile is
/// worth its area unless it is given a [`value`](Self::value). Without a time limit, the packing
/// depends only on the board, the tiles and their values.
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
    values: Vec<u64>,
    time_limit: Option<Duration>,
}

impl<'t, 'a> Packer<'t, 'a> {
    /// Packs the tiles of `tiler`, with its memory limit, its progress and its cancellation. Its
    /// other settings have no effect, and a packing takes one thread.
    pub fn new(tiler: &'t Tiler<'a>) -> Self {
        let values = tiler.tiles.tiles().iter().map(|tile| tile.area() as u64).collect();
        Self { tiler, values, time_limit: None }
    }

    /// Sets what each copy of a tile is worth. No total of such values overflows.
    ///
    /// # Panics
    ///
    /// If `tile` is not an index into the tiler's set.
    pub fn value(mut self, tile: usize, value: NonZeroU32) -> Self {
        self.values[tile] = value.get().into();
        self
    }

    /// Gives the best packing so far once `limit` has passed. A method that runs out of memory
    /// then drops out, and only the board and the packing itself must fit.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// A best packing of the open cells of `board`, or the best that there was time for.
    pub fn pack(&self, board: &Board) -> Result<Packing<'a>, Error> {
        let started = Instant::now();
        let tiles = self.tiler.tiles;
        self.tiler.run(board.size(), |run| {
            let stock = self.stock(board);
            let in_stock: usize = stock.items().iter().map(|item| item.copies * item.area).sum();
            let most_covered = in_stock.min(stock.area());
            let result_bytes = Tiling::most_bytes(most_covered, tiles);
            let _claim = run.memory.reserve(result_bytes.saturating_add(self.tiler.set_aside))?;

            let handover = HANDOVER_PER_CELL * most_covered as u32;
            let search_time = self.time_limit.map(|limit| limit - handover.min(limit / 2));
            let deadline = search_time.map(|time| started + time.min(LONGEST_SEARCH));
            let best = plan::pack(board, tiles, &stock, &mut Clock::new(run, deadline))?;
            Ok(Packing {
                tiling: best.layout.tiling(tiles),
                value: best.layout.value(),
                bound: best.bound,
                values: self.values.clone(),
            })
        })
    }

    fn stock(&self, board: &Board) -> Stock {
        let is_short_enough = |shape: &Polyomino| {
            let size = shape.size();
            size.rows <= board.size().rows && size.columns <= board.size().columns
        };
        let item = |(tile, &value): (&Tile, &u64)| {
            let supply = tile.supply().most().and_then(|most| usize::try_from(most).ok());
            let can_lie = tile.orientations().iter().any(is_short_enough);
            let copies = if can_lie { supply.unwrap_or(usize::MAX) } else { 0 };
            Item { area: tile.area(), value, copies }
        };
        let items = self.tiler.tiles.tiles().iter().zip(&self.values).map(item);
        Stock::new(items, open_area(board))
    }
}

/// Tiles that lie on a board without overlap, and what is known of the best that could.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing<'a> {
    tiling: Tiling<'a>,
    value: u64,
    bound: u64,
    /// What each tile of the set is worth.
    values: Vec<u64>,
}

impl<'a> Packing<'a> {
    /// The total value of its tiles.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// No packing of the board is worth more than this.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Whether it is proved to be a best packing. Without a time limit it always is.
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }

    /// Its tiles, as a tiling of the cells that they cover. It can draw the whole board.
    pub fn tiling(&self) -> &Tiling<'a> {
        &self.tiling
    }
}

impl Position<'_> {
    /// Adds the pieces, and their values, to a packing of the cells that are left.
    ///
    /// # Panics
    ///
    /// If `rest` was not made of the [`tiles_left`](Self::tiles_left).
    pub fn complete_packing<'p>(&'p self, rest: Packing<'p>) -> Packing<'p> {
        let mut placed_value = 0;
        for piece in self.pieces() {
            let tile = self.tiles_left().position(piece.tile.shape());
            placed_value += rest.values[tile.expect("a piece is one of the tiles")];
        }
        Packing {
            tiling: self.complete(rest.tiling),
            value: rest.value + placed_value,
            bound: rest.bound + placed_value,
            values: rest.values,
        }
    }
}
