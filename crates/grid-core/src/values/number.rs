//! A number that is either exact or in floating point, and how it is printed.

use std::cmp::Ordering;
use std::fmt;

/// An exact integer, or a number in 64-bit floating point.
///
/// A decimal displays to 12 significant digits, which hides the error of a sum. A precision asks
/// for fewer, but never takes digits from before the point.
///
/// ```
/// use grid_core::values::Number;
///
/// assert_eq!(Number::Decimal(0.1 + 0.2).to_string(), "0.3");
/// assert_eq!(format!("{:.3}", Number::Decimal(2.0 / 3.0)), "0.667");
/// assert_eq!(Number::Decimal(1.5e-9).to_string(), "1.5e-9");
/// assert!(Number::Integer(2) < Number::Decimal(2.5));
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// An exact integer.
    Integer(i64),
    /// A number in floating point, which may be whole.
    Decimal(f64),
}

impl Number {
    const DIGITS: usize = 12;

    /// The number in a cell of a grid, unless it is NaN and so missing.
    pub fn of_cell(cell: f64) -> Option<Self> {
        let is_whole = cell as i64 as f64 == cell;
        (!cell.is_nan()).then_some(if is_whole {
            Self::Integer(cell as i64)
        } else {
            Self::Decimal(cell)
        })
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Decimal(decimal) => decimal,
        }
    }
}

/// By value. A decimal comes after the integers that round to it, and 0.0 equals -0.0.
impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Self::Integer(one), Self::Integer(other)) = (self, other) {
            return one.cmp(other);
        }
        let is_decimal = |number: &Self| matches!(number, Self::Decimal(_));
        // Adding zero drops the sign of a zero.
        let by_value = (self.to_f64() + 0.0).total_cmp(&(other.to_f64() + 0.0));
        by_value.then(is_decimal(self).cmp(&is_decimal(other)))
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = match *self {
            Self::Integer(integer) => return integer.fmt(f),
            Self::Decimal(decimal) => decimal + 0.0,
        };
        let whole_digits = format!("{:.0}", decimal.abs().trunc()).len();
        let digits = f.precision().unwrap_or(Self::DIGITS).max(whole_digits).min(Self::DIGITS);
        // The shortest text that reads back as the rounded number has no zeros to spare.
        let rounded: f64 = format!("{decimal:.0$e}", digits - 1).parse().map_err(|_| fmt::Error)?;
        if rounded == 0.0 || (1e-5..1e12).contains(&rounded.abs()) {
            write!(f, "{rounded}")
        } else {
            write!(f, "{rounded:e}")
        }
    }
}
