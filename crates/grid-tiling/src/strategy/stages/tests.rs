//! The staged sweep, forced on puzzles that would not get it, against the merging one.

use grid_core::board::Square;
use grid_core::tiles::TileSet;
use grid_core::{Cell, Size, Turns};
use itertools::Itertools;
use num_bigint::BigUint;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::engine::goal::Goal;
use crate::engine::pivot::Pivot;
use crate::engine::seam::Seam;
use crate::engine::staged::forced;
use crate::engine::staged::forced::Method;
use crate::engine::sweep;
use crate::math::arithmetic::{Exact, Modulus};
use crate::puzzle::{Part, Puzzle};
use crate::space::testing::{open, puzzle, run, tiles};
use crate::space::Order;

const SHAPES: [&str; 16] = [
    "I1",
    "I2",
    "I2",
    "#/#",
    "L3",
    "L3",
    "L3",
    "I3",
    "O4",
    "T4",
    "L4",
    "S4",
    "I4",
    "P5",
    "U5",
    "tetrominoes",
];
const MODULI: [u64; 5] = [1, 7, 1_000_000_007, (1 << 63) - 25, 1 << 63];

fn random_tiles(random: &mut ChaCha8Rng) -> TileSet {
    let shapes = random.random_range(1..4);
    let shapes: Vec<_> = SHAPES.sample(random, shapes).copied().unique().collect();
    let turns = [Turns::Free, Turns::Free, Turns::Rotate, Turns::Fixed].choose(random).unwrap();
    TileSet::parse(&shapes.join(","), *turns).unwrap()
}

/// The count of a puzzle by the merging sweep.
fn merged(puzzle: &Puzzle) -> BigUint {
    sweep::evaluate(puzzle, &Part::whole(puzzle), &Exact, &run()).unwrap()
}

fn staged(puzzle: &Puzzle, goal: Goal, choices: forced::Choices) -> Vec<BigUint> {
    forced::count(puzzle, &Part::whole(puzzle), goal, choices, &run())
}

/// Checks every kind of number, each with a length of stage and an instruction set drawn at random.
fn check_methods(
    sweep: impl Fn(forced::Choices) -> Vec<BigUint>,
    expected: &[BigUint],
    random: &mut ChaCha8Rng,
) {
    let modulus = *MODULI.choose(random).unwrap();
    let remainders: Vec<_> = expected.iter().map(|count| count % modulus).collect();
    let modulo = Method::Modulo(Modulus::new(modulus).unwrap());
    for (method, expected) in
        [(Method::Planes, expected), (Method::Remainders, expected), (modulo, &remainders)]
    {
        let level = *forced::levels().choose(random).unwrap();
        let choices = forced::Choices { method, local_share: random.random_range(0.0..1.0), level };
        assert_eq!(sweep(choices), expected, "{choices:?}");
    }
}

#[test]
fn stages_count_what_merging_does() {
    let mut random = ChaCha8Rng::seed_from_u64(14);
    let mut tileable = 0;
    for _ in 0..400 {
        let mut board = open(random.random_range(2..8), random.random_range(2..8));
        let Size { rows, columns } = board.size();
        for _ in 0..random.random_range(0..3) {
            let hole = Cell::new(random.random_range(0..rows), random.random_range(0..columns));
            board[hole] = Square::Blocked;
        }
        let order = *[Order::Rows, Order::Columns, Order::Diagonals].choose(&mut random).unwrap();
        let tiles = random_tiles(&mut random);
        let on_board = puzzle(&board, &tiles, order);
        let puzzle = &on_board.puzzle;
        let expected = merged(puzzle);
        tileable += usize::from(expected != BigUint::ZERO);
        let goal = Goal::Prefixes(puzzle.area());
        let sweep = |choices| staged(puzzle, goal, choices);
        check_methods(sweep, &[expected], &mut random);
    }
    assert!(tileable > 100, "only {tileable} boards had a tiling");
}

#[test]
fn halves_join_to_the_whole() {
    let mut random = ChaCha8Rng::seed_from_u64(30);
    let mut joined = 0;
    for (list, order) in [("L3", Order::Rows), ("L3,O4", Order::Rows), ("I2", Order::Diagonals)] {
        let tiles = tiles(list);
        // The halves of the longest have counts of several planes.
        for (rows, columns) in [(4, 3), (6, 6), (7, 6), (9, 8), (10, 9), (12, 8), (81, 6), (90, 7)]
        {
            let on_board = puzzle(&open(rows, columns), &tiles, order);
            let puzzle = &on_board.puzzle;
            let symmetries = on_board.symmetries(&tiles).unwrap();
            let Some(seam) = Seam::find(puzzle, &symmetries) else { continue };
            joined += 1;
            let expected = merged(puzzle);
            let sweep = |choices| staged(puzzle, Goal::Halves(seam), choices);
            check_methods(sweep, &[expected], &mut random);
        }
    }
    assert!(joined > 16, "only {joined} boards had a seam");
}

