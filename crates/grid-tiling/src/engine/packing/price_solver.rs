//! Looks for the lowest [`Prices`].
//!
//! They are the dual of the linear programme in which placements may be used in part, and are
//! approached by the primal-dual hybrid gradient method: a placement is used more while it is worth
//! more than it costs, and a price rises while its cell is used more than once. Such rounds circle
//! about the optimum. So each goes twice as far, and is then drawn back towards the *anchor*, where
//! its series of rounds began (Halpern's iteration). A round costs the cells of all placements.
//!
//! Only the changes from some first prices are held in floating point, so that little is rounded.

use std::ops::Range;

use itertools::{izip, Itertools};

use super::clock::Clock;
use super::prices::{PriceList, Prices};
use super::subset::Subset;
use super::{Instance, Score};
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, OutOfMemory, Result};

/// The share of its expected change by which a price moves in a round, at first. Found by trial.
const FIRST_STEP: f64 = 0.1;
/// The placements of a block have about so many cells together.
const BLOCK_CELLS: usize = 1 << 16;

/// How much of a placement is used.
#[derive(Clone, Copy)]
struct Usage {
    amount: f64,
    anchor: f64,
    /// Its loss at the first prices.
    loss: f64,
}

/// A cell, a tile or the number of placements.
#[derive(Clone, Copy)]
struct Resource {
    anchor: f64,
    /// The change that would bring its price to 0, if it may go no lower.
    floor: f64,
    supply: f64,
    /// The placements that take it, or 0 if it is not limited.
    takers: f64,
}

/// Placements that one thread updates, and how much they take of some cells and of each tile.
struct Block {
    placements: Range<Id>,
    usages: Vec<Usage>,
    first_cell: usize,
    of_cells: Vec<f64>,
    of_tiles: Vec<f64>,
}

pub(crate) struct PriceSolver<'t> {
    instance: Instance<'t>,
    first: PriceList,
    blocks: Vec<Block>,
    /// The cells, then the tiles, and last the number of placements.
    resources: Vec<Resource>,
    /// By how much the price of each has changed.
    changes: Vec<f64>,
    /// Prices move faster by this factor, and usages slower, so that both go about equally far.
    balance: f64,
    _claim: Claim,
}

impl<'t> PriceSolver<'t> {
    /// Starts from the `first` prices. Each may be off by about `error`.
    pub(crate) fn new(
        instance: Instance<'t>,
        first: &Prices,
        error: Score,
    ) -> Result<Self, OutOfMemory> {
        let puzzle = instance.puzzle;
        let placed_cells = puzzle.cells_of_all(puzzle.placements()).len();
        let mut claim = puzzle.memory().reserve(
            bytes_of::<Usage>(puzzle.placements().len())
                + bytes_of::<(Resource, [f64; 2], [Score; 2])>(puzzle.area()),
        )?;
        let per_block = (BLOCK_CELLS * puzzle.placements().len() / placed_cells.max(1)).max(1);
        let mut blocks = Vec::new();
        for start in puzzle.placements().step_by(per_block) {
            let end = puzzle.placements().end.min(start + per_block as Id);
            let block = Block::new(start..end, instance, first);
            claim.add(bytes_of::<f64>(block.of_cells.len() + block.of_tiles.len()))?;
            blocks.push(block);
        }
        let resources = resources(instance, &first.list);
        let crowding = placed_cells.max(1) as f64 / puzzle.area().max(1) as f64;
        Ok(Self {
            instance,
            first: first.list.clone(),
            blocks,
            changes: vec![0.0; resources.len()],
            resources,
            balance: FIRST_STEP * crowding * error.max(1) as f64,
            _claim: claim,
        })
    }

