//! What a caller knows about a grid file.

use super::spelling::{self, ParseError};
use crate::values::Value;

/// What other programs write for a missing value, in any letter case. C prints `-nan` too.
const MISSING: [&str; 7] = ["#", "NA", "N/A", "#N/A", "nan", "-nan", "null"];

/// How to read a grid file, where the file itself cannot say. Each setting has a flag of its name.
///
/// ```
/// use grid_core::values::{Dialect, GridReader};
///
/// let mut reader = grid_core::Reader::new("in", "north,0.5,-99,\n".as_bytes());
/// let dialect = Dialect::default().row_labels(true).no_data("-99").no_data("");
/// let mut grids = GridReader::new(&mut reader, &dialect);
/// grids.next_grid()?;
/// assert_eq!(format!("{:?}", grids.next_row()?), "Some([0.5, NaN, NaN])");
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    pub(super) is_judge: bool,
    pub(super) has_header: bool,
    pub(super) has_row_labels: bool,
    pub(super) has_digits: bool,
    pub(super) is_plain: bool,
    pub(super) has_empty_cells: bool,
    no_data_words: Vec<String>,
    pub(super) no_data_numbers: Vec<f64>,
}

impl Dialect {
    /// A judge's input: it has only integers, and a lone line starts with the size of the grid.
    pub fn judge() -> Self {
        Self { is_judge: true, ..Self::default() }
    }

    /// The first row names the columns.
    pub fn header(self, has_header: bool) -> Self {
        Self { has_header, ..self }
    }

    /// The first column names the rows.
    pub fn row_labels(self, has_row_labels: bool) -> Self {
        Self { has_row_labels, ..self }
    }

    /// Each character is a cell.
    pub fn digits(self, has_digits: bool) -> Self {
        Self { has_digits, ..self }
    }

    /// Every field is a value, apart from what the other settings name.
    pub fn plain(self, is_plain: bool) -> Self {
        Self { is_plain, ..self }
    }

    /// Reads `value` as a blocked cell. A number matches however it is spelled, and `""` matches
    /// an empty cell.
    pub fn no_data(mut self, value: &str) -> Self {
        match spelling::loosely(value.trim()) {
            _ if value.trim().is_empty() => self.has_empty_cells = true,
            Some(number) if !number.is_nan() => {
                self.no_data_numbers.push(number);
                if number.fract() != 0.0 || number.abs() > Value::LIMIT as f64 {
                    self.no_data_numbers.extend(spelling::in_32_bits(number));
                }
            }
            _ => self.no_data_words.push(value.trim().to_owned()),
        }
        self
    }

    /// Whether `field` is a word that stands for a blocked cell.
    pub(super) fn is_missing(&self, field: &[u8]) -> bool {
        MISSING.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(field))
            || self.no_data_words.iter().any(|word| word.as_bytes() == field)
    }

    /// Bad numbers count as cells here, so that they are refused and not skipped.
    pub(super) fn is_cell(&self, field: &str) -> bool {
        self.is_missing(field.as_bytes())
            || spelling::parse(field, false) != Err(ParseError::NotANumber)
    }

    /// The value of `field`, unless it is blocked or is no number.
    pub(super) fn number(&self, field: &str) -> Option<f64> {
        let is_data = |number: &f64| number.is_finite() && !self.no_data_numbers.contains(number);
        spelling::loosely(field).filter(is_data)
    }

    /// `flags` as a message gives them. A judge's format has none, so another command takes them.
    pub(super) fn advise(&self, flags: &str) -> String {
        match self.is_judge {
            true => format!("use `best {flags}`"),
            false => format!("use {flags}"),
        }
    }
}
