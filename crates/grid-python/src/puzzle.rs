//! A board, its tiles and the settings of a run, read from the arguments of a call.

use std::ffi::CString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use grid_core::board::{Board, Square, MAX_CELLS};
use grid_core::space::{Geometry, Lattice, Layout, Point, Region};
use grid_core::tiles::{Chosen, TileChoice};
use grid_core::{ByteSize, Cell, Size};
use grid_tiling::{Boards, Document, Engine, Error, Position, Setup, Tiler, Written};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// A name, and the bytes of a file or a text.
pub(crate) type Text = (String, Vec<u8>);

#[derive(FromPyObject)]
pub(crate) enum BoardArgument {
    Text(Text),
    /// The shape of an array, and a byte for each cell in the order of its rows: 1 if it is open.
    Mask((Vec<usize>, Vec<u8>)),
}

/// Each field is the keyword with that name.
#[derive(FromPyObject)]
pub(crate) struct Settings {
    pub(crate) tiles: Option<String>,
    pub(crate) tiles_file: Option<Text>,
    pub(crate) without: Option<String>,
    pub(crate) turns: Option<String>,
    lattice: Option<String>,
    wrap: Option<String>,
    gaps: bool,
    placed: bool,
    problem: Option<usize>,
    distinct: bool,
    fault_free: bool,
    engine: Option<String>,
    threads: Option<NonZeroUsize>,
    max_memory: Option<String>,
    checkpoint: Option<PathBuf>,
    progress: Option<Py<PyAny>>,
}

/// All that a question is put with.
#[pyclass(frozen, module = "gridwork._native")]
pub(crate) struct Puzzle {
    pub(crate) boards: Boards,
    pub(crate) tiler: Tiler<'static>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(py: Python<'_>, board: BoardArgument, settings: Settings) -> PyResult<Self> {
        let lattice = parsed(settings.lattice.as_deref())?.unwrap_or_default();
        let written = Written {
            board: Document::default(),
            geometry: Geometry {
                lattice,
                wrap: parsed(settings.wrap.as_deref())?,
                gaps: settings.gaps,
            },
            placed: settings.placed,
            problem: settings.problem,
            tiles: settings.tile_choice()?,
            tiles_file: settings.tiles_file.map(document),
        };
        let Setup { boards, tiles, notes } = py.detach(|| match board {
            BoardArgument::Text(text) => {
                Setup::read(&Written { board: document(text), ..written }).map_err(exception)
            }
            BoardArgument::Mask((shape, cells)) => of_mask(&shape, &cells, &written),
        })?;
        warn(py, notes)?;

        let engine: Engine = parsed(settings.engine.as_deref())?.unwrap_or_default();
        let mut tiler = Tiler::from(tiles).engine(engine);
        tiler = tiler.distinct(settings.distinct).fault_free(settings.fault_free);
        if let Some(threads) = settings.threads {
            tiler = tiler.threads(threads);
        }
        if let Some(ByteSize(bytes)) = parsed(settings.max_memory.as_deref())? {
            tiler = tiler.max_memory(bytes);
        }
        Ok(Self { boards, tiler, checkpoint: settings.checkpoint, progress: settings.progress })
    }
}

impl Settings {
    pub(crate) fn tile_choice(&self) -> PyResult<TileChoice> {
        let turns = parsed(self.turns.as_deref())?;
        Ok(TileChoice { tiles: self.tiles.clone(), without: self.without.clone(), turns })
    }
}

pub(crate) fn document((name, bytes): Text) -> Document {
    Document { name, bytes }
}

fn of_mask(shape: &[usize], cells: &[u8], written: &Written) -> PyResult<Setup> {
    if written.placed || written.problem.is_some() {
        return Err(bad_value("placed and problem do not go with an array"));
    }
    if cells.len() > MAX_CELLS {
        return Err(exception(Error::TooLarge));
    }
    let region = region(shape, cells, written.geometry.lattice)?;
    let region = region.with_geometry(written.geometry).map_err(bad_value)?;
    let Chosen { tiles, notes } = written.tiles_on(region.layout().lattice()).map_err(exception)?;
    let position = Position::new(region, &tiles, []).map_err(bad_value)?;
    Ok(Setup { boards: Boards::Drawn(position), tiles, notes })
}

fn region(shape: &[usize], cells: &[u8], lattice: Lattice) -> PyResult<Region> {
    let square = |index: usize| if cells[index] == 0 { Square::Blocked } else { Square::Open };
    match (shape, lattice) {
        (&[rows, columns, layers], Lattice::Square) => {
            let layout = Layout::Solid { columns };
            let sites = Board::from_fn(Size::new(rows, (columns + 1) * layers - 1), |cell| {
                let Point { column, layer, .. } = layout.point(cell);
                match layout.is_site(cell) {
                    true => {
                        square((cell.row * columns + column as usize) * layers + layer as usize)
                    }
                    false => Square::Blocked,
                }
            });
            Ok(Region::new(layout, sites))
        }
        (&[rows, columns], _) => {
            let sites =
                Board::from_fn(Size::new(rows, columns), |it| square(it.row * columns + it.column));
            let is_odd = |cell: Cell| (cell.row + cell.column) % 2 == 1;
            let layout = match lattice {
                Lattice::Hex => Layout::Hexagons {
                    is_shifted: sites.cell_with(Square::Open).is_some_and(is_odd),
                },
                Lattice::Triangle => Layout::Triangles { is_shifted: false },
                _ => Layout::Flat,
            };
            if let Some(Cell { row, column }) =
                sites.cells_with(Square::Open).find(|&it| !layout.is_site(it))
            {
                return Err(bad_value(format!(
                    "hexagons stand in every second column, and [{row}, {column}] is between two"
                )));
            }
            Ok(Region::new(layout, sites))
        }
        _ => Err(bad_value("a board has two dimensions, or three if it is of cubes")),
    }
}

fn parsed<T: FromStr<Err: ToString>>(text: Option<&str>) -> PyResult<Option<T>> {
    text.map(str::parse).transpose().map_err(bad_value)
}

pub(crate) fn warn(py: Python<'_>, notes: Vec<String>) -> PyResult<()> {
    for note in notes {
        let note = CString::new(note).map_err(bad_value)?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &note, 3)?;
    }
    Ok(())
}

pub(crate) fn bad_value(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::Io { .. } => PyOSError::new_err(error.to_string()),
        _ => bad_value(error),
    }
}
