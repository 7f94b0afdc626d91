//! Boards and tiles for the tests.

use std::ops::ControlFlow;

use boardcover::{Tiler, Tiling};
use grid_core::board::{self, Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Reader, Size, Turns};

pub(crate) fn board(rows: usize, columns: usize, is_open: impl Fn(usize, usize) -> bool) -> Board {
    let square = |is_open| if is_open { Square::Open } else { Square::Blocked };
    Board::from_fn(Size::new(rows, columns), |cell| square(is_open(cell.row, cell.column)))
}

pub(crate) fn open(rows: usize, columns: usize) -> Board {
    board(rows, columns, |_, _| true)
}

/// A board from rows separated by `/`.
pub(crate) fn drawn(rows: &str) -> Board {
    board::read_all(&mut Reader::new("test", rows.replace('/', "\n").as_bytes())).unwrap().remove(0)
}

pub(crate) fn tiles(list: &str) -> TileSet {
    TileSet::parse(list, Turns::Free).unwrap()
}

/// Up to `most` tilings: the first ones, or draws from `seed`.
pub(crate) fn take<'a>(
    tiler: &Tiler<'a>,
    board: &Board,
    seed: Option<u64>,
    most: usize,
) -> Vec<Tiling<'a>> {
    let mut tilings = Vec::new();
    let visit = |tiling| {
        tilings.push(tiling);
        if tilings.len() < most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let _ = match seed {
        Some(seed) => tiler.random_tilings(board, seed, visit).unwrap(),
        None => tiler.tilings(board, visit).unwrap(),
    };
    tilings
}
