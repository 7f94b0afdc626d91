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
//! The copies do not overlap exactly if the cells of the shape are all in different classes of the
//! [`Lattice`].

use grid_core::space::Polyform;

use itertools::Itertools;

use super::occupancy::{Input, Occupancy};
use super::scheduler::{Best, Next, PackingMethod};
use crate::engine::packing::clock::Clock;
use crate::runtime::Result;
use crate::space::flat::Lattice;

/// So many of the densest tiles are tried, each in its first orientation.
const TILES: usize = 3;

/// A lattice with as many points as `shape` allows, if that wastes less than half of the cells.
fn densest(shape: &Polyform, clock: &mut Clock<'_>) -> Result<Option<Lattice>> {
    let area = shape.cells().len();
    for classes in area..2 * area {
        for rows in (1..=classes).filter(|rows| classes % rows == 0) {
            let columns = classes / rows;
            for shift in (1..=columns).rev().map(|shift| shift % columns) {
                clock.spend(2 * area)?;
                let lattice = Lattice { rows, columns, shift };
                if shape.cells().iter().map(|&cell| lattice.class(cell)).all_unique() {
                    return Ok(Some(lattice));
                }
            }
        }
    }
    Ok(None)
}

#[derive(Default)]
pub(super) struct Lattices {
    tiles_done: usize,
}

impl<'a> PackingMethod<'a> for Lattices {
    fn take_turn(&mut self, best: &mut Best<Occupancy<'a>>, clock: &mut Clock<'a>) -> Result<Next> {
        let input @ Input { board, tiles, stock } = best.laid.input;
        let Some(&tile) = stock.densest_first().iter().take(TILES).nth(self.tiles_done) else {
            return Ok(Next::Done);
        };
        self.tiles_done += 1;

        let Some(lattice) = densest(&tiles.tiles()[tile].orientations()[0], clock)? else {
            return Ok(Next::Again);
        };
        clock.book(board.size().area())?;
        let mut laid = Occupancy::new(input, &clock.run().memory)?;
        for corner in lattice.points(board.size()) {
            clock.spend(stock.items()[tile].area)?;
            laid.lay_if_possible(tile, corner);
        }
        let outcome = laid.fill(clock, |_, _| {});
        best.keep_if_better(laid);
        outcome.map(|()| Next::Again)
    }
}
