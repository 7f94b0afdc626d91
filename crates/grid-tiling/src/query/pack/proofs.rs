//! The methods that see the whole board. Only they can both raise the value and lower the bound.

use grid_core::Cell;

use super::region::PackingRegion;
use super::scheduler::{Best, Next, PackingMethod};
use crate::engine::matching::Matching;
use crate::engine::packing::beam::Beam;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::prices::{PriceSolver, Prices};
use crate::engine::packing::selections::Selections;
use crate::engine::packing::{beam, Findings};
use crate::runtime::Result;
use crate::space::flat::FlatPuzzle;

const FIRST_WIDTH: usize = 4;
const FIRST_ROUNDS: usize = 32;
/// More rounds hardly lower the prices any further.
const MOST_ROUNDS: usize = 4096;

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
    pub(super) fn new(region: &'r PackingRegion<'r>) -> Result<Self> {
        let solver = PriceSolver::new(region.instance())?;
        Ok(Self { region, solver, prices: None, rounds: FIRST_ROUNDS, width: FIRST_WIDTH, lead: 0 })
    }

    fn lower_prices(&mut self, best: &mut Best<'_>, clock: &mut Clock<'_>) -> Result<()> {
        let prices = self.solver.iterate(self.rounds, clock)?;
        self.rounds += self.rounds / 2;
        best.lower_bound_to(prices.bound(self.region.instance()));
        if self.prices.as_ref().is_none_or(|old| prices.are_below(old)) {
            self.prices = Some(prices);
        }
        Ok(())
    }

    fn sweep(&mut self, best: &mut Best<'_>, clock: &mut Clock<'_>) -> Result<()> {
        let instance = self.region.instance();
        let wanted = instance.stock.next_above(best.laid.value());
        let seed = self.width as u64;
        let beam = Beam { wanted, width: self.width, seed, prices: self.prices.as_ref() };
        adopt(beam::pack(instance, beam, clock)?, self.region, best);
        self.width = self.width.saturating_mul(3);
        Ok(())
    }
}

impl<'a> PackingMethod<'a> for Sweeps<'_> {
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next> {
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
        let symmetries = region.on_board.symmetries(region.tiles)?;
        let selections = Selections::new(instance, symmetries, &shadings)?;
        Ok(Self { region, selections })
    }
}

impl<'a> PackingMethod<'a> for Searches<'_> {
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next> {
        let wanted = self.region.instance().stock.next_above(best.laid.value());
        adopt(self.selections.search(wanted, clock)?, self.region, best);
        Ok(Next::Again)
    }
}

/// A largest matching, which takes polynomial time.
pub(super) struct Pairing<'r> {
    region: &'r PackingRegion<'r>,
    flat: FlatPuzzle<'r>,
    /// The most dominoes that may be used.
    copies: usize,
}

impl<'r> Pairing<'r> {
    /// `None` unless every tile is a domino, and it cannot matter which of them are used.
    pub(super) fn if_exact(region: &'r PackingRegion<'r>) -> Option<Self> {
        let stock = region.instance().stock;
        let tiles = stock.densest_first();
        let flat = FlatPuzzle::new(&region.on_board)?;
        let first = stock.items()[*tiles.first()?];
        let is_like_first = |&tile: &usize| {
            let item = stock.items()[tile];
            item.area == 2 && item.value == first.value
        };
        let is_free = tiles.len() == 1 || !tiles.iter().any(|&tile| stock.can_run_out(tile));
        (is_free && tiles.iter().all(is_like_first)).then_some(Self {
            region,
            flat,
            copies: first.copies,
        })
    }
}

impl<'a> PackingMethod<'a> for Pairing<'_> {
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next> {
        let area = self.region.instance().puzzle.area();
        // Late rounds visit few cells, so this is well under the worst case.
        clock.book(area * area.isqrt() / 4)?;
        let pairs = self.flat.pairs()?.expect("a chessboard has two colours");
        let mut placements = Matching::largest(pairs, clock.run())?.placements();
        placements.truncate(self.copies);
        best.laid.replace(self.region.pieces(&placements));
        best.lower_bound_to(best.laid.value());
        Ok(Next::Done)
    }
}

fn adopt(findings: Findings, region: &PackingRegion<'_>, best: &mut Best<'_>) {
    if let Some(placements) = findings.packing {
        best.laid.replace(region.pieces(&placements));
    }
    best.lower_bound_to(findings.bound);
}
