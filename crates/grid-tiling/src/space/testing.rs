//! Boards, tiles and puzzles for the unit tests.

use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Size, Turns};
use rand::rngs::ChaCha8Rng;
use rand::RngExt;

use super::{BoardPuzzle, Order, Space};
use crate::runtime::{Controls, Run};
use crate::strategy::{Engine, Rules};

pub(crate) fn run() -> Run<'static> {
    Run::new(&Controls::default(), 0, 0)
}

pub(crate) fn tiles(list: &str) -> TileSet {
    TileSet::parse(list, Turns::Free).unwrap()
}

/// The plain count, by a sweep.
pub(crate) fn sweeping(tiles: &TileSet) -> Rules<'_> {
    Rules { tiles, distinct: false, engine: Engine::Sweep, modulus: None, fault_free: None }
}

pub(crate) fn open(rows: usize, columns: usize) -> Board {
    Board::filled(Size::new(rows, columns), Square::Open)
}

/// Each cell is blocked with this `chance`.
pub(crate) fn holed(size: Size, chance: f64, random: &mut ChaCha8Rng) -> Board {
    let square = |_| if random.random_bool(chance) { Square::Blocked } else { Square::Open };
    Board::from_fn(size, square)
}

pub(crate) fn puzzle(board: &Board, tiles: &TileSet, order: Order) -> BoardPuzzle {
    order.apply(&BoardPuzzle::new(Space::flat(board), tiles, &run().memory).unwrap()).unwrap()
}
