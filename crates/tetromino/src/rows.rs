//! Rows of a grid in memory.

use grid_core::values::Value;

/// Some whole rows, end to end.
#[derive(Clone, Debug, PartialEq)]
pub enum Rows {
    /// No cell is blocked.
    Integers(Vec<i64>),
    /// NaN is a blocked cell.
    Decimals(Vec<f64>),
}

impl Rows {
    pub(crate) fn cells(&self) -> usize {
        match self {
            Self::Integers(cells) => cells.len(),
            Self::Decimals(cells) => cells.len(),
        }
    }

    /// The index of the first cell that is past the limit of a value.
    pub(crate) fn first_out_of_range(&self) -> Option<usize> {
        match self {
            Self::Integers(cells) => {
                // A union of bits has no branch, and nearly always settles it.
                let bits = cells.iter().fold(0, |bits, &cell| bits | (cell ^ cell >> 63));
                let cells = if bits < Value::LIMIT { &[][..] } else { cells };
                cells.iter().position(|&cell| Value::new(cell).is_none())
            }
            Self::Decimals(cells) => cells.iter().position(|cell| cell.abs() > Value::LIMIT as f64),
        }
    }

    /// The cells in floating point, which is exact within that limit.
    pub(crate) fn into_decimals(self) -> Vec<f64> {
        match self {
            Self::Integers(cells) => cells.into_iter().map(|cell| cell as f64).collect(),
            Self::Decimals(cells) => cells,
        }
    }
}
