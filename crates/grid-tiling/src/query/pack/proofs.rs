//! The methods that see the whole board. Only they can both raise the value and lower the bound.

use grid_core::Cell;

use super::region::PackingRegion;
use super::scheduler::{Best, Lying, Next, PackingMethod, Scheduler};
use crate::engine::matching::Matching;
use crate::engine::packing::beam::Beam;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::price_solver::PriceSolver;
use crate::engine::packing::prices::Prices;
use crate::engine::packing::selections::Selections;
use crate::engine::packing::stock::Stock;
use crate::engine::packing::{beam, Findings};
use crate::runtime::Result;

/// The share of the steps that each method for the whole board gets.
const WHOLE_SHARE: u64 = 8;
/// The others get a share for so many cells, since a small board is soon proved without them.
const CELLS_PER_SHARE: usize = 100;
/// With so many tiles that can run out, selections are the likeliest to give the proof.
const MANY_SCARCE_TILES: usize = 8;
const FIRST_WIDTH: usize = 4;
const FIRST_ROUNDS: usize = 32;
/// More rounds hardly lower the prices any further.
const MOST_ROUNDS: usize = 4096;

/// Adds to the `scheduler` each of these methods that suits `region`.
pub(super) fn enlist<'r, 'a, L: Lying>(
    region: &'r PackingRegion<'r>,
    scheduler: &mut Scheduler<'r, 'a, L>,
    best: &mut Best<L>,
    clock: &mut Clock<'a>,
) -> Result<()> {
    let stock = region.instance().stock;
    best.lower_bound_to(stock.bound());
    if best.is_proved() {
        return Ok(());
    }
    if let Some(pairing) = Pairing::if_exact(region) {
        scheduler.add("a matching", pairing, WHOLE_SHARE);
    }
    let sweeps = Sweeps::new(region, clock);
    if let Some(sweeps) = clock.optional(sweeps)? {
        scheduler.add("prices and sweeps", sweeps, WHOLE_SHARE);
    }
    if Selections::suit(region.instance()) {
        if let Some(searches) = clock.optional(Searches::new(region))? {
            scheduler.add("selections", searches, search_share(stock));
        }
    }
    Ok(())
}

/// The share of a method that looks at a small part of the board at a time.
pub(super) fn local_share(stock: &Stock) -> u64 {
    ((stock.area() / CELLS_PER_SHARE) as u64).clamp(1, 2 * WHOLE_SHARE)
}

fn search_share(stock: &Stock) -> u64 {
    let scarce = stock.densest_first().iter().filter(|&&tile| stock.can_run_out(tile)).count();
    if scarce >= MANY_SCARCE_TILES {
        2 * WHOLE_SHARE
    } else {
        WHOLE_SHARE / 2
    }
}

/// Ever wider sweeps, with ever better prices.
pub(super) struct Sweeps<'r> {
    region: &'r PackingRegion<'r>,
    solver: PriceSolver<'r>,
    prices: Option<Prices>,
    rounds: usize,
    width: usize,
    /// The steps that sweeps have taken, less those that the prices have.
    lead: i64,
}

impl<'r> Sweeps<'r> {
    pub(super) fn new(region: &'r PackingRegion<'r>, clock: &mut Clock<'_>) -> Result<Self> {
        let instance = region.instance();
        let even = Prices::even(instance, clock)?;
        let solver = PriceSolver::new(instance, &even, instance.stock.density().into())?;
        Ok(Self { region, solver, prices: None, rounds: FIRST_ROUNDS, width: FIRST_WIDTH, lead: 0 })
    }

    fn lower_prices(&mut self, best: &mut Best<impl Lying>, clock: &mut Clock<'_>) -> Result<()> {
        let prices = self.solver.iterate(self.rounds, clock)?;
        self.rounds += self.rounds / 2;
        let instance = self.region.instance();
        best.lower_bound_to(instance.stock.value(prices.bound(instance)));
        if self.prices.as_ref().is_none_or(|old| prices.are_below(old, instance)) {
            self.prices = Some(prices);
        }
        Ok(())
    }

