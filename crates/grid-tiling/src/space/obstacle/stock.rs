//! The copies of each tile that may go into a region.

use grid_core::tiles::{Tile, TileSet};
use num_integer::gcd;

#[derive(Clone, Copy)]
pub(super) struct Stock<'t> {
    pub(super) tile: &'t Tile,
    pub(super) least: u64,
    pub(super) most: u64,
}

impl<'t> Stock<'t> {
    /// The supplies for a whole board. A tile that may not be used is left out.
    pub(super) fn for_board(tiles: &'t TileSet) -> Vec<Self> {
        let stock = |tile: &'t Tile| {
            let supply = tile.supply();
            Self { tile, least: supply.least(), most: supply.most().unwrap_or(u64::MAX) }
        };
        tiles.tiles().iter().map(stock).filter(|stock| stock.most > 0).collect()
    }

    /// The supplies for one room of several. A tile that must be used may lie in another.
    pub(super) fn for_room(tiles: &'t TileSet) -> Vec<Self> {
        Self::for_board(tiles).into_iter().map(|stock| Self { least: 0, ..stock }).collect()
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
pub(super) fn optional_area(stocks: &[Stock<'_>], area: u64) -> Option<u64> {
    stocks.iter().try_fold(area, |left, stock| left.checked_sub(stock.least * stock.area()))
}

/// The `stocks` without the numbers of copies after which the other tiles cannot make up the `area`,
/// or `None` if that is all of them. On 100 cells, `T4,I1:0-3` is just `T4:25`.
pub(super) fn narrowed<'t>(stocks: &[Stock<'t>], area: u64) -> Option<Vec<Stock<'t>>> {
    let left = optional_area(stocks, area)?;
    let mut narrowed = Vec::new();
    for (index, stock) in stocks.iter().enumerate() {
        let mut others_most = 0;
        let mut others_divisor = 0;
        for other in stocks[..index].iter().chain(&stocks[index + 1..]) {
            if other.optional() > 0 {
                others_most += other.optional().min(left / other.area()) * other.area();
                others_divisor = gcd(others_divisor, other.area());
            }
        }
        let fewest = left.saturating_sub(others_most).div_ceil(stock.area());
        let candidates = fewest..=stock.optional().min(left / stock.area());
        let is_possible =
            |copies: &u64| (left - copies * stock.area()).is_multiple_of(others_divisor);
        let least = stock.least + candidates.clone().find(is_possible)?;
        let most = stock.least + candidates.clone().rfind(is_possible)?;
        if most > 0 {
            narrowed.push(Stock { least, most, ..*stock });
        }
    }
    Some(narrowed)
}
