//! Checks whether a pattern shows that a region has no tiling.
//!
//! The weights under the tiles of a tiling add up to those of the region. So this lays each tile in
//! every place where it fits, and notes the weights under it. Then it works out, as for a knapsack,
//! what those can add up to when the tiles have the region's area.
//!
//! Nothing else makes a [`Colouring`], and it takes nothing from the search but the pattern. A fault
//! in the search can lose a reason, but cannot make a false one. The cost is that of listing the
//! placements, and for each tile a few passes over the area.

use std::collections::BTreeSet;

use grid_core::board::{Board, Square};
use grid_core::tiles::Tile;
use grid_core::{Cell, Offset};
use num_integer::gcd;

use super::allowance::{optional_area, Allowance};
use super::region::Region;
use crate::runtime::{bytes_of, Memory, OutOfMemory};
use crate::space::flat::lattice::Weights;

/// Weights for the cells of a board, whose total is not one that the tiles can cover.
///
/// Most often the weights are 1 for a dark cell and 0 for a light one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colouring {
    pub(super) pattern: Weights,
    /// The room that is coloured, unless the whole board is.
    pub(super) room: Option<Region>,
    /// The tiles in any tiling, if their areas settle that.
    pub(super) copies: Option<u64>,
    /// The open cells that have a weight.
    pub cells: usize,
    /// The sum of their weights.
    pub total: u64,
    /// What each tile that fits can cover.
    pub covers: Vec<Cover>,
    /// What tiles with that many cells can cover together. It does not include the total.
    pub possible: Totals,
}

impl Colouring {
    /// The weight of an open cell. If only one room of the board is coloured, the others have none.
    pub fn weight(&self, cell: Cell) -> Option<u8> {
        let is_coloured = self.room.as_ref().is_none_or(|room| room.contains(cell));
        is_coloured.then(|| self.pattern.weight(cell))
    }
}

/// What one tile can cover in a [`Colouring`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cover {
    /// The tile's name.
    pub tile: String,
    /// Each sum of the weights under it, in rising order.
    pub sums: Vec<u64>,
}

/// The numbers from `least` to `most`, in equal steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The first number.
    pub least: u64,
    /// The last number.
    pub most: u64,
    /// The step, which is 0 if there is only one number.
    pub step: u64,
}

impl Totals {
    fn just(number: u64) -> Self {
        Self { least: number, most: number, step: 0 }
    }

    /// The fewest totals that include all the `numbers`, unless there are none.
    pub(super) fn around(numbers: impl IntoIterator<Item = u64>) -> Option<Self> {
        numbers.into_iter().map(Self::just).reduce(Self::or)
    }

    fn contains(self, number: u64) -> bool {
        (self.least..=self.most).contains(&number)
            && (number - self.least).is_multiple_of(self.step)
    }

    fn or(self, other: Self) -> Self {
        let step = gcd(gcd(self.step, other.step), self.least.abs_diff(other.least));
        Self { least: self.least.min(other.least), most: self.most.max(other.most), step }
    }

    /// One of these, and so many `copies` of the `other`, which may all differ.
    fn plus(self, copies: u64, other: Self) -> Self {
        if copies == 0 {
            return self;
        }
        Self {
            least: self.least + copies * other.least,
            most: self.most + copies * other.most,
            step: gcd(self.step, other.step),
        }
    }
}

