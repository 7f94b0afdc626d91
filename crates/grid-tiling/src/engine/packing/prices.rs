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
//! If the number of placements is fixed, each also pays a *fee*, which may be negative.
//!
//! A packing falls short of the total by the *losses* of its placements, which is how much more
//! they cost than they are worth, and by the prices of what it leaves unused. So a placement with a
//! large loss is in no good packing. Prices are whole numbers, so no bound rests on floating point.

use std::ops::Range;

use itertools::{izip, Itertools};

use super::clock::Clock;
use super::subset::Subset;
use super::{Instance, Score};
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, Result};

/// No price is of any use beyond this, and so no sum of them overflows.
const CEILING: Score = 1 << 100;

/// A price for everything that a placement takes. They need not pay for it.
#[derive(Clone)]
pub(crate) struct PriceList {
    pub(crate) of_cells: Vec<Score>,
    pub(crate) of_tiles: Vec<Score>,
    pub(crate) fee: Score,
}

impl PriceList {
    fn cost(&self, placement: Id, instance: Instance<'_>) -> Score {
        let cells = instance.puzzle.cells(placement).iter();
        let of_cells: Score = cells.map(|&cell| self.of_cells[cell as usize]).sum();
        of_cells + self.of_tiles[instance.tile(placement)] + self.fee
    }

    /// Only what is limited has a price, and only a fee may be negative.
    fn clamp(&mut self, instance: Instance<'_>) {
        for price in &mut self.of_cells {
            *price = (*price).clamp(0, CEILING);
        }
        for (tile, price) in self.of_tiles.iter_mut().enumerate() {
            let ceiling = if instance.stock.can_run_out(tile) { CEILING } else { 0 };
            *price = (*price).clamp(0, ceiling);
        }
        self.fee = instance.copies().map_or(0, |_| self.fee.clamp(-CEILING, CEILING));
    }

    fn total(&self, instance: Instance<'_>) -> Score {
        let items = instance.stock.items();
        let of_copies = izip!(&self.of_tiles, items).map(|(price, it)| price * it.copies as Score);
        let fees = self.fee * instance.copies().unwrap_or(0) as Score;
        of_copies.chain(self.of_cells.iter().copied()).fold(fees, Score::saturating_add)
    }
}

/// Prices that pay for every placement.
pub(crate) struct Prices {
    pub(super) list: PriceList,
    /// By how much each placement costs more than it is worth.
    pub(crate) losses: Vec<Score>,
    /// The price of all cells and copies, and all the fees.
    pub(crate) total: Score,
    /// The lowest price of any cell from each one on.
    cheapest_from: Vec<Score>,
    _claim: Claim,
}

impl Prices {
    /// Each cell costs what a cell of the densest tile is worth.
    pub(crate) fn even(instance: Instance<'_>, clock: &mut Clock) -> Result<Self> {
        let of_cells = vec![instance.stock.density().into(); instance.puzzle.area()];
        let of_tiles = vec![0; instance.stock.items().len()];
        Self::near(PriceList { of_cells, of_tiles, fee: 0 }, instance, clock)
    }

    /// The prices of `list`, raised where they do not pay and lowered where they need not.
    pub(crate) fn near(
        mut list: PriceList,
        instance: Instance<'_>,
        clock: &mut Clock,
    ) -> Result<Self> {
        let Instance { puzzle, masks, .. } = instance;
        let scores = 2 * puzzle.area() + puzzle.placements().len();
        let _claim = puzzle.memory().reserve(bytes_of::<Score>(scores))?;
        list.clamp(instance);
        for placement in puzzle.placements() {
            let shortfall = instance.score(placement) - list.cost(placement, instance);
            list.of_cells[puzzle.last(placement) as usize] += shortfall.max(0);
            clock.spend(puzzle.cells(placement).len())?;
        }
        let loss = |placement| list.cost(placement, instance) - instance.score(placement);
        let mut losses = puzzle.placements().map(loss).collect_vec();

        // Take back from each cell what none of its placements needs.
        for (cell, price) in puzzle.all_cells().zip(&mut list.of_cells) {
            let over = masks.over(cell);
            let spare = over.iter().map(|&it| losses[it as usize]).fold(*price, Score::min);
            *price -= spare;
            for &placement in over {
                losses[placement as usize] -= spare;
            }
            clock.spend(over.len())?;
        }
        let mut cheapest_from = list.of_cells.clone();
        for cell in (1..cheapest_from.len()).rev() {
            cheapest_from[cell - 1] = cheapest_from[cell - 1].min(cheapest_from[cell]);
        }
        Ok(Self { total: list.total(instance), list, losses, cheapest_from, _claim })
    }

    /// These prices, for a `subset` of their instance.
    pub(crate) fn within(&self, subset: &Subset, clock: &mut Clock) -> Result<Self> {
        let of_cells = subset.cells.iter().map(|&cell| self.list.of_cells[cell as usize]).collect();
        let list = PriceList { of_cells, of_tiles: self.list.of_tiles.clone(), fee: self.list.fee };
        Self::near(list, subset.instance(), clock)
    }

    /// No packing is worth more than this.
    pub(crate) fn bound(&self, instance: Instance<'_>) -> Score {
        let left_over = instance.stock.left_over(instance.puzzle.area());
        instance.rounded_down(self.total - self.least_cost(left_over, 0))
    }

    /// The price of some `cells` together.
    pub(crate) fn of_cells(&self, cells: Range<Id>) -> Score {
        cells.map(|cell| self.list.of_cells[cell as usize]).sum()
    }

    /// Whether they are better than some `other` prices in one way, and no worse in any.
    pub(crate) fn are_below(&self, other: &Self, instance: Instance<'_>) -> bool {
        self.total < other.total && self.bound(instance) <= other.bound(instance)
    }

    /// The least that so many `cells` cost, if none is before `first`.
    #[inline]
    pub(super) fn least_cost(&self, cells: usize, first: Id) -> Score {
        match cells {
            0 => 0,
            _ => cells as Score * self.cheapest_from[first as usize],
        }
    }
}
