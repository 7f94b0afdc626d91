//! What the tiles are worth, how many there are, and the most that so many cells could hold.
//!
//! If shapes are ignored, a packing is a knapsack: each tile weighs its area. A table of the best
//! value for each capacity solves that exactly, in O(capacity × log copies) for each tile. The
//! *fractional* knapsack may cut a tile. It takes the densest tiles first, needs no table, and is
//! never less than the exact one.

use itertools::Itertools;
use num_integer::gcd;

use crate::math::sort;

/// The exact knapsack is used if its capacity times the number of tiles is no more than this.
const LARGEST_TABLE: usize = 1 << 14;

/// One kind of tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub(crate) area: usize,
    /// Below 2³², so that the total of a board stays below 2⁵⁷.
    pub(crate) value: u64,
    /// The most that a packing may use.
    pub(crate) copies: usize,
}

impl Item {
    /// Lets a knapsack use this tile too. `best[c]` is the greatest value that `c` cells hold.
    pub(super) fn add_to(self, best: &mut [u64]) {
        // Bundles of 1, 2, 4, … copies and a remainder add up to any number of copies.
        let mut left = self.copies;
        let mut bundle = 1;
        while left > 0 {
            let copies = bundle.min(left);
            let area = copies * self.area;
            for capacity in (area..best.len()).rev() {
                let with_bundle = best[capacity - area] + copies as u64 * self.value;
                best[capacity] = best[capacity].max(with_bundle);
            }
            left -= copies;
            bundle *= 2;
        }
    }
}

/// The tiles for a board of some area.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    items: Vec<Item>,
    area: usize,
    /// The tiles that have any copies, by falling value for each cell, and then by falling area.
    densest_first: Vec<usize>,
    /// Every packing's value is a multiple of this.
    value_unit: u64,
    /// Every packing's area is a multiple of this.
    area_unit: usize,
    scale: u64,
}

impl Stock {
    /// The `items`, with no more copies than so much `area` has room for.
    pub(crate) fn new(items: impl IntoIterator<Item = Item>, area: usize) -> Self {
        let fitted = |item: Item| Item { copies: item.copies.min(area / item.area), ..item };
        let items = items.into_iter().map(fitted).collect_vec();
        let mut densest_first = items.iter().positions(|item| item.copies > 0).collect_vec();
        sort::by(&mut densest_first, |&one, &other| {
            let [one, other] = [items[one], items[other]];
            let by_density = (other.value * one.area as u64).cmp(&(one.value * other.area as u64));
            by_density.then(other.area.cmp(&one.area))
        });
        let usable = densest_first.iter().map(|&tile| items[tile]);
        let value_unit = usable.clone().map(|item| item.value).fold(0, gcd).max(1);
        let area_unit = usable.map(|item| item.area).fold(0, gcd).max(1);
        let greatest_value = items.iter().map(|item| item.value).max().unwrap_or(1);
        let scale = (1 << 61) / (greatest_value * area.max(1) as u64);
        Self { items, area, densest_first, value_unit, area_unit, scale }
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(crate) fn area(&self) -> usize {
        self.area
    }

    pub(crate) fn densest_first(&self) -> &[usize] {
        &self.densest_first
    }

    /// Whether a packing could have room for more copies of `tile` than there are.
    pub(crate) fn can_run_out(&self, tile: usize) -> bool {
        let item = self.items[tile];
        item.copies < self.area / item.area
    }

    /// Fractions of a value are held as whole numbers, by multiplying them by this. The greatest
    /// value on every cell then comes to at most 2⁶¹.
    pub(super) fn scale(&self) -> u64 {
        self.scale
    }

    /// The greatest value for each cell that any tile has, scaled.
    pub(super) fn density(&self) -> u64 {
        let densest = self.densest_first.first().map(|&tile| self.items[tile]);
        densest.map_or(self.scale, |item| item.value * self.scale / item.area as u64)
    }

    /// The greatest total up to `bound` that the values might add up to.
    pub(crate) fn rounded_down(&self, bound: u64) -> u64 {
        bound - bound % self.value_unit
    }

    /// The least total above `value` that the values might add up to.
    pub(crate) fn next_above(&self, value: u64) -> u64 {
        self.rounded_down(value) + self.value_unit
    }

    /// No packing is worth more than this.
    pub(crate) fn bound(&self) -> u64 {
        if self.area * self.densest_first.len() > LARGEST_TABLE {
            let scaled = self.fractional(self.area, |tile| self.items[tile].copies);
            return self.rounded_down(scaled / self.scale);
        }
        let mut best = vec![0; self.area.min(LARGEST_TABLE) + 1];
        for item in &self.items {
            item.add_to(&mut best);
        }
        best[best.len() - 1]
    }

    /// The fractional knapsack of so many `cells`, scaled, with so many `copies` of each tile.
    #[inline]
    pub(super) fn fractional(&self, cells: usize, copies: impl Fn(usize) -> usize) -> u64 {
        let mut room = cells - cells % self.area_unit;
        let mut total = 0;
        for &tile in &self.densest_first {
            let Item { area, value, .. } = self.items[tile];
            let copies = copies(tile);
            if copies * area >= room {
                return total * self.scale + value * self.scale * room as u64 / area as u64;
            }
            room -= copies * area;
            total += copies as u64 * value;
        }
        total * self.scale
    }
}
