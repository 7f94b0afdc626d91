//! The copies of each tile that may go into a region.

use grid_core::tiles::{Tile, TileSet};
use num_integer::gcd;

#[derive(Clone, Copy)]
pub(super) struct Allowance<'t> {
    pub(super) tile: &'t Tile,
    pub(super) least: u64,
    pub(super) most: u64,
}

impl<'t> Allowance<'t> {
    /// The supplies for a whole board. A tile that may not be used is left out.
    pub(super) fn for_board(tiles: &'t TileSet) -> Vec<Self> {
        let allowance = |tile: &'t Tile| {
            let supply = tile.supply();
            Self { tile, least: supply.least(), most: supply.most().unwrap_or(u64::MAX) }
        };
        tiles.tiles().iter().map(allowance).filter(|allowance| allowance.most > 0).collect()
    }

    /// The supplies for one room of several. A tile that must be used may lie in another.
    pub(super) fn for_room(tiles: &'t TileSet) -> Vec<Self> {
        Self::for_board(tiles).into_iter().map(|allowance| Self { least: 0, ..allowance }).collect()
    }

    pub(super) fn area(&self) -> u64 {
        self.tile.area() as u64
    }

    /// The copies that may be used but need not be.
    pub(super) fn optional(&self) -> u64 {
        self.most - self.least
    }
}

/// The area that is left to the optional copies, unless the others have more than all of it.
pub(super) fn optional_area(allowances: &[Allowance<'_>], area: u64) -> Option<u64> {
    allowances
        .iter()
        .try_fold(area, |left, allowance| left.checked_sub(allowance.least * allowance.area()))
}

/// The `allowances` without the numbers of copies after which the other tiles cannot make up the `area`,
/// or `None` if that is all of them. On 100 cells, `T4,I1:0-3` is just `T4:25`.
pub(super) fn narrowed<'t>(allowances: &[Allowance<'t>], area: u64) -> Option<Vec<Allowance<'t>>> {
    let left = optional_area(allowances, area)?;
    let mut narrowed = Vec::new();
    for (index, allowance) in allowances.iter().enumerate() {
        let mut others_most = 0;
        let mut others_divisor = 0;
        for other in allowances[..index].iter().chain(&allowances[index + 1..]) {
            if other.optional() > 0 {
                others_most += other.optional().min(left / other.area()) * other.area();
                others_divisor = gcd(others_divisor, other.area());
            }
        }
        let fewest = left.saturating_sub(others_most).div_ceil(allowance.area());
        let candidates = fewest..=allowance.optional().min(left / allowance.area());
        let is_possible =
            |copies: &u64| (left - copies * allowance.area()).is_multiple_of(others_divisor);
        let least = allowance.least + candidates.clone().find(is_possible)?;
        let most = allowance.least + candidates.clone().rfind(is_possible)?;
        if most > 0 {
            narrowed.push(Allowance { least, most, ..*allowance });
        }
    }
    Some(narrowed)
}
