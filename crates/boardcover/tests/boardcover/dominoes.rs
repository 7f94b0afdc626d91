//! Dominoes on boards that are too wide to sweep, and their random draws.

use boardcover::{BigUint, Engine, Obstacle, Tiler};
use itertools::Itertools;

use crate::boards::{aztec_diamond, board, drawn, open, take, tiles};
use crate::naive;
use crate::random::assert_uniform;

/// Elkies, Kuperberg, Larsen and Propp proved that order `n` has 2^(n(n+1)/2) tilings.
#[test]
fn a_wide_board_is_counted_in_little_memory() {
    let dominoes = tiles("dominoes");
    let count = Tiler::new(&dominoes).max_memory(16 << 20).count(&aztec_diamond(25));
    assert_eq!(count.unwrap(), BigUint::from(1u8) << (25 * 26 / 2));
}

#[test]
fn holes_of_odd_area_are_allowed_for() {
    let dominoes = tiles("dominoes");
    let holes = [(3, 3), (12, 13), (7, 9), (7, 10), (8, 10), (11, 4)];
    let board = board(16, 16, |row, column| !holes.contains(&(row, column)));
    let swept = Tiler::new(&dominoes).engine(Engine::Sweep).count(&board).unwrap();
    assert!(swept > BigUint::ZERO);
    assert_eq!(Tiler::new(&dominoes).count(&board).unwrap(), swept);
}

#[test]
fn a_wide_board_is_tiled_or_shown_to_have_no_tiling() {
    let dominoes = tiles("dominoes");
    let tiler = Tiler::new(&dominoes).max_memory(16 << 20);
    let diamond = aztec_diamond(40);
    let first = take(&tiler, &diamond, None, 20);
    first.iter().for_each(|tiling| naive::check(tiling, &diamond, &dominoes));
    assert_eq!(first.iter().map(naive::partition).unique().count(), 20);

    // The top room has two white cells too many, and its one door takes at most one of them.
    let is_wall = |row, column| row == 40 && column != 1;
    let gaps = [(0, 0), (0, 2), (80, 1), (80, 3), (80, 5)];
    let rooms =
        board(81, 80, |row, column| !is_wall(row, column) && !gaps.contains(&(row, column)));
    assert!(take(&tiler, &rooms, None, 1).is_empty());
    assert!(matches!(tiler.obstacle(&rooms), Ok(Some(Obstacle::TooFewNeighbours { .. }))));
}

#[test]
fn every_tiling_is_equally_likely_with_or_without_a_hole() {
    let dominoes = tiles("dominoes");
    let across_words = board(3, 68, |row, column| column >= 62 || row == 0);
    for board in [open(4, 4), aztec_diamond(3), across_words, drawn("...../.#.../...#./.....")] {
        let outcomes = naive::tilings(&board, &dominoes).unwrap().len();
        assert!(outcomes > 3, "{board:?}");
        let draws = take(&Tiler::new(&dominoes), &board, Some(7), 60 * outcomes);
        assert_uniform(draws.iter().map(naive::partition).collect(), outcomes);
    }
}

#[test]
fn a_wide_board_with_no_hole_is_drawn_at_random() {
    let dominoes = tiles("dominoes");
    let diamond = aztec_diamond(35);
    let draws = take(&Tiler::new(&dominoes).max_memory(16 << 20), &diamond, Some(1), 2);
    draws.iter().for_each(|tiling| naive::check(tiling, &diamond, &dominoes));
    assert_ne!(draws[0], draws[1]);
}
