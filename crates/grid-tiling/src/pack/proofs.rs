//! The methods that see the whole board. They lower the bound, and work harder at each turn.

use grid_core::Cell;

use super::region::Region;
use super::rota::{Best, Method, Next};
use crate::engine::packing::clock::{Clock, Halt};
use crate::engine::packing::prices::{Market, Prices};
use crate::engine::packing::selections::Selections;
use crate::engine::packing::sweep::{self, Beam};
use crate::engine::packing::Findings;

const FIRST_WIDTH: usize = 4;
const FIRST_ROUNDS: usize = 32;
/// Longer trades hardly lower the prices any further.
const MOST_ROUNDS: usize = 4096;
const FIRST_STEPS: u64 = 1 << 18;

/// Ever wider sweeps, with ever better prices.
pub(super) struct Sweeps<'r> {
    region: &'r Region<'r>,
    market: Market<'r>,
    prices: Option<Prices<'r>>,
    rounds: usize,
    width: usize,
    /// The steps that sweeps have taken, less those that trades have.
    lead: i64,
}

impl<'r> Sweeps<'r> {
    pub(super) fn new(region: &'r Region<'r>) -> Result<Self, Halt> {
        let market = Market::new(region.task())?;
        Ok(Self { region, market, prices: None, rounds: FIRST_ROUNDS, width: FIRST_WIDTH, lead: 0 })
    }

    fn trade(&mut self, best: &mut Best<'_>, clock: &mut Clock<'_>) -> Result<(), Halt> {
        let prices = self.market.trade(self.rounds, clock)?;
        self.rounds += self.rounds / 2;
        best.lower_bound_to(prices.bound(self.region.task()));
        if self.prices.as_ref().is_none_or(|old| prices.are_below(old)) {
            self.prices = Some(prices);
        }
        Ok(())
    }

    fn sweep(&mut self, best: &mut Best<'_>, clock: &mut Clock<'_>) -> Result<(), Halt> {
        let task = self.region.task();
        let wanted = task.stock.next_above(best.layout.value());
        let seed = self.width as u64;
        let beam = Beam { wanted, width: self.width, seed, prices: self.prices.as_ref() };
        adopt(sweep::pack(task, beam, clock)?, self.region, best);
        self.width = self.width.saturating_mul(3);
        Ok(())
    }
}

impl<'a> Method<'a> for Sweeps<'_> {
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next, Halt> {
        let start = clock.steps();
        if self.lead > 0 && self.rounds <= MOST_ROUNDS {
            self.trade(best, clock)?;
            self.lead -= (clock.steps() - start) as i64;
        } else {
            self.sweep(best, clock)?;
            self.lead += (clock.steps() - start) as i64;
        }
        Ok(Next::Again)
    }
}

/// Ever longer searches among the selections of tiles.
pub(super) struct Searches<'r> {
    region: &'r Region<'r>,
    selections: Selections<'r>,
    steps: u64,
}

impl<'r> Searches<'r> {
    pub(super) fn new(region: &'r Region<'r>) -> Result<Self, Halt> {
        let task = region.task();
        let chessboard_and_stripes: [fn(Cell) -> usize; 3] =
            [|cell| cell.row + cell.column, |cell| cell.row, |cell| cell.column];
        let shadings = chessboard_and_stripes.map(|line| {
            let is_dark = |cell| line(region.on_board.place(cell)).is_multiple_of(2);
            task.puzzle.all_cells().map(is_dark).collect()
        });
        let symmetries = region.on_board.symmetries(region.tiles)?;
        let selections = Selections::new(task, &symmetries, &shadings)?;
        Ok(Self { region, selections, steps: FIRST_STEPS })
    }
}

impl<'a> Method<'a> for Searches<'_> {
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next, Halt> {
        let wanted = self.region.task().stock.next_above(best.layout.value());
        adopt(self.selections.search(wanted, self.steps, clock)?, self.region, best);
        self.steps = self.steps.saturating_mul(2);
        Ok(Next::Again)
    }
}

fn adopt(findings: Findings, region: &Region<'_>, best: &mut Best<'_>) {
    if let Some(placements) = findings.packing {
        best.layout.replace(region.pieces(&placements));
    }
    best.lower_bound_to(findings.bound);
}
