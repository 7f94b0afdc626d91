//! Some placements of an instance, as an instance of their own.

use itertools::Itertools;

use super::clock::Clock;
use super::masks::Masks;
use super::stock::{Item, Stock};
use super::weights::Weights;
use super::Instance;
use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::lists::Lists;
use crate::puzzle::parts::{self, Split};
use crate::puzzle::{flood, Id, Part, Puzzle};
use crate::runtime::{bytes_of, Claim, OutOfMemory, Result};

/// The steps that it takes to copy one cell of one placement, and to try it in several orders.
const STEPS_TO_COPY: usize = 4;
const STEPS_TO_ARRANGE: usize = 10;
const ABSENT: Id = Id::MAX;

/// What a packing of a subset may use.
#[derive(Clone, Copy)]
pub(crate) struct Supplies<'s> {
    pub(crate) items: &'s [Item],
    /// The number of placements, if that is fixed.
    pub(crate) copies: Option<usize>,
}

impl<'s> Supplies<'s> {
    pub(crate) fn of(instance: Instance<'s>) -> Self {
        Self { items: instance.stock.items(), copies: instance.copies() }
    }
}

pub(crate) struct Subset {
    puzzle: Puzzle,
    masks: Masks,
    stock: Stock,
    weights: Option<Weights>,
    /// What each cell and each placement is in the whole.
    pub(super) cells: Vec<Id>,
    pub(crate) placements: Vec<Id>,
    _claim: Claim,
}

impl Subset {
    /// The `kept` placements, on the cells that they cover. Those stay in their order.
    pub(crate) fn new(
        whole: Instance<'_>,
        kept: &[Id],
        supplies: Supplies<'_>,
        clock: &mut Clock,
    ) -> Result<Self> {
        clock.book(STEPS_TO_COPY * placed_cells(whole.puzzle, kept))?;
        Ok(Self::in_order(whole, covered(whole.puzzle, kept), kept, supplies)?)
    }

    /// The same, part by part, each in the cheaper to sweep of its order and a flood.
    pub(crate) fn arranged(
        whole: Instance<'_>,
        kept: &[Id],
        clock: &mut Clock,
    ) -> Result<(Self, Vec<Part>)> {
        clock.book((STEPS_TO_COPY + STEPS_TO_ARRANGE) * placed_cells(whole.puzzle, kept))?;
        let cells = covered(whole.puzzle, kept);
        let (plain, _) = restricted(whole.puzzle, &cells, kept)?;
        let Split { cells: mut order, bounds } = parts::split(&plain);
        let mut flooded = order.clone();
        for (&start, &end) in bounds.iter().tuple_windows() {
            flood::sort(&plain, &mut flooded[start as usize..end as usize]);
        }
        let mut parts = Part::between(&bounds, &plain.renumbered(&order)?);
        let rivals = Part::between(&bounds, &plain.renumbered(&flooded)?);
        for (part, rival) in parts.iter_mut().zip(rivals) {
            if rival.cost.is_well_below(part.cost) {
                let range = rival.cells.start as usize..rival.cells.end as usize;
                order[range.clone()].copy_from_slice(&flooded[range]);
                *part = rival;
            }
        }
        let order = order.iter().map(|&cell| cells[cell as usize]).collect();
        Ok((Self::in_order(whole, order, kept, Supplies::of(whole))?, parts))
    }

    fn in_order(
        whole: Instance<'_>,
        cells: Vec<Id>,
        kept: &[Id],
        supplies: Supplies<'_>,
    ) -> Result<Self, OutOfMemory> {
        let memory = whole.puzzle.memory();
        let _claim = memory.reserve(bytes_of::<Id>(cells.len() + kept.len()))?;
        let (puzzle, placements) = restricted(whole.puzzle, &cells, kept)?;
        let scores = placements.iter().map(|&placement| whole.score(placement));
        let weights = whole.weights.map(|_| Weights::new(scores, supplies.copies, memory));
        Ok(Self {
            masks: Masks::new(&puzzle)?,
            stock: Stock::of_puzzle(supplies.items, &puzzle).scaled_like(whole.stock),
            weights: weights.transpose()?,
            puzzle,
            cells,
            placements,
            _claim,
        })
    }

    pub(crate) fn instance(&self) -> Instance<'_> {
        let Self { puzzle, masks, stock, weights, .. } = self;
        Instance { puzzle, masks, stock, weights: weights.as_ref() }
    }

    /// What some of its placements are in the whole.
    pub(crate) fn in_whole(&self, placements: &[Id]) -> Vec<Id> {
        placements.iter().map(|&placement| self.placements[placement as usize]).collect()
    }

    /// Those of its placements that in the whole are `wanted`.
    pub(crate) fn those(&self, wanted: impl Fn(Id) -> bool) -> Vec<Id> {
        let is_wanted = |&placement: &Id| wanted(self.placements[placement as usize]);
        self.puzzle.placements().filter(is_wanted).collect()
    }
}

fn placed_cells(puzzle: &Puzzle, placements: &[Id]) -> usize {
    placements.iter().map(|&placement| puzzle.cells(placement).len()).sum()
}

/// The cells of some `placements`, which are in rising order.
fn covered(puzzle: &Puzzle, placements: &[Id]) -> Vec<Id> {
    let Some(&first) = placements.first() else { return Vec::new() };
    let start = puzzle.cells(first)[0];
    let last = placements.iter().map(|&placement| puzzle.last(placement)).fold(start, Id::max);
    let mut is_covered = vec![false; (last - start + 1) as usize];
    for &cell in placements.iter().flat_map(|&placement| puzzle.cells(placement)) {
        is_covered[(cell - start) as usize] = true;
    }
    (start..=last).filter(|&cell| is_covered[(cell - start) as usize]).collect()
}

/// The puzzle of the `kept` placements on `cells`, and what each of its placements is in `whole`.
fn restricted(whole: &Puzzle, cells: &[Id], kept: &[Id]) -> Result<(Puzzle, Vec<Id>), OutOfMemory> {
    let (start, last) = cells.iter().copied().minmax().into_option().unwrap_or_default();
    let mut numbers = vec![ABSENT; (last - start + 1) as usize];
    for (&cell, number) in cells.iter().zip(0..) {
        numbers[(cell - start) as usize] = number;
    }
    let number = |&cell: &Id| {
        numbers.get(cell.wrapping_sub(start) as usize).copied().filter(|&it| it != ABSENT)
    };
    let cells_of = |placement: Id| whole.cells(placement).iter().filter_map(number);
    let first = |placement: Id| cells_of(placement).min().expect("a placement has a cell");
    let by_first = Lists::grouped(cells.len(), kept.iter().map(|&it| (first(it), it)));

    let capacity = Capacity {
        cells: cells.len(),
        neighbours: cells.iter().map(|&cell| whole.neighbours(cell).len()).sum(),
        placements: kept.len(),
        placed_cells: placed_cells(whole, kept),
    };
    let tiles = kept.iter().map(|&placement| whole.tiles(placement)[0] + 1).max().unwrap_or(0);
    let mut builder = Builder::new(&capacity, tiles, whole.memory())?;
    let mut sorted = Vec::new();
    for (&cell, new) in cells.iter().zip(0..) {
        builder.add_cell(whole.neighbours(cell).iter().filter_map(number));
        for &placement in by_first.get(new) {
            sorted.clear();
            sorted.extend(cells_of(placement));
            sorted.sort_unstable();
            builder.add_placement(whole.tiles(placement)[0], sorted.iter().copied());
        }
    }
    Ok((builder.finish(Vec::new()), by_first.into_items_and_bounds().0))
}
