//! Lays tiles on a grid of numbers so that they cover the largest total.
//!
//! 1. [`candidates`] lists the placements that may be needed, and the best are laid greedily.
//! 2. If that lays too few, an ordinary packing finds room for them, or proves that there is none.
//! 3. The candidates become a [`board`], for which [`proof`] finds the best packing.

mod board;
mod candidates;
mod heat_map;
mod proof;

use std::sync::Arc;
use std::time::Duration;

use grid_core::board::Square;
use grid_core::tiles::{Tile, TileSet};
use grid_core::values::Decimal;
use grid_core::Grid;
use itertools::Itertools;

use super::occupancy::Input;
use super::plan;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::{Item, Stock};
use crate::engine::packing::subset::Supplies;
use crate::engine::packing::Score;
use crate::progress::phase;
use crate::puzzle::Id;
use crate::runtime::{Claim, Result, Run};
use crate::space::{PlacedTile, Space, Tiling};
use board::WeightedBoard;
use candidates::{Candidate, Candidates, Lister};
use proof::{Outcome, Proof};

/// With more candidates than this, a time limit might pass before all are listed. So they are first
/// laid a band of rows at a time.
const MANY_CANDIDATES: usize = 1 << 19;

/// Tiles that lie on a grid of numbers without overlap, and what is known of the best that could.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightedPacking {
    tiling: Tiling,
    sums: Vec<Decimal>,
    value: Decimal,
    bound: Decimal,
}

impl WeightedPacking {
    /// The total of the cells that its tiles cover.
    pub fn value(&self) -> Decimal {
        self.value
    }

    /// No packing of the grid is worth more than this.
    pub fn bound(&self) -> Decimal {
        self.bound
    }

    /// Whether it is proved to be a best packing. Without a time limit it always is.
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }

    /// Its tiles, as a tiling of the cells that they cover.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// What each tile of the tiling covers.
    pub fn sums(&self) -> &[Decimal] {
        &self.sums
    }
}

/// There is no packing of so many copies.
pub(crate) struct TooFew {
    /// No packing has more tiles. It is `None` if the time ran out.
    pub(crate) most: Option<u64>,
}

/// A best packing of exactly so many `copies`, which are not 0, or of any number.
///
/// No cell of the `grid` is past `largest` in magnitude, and a missing one is NaN.
pub(crate) fn pack(
    (grid, largest): (&Grid<f64>, f64),
    set: &Arc<TileSet>,
    copies: Option<usize>,
    time_limit: Option<Duration>,
    run: &Run<'_>,
) -> Result<Result<WeightedPacking, TooFew>> {
    let area = grid.values().iter().filter(|value| !value.is_nan()).count();
    let stock = stock(set, area, copies);
    let (_claim, mut clock) = super::begin(stock.most_covered(copies), set, time_limit, run)?;
    let lister = Lister::new((grid, largest), set, &stock, copies);
    let mut search = Search {
        lister: &lister,
        stock: &stock,
        supplies: Supplies { items: stock.items(), copies },
        laid: Vec::new(),
        bound: None,
    };

    if lister.most().1 > MANY_CANDIDATES {
        let outcome = phase("filling greedily", || search.fill_by_bands(&mut clock.fork()));
        clock.optional(outcome)?;
    }
    clock.leave_time_for(stock.most_covered(copies));
    let outcome = phase("listing the candidates", || search.list_and_fill(&mut clock));
    let candidates = clock.optional(outcome)?;
    if let Some(copies) = copies.filter(|&copies| search.laid.len() < copies) {
        if let Some(too_few) = phase("finding room", || search.find_room(set, copies, &clock))? {
            return Ok(Err(too_few));
        }
    }
    if let Some(candidates) = candidates {
        log::debug!("engine: prices, sweeps and patches, on {} candidates", candidates.all.len());
        let outcome = phase("improving the packing", || search.prove(candidates, &mut clock));
        clock.optional(outcome)?;
    }
    Ok(Ok(search.into_packing(set)))
}