    /// A solver for a `subset` of the instance, which goes on from here and from its `first` prices.
    pub(crate) fn within<'s>(
        &self,
        subset: &'s Subset,
        first: &Prices,
    ) -> Result<PriceSolver<'s>, OutOfMemory> {
        let mut solver = PriceSolver::new(subset.instance(), first, 0)?;
        solver.balance = self.balance;
        let usages = solver.blocks.iter_mut().flat_map(|block| &mut block.usages);
        for (usage, &placement) in usages.zip(&subset.placements) {
            let per_block = self.blocks[0].usages.len();
            let block = &self.blocks[placement as usize / per_block];
            usage.amount = block.usages[placement as usize % per_block].amount;
            usage.anchor = usage.amount;
        }
        Ok(solver)
    }

    /// Goes on for a series of so many `rounds`.
    pub(crate) fn iterate(&mut self, rounds: usize, clock: &mut Clock) -> Result<Prices> {
        let mut demands = vec![0.0; self.resources.len()];
        for round in 0..rounds {
            let pull = (round + 1 < rounds).then(|| 1.0 / (round + 2) as f64);
            self.move_usages(pull, &mut demands, clock)?;
            self.move_prices(pull, &demands);
            clock.spend(demands.len() / 2)?;
        }
        self.move_anchors();

        let mut list = self.first.clone();
        let prices = list.of_cells.iter_mut().chain(&mut list.of_tiles).chain([&mut list.fee]);
        for (price, &change) in prices.zip(&self.changes) {
            *price = price.saturating_add(change as Score);
        }
        Prices::near(list, self.instance, clock)
    }

    fn move_usages(
        &mut self,
        pull: Option<f64>,
        demands: &mut [f64],
        clock: &mut Clock,
    ) -> Result<()> {
        let Self { instance, ref changes, balance, .. } = *self;
        clock.map(self.blocks.iter_mut().collect(), |block, clock| {
            block.move_usages(instance, changes, balance, pull);
            clock.spend(instance.puzzle.cells_of_all(block.placements.clone()).len() / 3)
        })?;
        demands.fill(0.0);
        for block in &self.blocks {
            add(&mut demands[block.first_cell..], &block.of_cells);
            add(&mut demands[instance.puzzle.area()..], &block.of_tiles);
            demands[self.resources.len() - 1] += block.of_tiles.iter().sum::<f64>();
        }
        Ok(())
    }

    fn move_prices(&mut self, pull: Option<f64>, demands: &[f64]) {
        for (change, resource, demand) in izip!(&mut self.changes, &self.resources, demands) {
            // A resource that many placements want moves in smaller steps, or it would diverge.
            if resource.takers > 0.0 {
                let step = (demand - resource.supply) * self.balance / resource.takers;
                *change =
                    drawn(*change, (*change + step).max(resource.floor), resource.anchor, pull);
            }
        }
    }

    /// Ends a series of rounds, and weighs how far the prices have come against the usages.
    fn move_anchors(&mut self) {
        let mut of_prices = 0.0;
        for (resource, &change) in self.resources.iter_mut().zip(&self.changes) {
            let distance = change - std::mem::replace(&mut resource.anchor, change);
            of_prices += resource.takers * distance * distance;
        }
        let mut of_usages = 0.0;
        for block in &mut self.blocks {
            for (placement, usage) in block.placements.clone().zip(&mut block.usages) {
                let distance = usage.amount - std::mem::replace(&mut usage.anchor, usage.amount);
                of_usages +=
                    self.instance.puzzle.cells(placement).len() as f64 * distance * distance;
            }
        }
        let factor = ((of_prices / of_usages).sqrt() / self.balance).sqrt();
        if !factor.is_nan() {
            self.balance *= factor.clamp(0.25, 4.0);
        }
    }
}

impl Block {
    fn new(placements: Range<Id>, instance: Instance<'_>, first: &Prices) -> Self {
        let cells = instance.puzzle.cells_of_all(placements.clone());
        let first_cell = cells[0] as usize;
        let last_cell = cells.iter().max().map_or(first_cell, |&cell| cell as usize);
        let unused =
            |id: Id| Usage { amount: 0.0, anchor: 0.0, loss: first.losses[id as usize] as f64 };
        Self {
            usages: placements.clone().map(unused).collect(),
            placements,
            first_cell,
            of_cells: vec![0.0; last_cell + 1 - first_cell],
            of_tiles: vec![0.0; instance.stock.items().len()],
        }
    }

    fn move_usages(
        &mut self,
        instance: Instance<'_>,
        changes: &[f64],
        balance: f64,
        pull: Option<f64>,
    ) {
        let (of_cells, of_tiles) = changes.split_at(instance.puzzle.area());
        let fee = changes[changes.len() - 1];
        self.of_cells.fill(0.0);
        self.of_tiles.fill(0.0);
        for (placement, usage) in self.placements.clone().zip(&mut self.usages) {
            let tile = instance.tile(placement);
            let cells = instance.puzzle.cells(placement);
            let rise: f64 = cells.iter().map(|&cell| of_cells[cell as usize]).sum();
            let loss = usage.loss + rise + of_tiles[tile] + fee;
            let old = usage.amount;
            if loss >= 0.0 && old == 0.0 && usage.anchor == 0.0 {
                continue;
            }
            let new = (old - loss / (balance * (cells.len() + 2) as f64)).max(0.0);
            usage.amount = drawn(old, new, usage.anchor, pull);
            let demand = 2.0 * new - old;
            self.of_tiles[tile] += demand;
            for &cell in cells {
                self.of_cells[cell as usize - self.first_cell] += demand;
            }
        }
    }
}

fn resources(instance: Instance<'_>, first: &PriceList) -> Vec<Resource> {
    let Instance { puzzle, masks, stock, .. } = instance;
    let resource = |floor: f64, supply: usize, takers: usize| Resource {
        anchor: 0.0,
        floor,
        supply: supply as f64,
        takers: takers as f64,
    };
    let cell = |(cell, &price): (Id, &Score)| resource(-price as f64, 1, masks.over(cell).len());
    let mut resources = puzzle.all_cells().zip(&first.of_cells).map(cell).collect_vec();

    let mut takers = vec![0; stock.items().len()];
    for tile in puzzle.placements().map(|placement| instance.tile(placement)) {
        takers[tile] += usize::from(stock.can_run_out(tile));
    }
    for (&price, item, takers) in izip!(&first.of_tiles, stock.items(), takers) {
        resources.push(resource(-price as f64, item.copies, takers));
    }
    let takers = instance.copies().map_or(0, |_| puzzle.placements().len());
    resources.push(resource(f64::NEG_INFINITY, instance.copies().unwrap_or(0), takers));
    resources
}

/// Twice the way from `old` to `new`, and then a share back to the `anchor`. The last round of a
/// series has no such `pull`.
#[inline]
fn drawn(old: f64, new: f64, anchor: f64, pull: Option<f64>) -> f64 {
    pull.map_or(new, |pull| (1.0 - pull) * (2.0 * new - old) + pull * anchor)
}

fn add(totals: &mut [f64], amounts: &[f64]) {
    for (total, amount) in totals.iter_mut().zip(amounts) {
        *total += amount;
    }
}
