//! Comparing an output with a right answer. Both are bytes: neither need be UTF-8.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use anyhow::{bail, ensure, Result};
use itertools::{EitherOrBoth, Itertools};
use serde::Deserialize;

use super::kattis_rules::{is_space, number, KattisRules};
use super::mismatch::{Hint, Mismatch, Place};

/// What statements tend to allow, tightest first.
const USUAL_TOLERANCES: [f64; 2] = [1e-6, 1e-4];

/// Which differences between an output and the right answer are forgiven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Comparison {
    /// Forgives CRLF, and white space at the end of a line or of the output.
    #[default]
    Lines,
    /// Forgives any difference in white space.
    Tokens,
    /// Forgives nothing.
    Exact,
    /// As tokens, with numbers within this absolute or relative error.
    Float(f64),
    /// As the default output validator of Kattis.
    Kattis(KattisRules),
    /// The problem's checker decides. Where text must be compared all the same, as lines.
    Checker,
}

/// A line or a token.
#[derive(Clone, Copy)]
struct Piece<'a> {
    line: usize,
    bytes: &'a [u8],
}

impl Comparison {
    /// The first difference that matters, if there is one.
    pub fn mismatch(self, answer: &[u8], output: &[u8]) -> Option<Mismatch> {
        if answer == output {
            return None;
        }
        let pair = self.first_difference(answer, output)?;
        let place = match pair {
            EitherOrBoth::Both(_, found) => Place::Line(found.line),
            EitherOrBoth::Left(_) if output.is_empty() => Place::NoOutput,
            EitherOrBoth::Left(expected) => Place::EndsEarly(expected.line),
            EitherOrBoth::Right(found) => Place::TooLong(found.line),
        };
        let hint = if Self::Tokens.same(answer, output) {
            Some(Hint::WhiteSpace)
        } else if is_among(answer, output) {
            Some(Hint::DebugOutput)
        } else if self.has_tolerance() {
            None
        } else {
            let forgives =
                |&error: &f64| Self::Float(error).first_difference(answer, output).is_none();
            USUAL_TOLERANCES.into_iter().find(forgives).map(Hint::LateDigits)
        };
        let (expected, found) = pair.map_any(|p| p.bytes, |p| p.bytes).left_and_right();
        Some(Mismatch::new(place, hint, expected, found))
    }

    /// Writes what is left of `output` without the differences that are forgiven.
    pub fn write_canonical(self, output: &[u8], to: &mut impl Write) -> std::io::Result<()> {
        for piece in self.pieces(output) {
            match self {
                Self::Kattis(rules) if !rules.is_case_sensitive() => {
                    to.write_all(&piece.bytes.to_ascii_lowercase())?;
                }
                _ => to.write_all(piece.bytes)?,
            }
            to.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Whether a number may differ from the right one, so that no digest can stand for an answer.
    pub fn has_tolerance(self) -> bool {
        match self {
            Self::Float(_) => true,
            Self::Kattis(rules) => rules.has_tolerance(),
            _ => false,
        }
    }

    /// Refuses a tolerance that would accept anything.
    pub(crate) fn checked(self) -> Result<Self> {
        if let Self::Float(error) = self {
            ensure!((0.0..1.0).contains(&error), "a float tolerance is from 0 to 1, such as 1e-6");
        }
        Ok(self)
    }

    fn first_difference<'a>(
        self,
        answer: &'a [u8],
        output: &'a [u8],
    ) -> Option<EitherOrBoth<Piece<'a>>> {
        self.pieces(answer).zip_longest(self.pieces(output)).find(|pair| match pair {
            EitherOrBoth::Both(expected, found) => !self.agree(expected.bytes, found.bytes),
            _ => true,
        })
    }

    fn same(self, a: &[u8], b: &[u8]) -> bool {
        self.pieces(a).map(|piece| piece.bytes).eq(self.pieces(b).map(|piece| piece.bytes))
    }

    fn pieces<'a>(self, text: &'a [u8]) -> Box<dyn Iterator<Item = Piece<'a>> + 'a> {
        let lines = |text: &'a [u8]| text.split_inclusive(|&byte| byte == b'\n').zip(1..);
        match self {
            Self::Exact => Box::new(lines(text).map(|(bytes, line)| Piece { line, bytes })),
            Self::Lines | Self::Checker => Box::new(
                lines(text.trim_ascii_end())
                    .map(|(bytes, line)| Piece { line, bytes: bytes.trim_ascii_end() }),
            ),
            Self::Tokens | Self::Float(_) => Box::new(lines(text).flat_map(|(bytes, line)| {
                let tokens = bytes.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
                tokens.map(move |bytes| Piece { line, bytes })
            })),
            Self::Kattis(rules) => Box::new(lines(text).flat_map(move |(bytes, line)| {
                let runs = bytes.chunk_by(|&a, &b| is_space(a) == is_space(b));
                let runs = runs.filter(move |run| rules.is_space_sensitive || !is_space(run[0]));
                runs.map(move |bytes| Piece { line, bytes })
            })),
        }
    }

    fn agree(self, expected: &[u8], found: &[u8]) -> bool {
        match self {
            _ if expected == found => true,
            Self::Float(error) => is_close(expected, found, error),
            Self::Kattis(rules) => rules.agree(expected, found),
            _ => false,
        }
    }
}

