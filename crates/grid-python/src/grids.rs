//! The best placements on a grid of numbers, and their pictures.

use grid_core::picture::{svg, Picture};
use grid_core::tiles::Chosen;
use grid_core::values::Number;
use grid_core::{Cell, Grid, Size};
use grid_tiling::Document;
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tetromino::{Error, Finder, Rows};

use crate::numbers::Sum;
use crate::puzzle::{bad_value, document, warn, Settings};

/// A row and a column.
type Index = (usize, usize);

/// The sum, the name and the cells of each placement. `blocks` gives the grid a few rows at a time,
/// as 64-bit integers or floats.
#[pyfunction]
pub(crate) fn best(
    blocks: Bound<'_, PyIterator>,
    columns: usize,
    settings: Settings,
    top: usize,
    is_lowest: bool,
    is_disjoint: bool,
) -> PyResult<Vec<(Sum, String, Vec<Index>)>> {
    let (py, blocks) = (blocks.py(), blocks.unbind());
    let choice = settings.tile_choice()?;
    let file = settings.tiles_file.map(document);
    let mut reader = file.as_ref().map(Document::reader);
    let chosen = choice.load_shapes(Finder::DEFAULT_TILES, reader.as_mut());
    let Chosen { tiles, notes } = chosen.map_err(bad_value)?;
    warn(py, notes)?;

    let mut failure = None;
    let ranking = py.detach(|| {
        let rows = std::iter::from_fn(|| {
            let rows = Python::attach(|py| next_rows(blocks.bind(py).clone()));
            rows.map_err(|error| failure = Some(error)).ok()?
        });
        let finder = Finder::new(&tiles).top(top).lowest(is_lowest).disjoint(is_disjoint);
        finder.in_rows(columns, rows.fuse())
    });
    if let Some(failure) = failure {
        return Err(failure);
    }
    let ranking = ranking.map_err(|error| match error {
        Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        Error::OutOfRange(Cell { row, column }) => {
            bad_value(format!("the value at [{row}, {column}] is past the limit of ±10^15"))
        }
        _ => bad_value(error),
    })?;
    let indices = |cells: &[Cell]| cells.iter().map(|cell| (cell.row, cell.column)).collect();
    Ok(ranking
        .iter()
        .map(|it| (it.sum.into(), it.tile.name().to_owned(), indices(&it.cells)))
        .collect())
}

fn next_rows(mut blocks: Bound<'_, PyIterator>) -> PyResult<Option<Rows>> {
    let py = blocks.py();
    py.check_signals()?;
    let Some(block) = blocks.next().transpose()? else { return Ok(None) };
    Ok(Some(match PyBuffer::<i64>::get(&block) {
        Ok(integers) => Rows::Integers(integers.to_vec(py)?),
        Err(_) => Rows::Decimals(PyBuffer::<f64>::get(&block)?.to_vec(py)?),
    }))
}

/// Part of a grid as SVG, with some `tiles` on it. Their cells are counted from its `corner`.
#[pyfunction]
pub(crate) fn heat_map(
    py: Python<'_>,
    part: PyBuffer<f64>,
    corner: Index,
    tiles: Vec<Vec<Index>>,
    caption: &str,
) -> PyResult<String> {
    let &[rows, columns] = part.shape() else { return Err(bad_value("a grid has two dimensions")) };
    let numbers = part.to_vec(py)?.into_iter().map(Number::of_cell).collect();
    let numbers = Grid::from_vec(Size::new(rows, columns), numbers).expect("it has that shape");
    let mut picture = Picture::of_numbers(numbers, Cell::new(corner.0, corner.1));
    for (colour, cells) in tiles.iter().enumerate() {
        let cells = Vec::from_iter(cells.iter().map(|&(row, column)| Cell::new(row, column)));
        picture.add_tile(&cells, colour);
    }
    picture.set_caption(caption);
    Ok(svg(&[picture]))
}
