//! Callers reach backjumping, bands and repairs only on boards with too many tilings to check.

use std::ops::ControlFlow;

use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Size, Turns};
use itertools::{iproduct, Itertools};

use super::filter::{Filter, Scope};
use super::head_start::{Finding, HeadStart};
use super::list::{by_number, within_bands};
use crate::engine::search::{backjump, bitboard};
use crate::engine::Outcome;
use crate::puzzle::Id;
use crate::query::tiler::Tiler;
use crate::query::tiling::Tiling;
use crate::runtime::run::Run;
use crate::space::arrange::Arranged;
use crate::space::bands::{Bands, Direction};
use crate::space::order::Order;
use crate::space::BoardPuzzle;

#[test]
fn backjumping_skips_no_tiling() {
    let lists =
        ["L3", "T4,L4", "L3,I1:0-2", "L3,I1:1", "I3,O4:1-2,I2:0-1", "L3:2-,P5", "tetrominoes:0-2"];
    let mut compared = 0;
    for (list, spacing, order) in iproduct!(lists, 7..19, [Order::Rows, Order::Diagonals]) {
        let tiles = TileSet::parse(list, Turns::Free).unwrap();
        let board = Board::from_fn(Size::new(5, 6), |cell| {
            if (6 * cell.row + cell.column) % spacing == spacing / 2 {
                Square::Blocked
            } else {
                Square::Open
            }
        });
        let mut all = Vec::new();
        let mut jumped = Vec::new();
        let keep = |tilings: &mut Vec<Vec<Id>>, placements: &[Id]| {
            tilings.push(placements.to_vec());
            ControlFlow::Continue(())
        };
        let outcome = Tiler::new(&tiles).run(board.size(), |run| {
            let puzzle = order.apply(&BoardPuzzle::new(&board, &tiles, &run.memory)?)?.puzzle;
            bitboard::for_each(&puzzle, run, &mut |tiling| keep(&mut all, tiling))?;
            backjump::for_each(&puzzle, u64::MAX, run, &mut |tiling| keep(&mut jumped, tiling))
        });
        assert_eq!((outcome, &jumped), (Ok(Outcome::Finished), &all), "{list} on\n{board}");
        compared += all.len();
    }
    assert!(compared > 1000);
}

#[test]
fn bands_and_the_rest_make_each_tiling_once() {
    let cases = [("L3", 6, 6), ("tetrominoes", 4, 4), ("I2,I1:1", 5, 3), ("L4,O4:0-2", 4, 6)];
    let mut banded = 0;
    for ((list, rows, columns), distinct, direction) in
        iproduct!(cases, [false, true], Direction::BOTH)
    {
        let tiles = TileSet::parse(list, Turns::Free).unwrap();
        let board = Board::from_fn(Size::new(rows, columns), |_| Square::Open);
        let tiler = Tiler::new(&tiles).distinct(distinct);
        let check = |run: &Run<'_>| {
            let arranged = Arranged::best(BoardPuzzle::new(&board, &tiles, &run.memory)?)?;
            let on_board = &arranged.on_board;
            let whole = arranged.joined();
            for bands in Bands::all(on_board, direction) {
                let mut seen = Vec::new();
                let mut visit = |tiling| {
                    seen.push(format!("{tiling:?}"));
                    ControlFlow::Continue(())
                };
                let mut filter = Filter::new(&tiler, run, &mut visit);
                within_bands(on_board, bands, u64::MAX, run, &mut filter)?;
                banded += usize::from(matches!(filter.scope, Scope::Beyond(_)));
                by_number(&on_board.puzzle, &whole, None, run, &mut filter.over(on_board)?)?;
                assert!(seen.iter().all_unique());
                assert_eq!(tiler.count(&board), Ok(seen.len().into()), "{list} in {bands:?}");
            }
            Ok(())
        };
        tiler.run(board.size(), check).unwrap();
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
        let tiles = TileSet::parse(list, Turns::Free).unwrap();
        let board = Board::from_fn(Size::new(rows, columns), |_| Square::Open);
        let tiler = Tiler::new(&tiles).distinct(distinct);
        let mut seen = Vec::new();
        let list_all = |run: &Run<'_>| {
            let orders = [BoardPuzzle::new(&board, &tiles, &run.memory)].into_iter();
            let Finding::Found(in_front) = HeadStart::default().take_turn(orders, 10_000, run)?
            else {
                panic!("{list} was not repaired");
            };
            let mut visit = |tiling: Tiling<'_>| {
                seen.push(tiling.tiles().iter().map(|placed| placed.cells.clone()).collect_vec());
                ControlFlow::Continue(())
            };
            // The first tiling must come with no step back.
            let most_steps = board.size().area() as u64;
            let mut filter = Filter::new(&tiler, run, &mut visit);
            let visit = &mut filter.over(&in_front)?;
            backjump::for_each(&in_front.puzzle, most_steps, run, visit)
        };
        assert_eq!(tiler.run(board.size(), list_all), Ok(Outcome::Finished), "{list}");
        assert!(seen.iter().all_unique(), "{list}");
        assert_eq!(tiler.count(&board), Ok(seen.len().into()), "{list}");
    }
}
