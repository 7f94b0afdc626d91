//! Sums that are exact in the decimal digits that people write.
//!
//! A cell is held in floating point, and stands for the shortest decimal that reads back as it: 0.1,
//! and not the binary fraction beside that. Times a power of ten, each is a whole *score*.

use std::fmt;

/// A score has so many digits of the largest cell. The sum of 10¹² cells then fits.
const DIGITS: i32 = 26;
/// Two decimals of up to so many digits never read as one `f64`.
const DISTINCT_DIGITS: i32 = 15;
/// The greatest power of ten that an `f64` holds exactly.
const EXACT_POWER: i32 = 22;

/// An exact decimal number. It displays with all its digits, and with no exponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    /// It has no 0 to spare after the point.
    units: i128,
    places: usize,
}

impl Decimal {
    /// Its value, if it is whole.
    pub fn to_integer(self) -> Option<i128> {
        (self.places == 0).then_some(self.units)
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("a decimal is a number")
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:01$}", self.units.unsigned_abs(), self.places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        let point = if fraction.is_empty() { "" } else { "." };
        f.pad_integral(self.units >= 0, "", &format!("{whole}{point}{fraction}"))
    }
}

/// How the cells of one grid become whole scores. Digits past the 26th of its largest are rounded.
///
/// ```
/// let scale = grid_core::values::Scale::new(0.2);
/// assert_eq!(scale.decimal(scale.score(0.1) + scale.score(0.2)).to_string(), "0.3");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// A score is a cell with its point moved by so many places.
    places: i32,
    /// Most cells are whole numbers times this power of ten, and scores times that one.
    short_power: f64,
    rest_of_power: i128,
}

impl Scale {
    /// For cells whose magnitude is at most `largest`, which is at most 10¹⁵.
    pub fn new(largest: f64) -> Self {
        let (digits, exponent) = shortest(largest);
        let whole_digits = digits.checked_ilog10().unwrap_or(0) as i32 + 1 + exponent;
        let places = DIGITS - whole_digits;
        let short_places = (DISTINCT_DIGITS - whole_digits).clamp(0, EXACT_POWER);
        let short_power = i128::pow(10, short_places as u32) as f64;
        // If that overflows, every cell but 0 is too small to be short.
        let rest_of_power = i128::checked_pow(10, (places - short_places) as u32).unwrap_or(0);
        Self { places, short_power, rest_of_power }
    }

    /// The score of a `cell`, which is not NaN.
    #[inline]
    pub fn score(self, cell: f64) -> i128 {
        let short = (cell * self.short_power + 0.5f64.copysign(cell)) as i64;
        if short as f64 / self.short_power == cell {
            return i128::from(short) * self.rest_of_power;
        }
        self.score_of_long(cell)
    }

    #[cold]
    fn score_of_long(self, cell: f64) -> i128 {
        let (digits, exponent) = shortest(cell.abs());
        let shift = exponent + self.places;
        let magnitude = match i128::checked_pow(10, shift.unsigned_abs()) {
            Some(power) if shift >= 0 => digits * power,
            Some(power) => (digits + power / 2) / power,
            None => 0,
        };
        magnitude * cell.signum() as i128
    }

    /// The number that a sum of scores stands for.
    pub fn decimal(self, score: i128) -> Decimal {
        let mut decimal = Decimal { units: score, places: self.places as usize };
        for zeros in [8, 1] {
            let power = i128::pow(10, zeros as u32);
            while decimal.places >= zeros && decimal.units % power == 0 {
                decimal = Decimal { units: decimal.units / power, places: decimal.places - zeros };
            }
        }
        decimal
    }
}

/// The digits of the shortest decimal for a number that is not negative, and their power of ten.
fn shortest(number: f64) -> (i128, i32) {
    let text = format!("{number:e}");
    let (mantissa, exponent) = text.split_once('e').expect("the number is finite");
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.bytes().chain(fraction.bytes()).map(|digit| i128::from(digit - b'0'));
    let exponent: i32 = exponent.parse().expect("an exponent is a whole number");
    (digits.fold(0, |number, digit| 10 * number + digit), exponent - fraction.len() as i32)
}

#[test]
fn sums_keep_the_digits_that_were_written() {
    let cases: [(&[f64], &str); 8] = [
        (&[0.1, 0.2], "0.3"),
        (&[0.1, 0.2, -0.3], "0"),
        (&[-0.25, -0.0], "-0.25"),
        (&[1e15, 1e15, 0.001], "2000000000000000.001"),
        (&[0.30000000000000004, 0.3], "0.60000000000000004"),
        (&[-1.5e-30, 1e-31], "-0.0000000000000000000000000000014"),
        (&[1.0, 1e-25], "1.0000000000000000000000001"),
        (&[1.0, 6e-26, 4e-26, 1e-300], "1.0000000000000000000000001"),
    ];
    for (cells, sum) in cases {
        let scale = Scale::new(cells[0].abs().max(cells[1].abs()));
        let score = cells.iter().map(|&cell| scale.score(cell)).sum();
        assert_eq!(scale.decimal(score).to_string(), sum);
    }
}
