//! Dominoes on boards that are too wide to sweep, and their random draws.

use boardcover::{BigUint, Obstacle, Tiler};
use itertools::iproduct;

use crate::boards::{aztec_diamond, board, take, take_checked, tiles};
use crate::command::{boardcover, outcome};

/// Elkies, Kuperberg, Larsen and Propp proved that order `n` has 2^(n(n+1)/2) tilings.
#[test]
fn a_wide_board_is_counted_in_little_memory() {
    let dominoes = tiles("dominoes");
    let count = Tiler::new(&dominoes).max_memory(16 << 20).count(&aztec_diamond(25));
    assert_eq!(count.unwrap(), BigUint::from(1u8) << (25 * 26 / 2));
}

#[test]
fn a_wide_board_is_tiled_or_shown_to_have_no_tiling() {
    let dominoes = tiles("dominoes");
    let tiler = Tiler::new(&dominoes).max_memory(16 << 20);
    take_checked(&tiler, &aztec_diamond(40), None, 20);

    // The top room has two white cells too many, and its one door takes at most one of them.
    let is_wall = |row, column| row == 40 && column != 1;
    let gaps = [(0, 0), (0, 2), (80, 1), (80, 3), (80, 5)];
    let rooms =
        board(81, 80, |row, column| !is_wall(row, column) && !gaps.contains(&(row, column)));
    assert!(take(&tiler, &rooms, None, 1).is_empty());
    assert!(matches!(tiler.obstacle(&rooms), Ok(Some(Obstacle::TooFewNeighbours { .. }))));
}

#[test]
fn a_wide_board_with_no_hole_is_drawn_at_random() {
    let tiler = Tiler::from(tiles("dominoes")).max_memory(16 << 20);
    take_checked(&tiler, &aztec_diamond(35), Some(1), 2);
}

/// MacMahon's product counts the plane partitions in a cube, which are these tilings.
#[test]
fn a_hexagon_of_lozenges_is_counted_and_drawn_in_little_memory() {
    let sums = || iproduct!(1..=20u32, 1..=20).map(|(row, column)| row + column - 1);
    let product = |added| sums().map(|sum| BigUint::from(sum + added)).product::<BigUint>();
    let run = |command| {
        outcome(
            &[],
            &format!("{command} hexagon:20 --lattice triangle --tiles any2 --max-memory 32M"),
        )
    };
    assert_eq!(run("count").unwrap(), format!("{}\n", product(20) / product(0)));
    assert_eq!(run("show --random --seed 1 --json").unwrap().matches("cells").count(), 1200);
}

#[test]
fn a_determinant_is_taken_only_on_a_surface() {
    for (board, is_taken) in [
        ("14x14 --wrap torus", true),
        ("14x15 --wrap klein", true),
        ("16x16 --lattice hex", true),
        ("4x4x5", false),
        ("16x16 --gaps", false),
    ] {
        let output = boardcover(&format!("count {board} --tiles any2 --verbose")).output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert_eq!(log.contains("engine: determinant"), is_taken, "{log}");
    }
}
