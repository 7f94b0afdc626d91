//! The candidates as an instance for the engines, and a first guess at its prices.

use std::cmp::Reverse;

use grid_core::{Cell, Size};
use itertools::Itertools;

use super::candidates::{Candidate, Lister};
use crate::engine::packing::clock::Clock;
use crate::engine::packing::masks::Masks;
use crate::engine::packing::prices::{PriceList, Prices};
use crate::engine::packing::stock::{Item, Stock};
use crate::engine::packing::subset::Supplies;
use crate::engine::packing::weights::Weights;
use crate::engine::packing::{Instance, Score};
use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result};

/// The steps that it takes to list one cell of one candidate.
const STEPS_TO_LIST: usize = 5;

pub(super) struct WeightedBoard {
    puzzle: Puzzle,
    masks: Masks,
    stock: Stock,
    weights: Weights,
    /// The score of each cell.
    scores: Vec<Score>,
    /// The index of each placement among the candidates.
    pub(super) candidates: Vec<Id>,
    _claim: Claim,
}

impl WeightedBoard {
    /// The cells that the `candidates` cover, numbered along the shorter side of the grid.
    pub(super) fn new(
        lister: &Lister<'_>,
        candidates: &[Candidate],
        supplies: Supplies<'_>,
        clock: &mut Clock,
    ) -> Result<Self> {
        let area_of = |&candidate: &Candidate| supplies.items[lister.tile(candidate)].area;
        let placed_cells: usize = candidates.iter().map(area_of).sum();
        clock.book(STEPS_TO_LIST * placed_cells)?;
        let memory = &clock.run().memory;
        let size = lister.grid.size();
        let most_cells = size.area().min(placed_cells);
        let ids = size.area() + candidates.len();
        let _claim = memory.reserve(bytes_of::<Id>(ids) + bytes_of::<[Score; 2]>(most_cells))?;

        let (cells, numbers) = numbered(lister, candidates);
        let number = |cell: usize| numbers[cell].checked_sub(1);
        let first = |&candidate| lister.cells(candidate).filter_map(number).fold(Id::MAX, Id::min);
        let by_first = Lists::grouped(cells.len(), candidates.iter().map(first).zip(0..));
        let (neighbours, placements) = (4 * cells.len(), candidates.len());
        let capacity = Capacity { cells: cells.len(), neighbours, placements, placed_cells };
        let mut builder = Builder::new(&capacity, supplies.items.len(), memory)?;
        let mut sorted = Vec::new();
        for (&cell, id) in cells.iter().zip(0..) {
            let beside = size.neighbours(lister.place(cell));
            builder.add_cell(beside.filter_map(|it| number(it.row * size.columns + it.column)));
            for &index in by_first.get(id) {
                let candidate = candidates[index as usize];
                sorted.clear();
                sorted.extend(lister.cells(candidate).filter_map(number));
                sorted.sort_unstable();
                builder.add_placement(lister.tile(candidate), sorted.iter().copied());
            }
        }
        let puzzle = builder.finish(Vec::new());
        let scores = by_first.items().iter().map(|&index| candidates[index as usize].score());
        Ok(Self {
            masks: Masks::new(&puzzle)?,
            stock: Stock::of_puzzle(supplies.items, &puzzle),
            weights: Weights::new(scores, supplies.copies, memory)?,
            puzzle,
            scores: cells.iter().map(|&cell| lister.score(cell)).collect(),
            candidates: by_first.into_items_and_bounds().0,
            _claim,
        })
    }

    pub(super) fn instance(&self) -> Instance<'_> {
        let Self { puzzle, masks, stock, weights, .. } = self;
        Instance { puzzle, masks, stock, weights: Some(weights) }
    }

    /// The lower of two guesses, given the placements of a good packing.
    ///
    /// If the tiles lie close together, they cover about the best cells that they have room for. If
    /// they lie apart, each that is limited is worth about as much as the worst that is `laid`.
    pub(super) fn first_prices(&self, laid: &[Id], clock: &mut Clock) -> Result<Prices> {
        let instance = self.instance();
        let level = self.level();
        let of_cells = self.scores.iter().map(|score| score - level).collect();
        let close = self.prices(of_cells, |item| level * item.area as Score, clock)?;
        let worst = laid.iter().map(|&placement| instance.score(placement)).min().unwrap_or(0);
        let apart = self.prices(vec![0; self.scores.len()], |_| worst, clock)?;
        Ok(if apart.bound(instance) < close.bound(instance) { apart } else { close })
    }

    /// The score of the best cell that there are no tiles left for, if that matters.
    fn level(&self) -> Score {
        let covered = self.stock.most_covered(self.instance().copies());
        let mut scores = self.scores.iter().copied().map(Reverse).collect_vec();
        let is_fixed = self.instance().copies().is_some();
        if covered >= scores.len() && !is_fixed {
            return 0;
        }
        let Reverse(level) = *scores.select_nth_unstable(covered.min(self.scores.len() - 1)).1;
        if is_fixed {
            level
        } else {
            level.max(0)
        }
    }

    /// Prices near these for the cells, and for a copy of each tile.
    fn prices(
        &self,
        of_cells: Vec<Score>,
        of_copy: impl Fn(&Item) -> Score,
        clock: &mut Clock,
    ) -> Result<Prices> {
        let items = self.stock.items();
        let in_stock = items.iter().filter(|item| item.copies > 0);
        let fee = self.instance().copies().and(in_stock.map(&of_copy).max()).unwrap_or(0);
        let of_tiles = items.iter().map(|item| of_copy(item) - fee).collect();
        Prices::near(PriceList { of_cells, of_tiles, fee }, self.instance(), clock)
    }
}

/// The cells that the `candidates` cover, and for each of the grid's its number from 1, or else 0.
fn numbered(lister: &Lister<'_>, candidates: &[Candidate]) -> (Vec<usize>, Vec<Id>) {
    let size @ Size { rows, columns } = lister.grid.size();
    let mut numbers = vec![0; size.area()];
    let mut cells = Vec::new();
    for cell in candidates.iter().flat_map(|&candidate| lister.cells(candidate)) {
        if std::mem::replace(&mut numbers[cell], 1) == 0 {
            cells.push(cell);
        }
    }
    cells.sort_unstable_by_key(|&cell| {
        let Cell { row, column } = lister.place(cell);
        if rows < columns {
            column * rows + row
        } else {
            cell
        }
    });
    for (&cell, number) in cells.iter().zip(1..) {
        numbers[cell] = number;
    }
    (cells, numbers)
}
