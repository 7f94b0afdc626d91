//! Sees a region and its tiles by the classes of a lattice, where a pattern is quick to try.

use grid_core::Cell;
use itertools::{iproduct, Itertools};
use num_integer::{gcd, Integer};

use super::allowance::Allowance;
use super::proof::Totals;
use super::region::Region;
use crate::math::sort;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};
use crate::space::flat::lattice::Lattice;
use crate::space::Bounds;

/// What a list takes beside its items: its head in a list that may be half empty, and its allocation.
const BYTES_PER_LIST: usize = 64;

pub(super) struct Census<'a> {
    pub(super) lattice: Lattice,
    /// The cells of the region in each class.
    pub(super) cells: Vec<u64>,
    /// The tiles that fit in the rectangle around the region.
    pub(super) tiles: Vec<TileClasses<'a>>,
    _claim: Claim,
}

/// The classes under one tile, for each way in which it can lie on the lattice.
pub(super) struct TileClasses<'a> {
    pub(super) allowance: Allowance<'a>,
    pub(super) classes: Vec<Vec<u16>>,
}

impl<'a> Census<'a> {
    /// Holes are ignored, so a tile may be given footprints that it cannot have.
    pub(super) fn new(
        lattice: Lattice,
        region: &Region,
        allowances: &[Allowance<'a>],
        memory: &'a Memory,
    ) -> Result<Self, OutOfMemory> {
        let bytes_per_class = allowances.iter().map(|allowance| {
            let footprint = bytes_of::<u16>(allowance.tile.area()) + BYTES_PER_LIST;
            footprint * allowance.tile.orientations().len()
        });
        let _claim = memory.reserve(lattice.classes() * bytes_per_class.sum::<usize>())?;
        let mut cells = vec![0; lattice.classes()];
        for segment in region.segments() {
            for column in segment.columns.clone().take(lattice.columns) {
                let repeats = (segment.columns.end - column).div_ceil(lattice.columns);
                cells[lattice.class(Cell::new(segment.row, column))] += repeats as u64;
            }
        }
        let bounds = region.bounds();
        let mut tiles = Vec::new();
        for &allowance in allowances {
            let classes = footprints(allowance, lattice, bounds);
            if !classes.is_empty() {
                tiles.push(TileClasses { allowance, classes });
            }
        }
        Ok(Self { lattice, cells, tiles, _claim })
    }

    /// The cells of all the footprints, which is what a try of one pattern costs.
    pub(super) fn size(&self) -> usize {
        self.tiles.iter().map(|tile| tile.classes.len() * tile.allowance.tile.area()).sum()
    }

    /// Whether the region's total by these `weights` seems to be out of the tiles' reach.
    pub(super) fn is_unbalanced(&self, weights: &[u8]) -> bool {
        let weighted = self.cells.iter().zip(weights);
        let mut total: i64 =
            weighted.map(|(&cells, &weight)| cells as i64 * i64::from(weight)).sum();
        let mut area = self.cells.iter().sum::<u64>() as i64;
        let mut shares = Vec::with_capacity(self.tiles.len());
        for TileClasses { allowance, classes } in &self.tiles {
            let sum = |classes: &Vec<u16>| {
                classes.iter().map(|&it| u64::from(weights[usize::from(it)])).sum()
            };
            let each = Totals::around(classes.iter().map(sum)).expect("the tile has a footprint");
            area -= (allowance.least * allowance.area()) as i64;
            total -= (allowance.least * each.least) as i64;
            shares.push(Share { allowance: *allowance, each });
        }
        // From here on, the required copies are taken as laid where they cover the least.
        let spread: u64 =
            shares.iter().map(|it| it.allowance.least * (it.each.most - it.each.least)).sum();
        let most = spread as i64 + greatest(&mut shares, area, |each| each.most as i64);
        let least = -greatest(&mut shares, area, |each| -(each.least as i64));
        !(least..=most).contains(&total) || has_wrong_remainder(&shares, area, total)
    }
}

fn footprints(allowance: Allowance<'_>, lattice: Lattice, bounds: Bounds) -> Vec<Vec<u16>> {
    let Bounds { corner, size } = bounds;
    let mut footprints = Vec::new();
    for shape in allowance.tile.orientations() {
        let rows = (size.rows + 1).saturating_sub(shape.size().rows);
        let columns = (size.columns + 1).saturating_sub(shape.size().columns);
        // If a whole course of a brick fits across, the courses below it bring nothing new.
        let enough_rows = if columns < lattice.columns { lattice.classes() } else { lattice.rows };
        for (down, across) in iproduct!(0..rows.min(enough_rows), 0..columns.min(lattice.columns)) {
            let class = |cell: &Cell| {
                let moved =
                    Cell::new(corner.row + down + cell.row, corner.column + across + cell.column);
                lattice.class(moved) as u16
            };
            footprints.push(shape.cells().iter().map(class).sorted_unstable().collect_vec());
        }
    }
    sort::by(&mut footprints, Ord::cmp);
    footprints.dedup();
    footprints
}

/// A tile, and what each copy of it can cover.
struct Share<'a> {
    allowance: Allowance<'a>,
    each: Totals,
}

/// The greatest `value` of optional copies with so much `area`, if the last may be cut to fit.
fn greatest(shares: &mut [Share<'_>], mut area: i64, value: impl Fn(Totals) -> i64) -> i64 {
    let scaled = |share: &Share<'_>, by: &Share<'_>| value(share.each) * by.allowance.area() as i64;
    sort::by(shares, |one, other| scaled(other, one).cmp(&scaled(one, other)));
    let mut greatest = 0;
    for Share { allowance, each } in shares {
        let cells = area.min((allowance.optional() * allowance.area()) as i64);
        area -= cells;
        greatest += (cells * value(*each)).div_euclid(allowance.area() as i64);
    }
    greatest
}

/// Whether `total` would be out of reach even with any number of optional copies, negative or not.
///
/// A copy adds a pair of an area and a total. Euclid's algorithm on the areas turns all the pairs
/// into one with the least area, and others with no area, which set the step between the totals.
fn has_wrong_remainder(shares: &[Share<'_>], area: i64, total: i64) -> bool {
    let mut least = (0, 0);
    let mut step = 0;
    for Share { allowance, each } in shares {
        step = gcd(step, each.step as i64);
        if allowance.optional() == 0 {
            continue;
        }
        let mut pair = (allowance.area() as i64, each.least as i64);
        while pair.0 != 0 {
            let times = least.0 / pair.0;
            let remainder = (least.0 - times * pair.0, least.1 - times * pair.1);
            least = pair;
            pair = remainder;
        }
        step = gcd(step, pair.1);
    }
    let times = area.checked_div(least.0).unwrap_or(0);
    !Integer::is_multiple_of(&(total - times * least.1), &step)
}
