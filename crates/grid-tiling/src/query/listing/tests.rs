//! Callers reach backjumping, bands, repairs and clause learning only on boards with too many tilings to check.

use std::iter;
use std::sync::atomic::AtomicBool;
use std::sync::Arc;

use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Size, Turns};
use itertools::{iproduct, Itertools};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::filter::Scope;
use super::head_start::HeadStart;
use super::motifs::Motifs;
use super::numbered;
use super::source::Source;
use crate::engine::learning::{Finding, Learner};
use crate::puzzle::{Id, Puzzle};
use crate::query::count::count;
use crate::space::flat::{Axis, Bands, FlatPuzzle};
use crate::space::testing::{holed, open, puzzle, run, sweeping, tiles};
use crate::space::{Arranged, Order, Space};
use crate::strategy::Rules;

/// What a caller sees of `source`, as text that does not depend on the order of the cells.
fn listed(source: Source, tiles: &TileSet, distinct: bool) -> Vec<String> {
    let run = run();
    let mut source = source.up_to_symmetry(distinct.then_some(tiles)).unwrap();
    let tilings = iter::from_fn(|| source.next(&run).unwrap());
    tilings.map(|tiling| tiling.iter().map(|tile| format!("{tile:?}")).sorted().collect()).collect()
}

fn assert_each_once(seen: &[String], board: &Board, tiles: &TileSet, distinct: bool) {
    let rules = Rules { distinct, ..sweeping(tiles) };
    assert!(seen.iter().all_unique(), "{tiles}");
    assert_eq!(count(Space::flat(board), rules, &run()).unwrap(), seen.len().into(), "{tiles}");
}

#[test]
fn backjumping_skips_no_tiling() {
    let lists =
        ["L3", "T4,L4", "L3,I1:0-2", "L3,I1:1", "I3,O4:1-2,I2:0-1", "L3:2-,P5", "tetrominoes:0-2"];
    let mut compared = 0;
    for (list, spacing, order) in iproduct!(lists, 7..19, [Order::Rows, Order::Diagonals]) {
        let tiles = tiles(list);
        let mut board = open(5, 6);
        for hole in board.size().cells().skip(spacing / 2).step_by(spacing) {
            board[hole] = Square::Blocked;
        }
        let ordered = || puzzle(&board, &tiles, order);
        let all = listed(Source::bitboard(Arc::new(ordered())).unwrap(), &tiles, false);
        let jumping = Source::backjumping(ordered(), u64::MAX, &run()).unwrap().unwrap();
        assert_eq!(listed(jumping, &tiles, false), all, "{list} on\n{board}");
        compared += all.len();
    }
    assert!(compared > 1000);
}

#[test]
fn bands_and_the_rest_make_each_tiling_once() {
    let cases = [("L3", 6, 6), ("tetrominoes", 4, 4), ("I2,I1:1", 5, 3), ("L4,O4:0-2", 4, 6)];
    let mut banded = 0;
    for ((list, rows, columns), distinct, axis) in iproduct!(cases, [false, true], Axis::BOTH) {
        let tiles = tiles(list);
        let board = open(rows, columns);
        let arranged = Arranged::best(puzzle(&board, &tiles, Order::Across)).unwrap();
        let on_board = &arranged.on_board;
        let narrowest = Bands::narrowest(FlatPuzzle::new(on_board).unwrap(), axis);
        for bands in iter::successors(narrowest, |bands| bands.wider()) {
            let within = numbered::within(bands, on_board, u64::MAX, &run()).unwrap();
            let Finding::Found(within) = within else { continue };
            banded += 1;
            let rest = numbered::source(on_board.clone(), &arranged.joined(), None, None, &run());
            let mut rest = rest.unwrap().unwrap();
            rest.scope = Scope::Beyond(bands);
            let seen = [within, rest].map(|source| listed(source, &tiles, distinct)).concat();
            assert_each_once(&seen, &board, &tiles, distinct);
        }
    }
    assert!(banded >= 20);
}

