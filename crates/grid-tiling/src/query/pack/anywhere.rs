//! Packs a board that is not flat, with the methods that see only cells and placements.
//!
//! A greedy fill gives the first packing. Then [patches](crate::engine::packing::patches) improve
//! it, in turn with the methods that can [prove](super::proofs) it best.

use grid_core::tiles::TileSet;
use itertools::Itertools;

use super::proofs;
use super::region::PackingRegion;
use super::scheduler::{Best, Next, PackingMethod, Scheduler};
use crate::engine::packing::clock::Clock;
use crate::engine::packing::laid::Laid;
use crate::engine::packing::patches::Patches;
use crate::engine::packing::stock::Stock;
use crate::progress::phase;
use crate::puzzle::Id;
use crate::runtime::Result;
use crate::space::{Greedy, PlacedTile, Space};

/// About the steps that it takes to try the tiles at one cell.
const STEPS_TO_FILL: usize = 50;

/// The best packing that there is time for, and a value that none passes.
pub(super) fn pack<'a>(
    space: Space<'_>,
    tiles: &'a TileSet,
    stock: &Stock,
    clock: &mut Clock<'a>,
) -> Result<(Vec<PlacedTile>, u64)> {
    let mut filling = clock.fork();
    clock.leave_time_for(stock.most_covered(None));
    let arranged = PackingRegion::arranged(space, tiles, stock.items(), clock);
    let mut region = clock.optional(arranged)?;
    if region.is_none() {
        let listed = PackingRegion::listed(space, tiles, stock.items(), clock);
        region = clock.optional(listed)?;
    }
    let Some(region) = &region else {
        let mut placed = Vec::new();
        let outcome = fill_space(space, tiles, stock, &mut placed, &mut filling);
        filling.optional(outcome)?;
        return Ok((placed, stock.bound()));
    };

    let mut laid = Laid::new(region.instance(), &[])?;
    fill(&mut laid);
    let mut best = Best { laid, bound: stock.bound(), goal: None };
    log::debug!("engine: several in turn, since no one method suits every board");
    let mut scheduler = Scheduler::new();
    scheduler.add("patches", Patches::new(), proofs::local_share(stock));
    proofs::enlist(region, &mut scheduler, &mut best, clock)?;
    phase("improving the packing", || scheduler.run(&mut best, u64::MAX, clock))?;
    let placed = |placement| PlacedTile::new(&region.on_board, placement);
    Ok((best.laid.placements().into_iter().map(placed).collect(), best.bound))
}

/// Goes through the cells in order, and lays the densest tile that fits.
fn fill(laid: &mut Laid<'_>) {
    let instance = laid.instance;
    let mut ranks = vec![0; instance.stock.items().len()];
    for (rank, &tile) in instance.stock.densest_first().iter().enumerate() {
        ranks[tile] = rank;
    }
    let rank = |&placement: &Id| ranks[instance.tile(placement)];
    for cell in instance.puzzle.all_cells() {
        let mut placements = instance.puzzle.starting_at(cell).sorted_by_key(rank);
        placements.find(|&placement| laid.lay_if_possible(placement));
    }
}

/// The same, where there is no time or no memory to list the placements.
fn fill_space(
    space: Space<'_>,
    tiles: &TileSet,
    stock: &Stock,
    placed: &mut Vec<PlacedTile>,
    clock: &mut Clock<'_>,
) -> Result<()> {
    let _claim = clock.run().memory.reserve(space.size().area())?;
    let mut greedy = Greedy::new(space, tiles, stock.densest_first());
    let mut spare = stock.items().iter().map(|item| item.copies).collect_vec();
    for cell in space.size().cells() {
        clock.spend(STEPS_TO_FILL)?;
        if let Some(piece) = greedy.lay_at(cell, |tile| spare[tile] > 0) {
            spare[piece.tile] -= 1;
            clock.leave_time_for(piece.cells.len());
            placed.push(piece);
        }
    }
    Ok(())
}

impl<'a> PackingMethod<'a, Laid<'_>> for Patches {
    fn take_turn(&mut self, best: &mut Best<Laid<'_>>, clock: &mut Clock<'a>) -> Result<Next> {
        self.improve(&mut best.laid, None, clock)?;
        Ok(Next::Again)
    }
}
