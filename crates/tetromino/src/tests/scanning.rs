//! Every vector path against the naive ranking.

use std::ops::ControlFlow;

use grid_core::picture::Ink;
use grid_core::tiles::TileSet;
use grid_core::values::Value;
use grid_core::{Cell, Grid, Reader, Size, Symmetry, Turns};
use itertools::{iproduct, Itertools};
use proptest::prelude::*;
use proptest::sample::select;

use super::{levels, naive, seeded, tiles};
use crate::{dfs, Finder, Placement};

/// Checks the grid in memory and as text.
fn check(grid: &Grid<Value>, tiles: &TileSet, is_lowest: bool, top: usize) {
    let (expected, text) =
        (naive::ranking(grid, tiles, is_lowest, top), naive::text(grid, " ", "\n"));
    for level in levels() {
        let mut finder = Finder::new(tiles).lowest(is_lowest).top(top).margin(1);
        finder.query.level = level;
        let in_memory = finder.in_grid(grid).unwrap();
        assert_eq!(naive::ranked(&in_memory), expected, "{level:?} on {}", grid.size());
        let read =
            finder.each_in_reader(&mut Reader::new("in", text.as_bytes()), ControlFlow::Break);
        let from_text = read.ok().and_then(ControlFlow::break_value).unwrap_or_default();
        assert_eq!(Vec::from_iter(from_text.into_iter().map(Placement::into_integer)), in_memory);
    }
}

#[test]
fn every_width_around_the_vectors_and_blocks() {
    let tetrominoes = tiles("tetrominoes");
    for (columns, magnitude) in
        iproduct!((1..=68).chain(126..=130).chain(254..=258), [999, 9_999_999, Value::LIMIT])
    {
        check(
            &naive::noise(Size::new(5, columns), magnitude, columns as u64),
            &tetrominoes,
            false,
            3,
        );
    }
}

#[test]
fn shapes_reach_across_chunks_and_buffers() {
    let tiles = tiles("T4,I5");
    for (rows, columns) in [(9000, 3), (300, 127), (9, 4095), (6, 16_383), (6, 16_384)] {
        check(&naive::noise(Size::new(rows, columns), 999, 1), &tiles, false, 2000);
    }
}

#[test]
fn no_lane_overflows_at_its_boundary() {
    let square = ["########"; 8].join("/");
    // The limits for 4 and 64 cells, and the plain limits of the lanes.
    let limits =
        [1170, 76_695_844, 4, 264_208, 8191, 32_767, 536_870_911, 2_147_483_647, Value::LIMIT - 1];
    for (list, limit, past, sign) in
        iproduct!(["tetrominoes", "I1,O4", &square], limits, 0..=1, [1, -1])
    {
        let value = Value::new(sign * (limit + past)).unwrap();
        let grid = Grid::from_fn(Size::new(9, 9), |cell| {
            if cell == Cell::new(0, 8) {
                Value::BLOCKED
            } else {
                value
            }
        });
        check(&grid, &tiles(list), false, 10_000);
    }
}

#[test]
fn large_tiles_read_the_table_in_every_lane() {
    // The last is past what 64 bits hold for 256 cells.
    for (list, magnitude) in iproduct!(["6x7", "16x16,1x40"], [3, 999, 1 << 40, Value::LIMIT]) {
        let mut grid = naive::noise(Size::new(60, 41), magnitude, 5)
            .map(|value| Value::new(value.get().unwrap_or(magnitude)).unwrap());
        grid[Cell::new(30, 20)] = Value::BLOCKED;
        check(&grid, &tiles(list), magnitude == 999, 40);
    }
}

#[test]
fn the_table_follows_the_window_across_chunks() {
    let ring = ["########", "########", "###.####", "####.###", "########", "########", "########"];
    let tiles = TileSet::parse(&ring.join("/"), Turns::Fixed).unwrap();
    for (rows, columns) in [(2500, 15), (40, 2100)] {
        let grid = naive::noise(Size::new(rows, columns), 999, 2);
        check(&grid, &tiles, false, 300);
    }
}

#[test]
fn the_first_large_value_may_come_in_the_last_row() {
    let tiles = tiles("T4");
    for (large, is_lowest) in iproduct!([1171, -40_000, 1 << 31, -Value::LIMIT], [false, true]) {
        let mut grid = naive::noise(Size::new(70, 300), 1000, 7);
        grid[Cell::new(69, 150)] = Value::new(large).unwrap();
        check(&grid, &tiles, is_lowest, 50);
    }
}

/// The best sums are near the most that is possible, so that most blocks of anchors are ruled out.
#[test]
fn the_sieve_loses_no_placement() {
    for (list, magnitude) in
        iproduct!(["trominoes", "tetrominoes", "L3,X5", "I2,L3"], [40, 999, 1 << 40])
    {
        let grid = naive::noise(Size::new(150, 400), magnitude, 11);
        for is_lowest in [false, true] {
            check(&grid, &tiles(list), is_lowest, 6);
        }
    }
}

#[test]
fn ties_go_to_the_first_cells_on_constant_and_rising_grids() {
    let tiles = tiles("L3,I2");
    for slope in [0, 1, -1] {
        check(
            &Grid::from_fn(Size::new(200, 200), |cell| Value::from(slope * cell.row as i32)),
            &tiles,
            false,
            30,
        );
    }
}

#[test]
fn pictures_show_the_cells_around_a_placement() {
    let grid = Grid::from_fn(Size::new(900, 40), |cell| {
        Value::from(if cell == Cell::new(450, 39) { -7 } else { cell.row as i32 % 10 })
    });
    let tiles = tiles("I1");
    let best = Finder::new(&tiles).lowest(true).margin(2).in_grid(&grid).unwrap().remove(0);
    assert_eq!(best.picture(1).text(Ink::Plain), "      39   40\n\n450    9    9\n         ┌────┐\n451    0 │ -7 │\n         └────┘\n452    1    1\n\n");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_tiles_on_any_grid(
        (rows, columns, seed) in (1..12usize, 1..24usize, any::<u64>()),
        magnitude in select(vec![1, 1000, 5000, 1 << 40]),
        items in prop::collection::vec(select(vec!["I1", "I2", "L3", "J4", "X5", "tetrominoes", "pentominoes", "..#/###/#.#/###", "##########", "7x6"]), 1..4),
        turns in select(vec![Turns::Free, Turns::Rotate, Turns::Fixed]),
        (is_lowest, top) in (any::<bool>(), select(vec![1, 2, 17, 100_000])),
    ) {
        check(&naive::noise(Size::new(rows, columns), magnitude, seed), &TileSet::parse(&items.iter().unique().join(","), turns)?, is_lowest, top);
    }

    #[test]
    fn both_methods_agree_however_the_grid_is_turned((rows, columns, seed) in (1..9usize, 1..9usize, any::<u64>())) {
        let (grid, tetrominoes) = (naive::noise(Size::new(rows, columns), 1000, seed), tiles("tetrominoes"));
        let expected = naive::ranking(&grid, &tetrominoes, false, 1).first().map(|best| best.0);
        for turned in Symmetry::ALL.map(|symmetry| symmetry.grid(&grid)) {
            prop_assert_eq!(dfs::best_sum(&turned), expected);
            prop_assert_eq!(Finder::new(&tetrominoes).in_grid(&turned)?.first().map(|best| best.sum), expected);
        }
    }
}
