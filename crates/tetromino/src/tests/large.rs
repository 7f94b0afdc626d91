//! Rectangles past the limit of a tile against the plainest ranking.

use grid_core::space::Polyform;
use grid_core::tiles::{Supply, TileSet};
use grid_core::values::Value;
use grid_core::{Cell, Grid, Size, Turns};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::{disjoint, naive, seeded};
use crate::{Error, Finder};

fn rectangles(sides: &[(usize, usize)], turns: Turns) -> TileSet {
    let mut tiles = TileSet::new(turns);
    for &(rows, columns) in sides {
        tiles.add(Polyform::rectangle(Size { rows, columns }).unwrap(), Supply::UNLIMITED);
    }
    tiles
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn large_rectangles_rank_as_all_their_sums_do(
        (rows, columns, seed) in (12..50usize, 12..50usize, any::<u64>()),
        (magnitude, divisor) in (select(vec![1, 1000, 1 << 30]), select(vec![1.0, 4.0])),
        sides in select(vec![vec![(16, 17)], vec![(7, 37)], vec![(20, 13), (2, 9)]]),
        turns in select(vec![Turns::Free, Turns::Fixed]),
        (is_lowest, top) in (any::<bool>(), select(vec![1, 3, 40])),
    ) {
        let noise = naive::cells(&naive::noise(Size::new(rows, columns), magnitude, seed));
        let mut grid = noise.map(|&cell| if cell.is_nan() { 0.0 } else { cell / divisor });
        grid[Cell::new(seed as usize % rows, (seed >> 32) as usize % columns)] = f64::NAN;
        let tiles = rectangles(&sides, turns);
        let finder = Finder::new(&tiles).lowest(is_lowest).top(top).margin(1);

        let best = naive::all_sums(&grid, &tiles, is_lowest).into_iter().take(top).collect_vec();
        prop_assert_eq!(naive::sums(&finder.in_decimal_grid(&grid)?), best);
        let picks = finder.disjoint(true).in_decimal_grid(&grid)?;
        prop_assert_eq!(naive::sums(&picks), disjoint::greedy(&grid, &tiles, is_lowest, top));
    }
}

#[test]
fn a_sum_of_integers_is_exact_or_refused() {
    let grid = Grid::filled(Size::new(100, 100), Value::new(Value::LIMIT - 1).unwrap());
    let sum =
        |side| Ok(Finder::new(&rectangles(&[(side, side)], Turns::Free)).in_grid(&grid)?[0].sum);
    assert_eq!(sum(90), Ok(8100 * (Value::LIMIT - 1)));
    assert_eq!(sum(100), Err(Error::Overflow));
}
