//! Grids with fractions against the naive ranking.

use std::ops::ControlFlow;

use grid_core::tiles::TileSet;
use grid_core::values::{Dialect, Number};
use grid_core::{Cell, Grid, Reader, Size};
use itertools::iproduct;
use proptest::prelude::*;
use proptest::sample::select;

use super::{levels, naive, seeded, tiles};
use crate::{Error, Finder};

/// Checks the grid in memory and as text.
fn check(grid: &Grid<f64>, tiles: &TileSet, is_lowest: bool, top: usize) {
    let mut expected = naive::all_sums(grid, tiles, is_lowest);
    expected.truncate(top);
    let text = naive::csv(grid);
    for level in levels() {
        let mut finder = Finder::new(tiles).lowest(is_lowest).top(top).margin(1);
        finder = finder.dialect(Dialect::default().plain(true));
        finder.query.level = level;
        let in_memory = finder.in_decimal_grid(grid).unwrap();
        assert_eq!(naive::sums(&in_memory), expected, "{level:?} on {}", grid.size());
        let read =
            finder.each_in_reader(&mut Reader::new("in", text.as_bytes()), ControlFlow::Break);
        assert_eq!(read.ok().and_then(ControlFlow::break_value).unwrap_or_default(), in_memory);
    }
}

#[test]
fn the_first_fraction_may_come_in_any_row_on_any_threads() {
    let (file, tiles) = (tempfile::NamedTempFile::new().unwrap(), tiles("L3"));
    for (row, magnitude) in iproduct!([0, 100, 199], [9, 100_000]) {
        let mut grid = naive::cells(&naive::noise(Size::new(200, 100), magnitude, 1));
        grid[Cell::new(row, 7)] = magnitude as f64 + 0.1;
        check(&grid, &tiles, false, 60);

        std::fs::write(&file, naive::csv(&grid)).unwrap();
        let finder = Finder::new(&tiles).top(60).threads(3.try_into().unwrap());
        let whole = finder.in_bands(file.path(), 1).unwrap();
        let ranking = finder.placements(whole.found.entries, None).unwrap();
        assert!(ranking.iter().all(|placement| matches!(placement.sum, Number::Decimal(_))));
        assert_eq!(Ok(ranking), finder.in_decimal_grid(&grid));
    }
}

#[test]
fn whole_numbers_stay_exact_and_sums_that_would_round_are_left_to_one_thread() {
    let (file, tiles) = (tempfile::NamedTempFile::new().unwrap(), tiles("1x11"));
    let mut grid = Grid::from_fn(Size::new(400, 11), |_| 999_999_999_999_999.0);
    let finder = Finder::new(&tiles).threads(2.try_into().unwrap());
    let best = finder.in_decimal_grid(&grid).unwrap();
    assert_eq!(best[0].sum, Number::Integer(10_999_999_999_999_989));

    for (last, is_shared) in [(1.0, true), (0.5, false)] {
        grid[Cell::new(399, 0)] = last;
        std::fs::write(&file, naive::csv(&grid)).unwrap();
        assert_eq!(finder.in_bands(file.path(), 1).is_some(), is_shared);
    }
}

#[test]
fn an_infinite_cell_is_refused() {
    let grid = Grid::from_vec(Size::new(1, 2), vec![1.0, f64::NEG_INFINITY]).unwrap();
    assert_eq!(
        Finder::new(&tiles("I1")).in_decimal_grid(&grid),
        Err(Error::OutOfRange(Cell::new(0, 1)))
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_tiles_on_any_decimals(
        (rows, columns, seed) in (1..12usize, 2..24usize, any::<u64>()),
        (magnitude, divisor) in (select(vec![3, 1000, 1 << 40]), select(vec![10.0, 1000.0, 7.0, 1e12])),
        list in select(vec!["I1,L3", "tetrominoes", "pentominoes", "6x7"]),
        (is_lowest, top) in (any::<bool>(), select(vec![1, 17, 100_000])),
    ) {
        let grid = naive::cells(&naive::noise(Size::new(rows, columns), magnitude, seed));
        check(&grid.map(|cell| cell / divisor), &tiles(list), is_lowest, top);
    }
}