/// Reads the value of `--compare`, which is what `Display` writes.
impl FromStr for Comparison {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mode, rest) = text.split_once([' ', '=', ':']).unwrap_or((text, ""));
        match (mode, rest.trim()) {
            ("lines", "") => Ok(Self::Lines),
            ("tokens", "") => Ok(Self::Tokens),
            ("exact", "") => Ok(Self::Exact),
            ("checker", "") => Ok(Self::Checker),
            ("float", "") => Ok(Self::Float(1e-6)),
            ("float", tolerance) => Self::Float(tolerance.parse()?).checked(),
            ("kattis", flags) => {
                Ok(Self::Kattis(KattisRules::from_flags(flags.split_whitespace())?))
            }
            _ => bail!("expected lines, tokens, exact, float, float=1e-9, kattis or checker"),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lines => f.write_str("lines"),
            Self::Tokens => f.write_str("tokens"),
            Self::Exact => f.write_str("exact"),
            Self::Checker => f.write_str("checker"),
            Self::Float(tolerance) => write!(f, "float {tolerance:e}"),
            Self::Kattis(rules) => f.write_str(format!("kattis {rules}").trim_end()),
        }
    }
}

fn is_close(expected: &[u8], found: &[u8], tolerance: f64) -> bool {
    let is_integer = |token: &[u8]| !token.iter().any(|byte| b".eE".contains(byte));
    let (Some(right), Some(given)) = (number(expected), number(found)) else { return false };
    // A relative error would let a large count be off by thousands.
    if is_integer(expected) && is_integer(found) {
        return right == 0.0 && given == 0.0;
    }
    // As in testlib, the slack keeps an error of exactly the tolerance from failing by rounding.
    (right - given).abs() <= (tolerance + 1e-15) * right.abs().max(1.0)
}

/// Whether each line of the answer is in the output, in order, alone or after a label.
fn is_among(answer: &[u8], output: &[u8]) -> bool {
    let mut printed = Comparison::Lines.pieces(output);
    let is_label = |text: &[u8]| {
        text.is_empty()
            || text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
                && text.last().is_some_and(|byte| b" :=".contains(byte))
    };
    !answer.trim_ascii().is_empty()
        && Comparison::Lines.pieces(answer).all(|wanted| {
            printed.any(|line| line.bytes.strip_suffix(wanted.bytes).is_some_and(is_label))
        })
}

#[cfg(test)]
mod tests {
    use super::Comparison::{self, Exact, Float, Lines, Tokens};

    fn accepts(comparison: Comparison, answer: &str, output: &str) -> bool {
        comparison.mismatch(answer.as_bytes(), output.as_bytes()).is_none()
    }

    #[test]
    fn lines_forgive_crlf_and_trailing_space_on_either_side() {
        for other in ["1 2\r\n3\r\n", "1 2 \t\n3", "1 2\n3\n\n \n"] {
            assert!(accepts(Lines, "1 2\n3\n", other) && accepts(Lines, other, "1 2\n3\n"));
            assert!(!accepts(Exact, "1 2\n3\n", other));
        }
    }

    #[test]
    fn only_tokens_forgive_other_white_space() {
        for output in ["\n1 2\n3\n", "1\n2\n3\n", "1 2 3\n", " 1 2\n3\n", "1  2\n3\n", "1 2\n\n3\n"]
        {
            assert!(!accepts(Lines, "1 2\n3\n", output), "{output:?}");
            assert!(accepts(Tokens, "1 2\n3\n", output), "{output:?}");
        }
        for output in ["", "1 2", "12 3", "1 2 3 4"] {
            assert!(!accepts(Tokens, "1 2\n3\n", output), "{output:?}");
        }
    }

    #[test]
    fn floats_have_a_tolerance_and_integers_have_none() {
        for (answer, output) in [
            ("0.5", "0.5000004"),
            ("1e9", "1000000100"),
            ("3", "3.0000001"),
            ("1000000000000", "1000000000001.000122"),
            ("0.1", "0.100001"),
            ("0", "-0"),
            ("a 1.0", "a 1"),
        ] {
            assert!(accepts(Float(1e-6), answer, output), "{answer} {output}");
        }
        for (answer, output) in [
            ("0.5", "0.500002"),
            ("0", "inf"),
            ("inf", "0"),
            ("0.0", "nan"),
            ("1e999", "2e999"),
            ("1000000000", "1000000001"),
            ("1000000000", "1000001001.0"),
            ("9007199254740993", "9007199254740992"),
            ("YES", "yes"),
        ] {
            assert!(!accepts(Float(1e-6), answer, output), "{answer} {output}");
        }
    }

    #[test]
    fn shows_the_difference_in_a_long_line_of_any_bytes() {
        let start = "7 ".repeat(500).into_bytes();
        let answer = [b"same\n", &start[..], b"1"].concat();
        let mismatch = Lines.mismatch(&answer, &[&answer[..], b"\xff\t1"].concat()).unwrap();
        assert_eq!(mismatch.to_string(), "line 2 differs");
        assert!(mismatch.evidence().ends_with(r#"7 7 1\xff\t1""#), "{}", mismatch.evidence());
        assert!(mismatch.evidence().len() < 200);
    }

    #[test]
    fn notices_the_answer_among_debug_output() {
        let hinted = |output: &str| {
            Lines.mismatch(b"19\n7\n", output.as_bytes()).unwrap().to_string().contains("debugging")
        };
        assert!(hinted("n = 5\n19\nn = 4\n7\n") && hinted("answer: 19\nanswer: 7\n"));
        assert!(!hinted("119\n7\n") && !hinted("7\n19\n") && !hinted("-19\n7\n"));
    }
}
