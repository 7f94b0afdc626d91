//! Bounds a packing by putting a price on each cell, and on each copy of a tile that can run out.
//!
//! Suppose that no placement is worth more than it costs: the prices of its cells and of its tile.
//! Then no packing is worth more than all the cells and copies cost together. Every 2x2 square on
//! this board covers one 4, so 25 cells hold a value of only 16:
//!
//! ```text
//! 0 0 0 0 0
//! 0 4 0 4 0
//! 0 0 0 0 0
//! 0 4 0 4 0
//! 0 0 0 0 0
//! ```
//!
//! The least such prices are the dual of the linear programme in which placements may be used in
//! part. They are approached by the primal-dual hybrid gradient method: a placement is used more
//! while it is worth more than it costs, and a price rises while its cell is used more than once.
//! A round costs the cells of all placements. The prices are then made whole numbers, and raised
//! until they pay for every placement, so no bound rests on floating point.

use itertools::{izip, Itertools};

use super::clock::Clock;
use super::Instance;
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, OutOfMemory, Result};

/// The share of its excess use by which a price moves in a round. Found by trial.
const PRICE_STEP: f64 = 0.1;

/// Prices that pay for every placement. They are scaled as in [`Stock::scale`].
///
/// [`Stock::scale`]: super::stock::Stock::scale
pub(crate) struct Prices {
    pub(super) of_cells: Vec<u64>,
    /// By how much each placement costs more than it is worth.
    pub(super) losses: Vec<u64>,
    /// The price of all cells and copies.
    pub(super) total: u64,
    _claim: Claim,
}

impl Prices {
    /// No packing is worth more than this.
    pub(crate) fn bound(&self, instance: Instance<'_>) -> u64 {
        instance.stock.rounded_down(self.total / instance.stock.scale())
    }

    pub(crate) fn are_below(&self, other: &Self) -> bool {
        self.total < other.total
    }
}

/// The search for low prices. A *resource* is a cell or, after the cells, a tile.
pub(crate) struct PriceSolver<'t> {
    instance: Instance<'t>,
    /// How much of each placement is used.
    uses: Vec<f64>,
    /// The price of each resource, where a cell of the densest tile is worth 1.
    prices: Vec<f64>,
    _claim: Claim,
}

impl<'t> PriceSolver<'t> {
    pub(crate) fn new(instance: Instance<'t>) -> Result<Self, OutOfMemory> {
        let Instance { puzzle, stock, .. } = instance;
        let resources = puzzle.area() + stock.items().len();
        let numbers = 2 * puzzle.placements().len() + 5 * resources;
        let _claim = puzzle.memory().reserve(bytes_of::<f64>(numbers))?;
        let mut prices = vec![1.0; puzzle.area()];
        prices.resize(resources, 0.0);
        Ok(Self { instance, uses: vec![0.0; puzzle.placements().len()], prices, _claim })
    }

