//! The order in which the methods join in on a flat board: the cheapest first, so that there is always an answer.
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
use super::proofs;
use super::region::PackingRegion;
use super::scheduler::{Best, Scheduler};
use super::windows::Windows;
use crate::engine::packing::clock::Clock;
use crate::progress::phase;
use crate::runtime::Result;
use crate::space::Space;

/// The best packing that there is time for. With a `goal`, any that is worth so much will do.
pub(super) fn pack<'a>(
    input: Input<'a>,
    space: Space<'_>,
    goal: Option<u64>,
    clock: &mut Clock<'a>,
) -> Result<Best<Occupancy<'a>>> {
    let laid = Occupancy::new(input, &clock.run().memory)?;
    let mut best = Best { laid, bound: input.stock.bound(), goal };
    let outcome = phase("filling greedily and colouring", || start(&mut best, clock));
    clock.optional(outcome)?;
    log::debug!("the value is {}, and the bound {}", best.laid.value(), best.bound);
    if !best.is_proved() {
        log::debug!("engine: several in turn, since no one method suits every board");
        phase("improving the packing", || improve(&mut best, space, clock))?;
    }
    Ok(best)
}

fn start(best: &mut Best<Occupancy<'_>>, clock: &mut Clock<'_>) -> Result<()> {
    let input @ Input { tiles, stock, .. } = best.laid.input;
    let mut still_to_cover = stock.most_covered(None);
    best.laid.fill(clock, |area, clock| {
        clock.leave_time_for(area);
        still_to_cover -= area;
    })?;
    clock.leave_time_for(still_to_cover);
    for lattice in colours::candidates(tiles, stock) {
        if best.is_proved() {
            break;
        }
        best.lower_bound_to(colours::bound(lattice, input, best.bound, clock)?);
    }
    Ok(())
}

fn improve<'a>(
    best: &mut Best<Occupancy<'a>>,
    space: Space<'_>,
    clock: &mut Clock<'a>,
) -> Result<()> {
    let input @ Input { tiles, stock, .. } = best.laid.input;
    let sizes = stock.densest_first().iter().map(|&tile| tiles.tiles()[tile].shape().size());
    let extent = sizes.map(|size| size.rows.max(size.columns)).max().unwrap_or(1);
    let share = proofs::local_share(stock);

    let region;
    let mut scheduler = Scheduler::new();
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
        proofs::enlist(region, &mut scheduler, best, clock)?;
    }
    scheduler.run(best, u64::MAX, clock)
}
