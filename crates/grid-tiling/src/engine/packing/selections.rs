//! Chooses the tiles first, the most valuable choice first, and then tries to fit them.
//!
//! With a dozen or two different pieces, a sweep's states hardly ever merge, for they differ in the
//! pieces that they have used. But few *selections* of pieces are both valuable and small enough,
//! and the first of those that fits is a best packing.
//!
//! A selection is made a tile at a time, from the largest. An exact knapsack of the smaller tiles
//! gives its *hope*, the most that it can come to, and a heap takes the greatest hope first. A
//! partial selection gets a short try: if the large pieces do not fit, no choice of small ones can
//! help. Complete ones are [fitted](mod@fit) in batches. At worst, both steps take exponential time.
//!
//! Of tiles with one shape, the most valuable are taken first, and all are fitted as copies of one.

mod batch;
mod fit;
mod possible;
mod shading;
mod tally;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::slice;

use super::clock::Clock;
use super::{Findings, Instance};
use crate::math::bits::{Bits, U1024, U256};
use crate::math::sort;
use crate::puzzle::Symmetry;
use crate::runtime::{bytes_of, Claim, OutOfMemory, Result};
use batch::{Members, SelectionBatch, Shape};
use fit::{fit, BatchResult, Share};
use shading::Shading;

/// The steps that a batch gets at first. They double whenever they run out.
const FIRST_STEPS: u64 = 1 << 17;
/// A search of at least so many steps is cut into shares, for the threads.
const STEPS_FOR_THREADS: u64 = 1 << 22;
const SHARES: usize = 16;
/// A partial selection gets the steps of a batch, divided by this.
const PARTIAL_TRIES: u64 = 256;
/// The steps that it takes to pass one piece through one shading.
const STEPS_TO_SHADE: usize = 16;

/// How many copies are taken of the largest few tiles. The greatest is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Selection {
    hope: u64,
    /// The number of tiles that are decided.
    depth: usize,
    /// The cells that are left over.
    room: usize,
    value: u64,
    copies: Vec<usize>,
}

pub(crate) struct Selections<'t> {
    instance: Instance<'t>,
    largest_first: Vec<usize>,
    shapes: Vec<Shape>,
    /// `to_come[d][c]` is the most that `c` cells hold of the tiles in `largest_first[d..]`.
    to_come: Vec<Vec<u64>>,
    shadings: Vec<Shading>,
    symmetries: Vec<Symmetry>,
    heap: BinaryHeap<Selection>,
    /// Complete selections that have left the heap and are not settled, the most valuable first.
    batch: Vec<Selection>,
    batch_size: usize,
    steps: u64,
    heap_claim: Claim,
    _table_claim: Claim,
}

impl<'t> Selections<'t> {
    pub(crate) fn suit(instance: Instance<'_>) -> bool {
        instance.puzzle.area() <= U1024::WIDTH
    }

    /// Each of the `shadings` says which cells are dark. Any will do; a good one saves time.
    /// Each cell must have a placement, and so must each tile that is in stock.
    pub(crate) fn new(
        instance: Instance<'t>,
        mut symmetries: Vec<Symmetry>,
        shadings: &[Vec<bool>],
    ) -> Result<Self, OutOfMemory> {
        let Instance { puzzle, stock, .. } = instance;
        let room = puzzle.area();
        let mut largest_first = stock.densest_first().to_vec();
        sort::by_key(&mut largest_first, |&tile| Reverse(stock.items()[tile].area));
        let table_bytes = bytes_of::<u64>((largest_first.len() + 1) * (room + 1));
        let _table_claim = puzzle.memory().reserve(table_bytes)?;
        let mut best = vec![0; room + 1];
        let mut to_come = vec![best.clone()];
        for &tile in largest_first.iter().rev() {
            stock.items()[tile].add_to(&mut best);
            to_come.push(best.clone());
        }
        to_come.reverse();

        // A symmetry that swaps two tiles would change the selection.
        symmetries.retain(|symmetry| symmetry.tiles.is_sorted());
        let copies = vec![0; stock.items().len()];
        let nothing = Selection { hope: best[room], depth: 0, room, value: 0, copies };
        Ok(Self {
            instance,
            largest_first,
            shapes: Shape::all(instance),
            to_come,
            shadings: shadings.iter().map(|is_dark| Shading::new(instance, is_dark)).collect(),
            symmetries,
            heap: BinaryHeap::from([nothing]),
            batch: Vec::new(),
            batch_size: 1,
            steps: FIRST_STEPS,
            heap_claim: Claim::new(puzzle.memory()),
            _table_claim,
        })
    }

