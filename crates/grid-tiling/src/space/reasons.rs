//! The reasons for having no tiling that hold in any space, and take a few passes over it.

use std::ops::RangeInclusive;

use grid_core::board::Square;
use grid_core::space::{Lattice, Layout, Point, Polyform};
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Grid, Turns};
use num_integer::gcd;

use super::flat::Obstacle;
use super::form::Form;
use super::Space;
use crate::runtime::{Result, Run};

/// The reasons that take one look at each cell.
pub(crate) fn by_counting(space: Space<'_>, tiles: &TileSet) -> Option<Obstacle> {
    let covered = space.covered();
    let is_exact = covered.start() == covered.end();
    if !can_fill(covered.clone(), tiles) {
        return Some(match is_exact {
            true => Obstacle::Area(*covered.end()),
            false => Obstacle::AreaRange(covered),
        });
    }
    let is_balanced = |tile: &Tile| surplus(tile.shape().points()) == 0;
    if is_exact && is_chequered(space) && tiles.tiles().iter().all(is_balanced) {
        let sites = space.sites.cells_with(Square::Open);
        let surplus = surplus(sites.map(|cell| space.layout.point(cell)));
        if surplus > 0 {
            return Some(Obstacle::Colouring(surplus));
        }
    }
    None
}

/// Whether the tiles that must be used, and some of the rest, might have one of the `areas`.
pub(crate) fn can_fill(areas: RangeInclusive<usize>, tiles: &TileSet) -> bool {
    let mut least = 0;
    let mut most = 0;
    // Whatever is added to the least area is a multiple of this.
    let mut divisor = 0;
    for tile in tiles.tiles() {
        let supply = tile.supply();
        let tile_area = tile.area() as u128;
        least += tile_area * u128::from(supply.least());
        most += tile_area * u128::from(supply.most().unwrap_or(u64::MAX));
        if supply.most() != Some(supply.least()) {
            divisor = gcd(divisor, tile_area);
        }
    }
    let lacking = (*areas.start() as u128).saturating_sub(least);
    least + lacking.next_multiple_of(divisor.max(1)) <= most.min(*areas.end() as u128)
}

/// Whether neighbours always have unlike colours of a chessboard, across the joins too.
fn is_chequered(space: Space<'_>) -> bool {
    let size = space.size();
    let Some(wrap) = space.layout.wrap() else { return space.layout.lattice() != Lattice::Hex };
    let twist = if wrap.is_twisted() { size.rows + 1 } else { 0 };
    (size.columns + twist).is_multiple_of(2) && (!wrap.joins_rows() || size.rows.is_multiple_of(2))
}

/// How many more of `points` are on one colour of a chessboard than on the other.
fn surplus(points: impl Iterator<Item = Point>) -> usize {
    let mut on_colour = [0usize; 2];
    for Point { row, column, layer } in points {
        on_colour[(row + column + layer) as usize % 2] += 1;
    }
    on_colour[0].abs_diff(on_colour[1])
}

/// The reasons that take a try of each tile at each cell.
pub(crate) fn by_placing(
    space: Space<'_>,
    tiles: &TileSet,
    run: &Run<'_>,
) -> Result<Option<Obstacle>> {
    let _claim = run.memory.reserve(space.size().area())?;
    let mut reached =
        Grid::from_fn(space.size(), |cell| !space.has(cell) || space.is_optional(cell));
    let mut misfits = Vec::new();
    for tile in tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)) {
        run.stop_if_cancelled()?;
        if !mark(space, tile.orientations(), &mut reached) {
            misfits.push(tile);
        }
    }
    let unreached = reached.iter().find(|&(_, &is_reached)| !is_reached).map(|(cell, _)| cell);
    for tile in misfits {
        let is_required = tile.supply().least() > 0;
        if !is_required && unreached.is_none() {
            continue;
        }
        run.stop_if_cancelled()?;
        let name = tile.name().to_owned();
        let mut fits = |turns| mark(space, &tile.shape().orientations(turns), &mut reached);
        if fits(Turns::Rotate) {
            return Ok(Some(Obstacle::NeedsTurn(name)));
        } else if fits(Turns::Free) {
            return Ok(Some(Obstacle::NeedsFlip(name)));
        } else if is_required {
            return Ok(Some(Obstacle::NoRoom(name)));
        }
    }
    Ok(unreached.map(|cell| match space.layout {
        Layout::Solid { .. } => Obstacle::UnreachableCube(space.layout.point(cell)),
        _ => Obstacle::Unreachable(cell),
    }))
}

/// Marks every cell that one of `shapes` can cover, and says whether there is any.
fn mark(space: Space<'_>, shapes: &[Polyform], reached: &mut Grid<bool>) -> bool {
    let mut fits_anywhere = false;
    let mut cells = Vec::new();
    for form in Form::of_shapes(0, shapes, space.layout) {
        for first in space.sites.cells_with(Square::Open) {
            if form.fits(space, first, &mut cells) {
                cells.iter().for_each(|&cell| reached[cell] = true);
                fits_anywhere = true;
            }
        }
    }
    fits_anywhere
}
