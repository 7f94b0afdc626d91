//! Validators: programs that say whether an input is exactly what the statement promises.
//!
//! A solver's reader forgives all it can. A validator forgives only spaces at the end of a line,
//! because an input that it passes will be used to judge other people's programs.
//!
//! ```no_run
//! use grid_core::kit::validator;
//!
//! fn main() -> std::process::ExitCode {
//!     validator::main(|input| {
//!         let [length] = input.header([1..=1000])?;
//!         input.integers(length, 1..=99)?;
//!         Ok(())
//!     })
//! }
//! ```

use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use super::Result;
use crate::error::quoted;

/// The whole of a validator's `main`: reads stdin, and exits 1 with the line and the reason if
/// `validate` fails or leaves a line unread.
pub fn main(validate: impl FnOnce(&mut Lines) -> Result) -> ExitCode {
    let text = io::read_to_string(io::stdin()).map_err(Into::into);
    match text.and_then(|text| check(&text, validate)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// The lines of an input, to be taken one by one.
#[derive(Debug)]
pub struct Lines<'a> {
    rest: &'a str,
    taken: usize,
}

impl<'a> Lines<'a> {
    /// A line of sizes, each within its own range.
    pub fn header<const N: usize>(
        &mut self,
        ranges: [RangeInclusive<usize>; N],
    ) -> Result<[usize; N]> {
        let mut sizes = [0; N];
        for ((size, field), range) in sizes.iter_mut().zip(self.fields(N)?).zip(&ranges) {
            *size = number(field, range)?;
        }
        Ok(sizes)
    }

    /// A line of `count` integers, all within `range`.
    pub fn integers(&mut self, count: usize, range: RangeInclusive<i64>) -> Result<Vec<i64>> {
        self.fields(count)?.into_iter().map(|field| number(field, &range)).collect()
    }

    /// `rows` lines of `columns` characters each, all from `alphabet`.
    pub fn rows(&mut self, rows: usize, columns: usize, alphabet: &str) -> Result<Vec<&'a str>> {
        let row = |_| {
            let line = self.line()?;
            if line.chars().count() != columns || !line.chars().all(|c| alphabet.contains(c)) {
                let found = quoted(line);
                return Err(format!("found {found}, expected {columns} of `{alphabet}`").into());
            }
            Ok(line)
        };
        (0..rows).map(row).collect()
    }

    /// The next line, whatever it holds.
    pub fn line(&mut self) -> Result<&'a str> {
        self.taken += 1;
        let (line, rest) = self.rest.split_once('\n').ok_or("expected a whole line")?;
        self.rest = rest;
        Ok(line.trim_end_matches(' '))
    }

    fn fields(&mut self, count: usize) -> Result<Vec<&'a str>> {
        let fields: Vec<_> = self.line()?.split_terminator(' ').collect();
        if fields.len() != count {
            return Err(format!("found {} fields, expected {count}", fields.len()).into());
        }
        Ok(fields)
    }
}

fn check(text: &str, validate: impl FnOnce(&mut Lines) -> Result) -> Result {
    let mut lines = Lines { rest: text, taken: 0 };
    validate(&mut lines).map_err(|error| format!("line {}: {error}", lines.taken))?;
    if !lines.rest.is_empty() {
        return Err(format!("line {}: expected the end of the input", lines.taken + 1).into());
    }
    Ok(())
}

/// Reads a number in its plain spelling, so neither `+5` nor `007`.
fn number<T>(field: &str, range: &RangeInclusive<T>) -> Result<T>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd,
{
    let fits = |value: &T| range.contains(value) && value.to_string() == field;
    field.parse().ok().filter(fits).ok_or_else(|| {
        format!("found {}, expected {} to {}", quoted(field), range.start(), range.end()).into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> Option<String> {
        let outcome = check(text, |input| {
            let [length] = input.header([1..=3])?;
            input.integers(length, -9..=9)?;
            input.rows(1, length, "#.").map(drop)
        });
        outcome.err().map(|error| error.to_string())
    }

    #[test]
    fn only_the_exact_format_passes() {
        assert_eq!(fault("2\n-9 9 \n#.\n"), None);
        for (text, expected) in [
            ("4\n", "line 1: found `4`, expected 1 to 3"),
            ("2\r\n", r"line 1: found `2\r`, expected 1 to 3"),
            ("2\n1  2\n", "line 2: found 3 fields, expected 2"),
            ("2\n1 +2\n", "line 2: found `+2`, expected -9 to 9"),
            ("2\n1 2\n#x\n", "line 3: found `#x`, expected 2 of `#.`"),
            ("2\n1 2\n#.", "line 3: expected a whole line"),
            ("2\n1 2\n#.\n\n", "line 4: expected the end of the input"),
        ] {
            assert_eq!(fault(text).as_deref(), Some(expected));
        }
    }
}
