//! Parses a plain row that has decimals or missing values, a byte at a time.
//!
//! Up to 15 digits are an exact `f64`, and so is their power of ten. One division then gives the
//! nearest `f64` to the decimal, as the standard library's parser does. Longer numbers go to that.

use grid_core::values::{Syntax, Value};

const POWERS_OF_TEN: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// Replaces `cells` by those of `line`, with NaN for a blocked one, if it is `columns` plain cells.
pub(super) fn parse(
    line: &[u8],
    columns: usize,
    syntax: Syntax<'_>,
    cells: &mut Vec<f64>,
) -> Option<()> {
    // The length of the line bounds the buffer, whatever a header has promised.
    if columns > line.len() + 1 || line.trim_ascii().is_empty() {
        return None;
    }
    cells.clear();
    cells.try_reserve(columns).ok()?;
    let rules = Rules::new(line, syntax);
    let mut rest = line;
    loop {
        while let [b' ', tail @ ..] = rest {
            rest = tail;
        }
        if rest.is_empty() && rules.separator == b' ' {
            break;
        }
        if cells.len() == columns {
            return None;
        }
        let (cell, length) = rules.short_number(rest).or_else(|| rules.other_cell(rest))?;
        cells.push(cell);
        match rest.get(length + 1..) {
            Some(tail) => rest = tail,
            None => break,
        }
    }
    for no_data in syntax.no_data() {
        for cell in cells.iter_mut() {
            *cell = if *cell == no_data { f64::NAN } else { *cell };
        }
    }
    (cells.len() == columns).then_some(())
}

/// How the cells of one line are written.
struct Rules<'a> {
    syntax: Syntax<'a>,
    separator: u8,
    /// `None` where only integers are allowed.
    decimal_mark: Option<u8>,
    /// Whether `1.250` might be more than a thousand, which the general reader must decide.
    may_group_thousands: bool,
}

impl<'a> Rules<'a> {
    fn new(line: &[u8], syntax: Syntax<'a>) -> Self {
        let space = || if line.contains(&b'\t') { b'\t' } else { b' ' };
        let separator = syntax.delimiter().unwrap_or_else(space);
        let (decimal_mark, may_group_thousands) = match syntax.decimal_mark() {
            _ if !syntax.has_decimals() => (None, true),
            Some(',') if separator == b',' => (None, true),
            Some(mark) => (Some(mark as u8), false),
            None => (Some(b'.'), true),
        };
        Self { syntax, separator, decimal_mark, may_group_thousands }
    }

    /// The value and the length of a cell such as `-12.5`, if `text` starts with one.
    #[inline(always)]
    fn short_number(&self, text: &[u8]) -> Option<(f64, usize)> {
        let start = usize::from(text.first() == Some(&b'-'));
        let mut mantissa = 0;
        let whole_digits = read_digits(&text[start..], &mut mantissa);
        let mut length = start + whole_digits;
        let mut places = 0;
        if self.decimal_mark.is_some_and(|mark| text.get(length) == Some(&mark)) {
            places = read_digits(&text[length + 1..], &mut mantissa);
            length += 1 + places;
        }
        let is_whole_cell = text.get(length).is_none_or(|&next| next == self.separator);
        let is_in_doubt = self.may_group_thousands && places == 3;
        let is_exact = whole_digits + places < POWERS_OF_TEN.len();
        if whole_digits == 0 || !is_whole_cell || is_in_doubt || !is_exact {
            return None;
        }
        let signed = if start == 1 { -mantissa } else { mantissa };
        Some((signed as f64 / POWERS_OF_TEN[places], length))
    }

    /// Like [`short_number`](Self::short_number), for a missing value or a long number.
    fn other_cell(&self, text: &[u8]) -> Option<(f64, usize)> {
        let length = text.iter().position(|&byte| byte == self.separator).unwrap_or(text.len());
        let field = &text[..length];
        if field.is_empty() {
            let is_cell = self.syntax.has_empty_cells() && self.syntax.delimiter().is_some();
            return is_cell.then_some((f64::NAN, 0));
        }
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"#/?*_-.".contains(byte);
        if self.syntax.is_missing(field) {
            return field.iter().all(is_word).then_some((f64::NAN, length));
        }
        Some((self.long_number(field)?, length))
    }

    /// A number with many digits or an exponent, as NumPy and GDAL write them.
    fn long_number(&self, field: &[u8]) -> Option<f64> {
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".e+-".contains(byte);
        let is_long = match field.iter().position(|&byte| byte == b'e') {
            Some(exponent) => field.len() - exponent <= "e+99".len(),
            None => field.len() > "-999.999".len(),
        };
        if self.decimal_mark != Some(b'.') || !is_long || !field.iter().all(is_numeric) {
            return None;
        }
        let number: f64 = std::str::from_utf8(field).ok()?.parse().ok()?;
        let is_no_data = || self.syntax.no_data().any(|no_data| no_data == number);
        (number.abs() <= Value::LIMIT as f64 || is_no_data()).then_some(number)
    }
}

/// Appends the digits that `text` starts with to `number`, and says how many there are.
#[inline(always)]
fn read_digits(text: &[u8], number: &mut i64) -> usize {
    let mut count = 0;
    while let Some(digit @ b'0'..=b'9') = text.get(count) {
        // A number that wraps has too many digits to be used.
        *number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
        count += 1;
    }
    count
}