    fn sweep(&mut self, best: &mut Best<impl Lying>, clock: &mut Clock<'_>) -> Result<()> {
        let instance = self.region.instance();
        let wanted = instance.stock.score(instance.stock.next_above(best.laid.value()));
        let seed = self.width as u64;
        let beam = Beam { wanted, width: self.width, seed, prices: self.prices.as_ref() };
        adopt(beam::pack(instance, beam, clock)?, self.region, best);
        self.width = self.width.saturating_mul(3);
        Ok(())
    }
}

impl<'a, L: Lying> PackingMethod<'a, L> for Sweeps<'_> {
    fn take_turn(&mut self, best: &mut Best<L>, clock: &mut Clock<'a>) -> Result<Next> {
        let start = clock.steps();
        if self.lead > 0 && self.rounds <= MOST_ROUNDS {
            self.lower_prices(best, clock)?;
            self.lead -= (clock.steps() - start) as i64;
        } else {
            self.sweep(best, clock)?;
            self.lead += (clock.steps() - start) as i64;
        }
        Ok(Next::Again)
    }
}

/// Searches among the selections of tiles, a batch at each turn.
pub(super) struct Searches<'r> {
    region: &'r PackingRegion<'r>,
    selections: Selections<'r>,
}

impl<'r> Searches<'r> {
    pub(super) fn new(region: &'r PackingRegion<'r>) -> Result<Self> {
        let instance = region.instance();
        let chessboard_and_stripes: [fn(Cell) -> usize; 3] =
            [|cell| cell.row + cell.column, |cell| cell.row, |cell| cell.column];
        let shadings = chessboard_and_stripes.map(|line| {
            let is_dark = |cell| line(region.on_board.place(cell)).is_multiple_of(2);
            instance.puzzle.all_cells().map(is_dark).collect()
        });
        let symmetries = region.on_board.handy_symmetries(region.tiles)?;
        let selections = Selections::new(instance, symmetries, &shadings)?;
        Ok(Self { region, selections })
    }
}

impl<'a, L: Lying> PackingMethod<'a, L> for Searches<'_> {
    fn take_turn(&mut self, best: &mut Best<L>, clock: &mut Clock<'a>) -> Result<Next> {
        let wanted = self.region.instance().stock.next_above(best.laid.value());
        adopt(self.selections.search(wanted, clock)?, self.region, best);
        Ok(Next::Again)
    }
}

/// A largest matching, which takes polynomial time.
pub(super) struct Pairing<'r> {
    region: &'r PackingRegion<'r>,
    /// The most dominoes that may be used.
    copies: usize,
}

impl<'r> Pairing<'r> {
    /// `None` unless every tile joins a black cell to a white one, and it cannot matter which of them are used.
    pub(super) fn if_exact(region: &'r PackingRegion<'r>) -> Option<Self> {
        let stock = region.instance().stock;
        let tiles = stock.densest_first();
        let first = stock.items()[*tiles.first()?];
        let is_like_first = |&tile: &usize| {
            let item = stock.items()[tile];
            item.area == 2 && item.value == first.value
        };
        let is_free = tiles.len() == 1 || !tiles.iter().any(|&tile| stock.can_run_out(tile));
        let is_exact = is_free && tiles.iter().all(is_like_first);
        let has_two_colours = || region.on_board.colours().is_some();
        (is_exact && has_two_colours()).then_some(Self { region, copies: first.copies })
    }
}

impl<'a, L: Lying> PackingMethod<'a, L> for Pairing<'_> {
    fn take_turn(&mut self, best: &mut Best<L>, clock: &mut Clock<'a>) -> Result<Next> {
        let area = self.region.instance().puzzle.area();
        // Late rounds visit few cells, so this is well under the worst case.
        clock.book(area * area.isqrt() / 4)?;
        let pairs = self.region.on_board.pairs()?.expect("the cells have two colours");
        let mut placements = Matching::largest(pairs, clock.run())?.placements();
        placements.truncate(self.copies);
        best.laid.adopt(&placements, self.region);
        best.lower_bound_to(best.laid.value());
        Ok(Next::Done)
    }
}

fn adopt(findings: Findings, region: &PackingRegion<'_>, best: &mut Best<impl Lying>) {
    if let Some(placements) = findings.packing {
        best.laid.adopt(&placements, region);
    }
    best.lower_bound_to(region.instance().stock.value(findings.bound));
}
