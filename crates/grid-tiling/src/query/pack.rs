//! Finds the most valuable way to lay tiles on a board, where cells may stay empty.

mod anywhere;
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
pub(crate) mod weighted;
mod windows;

use std::sync::Arc;
use std::time::Duration;

use grid_core::space::Polyform;
use grid_core::tiles::{Tile, TileSet};
use web_time::Instant;

use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::{Item, Stock};
use crate::runtime::{Claim, Result, Run};
use crate::space::{PlacedTile, Space, Start, Tiling};
use occupancy::Input;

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
    let space = start.space().without_gaps();
    let stock = stock(space, tiles, values);
    let (_claim, mut clock) = begin(stock.most_covered(None), tiles, time_limit, run)?;
    let (placed, bound) = match space.as_flat() {
        Some(board) => {
            let best = plan::pack(Input { board, tiles, stock: &stock }, space, None, &mut clock)?;
            (best.laid.placed_tiles(), best.bound)
        }
        None => anywhere::pack(space, tiles, &stock, &mut clock)?,
    };
    let value_of = |pieces: &[PlacedTile]| pieces.iter().map(|it| values[it.tile]).sum::<u64>();
    let tiling = Tiling::new(set, placed, start.pieces());
    Ok(Packing { value: value_of(tiling.tiles()), bound: value_of(start.pieces()) + bound, tiling })
}

/// The memory for a result that may cover so many `cells`, and the clock for its search.
fn begin<'r>(
    cells: usize,
    tiles: &TileSet,
    time_limit: Option<Duration>,
    run: &'r Run<'r>,
) -> Result<(Claim, Clock<'r>)> {
    let claim = run.memory.reserve(Tiling::most_bytes(cells, tiles))?;
    let deadline = time_limit.map(|time| Instant::now() + time.min(LONGEST_SEARCH));
    Ok((claim, Clock::new(run, deadline)))
}

/// The most copies that a packing may have of `tile`.
fn supply(tile: &Tile) -> usize {
    tile.supply().most().and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX)
}

/// The first of the `tiles` that has the shape of `tile`.
fn first_twin(tiles: &TileSet, tile: &Tile) -> usize {
    tiles.position(tile.shape()).expect("a tile is in its set")
}

fn stock(space: Space<'_>, tiles: &TileSet, values: &[u64]) -> Stock {
    let is_short_enough = |shape: &Polyform| {
        let (size, whole) = (shape.size(), space.size());
        space.as_flat().is_none() || (size.rows <= whole.rows && size.columns <= whole.columns)
    };
    let item = |(tile, &value): (&Tile, &u64)| {
        let can_lie = tile.orientations().iter().any(is_short_enough);
        let copies = if can_lie { supply(tile) } else { 0 };
        Item { area: tile.area(), value, copies, shape: first_twin(tiles, tile) }
    };
    Stock::new(tiles.tiles().iter().zip(values).map(item), space.area())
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
