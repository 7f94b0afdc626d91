//! Each way to count by searching, against the merging sweep.

use itertools::{iproduct, Itertools};
use num_bigint::BigUint;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::bitboard::{Branching, Plan, Probe, Search};
use super::fewest::Subtree;
use super::openings::{openings, pivots};
use super::table::{Table, LARGE, MEDIUM, SMALL};
use crate::engine::staged::forced::levels;
use crate::engine::{subsets, sweep};
use crate::math::arithmetic::Modulus;
use crate::puzzle::{Part, Puzzle};
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::Subproblem;
use crate::space::testing::{holed, open, puzzle, run, tiles};
use crate::space::Order;

/// Tiles that are unlimited, single, optional and counted. The last three take two to four words.
const CASES: [(&str, usize, usize); 9] = [
    ("L3,I2:2-4", 4, 5),
    ("tetrominoes:0-2,I1:0-1", 4, 5),
    ("tetrominoes:0-1,trominoes:1,I2:0-1,I1:1", 3, 5),
    ("tetrominoes:1,L3:0-1,I1:0-1", 4, 6),
    ("pentominoes:0-1", 5, 5),
    ("L3:3-,I1:2,I3:0-3", 4, 5),
    ("2x3,3x3:2-4,1x6:0-1", 6, 12),
    ("3x4,2x6:2-5,1x12:0-1", 12, 12),
    ("3x5:4-,5x5:3,1x15:0-1", 15, 15),
];

fn swept(puzzle: &Puzzle) -> BigUint {
    let whole = Part::joined(&[Part::whole(puzzle)], puzzle);
    sweep::evaluate(puzzle, &whole, &Modulus::new(1 << 60).unwrap(), &run()).unwrap()
}

fn searched(search: &Search<'_>, plan: &Plan) -> BigUint {
    // This cuts it into a few subtrees.
    let probe = Probe { nodes: 1e5, is_sound: true, ..Probe::default() };
    let subproblem = Subproblem::unsaved(search.run);
    subproblem.count(Numbers::Exact, |pass| search.count(plan, probe, pass)).unwrap()
}

#[test]
fn every_pivot_branching_and_instruction_set_gives_the_same_count() {
    let run = &run();
    for (list, rows, columns) in CASES {
        let tiles = tiles(list);
        let on_board = puzzle(&open(rows, columns), &tiles, Order::Across);
        let (puzzle, symmetries) = (&on_board.puzzle, on_board.symmetries(&tiles).unwrap());
        let expected = swept(puzzle);
        assert!(expected > BigUint::ZERO, "{list}");
        let mut search = Search::new(puzzle, run).unwrap();
        assert!(search.can_find_rarest());

        let pivots = pivots(puzzle, &symmetries).into_iter().take(3).map(Some);
        for (pivot, branching) in iproduct!(pivots, [Branching::FirstCell, Branching::RarestItem]) {
            let plan = Plan { branching, openings: openings(puzzle, &symmetries, pivot) };
            assert_eq!(searched(&search, &plan), expected, "{list} {pivot:?} {branching:?}");
        }

        // Every kernel must also build the same tree, since its size decides the strategy.
        let plan = Plan { branching: Branching::RarestItem, openings: openings(puzzle, &[], None) };
        let sizes = levels().into_iter().map(|level| {
            search.level = level;
            assert_eq!(searched(&search, &plan), expected, "{list} {level:?}");
            search.probe(&plan, 16, &|_| false).unwrap().nodes
        });
        assert!(sizes.collect_vec().iter().all_equal(), "{list}");
    }
}

/// A placement of a folded board may take several pieces, or several copies of one.
#[test]
fn the_counts_agree_on_folded_boards_and_on_boards_with_holes() {
    let mut random = ChaCha8Rng::seed_from_u64(1958);
    let run = &run();
    let (mut tileable, mut by_subsets) = (0, 0);
    for round in 0..240 {
        let (list, rows, columns) = CASES[round % 6];
        let tiles = tiles(list);
        let size = grid_core::Size::new(rows, columns - random.random_range(0..2));
        let board = holed(size, if round < 60 { 0.0 } else { 0.1 }, &mut random);
        let whole = puzzle(&board, &tiles, Order::Across);
        let symmetries = whole.symmetries(&tiles).unwrap();
        let folded = symmetries.iter().map(|it| whole.quotient(it).unwrap()).collect_vec();
        for puzzle in folded.iter().chain([&whole]).map(|on_board| &on_board.puzzle) {
            let expected = swept(puzzle);
            tileable += usize::from(expected > BigUint::ZERO);
            let plan = Plan { branching: Branching::RarestItem, openings: vec![(None, 1)] };
            let search = Search::new(puzzle, run).unwrap();
            assert_eq!(searched(&search, &plan), expected, "{list} {board:?}");
            if subsets::takes(puzzle) {
                by_subsets += usize::from(expected > BigUint::ZERO);
                let count = subsets::count(puzzle, &|_| false, run).unwrap();
                assert_eq!(count, Some(expected), "{list} {board:?}");
            }
        }
    }
    assert!(tileable > 150 && by_subsets > 40, "{tileable} and {by_subsets} had a tiling");
}

/// This is what a checkpoint does.
#[test]
fn what_a_subtree_hands_back_completes_its_count() {
    fn count<const WORDS: usize>(table: &Table) -> (u64, usize) {
        let (memory, level) = (&run().memory, fearless_simd::Level::new());
        let mut boards = vec![table.follow::<WORDS>(&[])];
        let (mut tilings, mut subtrees) = (0, 0);
        while let Some(board) = boards.pop() {
            let mut subtree = Subtree::new(table, &board, level, memory).unwrap();
            subtree.advance().unwrap();
            boards.extend(subtree.unvisited::<WORDS>());
            (tilings, subtrees) = (tilings + subtree.tilings(), subtrees + 1);
        }
        (tilings, subtrees)
    }
    let mut interrupted = 0;
    for (list, rows, columns) in CASES {
        let puzzle = puzzle(&open(rows, columns), &tiles(list), Order::Across).puzzle;
        let table = Table::new(&puzzle).unwrap();
        let (tilings, subtrees) = match table.words {
            SMALL => count::<SMALL>(&table),
            MEDIUM => count::<MEDIUM>(&table),
            _ => count::<LARGE>(&table),
        };
        assert_eq!(BigUint::from(tilings), swept(&puzzle), "{list}");
        interrupted += usize::from(subtrees > 1);
    }
    assert!(interrupted >= 3, "only {interrupted} were interrupted");
}

/// A strip of 100 cells has more than 2^64 tilings by these, so each half has more than 2^32.
#[test]
fn the_two_sweeps_give_up_where_a_count_outgrows_its_word() {
    let count = |length| {
        let on_board = puzzle(&open(1, length), &tiles("I1,I2"), Order::Across);
        subsets::count(&on_board.puzzle, &|_| false, &run()).unwrap()
    };
    // Fibonacci's 81st number.
    assert_eq!(count(80), Some(37_889_062_373_143_906u64.into()));
    assert_eq!(count(100), None);
}