/// The boards have holes in opposite pairs, and some have a cell on the pivot.
#[test]
fn a_front_and_its_image_join_to_the_whole() {
    let mut random = ChaCha8Rng::seed_from_u64(180);
    let mut tileable = 0;
    let lists = ["I1,I2", "trominoes", "tetrominoes", "I2,U5,X5,Z5,I5", "pentominoes"];
    for turn in 0..500 {
        // The longest have counts of several planes. One such column would be a single stage.
        let is_long = turn % 50 == 0;
        let rows = if is_long { 61 } else { random.random_range(2..9) };
        let columns = random.random_range(1..7).max(if is_long { 2 } else { 1 });
        let mut board = open(rows, columns);
        for _ in 0..random.random_range(0..2) {
            let (row, column) = (random.random_range(0..rows), random.random_range(0..columns));
            board[Cell::new(row, column)] = Square::Blocked;
            board[Cell::new(rows - 1 - row, columns - 1 - column)] = Square::Blocked;
        }
        let tiles = match random.random_bool(0.5) {
            true => tiles(lists.choose(&mut random).unwrap()),
            false => random_tiles(&mut random),
        };
        let order = *[Order::Rows, Order::Diagonals].choose(&mut random).unwrap();
        let on_board = puzzle(&board, &tiles, order);
        let puzzle = &on_board.puzzle;
        let Some(pivot) = Pivot::find(puzzle, &on_board.symmetries(&tiles).unwrap()) else {
            continue;
        };
        let expected = merged(puzzle);
        tileable += usize::from(expected != BigUint::ZERO);
        let sweep = |choices| staged(puzzle, Goal::Turned(pivot), choices);
        check_methods(sweep, &[expected], &mut random);
    }
    assert!(tileable > 150, "only {tileable} boards had a pivot and a tiling");
}

#[test]
fn each_prefix_has_the_count_of_its_own_board() {
    let mut random = ChaCha8Rng::seed_from_u64(162);
    for _ in 0..60 {
        let tiles = random_tiles(&mut random);
        let width = random.random_range(1..6);
        let strip = |length| puzzle(&open(length, width), &tiles, Order::Rows).puzzle;
        let expected = Vec::from_iter((1..=12).map(|length| merged(&strip(length))));
        let sweep = |choices| staged(&strip(12), Goal::Prefixes(width), choices);
        check_methods(sweep, &expected, &mut random);
    }
}

/// A strip of width 2 has a Fibonacci number of domino tilings, and those have every length in bits.
#[test]
fn counts_pass_the_end_of_each_digit_on_every_instruction_set() {
    let mut fibonacci = vec![BigUint::from(1u8), BigUint::from(2u8)];
    for length in 2..600 {
        fibonacci.push(&fibonacci[length - 1] + &fibonacci[length - 2]);
    }
    let tiles = tiles("I2");
    let on_board = puzzle(&open(600, 2), &tiles, Order::Rows);
    for level in forced::levels() {
        let sweep = |method| {
            let choices = forced::Choices { method, local_share: 1.0, level };
            staged(&on_board.puzzle, Goal::Prefixes(2), choices)
        };
        assert_eq!(sweep(Method::Planes), fibonacci);
        assert_eq!(sweep(Method::Remainders), fibonacci);
        for modulus in MODULI {
            let remainders: Vec<_> = fibonacci.iter().map(|count| count % modulus).collect();
            assert_eq!(sweep(Method::Modulo(Modulus::new(modulus).unwrap())), remainders);
        }
    }
}

/// This board is wide enough to fill all lanes, and in one stage a row would overflow a digit.
#[test]
fn full_lanes_and_overlong_stages_count_right_on_every_instruction_set() {
    let tiles = tiles("I1,I2");
    let on_board = puzzle(&open(8, 14), &tiles, Order::Rows);
    let puzzle = &on_board.puzzle;
    let expected = [merged(puzzle)];
    for level in forced::levels() {
        for (method, local_share) in [(Method::Planes, 2.0), (Method::Remainders, 0.5)] {
            let choices = forced::Choices { method, local_share, level };
            let goal = Goal::Prefixes(puzzle.area());
            assert_eq!(staged(puzzle, goal, choices), expected);
        }
    }
}
