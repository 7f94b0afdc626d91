//! Lays tiles wherever they fit, in any space, with no list of its placements.

use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::Cell;

use super::form::Form;
use super::{PlacedTile, Space};

pub(crate) struct Greedy<'a> {
    space: Space<'a>,
    /// The sites that are still empty.
    free: Board,
    forms: Vec<Form>,
    cells: Vec<Cell>,
}

impl<'a> Greedy<'a> {
    /// It tries the `tiles` with these indices, in this `order`.
    pub(crate) fn new(space: Space<'a>, tiles: &TileSet, order: &[usize]) -> Self {
        let forms = order.iter().flat_map(|&tile| Form::all(tile, tiles, space.layout)).collect();
        Self { space, free: space.sites.clone(), forms, cells: Vec::new() }
    }

    /// Lays the first tile that `is_left` and can begin at `cell`.
    pub(crate) fn lay_at(
        &mut self,
        cell: Cell,
        is_left: impl Fn(usize) -> bool,
    ) -> Option<PlacedTile> {
        if self.free[cell] != Square::Open {
            return None;
        }
        let free = self.space.with_sites(&self.free);
        let fits = |form: &&Form| is_left(form.tile) && form.fits(free, cell, &mut self.cells);
        let form = self.forms.iter().find(fits)?;
        self.cells.iter().for_each(|&cell| self.free[cell] = Square::Blocked);
        let layout = self.space.layout;
        Some(PlacedTile::of_dots(form.tile, form.dots(layout, cell), layout, self.space.size()))
    }
}