/// The first tile of each shape has the copies of all its twins. A supply of as many as are to be
/// laid is no limit, and need not be counted.
fn stock(tiles: &TileSet, area: usize, copies: Option<usize>) -> Stock {
    let item =
        |(shape, tile): (usize, &Tile)| Item { area: tile.area(), value: 1, copies: 0, shape };
    let mut items = tiles.tiles().iter().enumerate().map(item).collect_vec();
    for tile in tiles.tiles() {
        let supply = &mut items[super::first_twin(tiles, tile)].copies;
        *supply = supply.saturating_add(super::supply(tile));
        if copies.is_some_and(|copies| *supply >= copies) {
            *supply = usize::MAX;
        }
    }
    Stock::new(items, area)
}

struct Search<'a> {
    lister: &'a Lister<'a>,
    stock: &'a Stock,
    supplies: Supplies<'a>,
    /// The best packing so far, or one with too few copies.
    laid: Vec<Candidate>,
    bound: Option<Score>,
}

impl Search<'_> {
    fn fill_by_bands(&mut self, clock: &mut Clock) -> Result<()> {
        let rows = self.lister.grid.size().rows;
        let height = (MANY_CANDIDATES / 4).div_ceil(self.lister.most().0);
        let mut greedy = Greedy::new(self.lister, self.supplies, clock)?;
        let tops = (0..rows).step_by(height).collect_vec();
        for wave in tops.chunks(clock.run().threads().count()) {
            let list = |top: usize, clock: &mut Clock| {
                self.lister.list(top..rows.min(top + height), clock)
            };
            for band in clock.map(wave.to_vec(), list)? {
                let before = self.laid.len();
                greedy.lay(&band.all, &mut self.laid);
                clock.leave_time_for((self.laid.len() - before) * self.stock.largest_area());
            }
        }
        Ok(())
    }

    fn list_and_fill(&mut self, clock: &mut Clock) -> Result<Candidates> {
        let candidates = self.lister.list(0..self.lister.grid.size().rows, clock)?;
        clock.book(candidates.all.len())?;
        let mut laid = Vec::new();
        Greedy::new(self.lister, self.supplies, clock)?.lay(&candidates.all, &mut laid);
        let merit = |laid: &[Candidate]| (self.supplies.copies == Some(laid.len()), total(laid));
        if merit(&laid) > merit(&self.laid) {
            self.laid = laid;
        }
        Ok(candidates)
    }

    /// Lays so many `copies` with no regard to the numbers, or says why it cannot.
    fn find_room(
        &mut self,
        tiles: &TileSet,
        copies: usize,
        clock: &Clock,
    ) -> Result<Option<TooFew>> {
        let grid = self.lister.grid;
        let _claim = clock.run().memory.reserve(grid.size().area())?;
        let board = grid.map(|value| if value.is_nan() { Square::Blocked } else { Square::Open });
        let input = Input { board: &board, tiles, stock: self.stock };
        let best = plan::pack(input, Space::flat(&board), Some(copies as u64), &mut clock.fork())?;
        if best.bound < copies as u64 {
            return Ok(Some(TooFew { most: Some(best.bound) }));
        }
        let pieces = best.laid.placed_tiles().into_iter();
        self.laid = pieces.map(|piece| self.lister.covering(piece.tile, &piece.cells)).collect();
        self.laid.sort_unstable();
        self.laid.truncate(copies);
        Ok((self.laid.len() < copies).then_some(TooFew { most: None }))
    }

    fn prove(&mut self, mut candidates: Candidates, clock: &mut Clock) -> Result<()> {
        let is_listed = |candidate: &Candidate| candidates.all.binary_search(candidate).is_ok();
        let unlisted = self.laid.iter().copied().filter(|it| !is_listed(it)).collect_vec();
        candidates.extend(&unlisted)?;
        if candidates.all.is_empty() {
            self.bound = Some(0);
            return Ok(());
        }
        let board = WeightedBoard::new(self.lister, &candidates.all, self.supplies, clock)?;
        let candidate =
            |placement: Id| candidates.all[board.candidates[placement as usize] as usize];
        self.laid.sort_unstable();
        let is_laid = |&placement: &Id| self.laid.binary_search(&candidate(placement)).is_ok();
        let packing = board.instance().puzzle.placements().filter(is_laid).collect_vec();

        let prices = board.first_prices(&packing, clock)?;
        let proof = Proof::new(board.instance(), &packing, prices)?;
        let Outcome { packing, bound } = proof.finish(clock)?;
        self.laid = packing.into_iter().map(candidate).collect();
        self.bound = Some(bound);
        Ok(())
    }

    /// A bound for when there was no time for prices: the best cells, whatever their shape.
    fn rough_bound(&self) -> Score {
        let Lister { grid, scale, .. } = self.lister;
        let covered = self.stock.most_covered(self.supplies.copies);
        let gains = grid.values().iter().filter(|&&value| value > 0.0);
        let best = scale.score(gains.clone().copied().fold(0.0, f64::max));
        let all: Score = gains.map(|&value| scale.score(value)).sum();
        all.min(best * covered as Score)
    }

    fn into_packing(mut self, set: &Arc<TileSet>) -> WeightedPacking {
        let lister = self.lister;
        self.laid.sort_unstable_by_key(|&candidate| lister.cells(candidate).next());
        let twins = set.tiles().iter().map(|tile| set.positions(tile.shape())).collect_vec();
        let mut spare = set.tiles().iter().map(super::supply).collect_vec();
        let placed = |&candidate: &Candidate| {
            let mut twins = twins[lister.tile(candidate)].iter().copied();
            let tile =
                twins.find(|&twin| spare[twin] > 0).expect("a packing keeps to the supplies");
            spare[tile] -= 1;
            let cells = lister.cells(candidate).map(|cell| lister.place(cell)).collect();
            PlacedTile { tile, cells, unwrapped: None }
        };
        WeightedPacking {
            tiling: Tiling::new(set, self.laid.iter().map(placed).collect(), &[]),
            sums: self.laid.iter().map(|it| lister.scale.decimal(it.score())).collect(),
            value: lister.scale.decimal(total(&self.laid)),
            bound: lister.scale.decimal(self.bound.unwrap_or_else(|| self.rough_bound())),
        }
    }
}