    /// Tries the next batch for a packing that is worth at least `wanted`. That must not fall from
    /// one call to the next, and must pass any packing that was found.
    pub(crate) fn search(&mut self, wanted: u64, clock: &mut Clock<'_>) -> Result<Findings> {
        self.batch.retain(|selection| selection.value >= wanted);
        self.fill_batch(wanted, clock)?;
        let outcome = self.fit(&self.batch, self.steps, clock)?;
        if outcome.is_settled {
            self.batch.clear();
        } else {
            self.steps = self.steps.saturating_mul(2);
        }
        self.batch_size = Members::WIDTH.min(4 * self.batch_size);

        let (packing, value) = outcome.fitted.unzip();
        let unsettled = self.batch.first().or(self.heap.peek()).map_or(0, |best| best.hope);
        let bound = unsettled.max(value.unwrap_or(wanted.saturating_sub(1)));
        let stock = self.instance.stock;
        Ok(Findings { packing, bound: stock.score(stock.rounded_down(bound)) })
    }

    fn fill_batch(&mut self, wanted: u64, clock: &mut Clock<'_>) -> Result<()> {
        let last_step = clock.steps().saturating_add(self.steps);
        while self.batch.len() < self.batch_size && clock.steps() < last_step {
            let Some(selection) = self.heap.pop().filter(|best| best.hope >= wanted) else {
                self.heap.clear();
                break;
            };
            clock.spend(50 + selection.copies.len())?;
            if selection.value == selection.hope {
                if self.is_shaded_evenly(&selection, clock)? {
                    self.batch.push(selection);
                }
            } else if self.may_fit(&selection, clock)? {
                self.extend(&selection, wanted)?;
            }
        }
        Ok(())
    }

    fn is_shaded_evenly(&self, selection: &Selection, clock: &mut Clock<'_>) -> Result<bool> {
        let copies = &selection.copies;
        clock.spend(STEPS_TO_SHADE * self.shadings.len() * copies.iter().sum::<usize>())?;
        let area = self.instance.puzzle.area() - selection.room;
        Ok(self.shadings.iter().all(|shading| shading.allows(copies, area)))
    }

    /// Whether a partial selection survives a short try, or is not worth one.
    fn may_fit(&self, selection: &Selection, clock: &mut Clock<'_>) -> Result<bool> {
        let last_tile = self.largest_first[..selection.depth].last();
        let is_new = last_tile.is_some_and(|&tile| selection.copies[tile] > 0);
        // A selection that is nearly complete has few extensions, and batches settle those sooner.
        let is_roomy = 2 * selection.room >= self.instance.puzzle.area();
        if !(is_new && is_roomy) {
            return Ok(true);
        }
        let outcome = self.fit(slice::from_ref(selection), self.steps / PARTIAL_TRIES, clock)?;
        Ok(outcome.fitted.is_some() || !outcome.is_settled)
    }

    /// Puts the selection back with each number of copies of the next tile.
    fn extend(&mut self, selection: &Selection, wanted: u64) -> Result<(), OutOfMemory> {
        let tile = self.largest_first[selection.depth];
        let items = self.instance.stock.items();
        let item = items[tile];
        let is_better_and_left = |&other: &usize| {
            items[other].shape == item.shape && selection.copies[other] < items[other].copies
        };
        let must_wait = self.largest_first[..selection.depth].iter().any(is_better_and_left);
        let most = if must_wait { 0 } else { item.copies.min(selection.room / item.area) };
        let depth = selection.depth + 1;
        for taken in 0..=most {
            let room = selection.room - taken * item.area;
            let value = selection.value + taken as u64 * item.value;
            let hope = value + self.to_come[depth][room];
            if hope < wanted {
                continue;
            }
            // The heap may have doubled.
            let bytes = 2 * size_of::<Selection>() + size_of_val(&selection.copies[..]);
            self.heap_claim.raise_to((self.heap.len() + self.batch_size) * bytes)?;
            let mut copies = selection.copies.clone();
            copies[tile] = taken;
            self.heap.push(Selection { hope, depth, room, value, copies });
        }
        Ok(())
    }

    fn fit(
        &self,
        selections: &[Selection],
        steps: u64,
        clock: &mut Clock<'_>,
    ) -> Result<BatchResult> {
        let fit = match self.instance.puzzle.area() {
            0..=64 => fit::<u64>,
            65..=128 => fit::<u128>,
            129..=256 => fit::<U256>,
            _ => fit::<U1024>,
        };
        let batch = SelectionBatch::new(selections, &self.shapes, self.instance.stock);
        let count = if steps < STEPS_FOR_THREADS { 1 } else { SHARES };
        let shares = (0..count).map(|index| Share { index, count, steps: steps / count as u64 });
        let results = clock.map(shares.collect(), |share, clock| {
            fit(self.instance, &batch, &self.symmetries, share, clock)
        })?;
        let is_settled = results.iter().all(|result| result.is_settled);
        let fitted = results.into_iter().filter_map(|result| result.fitted);
        Ok(BatchResult { fitted: fitted.max_by_key(|&(_, value)| value), is_settled })
    }
}
