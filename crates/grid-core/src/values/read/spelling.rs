//! The ways to spell a number.

use crate::reader::is_digits;
use crate::values::Value;

/// Why a field is not a number that a cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ParseError {
    NotANumber,
    Fraction,
    TooLarge,
    Grouped,
    Rounded,
    Incalculable,
}

/// Reads `5`, `+5`, `005`, `5.0`, `5,0` or `5e0`, and `0.5` too if `has_decimals`. A single point or
/// comma is a decimal mark. An `f64` holds every integer within the limit exactly.
pub(super) fn parse(field: &str, has_decimals: bool) -> Result<f64, ParseError> {
    match parse_integer(field) {
        Err(ParseError::Fraction) if has_decimals => {
            let number = loosely(field).ok_or(ParseError::NotANumber)?;
            if number.abs() > Value::LIMIT as f64 {
                return Err(ParseError::TooLarge);
            }
            Ok(number)
        }
        outcome => outcome.map(|integer| integer as f64),
    }
}

/// The nearest `f64` to `text`, with either decimal mark and no limit.
pub(super) fn loosely(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok()
}

fn parse_integer(field: &str) -> Result<i64, ParseError> {
    if let Ok(number) = field.parse() {
        return Value::new(number).map(|_| number).ok_or(ParseError::TooLarge);
    }
    let unsigned = field.strip_prefix(['+', '-']).unwrap_or(field);
    let is_infinite = ["inf", "infinity"].iter().any(|word| word.eq_ignore_ascii_case(unsigned));
    let is_spreadsheet_error = field.starts_with('#') && field.ends_with(['!', '?']);
    if is_infinite || is_spreadsheet_error {
        return Err(ParseError::Incalculable);
    }
    // `1.000` may be one, but `1.000.000` and `1,000.5` have thousands separators.
    let before_last_mark = unsigned.rsplit_once(['.', ',']).map_or("", |(before, _)| before);
    if is_grouped(before_last_mark, &['.', ',', ' ', '\'']) || is_grouped(unsigned, &[' ', '\'']) {
        return Err(ParseError::Grouped);
    }
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let exponent: i16 = exponent.parse().map_err(|_| ParseError::NotANumber)?;
    let digits = whole.bytes().chain(decimals.bytes());
    if whole.len() + decimals.len() == 0 || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return Err(ParseError::NotANumber);
    }

    // The exponent moves the point: `1.25e3` has the digits 1250, and its point after the fourth.
    let point = whole.len().saturating_add_signed(exponent.into());
    if digits.clone().skip(point).any(|digit| digit != b'0') {
        return Err(ParseError::Fraction);
    }
    let mut magnitude = 0;
    for digit in digits.chain(std::iter::repeat(b'0')).take(point) {
        magnitude = 10 * magnitude + i64::from(digit - b'0');
        if magnitude > Value::LIMIT {
            return Err(ParseError::TooLarge);
        }
    }
    // From twelve digits on, spreadsheets save what they show: 1.23457E+11. R's `1e+11` is exact.
    let is_padded = point > whole.len() + decimals.len();
    if is_padded && magnitude >= 100_000_000_000 && field.contains('E') {
        return Err(ParseError::Rounded);
    }
    Ok(if field.starts_with('-') { -magnitude } else { magnitude })
}

/// Whether `field` is digits in groups of three, like `12,000`, with any of `marks` between them.
pub(super) fn is_grouped(field: &str, marks: &[char]) -> bool {
    let unsigned = field.trim_start_matches(['+', '-']);
    let Some((head, tail)) = unsigned.split_once(marks) else { return false };
    let is_first_group = head.len() <= 3 && is_digits(head) && !head.starts_with('0');
    is_first_group && tail.split(marks).all(|group| group.len() == 3 && is_digits(group))
}

/// The mark in `1.250` or `1,250`, which may be a decimal one or may group thousands.
pub(super) fn doubtful_mark(field: &str) -> Option<char> {
    mark_of(field).filter(|&mark| is_grouped(field, &[mark]))
}

/// The decimal mark that a number such as `0.5` or `12,75` leaves no doubt about.
pub(super) fn certain_mark(field: &str) -> Option<char> {
    mark_of(field).filter(|&mark| !is_grouped(field, &[mark]) && loosely(field).is_some())
}

fn mark_of(field: &str) -> Option<char> {
    field.chars().find(|mark| matches!(mark, '.' | ','))
}

/// The other numbers that `number` is written as once it has been stored in 32 bits.
pub(super) fn in_32_bits(number: f64) -> [f64; 2] {
    let rounded = number as f32;
    [rounded.into(), rounded.to_string().parse().unwrap_or(number)]
}