#[test]
fn a_head_start_makes_each_tiling_once() {
    let cases = [
        ("L3:6,I3:4", 5, 6),
        ("tetrominoes:0-2", 4, 6),
        ("T4:2,L4,O4:1-", 4, 6),
        ("I1:1,L3:4-,I2:0-3", 5, 5),
        ("pentominoes:0-1", 3, 5),
    ];
    for ((list, rows, columns), distinct) in iproduct!(cases, [false, true]) {
        let tiles = tiles(list);
        let board = open(rows, columns);
        let orders = [Ok(puzzle(&board, &tiles, Order::Across))].into_iter();
        let finding = HeadStart::default().take_turn(orders, 10_000, &run()).unwrap();
        let Finding::Found(in_front) = finding else { panic!("{list} was not repaired") };
        // The first tiling must come with no step back.
        let source = Source::backjumping(in_front, board.size().area() as u64, &run()).unwrap();
        assert_each_once(&listed(source.expect(list), &tiles, distinct), &board, &tiles, distinct);
    }
}

fn is_tiling(placements: &[Id], puzzle: &Puzzle) -> bool {
    let cells = placements.iter().flat_map(|&placement| puzzle.cells(placement));
    cells.copied().sorted().eq(puzzle.all_cells())
}

/// The boards are small, since clauses are slow to prove that an area is wrong. Short turns
/// make the solver stop and go on many times.
#[test]
fn clause_learning_finds_a_tiling_just_where_the_sweep_counts_one() {
    let random = &mut ChaCha8Rng::seed_from_u64(1965);
    let (run, never) = (&run(), &AtomicBool::new(false));
    let (mut found, mut refuted) = (0, 0);
    for list in ["L3", "T4,S4", "I3,O4", "Y5,P5", "L4", "I4,I3"].repeat(100) {
        let tiles = tiles(list);
        let size = Size::new(random.random_range(2..7), random.random_range(4..7));
        let board = holed(size, [0.0, 0.04][random.random_range(0..2)], random);
        let on_board = puzzle(&board, &tiles, Order::Across);
        let (puzzle, symmetries) = (&on_board.puzzle, on_board.symmetries(&tiles).unwrap());
        let mut learner = Learner::of_puzzle(puzzle, &symmetries).unwrap();
        let mut turns = iter::repeat_with(|| learner.take_turn(300, never, run).unwrap());
        let finding = turns.find(|finding| !matches!(finding, Finding::GaveUp));
        let rules = sweeping(&tiles);
        let has_tiling = count(Space::flat(&board), rules, run).unwrap() > 0u8.into();
        if let Some(Finding::Found(tiling)) = finding {
            assert!(is_tiling(&tiling, puzzle), "{list} on\n{board}");
            found += 1;
        } else {
            assert!(!has_tiling, "{list} on\n{board}");
            refuted += 1;
        }
    }
    assert!(found > 50 && refuted > 100, "{found}, {refuted}");
}

#[test]
fn a_motif_tiles_the_whole_rectangle() {
    for (list, turns, rows, columns, order) in [
        ("Y5", Turns::Free, 20, 15, Order::Across),
        ("T4", Turns::Free, 12, 8, Order::Diagonals),
        ("I3", Turns::Free, 3, 5, Order::Columns),
        ("L3", Turns::Free, 5, 9, Order::Across),
        ("L3,I1", Turns::Fixed, 4, 4, Order::Across),
    ] {
        let on_board = puzzle(&open(rows, columns), &TileSet::parse(list, turns).unwrap(), order);
        let found = Motifs::default().take_turn(&on_board, 1 << 22, &run()).unwrap();
        // The 5x9 has tilings, but an odd number of tiles and no symmetric one for the middle.
        assert_eq!(found.is_none(), rows == 5, "{list}");
        assert!(found.is_none_or(|tiling| is_tiling(&tiling, &on_board.puzzle)), "{list}");
    }
}