/// The colouring of `region` by `pattern`, if it shows that the `allowances` cannot tile the region.
pub(super) fn check(
    pattern: Weights,
    board: &Board,
    region: &Region,
    allowances: &[Allowance<'_>],
    memory: &Memory,
) -> Result<Option<Colouring>, OutOfMemory> {
    let mut covers = Vec::new();
    let mut fitting = Vec::new();
    let mut each_covers = Vec::new();
    for &allowance in allowances {
        let sums = sums_under(allowance.tile, &pattern, board, region);
        match Totals::around(sums.iter().copied()) {
            Some(each) => each_covers.push(each),
            // That a tile which must be used fits nowhere is a reason of another kind.
            None if allowance.least > 0 => return Ok(None),
            None => continue,
        }
        fitting.push(allowance);
        covers.push(Cover { tile: allowance.tile.name().to_owned(), sums });
    }
    let cells = region.area();
    let total = region.cells().map(|cell| u64::from(pattern.weight(cell))).sum();
    let Some(left) = optional_area(&fitting, cells as u64) else { return Ok(None) };
    let Some(possible) = possible_totals(&fitting, &each_covers, left, memory)? else {
        return Ok(None);
    };
    if possible.contains(total) {
        return Ok(None);
    }
    let copies = copies(&fitting, left);
    Ok(Some(Colouring { pattern, room: None, copies, cells, total, covers, possible }))
}

/// The sum of the weights under each placement of `tile` in `region`, without repeats.
fn sums_under(tile: &Tile, pattern: &Weights, board: &Board, region: &Region) -> Vec<u64> {
    let mut sums = BTreeSet::new();
    for shape in tile.orientations() {
        let offsets = shape.offsets();
        for first in region.cells() {
            let weight = |&offset: &Offset| {
                let cell = board.size().step(first, offset)?;
                (board[cell] == Square::Open).then(|| u64::from(pattern.weight(cell)))
            };
            sums.extend(offsets.iter().map(weight).sum::<Option<u64>>());
        }
    }
    sums.into_iter().collect()
}

/// What the tiles can cover together if the optional copies have exactly the area that is `left`,
/// unless they cannot have it. `each_covers` says what one copy of each can cover.
fn possible_totals(
    allowances: &[Allowance<'_>],
    each_covers: &[Totals],
    left: u64,
    memory: &Memory,
) -> Result<Option<Totals>, OutOfMemory> {
    let tiles = || allowances.iter().zip(each_covers);
    let unit = allowances.iter().map(Allowance::area).fold(left, gcd).max(1);
    let last = (left / unit) as usize;
    let _claim = memory.reserve(bytes_of::<Option<Totals>>(last + 1))?;

    // Entry `i` is for the required copies, and optional ones with `i` units of area.
    let mut table = vec![None; last + 1];
    let required =
        tiles().fold(Totals::just(0), |sum, (allowance, each)| sum.plus(allowance.least, *each));
    table[0] = Some(required);
    for (allowance, &each) in tiles() {
        let mut add = |copies: u64, to: usize| {
            let units = (copies * allowance.area() / unit) as usize;
            let Some(before) = to.checked_sub(units).and_then(|from| table[from]) else { return };
            let after = before.plus(copies, each);
            table[to] = Some(table[to].map_or(after, |other| after.or(other)));
        };
        if allowance.optional() >= left / allowance.area() {
            // Going up, an entry may take a copy on top of any that it has just taken.
            (0..=last).for_each(|to| add(1, to));
            continue;
        }
        // Going down, it takes a batch at most once. Batches of 1, 2, 4 and the rest make any number.
        let mut rest = allowance.optional();
        let mut batch = 1;
        while rest > 0 {
            (0..=last).rev().for_each(|to| add(batch, to));
            rest -= batch;
            batch = rest.min(2 * batch);
        }
    }
    Ok(table[last])
}

/// The number of tiles, if it does not depend on which optional ones fill the area that is `left`.
fn copies(allowances: &[Allowance<'_>], left: u64) -> Option<u64> {
    let required: u64 = allowances.iter().map(|allowance| allowance.least).sum();
    let optional = allowances.iter().filter(|it| it.optional() > 0 && it.area() <= left);
    let areas: BTreeSet<u64> = optional.map(Allowance::area).collect();
    match areas.first() {
        None => Some(required),
        Some(each) if areas.len() == 1 => Some(required + left / each),
        Some(_) => None,
    }
}
