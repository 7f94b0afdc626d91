//! The distribution of random draws.

use boardcover::{Engine, Tiler};
use grid_core::space::{Geometry, Lattice, Outline, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::{Reader, Turns};
use itertools::Itertools;

use crate::boards::{aztec_diamond, board, drawn, open, take, take_checked, tiles};
use crate::naive;

/// Pearson's test. The statistic has mean `k` and variance `2k`; this allows four deviations.
fn assert_uniform(draws: Vec<naive::Partition>, outcomes: usize) {
    let expected = draws.len() as f64 / outcomes as f64;
    let counts = draws.into_iter().counts();
    assert_eq!(counts.len(), outcomes);
    let statistic: f64 =
        counts.values().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    let freedom = (outcomes - 1) as f64;
    assert!(
        (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "chi-squared is {statistic} for {freedom}"
    );
}

#[test]
fn every_tiling_is_equally_likely() {
    let cases = [
        ("L3", open(6, 6)),
        ("tetrominoes", open(4, 4)),
        ("L3,I2,I1:0-1", drawn("...#../...#../...###")),
    ];
    let cases = cases.into_iter().cartesian_product([Engine::Sweep, Engine::Search]);
    // Dominoes have a method of their own, unless the board has a hole.
    let across_words = board(3, 68, |row, column| column >= 62 || row == 0);
    let holed = drawn("...../.#.../...#./.....");
    let for_dominoes = [open(4, 4), aztec_diamond(3), across_words, holed];
    for ((list, board), engine) in cases.chain(for_dominoes.map(|it| (("I2", it), Engine::Auto))) {
        let tiles = tiles(list);
        let outcomes = naive::tilings(&board, &tiles).unwrap().len();
        assert!(outcomes > 3, "{board:?}");
        let draws = take(&Tiler::new(&tiles).engine(engine), &board, Some(5), 60 * outcomes);
        assert_uniform(draws.iter().map(naive::partition).collect(), outcomes);
    }
}

/// Sets of different pieces are drawn from the sums of two sweeps, or from a search's subtrees.
#[test]
fn every_solution_of_a_puzzle_is_equally_likely() {
    let (board, tiles) = (open(3, 5), tiles("pentominoes:0-1"));
    let outcomes = naive::tilings(&board, &tiles).unwrap().len();
    let draws = take(&Tiler::new(&tiles), &board, Some(5), 60 * outcomes);
    assert_uniform(draws.iter().map(naive::partition).collect(), outcomes);

    // The pentominoes have 368 classes of 4 tilings in 4x15.
    let tiler = Tiler::from(crate::boards::tiles("pentominoes:1"));
    let draws = take(&tiler, &open(4, 15), Some(5), 20 * 1472);
    assert_uniform(draws.iter().map(naive::partition).collect(), 1472);
}

/// The hexagon of side 2 has 20 tilings. On the right of a wide drawing, its faces lie in two words.
#[test]
fn every_tiling_by_lozenges_is_equally_likely() {
    let geometry = Geometry { lattice: Lattice::Triangle, ..Geometry::default() };
    let tiler = Tiler::from(TileSet::parse_on(geometry.lattice, "any2", Turns::Free).unwrap());
    let gap = " ".repeat(60);
    let wide = format!("^v\n {gap}^v^v^\n{gap}^v^v^v^\n{gap}v^v^v^v\n {gap}v^v^v\n");
    let wide = RegionReader::new(geometry).next(&mut Reader::new("wide", wide.as_bytes()));
    for region in [Outline::Hexagon(2).region(geometry).unwrap(), wide.unwrap().unwrap().region] {
        let draws = take(&tiler, &region, Some(5), 1200);
        assert_uniform(draws.iter().map(naive::partition).collect(), 20);
    }
}

#[test]
fn every_fault_free_tiling_is_equally_likely() {
    let tiler = Tiler::from(tiles("dominoes")).fault_free(true);
    let draws = take(&tiler, &open(5, 8), Some(5), 3000);
    assert_uniform(draws.iter().map(naive::partition).collect(), 108);
}

#[test]
fn with_distinct_every_class_is_equally_likely() {
    let (board, tiles) = (open(4, 4), tiles("tetrominoes"));
    let draws = take(&Tiler::new(&tiles).distinct(true), &board, Some(5), 2200);
    let class = |tiling| naive::class(&naive::partition(tiling), &board, &tiles);
    assert_uniform(draws.iter().map(class).collect(), 22);
}

#[test]
fn draws_depend_on_the_seed_alone() {
    let (board, tiles) = (open(12, 15), tiles("L3"));
    let draws = |seed, threads: usize, most| {
        take_checked(
            &Tiler::new(&tiles).threads(threads.try_into().unwrap()),
            &board,
            Some(seed),
            most,
        )
    };
    let long = draws(1, 1, 200);
    assert_eq!(long[..3], draws(1, 3, 3));
    assert_ne!(long[..3], draws(2, 1, 3));
}