fn total(candidates: &[Candidate]) -> Score {
    candidates.iter().map(|candidate| candidate.score()).sum()
}

/// Lays each candidate that it is shown, if there is still room and a copy for it.
struct Greedy<'a> {
    lister: &'a Lister<'a>,
    is_taken: Vec<bool>,
    spare: Vec<usize>,
    copies: Option<usize>,
    _claim: Claim,
}

impl<'a> Greedy<'a> {
    fn new(lister: &'a Lister<'a>, supplies: Supplies<'_>, clock: &Clock) -> Result<Self> {
        let area = lister.grid.size().area();
        let _claim = clock.run().memory.reserve(area)?;
        let spare = supplies.items.iter().map(|item| item.copies).collect();
        Ok(Self { lister, is_taken: vec![false; area], spare, copies: supplies.copies, _claim })
    }

    fn lay(&mut self, candidates: &[Candidate], laid: &mut Vec<Candidate>) {
        for &candidate in candidates {
            if self.copies == Some(laid.len()) {
                return;
            }
            let cells = self.lister.cells(candidate);
            let spare = &mut self.spare[self.lister.tile(candidate)];
            if *spare > 0 && !cells.clone().any(|cell| self.is_taken[cell]) {
                cells.for_each(|cell| self.is_taken[cell] = true);
                *spare -= 1;
                laid.push(candidate);
            }
        }
    }
}
