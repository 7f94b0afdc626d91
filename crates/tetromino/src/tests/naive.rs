//! The plainest ranking, and grids to try it on.

use grid_core::tiles::TileSet;
use grid_core::values::Value;
use grid_core::{Cell, Grid, Size};
use itertools::{iproduct, Itertools};

use crate::Placement;

pub(super) type Ranked = (i64, Vec<Cell>, String);

pub(super) fn ranking(
    grid: &Grid<Value>,
    tiles: &TileSet,
    is_lowest: bool,
    top: usize,
) -> Vec<Ranked> {
    let shapes = tiles
        .tiles()
        .iter()
        .flat_map(|tile| tile.orientations().iter().map(move |shape| (tile, shape)))
        .collect_vec();
    let placements =
        iproduct!(grid.size().cells(), shapes).filter_map(|(corner, (tile, shape))| {
            let cells = shape
                .cells()
                .iter()
                .map(|cell| Cell::new(corner.row + cell.row, corner.column + cell.column));
            let sum = cells.clone().map(|cell| grid.get(cell)?.get()).sum::<Option<i64>>()?;
            Some((if is_lowest { sum } else { -sum }, cells.collect_vec(), sum, tile.name()))
        });
    placements
        .k_smallest_relaxed(top)
        .map(|(_, cells, sum, name)| (sum, cells, name.to_owned()))
        .collect()
}

pub(super) fn ranked(placements: &[Placement<'_>]) -> Vec<Ranked> {
    placements.iter().map(|it| (it.sum, it.cells.clone(), it.tile.name().to_owned())).collect()
}

/// Values within ±`magnitude`, of every length, and a blocked cell now and then.
pub(super) fn noise(size: Size, magnitude: i64, mut seed: u64) -> Grid<Value> {
    Grid::from_fn(size, |_| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let value =
            ((seed >> 8) as i64 % (2 * magnitude + 1) - magnitude) / 10i64.pow((seed >> 62) as u32);
        Value::new(value).filter(|_| !(seed >> 40).is_multiple_of(23)).unwrap_or(Value::BLOCKED)
    })
}

pub(super) fn text(grid: &Grid<Value>, separator: &str, line_end: &str) -> String {
    let header = format!("{} {}", grid.size().rows, grid.size().columns);
    [header].into_iter().chain(grid.rows().map(|row| row.iter().join(separator))).join(line_end)
}
