//! What the first lines of a grid show about its rows.

use std::fmt;

use super::dialect::Dialect;
use super::fields::Separator;
use super::map::Map;

/// The most columns that a grid may have.
pub const MAX_COLUMNS: usize = 10_000_000;

/// The size of a grid, and how its rows are written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The number of rows, if a header gives it.
    pub rows: Option<u64>,
    /// The number of cells in every row.
    pub columns: usize,
    /// The line of that header, or else of the first row.
    pub line: u64,
    /// Where it lies, if an ESRI header says so.
    pub map: Option<Map>,
    pub(super) separator: Separator,
    /// A row has so many empty fields, perhaps a label, its cells, and then so many totals.
    pub(super) margin: usize,
    pub(super) has_labels: bool,
    pub(super) totals: usize,
    /// What a message says to do, to have the same cells read with no question asked.
    pub(super) plain_advice: String,
    /// The decimal mark, if the first rows leave no doubt about it.
    pub(super) decimal_mark: Option<char>,
    /// The numbers that the file itself says are no data.
    pub(super) no_data: Vec<f64>,
    /// Line ends mean nothing, as in an ESRI grid.
    pub(super) wraps: bool,
    /// The most lines from one row to the next, if more could mean a gap in the grid.
    pub(super) spacing: Option<u64>,
}

/// For a log.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.rows {
            Some(_) if self.wraps => "a grid whose rows run over line ends",
            Some(_) => "a grid under its size",
            None => "a table",
        };
        let Self { line, columns, separator, has_labels, totals, decimal_mark, no_data, .. } = self;
        write!(f, "{kind} from line {line}; columns: {columns}; separator: {separator:?}")?;
        write!(f, "; row labels: {has_labels}; columns of totals: {totals}")?;
        if let Some(mark) = decimal_mark {
            write!(f, "; decimal mark: `{mark}`")?;
        }
        no_data.iter().try_for_each(|number| write!(f, "; no data: {number}"))
    }
}

/// All that decides how the cells of a row are read. A faster parser must agree with it.
#[derive(Clone, Copy, Debug)]
pub struct Syntax<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) layout: &'a Layout,
}

impl<'a> Syntax<'a> {
    /// The one character between two cells, or `None` for any run of spaces and tabs.
    pub fn delimiter(self) -> Option<u8> {
        self.layout.separator.delimiter()
    }

    /// Whether a cell may be a fraction.
    pub fn has_decimals(self) -> bool {
        !self.dialect.is_judge
    }

    /// The decimal mark, if even `1.250` or `1,250` is known to have one.
    pub fn decimal_mark(self) -> Option<char> {
        self.layout.decimal_mark
    }

    /// Whether nothing between two delimiters is a blocked cell.
    pub fn has_empty_cells(self) -> bool {
        self.dialect.has_empty_cells
    }

    /// Whether `field` is a word that stands for a blocked cell.
    pub fn is_missing(self, field: &[u8]) -> bool {
        self.dialect.is_missing(field)
    }

    /// The numbers that stand for a blocked cell.
    pub fn no_data(self) -> impl Iterator<Item = f64> + 'a {
        self.dialect.no_data_numbers.iter().chain(&self.layout.no_data).copied()
    }
}