    /// Goes on for so many `rounds`. The rounds circle about the optimum, so their mean is kept.
    pub(crate) fn iterate(&mut self, rounds: usize, clock: &mut Clock) -> Result<Prices> {
        let Instance { puzzle, stock, .. } = self.instance;
        let area = puzzle.area();
        let unit = stock.density() as f64 / stock.scale() as f64;
        let values = stock.items().iter().map(|item| item.value as f64 / unit).collect_vec();
        let mut supplies = vec![1.0; area];
        supplies.extend(stock.items().iter().map(|item| item.copies as f64));

        // A resource that many placements want moves in smaller steps, or the method would diverge.
        let mut steps = vec![0.0; self.prices.len()];
        for placement in puzzle.placements() {
            self.add_demand(placement, 1.0, &mut steps);
        }
        let crowding = (steps[..area].iter().sum::<f64>() / area as f64).max(1.0) * PRICE_STEP;
        for step in &mut steps {
            *step = crowding / step.max(1.0);
        }

        let mut mean_uses = vec![0.0; self.uses.len()];
        let mut mean_prices = vec![0.0; self.prices.len()];
        let mut demand = vec![0.0; self.prices.len()];
        let share = 1.0 / rounds as f64;
        for _ in 0..rounds {
            demand.fill(0.0);
            for (placement, mean) in puzzle.placements().zip(&mut mean_uses) {
                let tile = self.instance.tile(placement);
                let cells = puzzle.cells(placement);
                let of_cells: f64 = cells.iter().map(|&cell| self.prices[cell as usize]).sum();
                let profit = values[tile] - of_cells - self.prices[area + tile];
                let old = self.uses[placement as usize];
                let new = (old + profit / (crowding * (cells.len() + 1) as f64)).max(0.0);
                self.uses[placement as usize] = new;
                *mean += share * new;
                self.add_demand(placement, 2.0 * new - old, &mut demand);
                clock.spend(2 + cells.len() / 2)?;
            }
            for (price, mean, step, demand, supply) in
                izip!(&mut self.prices, &mut mean_prices, &steps, &demand, &supplies)
            {
                *price = (*price + step * (demand - supply)).max(0.0);
                *mean += share * *price;
            }
        }
        self.uses = mean_uses;
        self.prices = mean_prices;
        self.round(clock)
    }

    /// A tile that cannot run out is in no demand, so its price stays 0.
    fn add_demand(&self, placement: Id, amount: f64, demand: &mut [f64]) {
        let Instance { puzzle, stock, .. } = self.instance;
        for &cell in puzzle.cells(placement) {
            demand[cell as usize] += amount;
        }
        let tile = self.instance.tile(placement);
        if stock.can_run_out(tile) {
            demand[puzzle.area() + tile] += amount;
        }
    }

    /// Whole prices near the present ones that pay for every placement.
    fn round(&self, clock: &mut Clock) -> Result<Prices> {
        let Instance { puzzle, masks, stock } = self.instance;
        let _claim =
            puzzle.memory().reserve(bytes_of::<u64>(self.prices.len() + self.uses.len()))?;
        let values = stock.items().iter().map(|item| item.value * stock.scale()).collect_vec();
        // No price need pass the greatest value, and so no sum overflows.
        let ceiling = values.iter().copied().max().unwrap_or(0);
        let whole = |&price: &f64| ((price * stock.density() as f64) as u64).min(ceiling);
        let mut of_cells = self.prices[..puzzle.area()].iter().map(whole).collect_vec();
        let of_tiles = self.prices[puzzle.area()..].iter().map(whole).collect_vec();
        let cost = |placement: Id, of_cells: &[u64]| {
            let cells = puzzle.cells(placement).iter();
            of_tiles[self.instance.tile(placement)]
                + cells.map(|&cell| of_cells[cell as usize]).sum::<u64>()
        };

        for placement in puzzle.placements() {
            let value = values[self.instance.tile(placement)];
            let shortfall = value.saturating_sub(cost(placement, &of_cells));
            of_cells[puzzle.last(placement) as usize] += shortfall;
            clock.spend(puzzle.cells(placement).len())?;
        }
        let loss = |placement| cost(placement, &of_cells) - values[self.instance.tile(placement)];
        let mut losses = puzzle.placements().map(loss).collect_vec();

        // Take back from each cell what none of its placements needs.
        for (cell, price) in puzzle.all_cells().zip(&mut of_cells) {
            let over = masks.over(cell);
            let spare =
                over.iter().map(|&placement| losses[placement as usize]).fold(*price, u64::min);
            *price -= spare;
            for &placement in over {
                losses[placement as usize] -= spare;
            }
            clock.spend(over.len())?;
        }
        let of_copies =
            izip!(&of_tiles, stock.items()).map(|(price, item)| price * item.copies as u64);
        let total = of_copies.fold(of_cells.iter().sum(), u64::saturating_add);
        Ok(Prices { of_cells, losses, total, _claim })
    }
}
