//! Bounds a packing by a colouring that repeats, in time linear in the board.
//!
//! ```text
//! 0 1 2 3 0 1
//! 1 2 3 0 1 2      Every I-tetromino covers one cell of each colour. Only eight cells
//! 2 3 0 1 2 3      have colour 3, so at most eight fit, although there is area for nine.
//! 3 0 1 2 3 0
//! 0 1 2 3 0 1
//! 1 2 3 0 1 2
//! ```
//!
//! In general, a tile covers at least so many cells of every colour, wherever it lies. So a packing
//! is a knapsack in which that is the tile's weight, and the rarest colour is the capacity.
//! Prices find such bounds and better ones, but they need the board's placements, and this does not.

use std::collections::BTreeSet;

use grid_core::board::Square;
use grid_core::space::Polyform;
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Size};

use super::occupancy::Input;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::{Item, Stock};
use crate::runtime::Result;
use crate::space::flat::Lattice;

/// The lattices whose periods divide the sides of a tile's orientation, or are 2. Each class is a
/// colour, so moving a shape only permutes the colours under it.
pub(super) fn candidates(tiles: &TileSet, stock: &Stock) -> BTreeSet<Lattice> {
    let in_stock = stock.densest_first().iter().map(|&tile| &tiles.tiles()[tile]);
    let sizes = in_stock.flat_map(Tile::orientations).map(Polyform::size);
    let mut candidates = BTreeSet::new();
    for Size { rows, columns } in sizes.chain([Size::new(2, 2)]) {
        candidates.insert(Lattice::unshifted(rows, columns));
        let divides = |&period: &usize| rows % period == 0 || columns % period == 0;
        for period in (2..=rows.max(columns)).filter(divides) {
            candidates.insert(Lattice::unshifted(period, period));
            candidates.extend(Lattice::of_diagonals(period));
        }
    }
    candidates
}

/// A value that no packing of `board` passes. It may be no better than the `known` one.
pub(super) fn bound(
    lattice: Lattice,
    Input { board, tiles, stock }: Input<'_>,
    known: u64,
    clock: &mut Clock<'_>,
) -> Result<u64> {
    let mut weighed = Vec::new();
    let mut weightless_value = 0;
    for &tile in stock.densest_first() {
        let item = stock.items()[tile];
        let shapes = tiles.tiles()[tile].orientations();
        clock.spend(shapes.len() * (item.area + 20))?;
        let weight = |shape: &Polyform| rarest(lattice, shape.cells().iter().copied(), item.area);
        match shapes.iter().map(weight).min() {
            Some(0) | None => weightless_value += item.value * item.copies as u64,
            Some(weight) => weighed.push(Item { area: weight, ..item }),
        }
        if weightless_value >= known {
            return Ok(known);
        }
    }
    clock.book(board.size().area())?;
    let capacity = rarest(lattice, board.cells_with(Square::Open), stock.area());
    Ok(stock.rounded_down(weightless_value + Stock::new(weighed, capacity).bound()))
}

/// How many of the `cells`, which have so much `area`, have the colour that the fewest have.
fn rarest(lattice: Lattice, cells: impl Iterator<Item = Cell>, area: usize) -> usize {
    if lattice.classes() > area {
        return 0;
    }
    let mut counts = vec![0; lattice.classes()];
    for cell in cells {
        counts[lattice.class(cell)] += 1;
    }
    counts.into_iter().min().unwrap_or(0)
}
