//! Callers see only the first colouring that works, so these try the others too.

use grid_core::board::Square;
use grid_core::{Cell, Size};
use itertools::{iproduct, Itertools};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::allowance::{narrowed, Allowance};
use super::census::Census;
use super::region::Region;
use super::{proof, remainders};
use crate::engine::search::bitboard;
use crate::runtime::Memory;
use crate::space::flat::lattice::{Lattice, Weights};
use crate::space::testing::{holed, open, puzzle, run, tiles};
use crate::space::Order;

const LISTS: [&str; 9] = [
    "L3",
    "T4",
    "I3,I1:1",
    "I4,O4",
    "L4,I1:0-3",
    "T4:1-3,I2:0-5,I3",
    "S4:2,I3:0-6,I1:0-2",
    "2x3,I5",
    "tetrominoes:0-2",
];

#[test]
fn any_weights_that_pass_the_proof_rule_out_a_tiling() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let memory = Memory::new(None, 0);
    let lattices = (2..=6).flat_map(Lattice::all).collect_vec();
    let mut proved = 0;
    let mut tileable = 0;
    for (list, rows, columns) in iproduct!(LISTS, 3..=6, 4..=7) {
        let tiles = tiles(list);
        let board = holed(Size::new(rows, columns), 0.04, &mut random);
        let region = Region::whole(&board);
        let allowances = Allowance::for_board(&tiles);
        let puzzle = puzzle(&board, &tiles, Order::Across).puzzle;
        let has_tiling = bitboard::Listing::new(&puzzle).unwrap().next(&run()).unwrap().is_some();
        let Some(narrowed) = narrowed(&allowances, region.area() as u64) else {
            assert!(!has_tiling, "{list} on\n{board}");
            continue;
        };
        tileable += usize::from(has_tiling);
        for &lattice in &lattices {
            let census = Census::new(lattice, &region, &narrowed, &memory).unwrap();
            let weights = (0..lattice.classes()).map(|_| random.random_range(0..3)).collect_vec();
            let seems_unbalanced = census.is_unbalanced(&weights);
            let pattern = Weights { lattice, weights };
            let colouring = proof::check(pattern, &board, &region, &allowances, &memory).unwrap();
            let is_ruled_out = seems_unbalanced || colouring.is_some();
            assert!(!(has_tiling && is_ruled_out), "{list}, {lattice:?} on\n{board}");
            proved += usize::from(colouring.is_some());
        }
    }
    assert!(proved > 10 && tileable > 20, "{proved} proofs, and {tileable} boards with a tiling");
}

/// Bars of `n` fill a rectangle only if `n` divides a side, by de Bruijn's theorem.
#[test]
fn weights_are_solved_for_wherever_bars_cannot_fill_a_rectangle() {
    let memory = Memory::new(None, 0);
    let tiles = tiles("I4");
    let allowances = Allowance::for_board(&tiles);
    for (rows, columns) in iproduct!([8, 10, 12, 14], [8, 10, 18]) {
        let board = open(rows, columns);
        let region = Region::whole(&board);
        let lattice = Lattice::unshifted(4, 4);
        let census = Census::new(lattice, &region, &allowances, &memory).unwrap();
        let solutions = remainders::weights(&census, 8);
        assert_eq!(solutions.is_empty(), rows % 4 == 0 || columns % 4 == 0, "{rows}x{columns}");
        for weights in solutions {
            let pattern = Weights { lattice, weights };
            assert!(proof::check(pattern, &board, &region, &allowances, &memory)
                .unwrap()
                .is_some());
        }
    }
}

#[test]
fn rooms_are_the_groups_that_a_flood_finds() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..50 {
        let board = holed(Size::new(7, 9), 0.5, &mut random);
        let rooms = Region::whole(&board).rooms();
        let room_of = |cell: Cell| rooms.iter().positions(|room| room.contains(cell)).collect_vec();
        for (cell, &square) in board.iter() {
            assert_eq!(room_of(cell).len(), usize::from(square == Square::Open));
        }
        for room in &rooms {
            let mut flooded = room.cells().take(1).collect_vec();
            let mut next = 0;
            while let Some(&cell) = flooded.get(next) {
                next += 1;
                for beside in board.size().neighbours(cell) {
                    if board[beside] == Square::Open && !flooded.contains(&beside) {
                        flooded.push(beside);
                    }
                }
            }
            flooded.sort_unstable();
            assert_eq!(flooded, room.cells().collect_vec(), "{board}");
        }
    }
}
