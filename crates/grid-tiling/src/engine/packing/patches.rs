//! Improves a packing by lifting the placements around one cell, and sweeping that *patch* again.
//!
//! A patch is the cells that are nearest to a random one, so it needs no coordinates and suits any
//! puzzle. A packing that is only as good as the old one is taken too, so that the empty cells
//! drift. Several patches are swept at once, and one that clashes with an earlier one is dropped.

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::beam::{self, Beam};
use super::clock::Clock;
use super::laid::Laid;
use super::prices::Prices;
use super::subset::{Subset, Supplies};
use super::Instance;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::Result;

/// A patch has room for so many of the largest tile.
const TILES_PER_PATCH: std::ops::RangeInclusive<usize> = 6..=20;
/// The width of the first sweeps. It doubles after each cell has been in so many patches.
const FIRST_WIDTH: usize = 8;
const VISITS_PER_DOUBLING: usize = 8;
const MOST_DOUBLINGS: usize = 6;
/// The patches of one turn cover at most this share of the puzzle, so that few of them clash.
const SPARSENESS: usize = 8;
const MOST_AT_ONCE: usize = 64;

/// The placements to lift from a patch, and those to lay there.
type Exchange = (Vec<Id>, Vec<Id>);

pub(crate) struct Patches {
    random: ChaCha8Rng,
    /// The cells of all patches so far.
    visits: usize,
}

impl Patches {
    pub(crate) fn new() -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(0), visits: 0 }
    }

    /// Sweeps a few patches. An instance with weights needs `prices`.
    pub(crate) fn improve(
        &mut self,
        laid: &mut Laid<'_>,
        prices: Option<&Prices>,
        clock: &mut Clock<'_>,
    ) -> Result<()> {
        let Instance { puzzle, stock, .. } = laid.instance;
        let size = stock.largest_area().max(1) * self.random.random_range(TILES_PER_PATCH);
        let count = (puzzle.area() / (SPARSENESS * size)).clamp(1, MOST_AT_ONCE);
        let doublings = self.visits / (VISITS_PER_DOUBLING * puzzle.area());
        let width = FIRST_WIDTH << doublings.min(MOST_DOUBLINGS);
        self.visits += count * size;

        let centres = (0..count).map(|_| self.random.random_range(puzzle.all_cells())).collect();
        let beam = Beam { wanted: 0, width, seed: self.random.random(), prices };
        let exchanges = clock.map(centres, |centre, clock| {
            sweep(laid, nearest(puzzle, centre, size), beam, clock)
        })?;
        for (old, new) in exchanges.into_iter().flatten() {
            laid.exchange(&old, &new);
        }
        Ok(())
    }
}

/// About so many cells, as near to `centre` as can be.
fn nearest(puzzle: &Puzzle, centre: Id, count: usize) -> FxHashSet<Id> {
    let mut queue = vec![centre];
    let mut cells = FxHashSet::from_iter([centre]);
    let mut done = 0;
    while done < queue.len() && queue.len() < count {
        queue.extend(puzzle.neighbours(queue[done]).iter().filter(|&&cell| cells.insert(cell)));
        done += 1;
    }
    cells
}

/// Placements for `cells` that are as good as those which touch them, if a sweep finds any.
fn sweep(
    laid: &Laid<'_>,
    mut cells: FxHashSet<Id>,
    beam: Beam<'_>,
    clock: &mut Clock<'_>,
) -> Result<Option<Exchange>> {
    let whole @ Instance { puzzle, .. } = laid.instance;
    let lifted = cells.iter().filter_map(|&cell| laid.owner(cell)).sorted_unstable().dedup();
    let lifted = lifted.collect_vec();
    let mut items = laid.spare().to_vec();
    for &placement in &lifted {
        cells.extend(puzzle.cells(placement));
        items[whole.tile(placement)].copies += 1;
    }
    let starting = cells.iter().sorted_unstable().flat_map(|&cell| puzzle.starting_at(cell));
    let mut kept = starting.collect_vec();
    clock.spend(2 * kept.len() + 10 * cells.len() + items.len())?;
    kept.retain(|&placement| {
        items[whole.tile(placement)].copies > 0
            && puzzle.cells(placement).iter().all(|cell| cells.contains(cell))
    });
    if kept.len() == lifted.len() {
        return Ok(None);
    }

    let supplies = Supplies { items: &items, copies: whole.copies().map(|_| lifted.len()) };
    let patch = Subset::new(whole, &kept, supplies, clock)?;
    let prices = beam.prices.map(|prices| prices.within(&patch, clock)).transpose()?;
    let beam = Beam { wanted: whole.total(&lifted), prices: prices.as_ref(), ..beam };
    let packing = beam::pack(patch.instance(), beam, clock)?.packing;
    Ok(packing.map(|placements| (lifted, patch.in_whole(&placements))))
}
