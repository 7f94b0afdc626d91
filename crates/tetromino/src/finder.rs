//! The entry point to the scan: its settings, and the places that grids come from.

mod run;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use fearless_simd::Level;
use grid_core::tiles::TileSet;
use grid_core::values::{Dialect, Number, Value};
use grid_core::{Grid, Note, Reader, Workers};

use crate::error::Error;
use crate::placement::Placement;
use crate::rows::Rows;
use crate::scan::{self, Query, Shapes};
use run::until_break;

/// Ranks the placements of a set of tiles, whose supplies it ignores.
///
/// Among equal sums, the placement whose cells come first in reading order wins, on any number of
/// threads. Time is linear in the cells, and memory in the columns.
///
/// A grid with a fraction is summed in floating point, and any other exactly. With a rectangle of more
/// than 256 cells, all tiles must be rectangles, and the grid is held in memory.
///
/// ```
/// use grid_core::tiles::TileSet;
/// use grid_core::values::Value;
/// use grid_core::{Grid, Size, Turns};
///
/// let tiles = TileSet::parse("I1,I2", Turns::Free)?;
/// let grid = Grid::from_vec(Size::new(1, 3), [4, -1, -2].map(Value::from).to_vec()).unwrap();
/// let lowest = tetromino::Finder::new(&tiles).lowest(true).top(3).in_grid(&grid)?;
/// assert_eq!(lowest.iter().map(|placement| placement.sum).collect::<Vec<_>>(), [-3, -2, -1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Finder<'a> {
    tiles: &'a TileSet,
    pub(crate) query: Query,
    dialect: Dialect,
    workers: Workers,
}

impl<'a> Finder<'a> {
    /// The tiles if none are named: those of the judge's problem.
    pub const DEFAULT_TILES: &'static str = "tetrominoes";
    /// The longest ranking.
    pub const MAX_TOP: usize = scan::MAX_TOP;

    /// A finder of the one placement with the largest sum.
    pub fn new(tiles: &'a TileSet) -> Self {
        let query = Query {
            shapes: Shapes::new(tiles),
            top: 1,
            is_lowest: false,
            is_disjoint: false,
            margin: 0,
            level: Level::new(),
        };
        Self { tiles, query, dialect: Dialect::default(), workers: Workers::new(None) }
    }

    /// Ranks up to `count` placements, at least one.
    pub fn top(mut self, count: usize) -> Self {
        self.query.top = count.clamp(1, Self::MAX_TOP + 1);
        self
    }

    /// Puts the smallest sums first.
    pub fn lowest(mut self, is_lowest: bool) -> Self {
        self.query.is_lowest = is_lowest;
        self
    }

    /// Ranks only placements that overlap none before them. This is greedy: each is the best that
    /// is left, and their total may not be the best.
    ///
    /// ```
    /// use grid_core::{tiles::TileSet, Grid, Size, Turns};
    ///
    /// let tiles = TileSet::parse("I2", Turns::Free)?;
    /// let grid = Grid::from_vec(Size::new(1, 5), vec![3.0, 4.5, 4.0, 0.25, 1.0]).unwrap();
    /// let picks = tetromino::Finder::new(&tiles).top(9).disjoint(true).in_decimal_grid(&grid)?;
    /// assert_eq!(picks.iter().map(|pick| pick.sum.to_f64()).collect::<Vec<_>>(), [8.5, 1.25]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn disjoint(mut self, is_disjoint: bool) -> Self {
        self.query.is_disjoint = is_disjoint;
        self
    }

    /// Sets how files are read, in place of all earlier settings for that.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Reads `value` in a file as a blocked cell, as [`Dialect::no_data`] does.
    pub fn no_data(self, value: &str) -> Self {
        Self { dialect: self.dialect.no_data(value), ..self }
    }

    /// Leaves out the first column of a file, as [`Dialect::row_labels`] does.
    pub fn row_labels(self, has_row_labels: bool) -> Self {
        Self { dialect: self.dialect.row_labels(has_row_labels), ..self }
    }

    /// Keeps this many cells on each side of a placement, for its pictures.
    pub fn margin(mut self, cells: u8) -> Self {
        self.query.margin = cells.into();
        self
    }

    /// Gives a large file to this many threads, instead of one per core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { workers: Workers::new(Some(threads)), ..self }
    }

    /// The ranking for a grid in memory, which is empty if no tile fits.
    pub fn in_grid(&self, grid: &Grid<Value>) -> Result<Vec<Placement<'a>>, Error> {
        let to_cell = |value: Value| value.get().map_or(f64::NAN, |integer| integer as f64);
        let rows =
            grid.rows().map(|row| Rows::Decimals(row.iter().copied().map(to_cell).collect()));
        let ranking = self.in_rows(grid.size().columns, rows)?;
        Ok(ranking.into_iter().map(Placement::into_integer).collect())
    }

    /// Like [`in_grid`](Self::in_grid), for a grid in which NaN is a blocked cell.
    pub fn in_decimal_grid(&self, grid: &Grid<f64>) -> Result<Vec<Placement<'a, Number>>, Error> {
        self.in_rows(grid.size().columns, grid.rows().map(|row| Rows::Decimals(row.to_vec())))
    }

    /// The same for a grid of so many `columns` that comes a few rows at a time, and is not kept.
    ///
    /// ```
    /// use grid_core::{tiles::TileSet, Turns};
    /// use tetromino::{Finder, Rows};
    ///
    /// let tiles = TileSet::parse("I2", Turns::Free)?;
    /// let rows = [Rows::Integers(vec![1, 2, 3, 4]), Rows::Decimals(vec![f64::NAN, 4.5])];
    /// assert_eq!(Finder::new(&tiles).in_rows(2, rows)?[0].sum.to_f64(), 8.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If an item ends in the middle of a row.
    pub fn in_rows(
        &self,
        columns: usize,
        rows: impl IntoIterator<Item = Rows>,
    ) -> Result<Vec<Placement<'a, Number>>, Error> {
        self.rank_rows(columns, &mut rows.into_iter())
    }

    /// Shows `visit` the ranking for each grid that `reader` holds, until it breaks. None is empty.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::{tiles::TileSet, Reader, Turns};
    ///
    /// let tiles = TileSet::parse("I2", Turns::Free)?;
    /// let mut reader = Reader::new("rain.csv", ",may,june\nnorth,0.1,0.2\nsouth,NA,-99\n".as_bytes());
    /// let finder = tetromino::Finder::new(&tiles).no_data("-99").lowest(true);
    /// let first = finder.each_in_reader(&mut reader, ControlFlow::Break)?;
    /// assert_eq!(first.break_value().unwrap()[0].sum.to_string(), "0.3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_in_reader<B>(
        &self,
        reader: &mut Reader<'_>,
        visit: impl FnMut(Vec<Placement<'a, Number>>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        until_break(visit, |visit| self.read(reader, visit))
    }

    /// Like [`each_in_reader`](Self::each_in_reader) on the file at `path`, or on standard input for
    /// `-`, but shares a large file among threads. At the end, gives `note` what was left out.
    pub fn each_in_file<B>(
        &self,
        path: &Path,
        mut note: impl FnMut(&Note),
        visit: impl FnMut(Vec<Placement<'a, Number>>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        until_break(visit, |visit| self.read_file(path, &mut note, visit))
    }
}
