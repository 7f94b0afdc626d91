//! Finds the most valuable way to lay tiles on a board, where cells may stay empty.

mod blocks;
mod colours;
mod lattices;
mod occupancy;
mod plan;
mod proofs;
mod region;
mod scheduler;
#[cfg(test)]
mod tests;
mod windows;

use std::sync::Arc;
use std::time::{Duration, Instant};

use grid_core::board::Board;
use grid_core::space::Polyform;
use grid_core::tiles::{Tile, TileSet};

use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::{Item, Stock};
use crate::runtime::{Result, Run};
use crate::space::flat::open_area;
use crate::space::{Start, Tiling};
use occupancy::Input;

/// About how long it takes, for each cell, to list a packing and show it. The search stops so much
/// earlier, but keeps at least half of its time.
const HANDOVER_PER_CELL: Duration = Duration::from_nanos(150);
/// Thirty years. An `Instant` might overflow if it were much more.
const LONGEST_SEARCH: Duration = Duration::from_secs(1_000_000_000);

/// A best packing of the cells that are left, or the best that there was time for.
///
/// `tiles` are those that are left of `set`, each with its value.
pub(crate) fn pack(
    start: Start<'_>,
    (set, tiles): (&Arc<TileSet>, &TileSet),
    values: &[u64],
    time_limit: Option<Duration>,
    run: &Run<'_>,
) -> Result<Packing> {
    let stock = stock(start.space().sites(), tiles, values);
    let in_stock: usize = stock.items().iter().map(|item| item.copies * item.area).sum();
    let most_covered = in_stock.min(stock.area());
    let _claim = run.memory.reserve(Tiling::most_bytes(most_covered, tiles))?;

    let handover = HANDOVER_PER_CELL * most_covered as u32;
    let search_time = time_limit.map(|limit| limit - handover.min(limit / 2));
    let deadline = search_time.map(|time| Instant::now() + time.min(LONGEST_SEARCH));
    let clock = &mut Clock::new(run, deadline);
    let best = plan::pack(
        Input { board: start.space().sites(), tiles, stock: &stock },
        start.space(),
        clock,
    )?;
    let placed_value: u64 = start.pieces().iter().map(|piece| values[piece.tile]).sum();
    Ok(Packing {
        tiling: Tiling::new(set, best.laid.placed_tiles(), start.pieces()),
        value: best.laid.value() + placed_value,
        bound: best.bound + placed_value,
    })
}

fn stock(board: &Board, tiles: &TileSet, values: &[u64]) -> Stock {
    let is_short_enough = |shape: &Polyform| {
        let size = shape.size();
        size.rows <= board.size().rows && size.columns <= board.size().columns
    };
    let item = |(tile, &value): (&Tile, &u64)| {
        let supply = tile.supply().most().and_then(|most| usize::try_from(most).ok());
        let can_lie = tile.orientations().iter().any(is_short_enough);
        let copies = if can_lie { supply.unwrap_or(usize::MAX) } else { 0 };
        Item { area: tile.area(), value, copies }
    };
    Stock::new(tiles.tiles().iter().zip(values).map(item), open_area(board))
}

/// Tiles that lie on a board without overlap, and what is known of the best that could.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    tiling: Tiling,
    value: u64,
    bound: u64,
}

impl Packing {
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
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }
}
