//! What the tiles are worth, how many there are, and the most that so many cells could hold.
//!
//! If shapes are ignored, a packing is a knapsack: each tile weighs its area. A table of the best
//! value for each capacity solves that exactly, in O(capacity × log copies) for each tile. The
//! *fractional* knapsack may cut a tile. It takes the densest tiles first, needs no table, and is
//! never less than the exact one.

use itertools::Itertools;
use num_integer::gcd;

use super::Score;
use crate::math::sort;
use crate::puzzle::Puzzle;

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
    /// Tiles that agree in this are *twins*: each can lie wherever the other can.
    pub(crate) shape: usize,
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

    /// The `items` for a puzzle. A tile that fits nowhere in it would only loosen the bounds.
    pub(crate) fn of_puzzle(items: &[Item], puzzle: &Puzzle) -> Self {
        let mut fitting = items.iter().map(|&item| Item { copies: 0, ..item }).collect_vec();
        for placement in puzzle.placements() {
            let tile = puzzle.tiles(placement)[0];
            fitting[tile] = items[tile];
        }
        Self::new(fitting, puzzle.area())
    }

    /// The same, with the scores that the tiles have on a board that is no smaller.
    pub(super) fn scaled_like(self, whole: &Self) -> Self {
        Self { scale: whole.scale, ..self }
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

    /// The most cells that a packing can cover, if it has no more than so many `placements`.
    pub(crate) fn most_covered(&self, placements: Option<usize>) -> usize {
        let in_stock: usize = self.items.iter().map(|item| item.copies * item.area).sum();
        let by_placements = placements.unwrap_or(usize::MAX).saturating_mul(self.largest_area());
        in_stock.min(by_placements).min(self.area)
    }

    /// The area of the largest tile that has any copies, or else 0.
    pub(crate) fn largest_area(&self) -> usize {
        self.densest_first.iter().map(|&tile| self.items[tile].area).max().unwrap_or(0)
    }

    /// Whether a packing could have room for more copies of `tile` than there are.
    pub(crate) fn can_run_out(&self, tile: usize) -> bool {
        let item = self.items[tile];
        item.copies < self.area / item.area
    }

    /// The tiles that have any copies, in groups of twins, each with the most valuable first.
    pub(super) fn twins(&self) -> Vec<Vec<usize>> {
        let mut tiles = self.densest_first.clone();
        let shape = |&tile: &usize| self.items[tile].shape;
        sort::by_key(&mut tiles, shape);
        tiles.chunk_by(|one, other| shape(one) == shape(other)).map(<[_]>::to_vec).collect()
    }

    /// A value, scaled so that its fractions are whole numbers. The greatest value on every cell
    /// comes to at most 2⁶¹.
    #[inline]
    pub(crate) fn score(&self, value: u64) -> Score {
        Score::from(value) * Score::from(self.scale)
    }

    /// The greatest value that is within a score.
    pub(crate) fn value(&self, score: Score) -> u64 {
        u64::try_from(score.max(0) / Score::from(self.scale)).unwrap_or(u64::MAX)
    }

    /// How many of so many `cells` must stay empty, since the areas have a common divisor.
    #[inline]
    pub(super) fn left_over(&self, cells: usize) -> usize {
        cells % self.area_unit
    }

    /// The greatest value for each cell that any tile has, scaled.
    pub(crate) fn density(&self) -> u64 {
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
        let mut room = cells - self.left_over(cells);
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
