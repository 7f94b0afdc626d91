//! Draws a packing over its grid of numbers.

use grid_core::picture::Picture;
use grid_core::values::Number;
use grid_core::{Cell, Grid, Size};
use itertools::Itertools;

use super::WeightedPacking;
use crate::space::Bounds;

impl WeightedPacking {
    /// The whole `grid` that was packed, with the tiles on it. An SVG shades it as a heat map.
    ///
    /// # Panics
    ///
    /// If the tiles do not lie within `grid`.
    pub fn heat_map(&self, grid: &Grid<f64>) -> Picture {
        let mut picture = numbers(grid, Bounds { corner: Cell::default(), size: grid.size() });
        for placed in self.tiling.tiles() {
            picture.add_tile(&placed.cells, placed.tile);
        }
        picture.set_caption(&format!("total {}", self.value));
        picture
    }

    /// The same for each tile alone, cropped to `margin` cells on each side of it.
    pub fn close_ups<'p>(
        &'p self,
        grid: &'p Grid<f64>,
        margin: usize,
    ) -> impl Iterator<Item = Picture> + 'p {
        self.tiling.tiles().iter().zip(&self.sums).map(move |(placed, sum)| {
            let Bounds { corner, size } = Bounds::around(placed.cells.iter().copied());
            let top = corner.row.saturating_sub(margin);
            let left = corner.column.saturating_sub(margin);
            let bottom = grid.size().rows.min(margin.saturating_add(corner.row + size.rows));
            let right =
                grid.size().columns.min(margin.saturating_add(corner.column + size.columns));
            let crop = Bounds {
                corner: Cell::new(top, left),
                size: Size::new(bottom - top, right - left),
            };
            let mut picture = numbers(grid, crop);
            let cells = placed.cells.iter().map(|&cell| crop.inside(cell)).collect_vec();
            picture.add_tile(&cells, placed.tile);
            picture.set_caption(&format!("{}, sum {sum}", self.tiling.name(placed)));
            picture
        })
    }
}

fn numbers(grid: &Grid<f64>, Bounds { corner, size }: Bounds) -> Picture {
    let number = |cell: Cell| {
        Number::of_cell(grid[Cell::new(corner.row + cell.row, corner.column + cell.column)])
    };
    Picture::of_numbers(Grid::from_fn(size, number), corner)
}
