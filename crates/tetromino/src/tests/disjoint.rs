//! Picks from a few kept areas against the greedy method on all placements.

use std::collections::HashSet;

use grid_core::tiles::TileSet;
use grid_core::{Cell, Grid, Size, Turns};
use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;

use super::{naive, seeded, tiles};
use crate::Finder;

pub(super) fn greedy(
    grid: &Grid<f64>,
    tiles: &TileSet,
    is_lowest: bool,
    top: usize,
) -> Vec<(f64, Vec<Cell>)> {
    let mut taken = HashSet::new();
    let mut picks = Vec::new();
    for (sum, cells) in naive::all_sums(grid, tiles, is_lowest) {
        if picks.len() < top && cells.iter().all(|cell| !taken.contains(cell)) {
            taken.extend(cells.iter().copied());
            picks.push((sum, cells));
        }
    }
    picks
}

#[test]
fn hills_slopes_and_plains_across_chunks_and_bands() {
    let (file, tiles) = (tempfile::NamedTempFile::new().unwrap(), tiles("T4"));
    let heights: [fn(Cell) -> f64; 4] = [
        |_| 1.0,
        |cell| (cell.row * 90 + cell.column) as f64 * 2.0,
        |cell| (cell.row as f64 / 9.0).sin() * (cell.column as f64 / 7.0).cos(),
        |cell| ((cell.row * 7919 + cell.column * cell.column * 104_729) % 1009) as f64,
    ];
    for height in heights {
        let grid = Grid::from_fn(Size::new(230, 90), height);
        std::fs::write(&file, naive::csv(&grid)).unwrap();
        let expected = greedy(&grid, &tiles, false, 40);
        for (top, threads) in iproduct!([2, 40], [2, 5]) {
            let finder = Finder::new(&tiles).top(top).disjoint(true).margin(2);
            let finder = finder.threads(threads.try_into().unwrap());
            let picks = finder.in_decimal_grid(&grid).unwrap();
            assert_eq!(naive::sums(&picks), expected[..top]);
            let whole = finder.in_bands(file.path(), 1).unwrap();
            assert_eq!(finder.placements(whole.found.entries, None), Ok(picks));
        }
    }
}

#[test]
fn a_pick_has_the_same_picture_as_without_the_flag() {
    let (grid, tiles) = (naive::noise(Size::new(40, 40), 999, 3), tiles("pentominoes"));
    let [alone, picked] = [false, true]
        .map(|is_disjoint| Finder::new(&tiles).margin(3).disjoint(is_disjoint).in_grid(&grid));
    assert_eq!(alone, picked);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_tiles_on_any_grid(
        (rows, columns, seed) in (1..40usize, 1..40usize, any::<u64>()),
        (magnitude, divisor) in (select(vec![1, 1000, 1 << 40]), select(vec![1.0, 10.0])),
        list in select(vec!["I1", "I2", "L3,I1", "J4", "tetrominoes", "...#/####", "2x3", "6x7"]),
        turns in select(vec![Turns::Free, Turns::Fixed]),
        (is_lowest, top) in (any::<bool>(), select(vec![1, 2, 3, 6, 20, 1000])),
    ) {
        let grid = naive::cells(&naive::noise(Size::new(rows, columns), magnitude, seed));
        let (grid, tiles) = (grid.map(|cell| cell / divisor), TileSet::parse(list, turns)?);
        let picks = Finder::new(&tiles).lowest(is_lowest).top(top).disjoint(true).in_decimal_grid(&grid)?;
        prop_assert_eq!(naive::sums(&picks), greedy(&grid, &tiles, is_lowest, top));
    }
}
