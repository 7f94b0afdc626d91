//! Packs a board with copies of one shape, all moved by the steps of a lattice.
//!
//! ```text
//! . a . . . .
//! a a a b . .      Some tiles lie closest in a slanting pattern that has no straight edge to
//! . a b b b .      start from. Windows never find it, but they can mend its rim.
//! . . c b . .
//! . c c c . .
//! . . c . . .
//! ```
//!
//! Every lattice has a basis of one step along a row and one step down and to the right. It has a
//! point for every `across × down` cells, and those cells stand for all others. The copies do not
//! overlap exactly if the cells of the shape stand for different ones.

use grid_core::board::Board;
use grid_core::{Cell, Polyomino, Size};
use itertools::Itertools;

use super::layout::Layout;
use super::rota::{Best, Method, Next};
use crate::engine::packing::clock::{Clock, PackingError};
use crate::engine::packing::stock::Stock;

/// So many of the densest tiles are tried, each in its first orientation.
const TILES: usize = 3;

#[derive(Clone, Copy)]
struct Lattice {
    across: usize,
    down: usize,
    /// How far the step down goes to the right.
    shear: usize,
}

impl Lattice {
    /// A lattice with as many points as `shape` allows, if that wastes less than half of the cells.
    fn densest(shape: &Polyomino, clock: &mut Clock<'_>) -> Result<Option<Self>, PackingError> {
        let area = shape.cells().len();
        for period in area..2 * area {
            for down in (1..=period).filter(|down| period % down == 0) {
                let across = period / down;
                for shear in 0..across {
                    clock.spend(2 * area)?;
                    let lattice = Self { across, down, shear };
                    if shape.cells().iter().map(|&cell| lattice.reduced(cell)).all_unique() {
                        return Ok(Some(lattice));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The cell of the first `down` rows and `across` columns that stands for `cell`.
    fn reduced(self, Cell { row, column }: Cell) -> Cell {
        let back = self.across - row / self.down * self.shear % self.across;
        Cell::new(row % self.down, (column + back) % self.across)
    }

    fn points(self, size: Size) -> impl Iterator<Item = Cell> {
        (0..size.rows).step_by(self.down).flat_map(move |row| {
            let first = row / self.down * self.shear % self.across;
            (first..size.columns).step_by(self.across).map(move |column| Cell::new(row, column))
        })
    }
}

pub(super) struct Lattices<'a> {
    board: &'a Board,
    stock: &'a Stock,
    tiles_done: usize,
}

impl<'a> Lattices<'a> {
    pub(super) fn new(board: &'a Board, stock: &'a Stock) -> Self {
        Self { board, stock, tiles_done: 0 }
    }
}

impl<'a> Method<'a> for Lattices<'a> {
    fn take_turn(
        &mut self,
        best: &mut Best<'a>,
        clock: &mut Clock<'a>,
    ) -> Result<Next, PackingError> {
        let Some(&tile) = self.stock.densest_first().iter().take(TILES).nth(self.tiles_done) else {
            return Ok(Next::Done);
        };
        self.tiles_done += 1;
        let tiles = best.layout.tiles;
        let Some(lattice) = Lattice::densest(&tiles.tiles()[tile].orientations()[0], clock)? else {
            return Ok(Next::Again);
        };
        clock.book(self.board.size().area())?;
        let mut layout = Layout::new(self.board, tiles, self.stock, &clock.run().memory)?;
        for corner in lattice.points(self.board.size()) {
            clock.spend(self.stock.items()[tile].area)?;
            layout.lay_if_possible(tile, corner);
        }
        let outcome = layout.fill(self.stock.densest_first(), clock);
        best.keep_if_better(layout);
        outcome.map(|()| Next::Again)
    }
}
