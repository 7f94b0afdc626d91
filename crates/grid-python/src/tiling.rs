//! A tiling, with the board that it needs to be drawn.

use std::sync::Arc;

use grid_core::picture::{svg, Ink, Picture};
use grid_core::space::{Layout, Point};
use grid_core::Cell;
use grid_tiling::Position;
use pyo3::prelude::*;

use crate::puzzle::exception;

#[pyclass(frozen, module = "gridwork._native")]
pub(crate) struct Tiling {
    pub(crate) tiling: grid_tiling::Tiling,
    pub(crate) board: Arc<Position>,
}

#[pymethods]
impl Tiling {
    /// That of the board as an array.
    fn shape(&self) -> Vec<usize> {
        let size = self.board.cells_left().size();
        match self.layout() {
            Layout::Solid { columns } => {
                vec![size.rows, columns, (size.columns + 1) / (columns + 1)]
            }
            _ => vec![size.rows, size.columns],
        }
    }

    /// The name of each, and the index of each of its cells in that array.
    fn pieces(&self) -> Vec<(&str, Vec<Vec<usize>>)> {
        let index = |&cell: &Cell| match self.layout() {
            layout @ Layout::Solid { .. } => {
                let Point { column, layer, .. } = layout.point(cell);
                vec![cell.row, column as usize, layer as usize]
            }
            _ => vec![cell.row, cell.column],
        };
        let pieces = self.tiling.tiles().iter();
        pieces
            .map(|placed| (self.tiling.name(placed), placed.cells.iter().map(index).collect()))
            .collect()
    }

    fn svg(&self, labels: bool) -> String {
        svg(&[self.picture(labels)])
    }

    fn text(&self) -> String {
        self.picture(false).text(Ink::Plain)
    }

    fn letters(&self) -> PyResult<String> {
        self.tiling.letters(&*self.board).map_err(exception)
    }
}

impl Tiling {
    fn layout(&self) -> Layout {
        self.board.region_left().layout()
    }

    fn picture(&self, has_labels: bool) -> Picture {
        match has_labels {
            true => self.tiling.labelled_picture(&*self.board),
            false => self.tiling.picture(&*self.board),
        }
    }
}
