//! The order in which the methods join in: the cheapest first, so that there is always an answer.
//!
//! 1. The knapsack gives a bound, and a greedy fill gives a packing.
//! 2. [Colourings](super::colours) lower the bound.
//! 3. [Windows](super::windows), [blocks](super::blocks) and [lattices](super::lattices) improve
//!    the packing. They look at a small part at a time, so they suit a board of any size.
//! 4. Once those have worked for as long as it takes to list the board's placements, the methods
//!    that can [prove](super::proofs) a packing best take turns with them.

use super::blocks::Blocks;
use super::colours;
use super::lattices::Lattices;
use super::occupancy::{Input, Occupancy};
use super::proofs::{Pairing, Searches, Sweeps};
use super::region::PackingRegion;
use super::scheduler::{Best, Scheduler};
use super::windows::Windows;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::selections::Selections;
use crate::engine::packing::stock::Stock;
use crate::progress::phase;
use crate::runtime::Result;
use crate::space::Space;

/// The share of the steps that each method for the whole board gets.
const WHOLE_SHARE: u64 = 8;
/// Windows get a share for so many cells, since a small board is soon proved without them.
const CELLS_PER_SHARE: usize = 100;
/// With so many tiles that can run out, selections are the likeliest to give the proof.
const MANY_SCARCE_TILES: usize = 8;

/// The best packing that there is time for.
pub(super) fn pack<'a>(
    input: Input<'a>,
    space: Space<'_>,
    clock: &mut Clock<'a>,
) -> Result<Best<'a>> {
    let laid = Occupancy::new(input, &clock.run().memory)?;
    let mut best = Best { laid, bound: input.stock.bound() };
    let outcome = phase("filling greedily and colouring", || start(&mut best, clock));
    clock.optional(outcome)?;
    log::debug!("the value is {}, and the bound {}", best.laid.value(), best.bound);
    if !best.is_proved() {
        log::debug!("engine: several in turn, since no one method suits every board");
        phase("improving the packing", || improve(&mut best, space, clock))?;
    }
    Ok(best)
}

fn start(best: &mut Best<'_>, clock: &mut Clock<'_>) -> Result<()> {
    let input @ Input { tiles, stock, .. } = best.laid.input;
    best.laid.fill(stock.densest_first(), clock)?;
    for lattice in colours::candidates(tiles, stock) {
        if best.is_proved() {
            break;
        }
        best.lower_bound_to(colours::bound(lattice, input, best.bound, clock)?);
    }
    Ok(())
}

fn improve<'a>(best: &mut Best<'a>, space: Space<'_>, clock: &mut Clock<'a>) -> Result<()> {
    let input @ Input { tiles, stock, .. } = best.laid.input;
    let sizes = stock.densest_first().iter().map(|&tile| tiles.tiles()[tile].shape().size());
    let extent = sizes.map(|size| size.rows.max(size.columns)).max().unwrap_or(1);
    let share = ((stock.area() / CELLS_PER_SHARE) as u64).clamp(1, 2 * WHOLE_SHARE);

    let region;
    let mut scheduler = Scheduler::default();
    scheduler.add("windows", Windows::new(extent), share);
    scheduler.add("blocks", Blocks::new(input, extent), share);
    scheduler.add("lattices", Lattices::default(), share);
    let wait = PackingRegion::steps_to_arrange(space, tiles, stock.items()) as u64;
    scheduler.run(best, clock.steps().saturating_add(wait), clock)?;
    if best.is_proved() {
        return Ok(());
    }

    let outcome = PackingRegion::arranged(space, tiles, stock.items(), clock);
    region = clock.optional(outcome)?;
    if let Some(region) = &region {
        best.lower_bound_to(region.instance().stock.bound());
        if let Some(pairing) = Pairing::if_exact(region) {
            scheduler.add("a matching", pairing, WHOLE_SHARE);
        }
        if let Some(sweeps) = clock.optional(Sweeps::new(region))? {
            scheduler.add("prices and sweeps", sweeps, WHOLE_SHARE);
        }
        if Selections::suit(region.instance()) {
            if let Some(searches) = clock.optional(Searches::new(region))? {
                scheduler.add("selections", searches, search_share(stock));
            }
        }
    }
    scheduler.run(best, u64::MAX, clock)
}

fn search_share(stock: &Stock) -> u64 {
    let scarce = stock.densest_first().iter().filter(|&&tile| stock.can_run_out(tile)).count();
    if scarce >= MANY_SCARCE_TILES {
        2 * WHOLE_SHARE
    } else {
        WHOLE_SHARE / 2
    }
}
