//! The rules of Kattis's default output validator, as its problem package format states them.

use std::fmt;

use anyhow::{bail, Context, Result};
use serde::Deserialize;

/// Tokens are compared, with no regard to letter case or to the white space between them unless a
/// flag asks for it. It is read from those flags, and displayed as them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct KattisRules {
    is_case_sensitive: bool,
    pub(super) is_space_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

impl KattisRules {
    /// Reads flags such as `case_sensitive float_tolerance 1e-6`.
    pub(crate) fn from_flags<'a>(flags: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut rules = Self::default();
        let mut flags = flags.into_iter();
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let number = flags.next().and_then(|word| word.parse::<f64>().ok());
                let number = number.filter(|number| number.is_finite() && *number >= 0.0);
                number.with_context(|| format!("{flag} needs a number after it, such as 1e-6"))
            };
            match flag {
                "case_sensitive" => rules.is_case_sensitive = true,
                "space_change_sensitive" => rules.is_space_sensitive = true,
                "float_absolute_tolerance" => rules.absolute_tolerance = Some(tolerance()?),
                "float_relative_tolerance" => rules.relative_tolerance = Some(tolerance()?),
                "float_tolerance" => {
                    rules.absolute_tolerance = Some(tolerance()?);
                    rules.relative_tolerance = rules.absolute_tolerance;
                }
                _ => bail!(
                    "the default output validator has no flag {flag:?}; it has case_sensitive, \
                     space_change_sensitive, float_tolerance, float_absolute_tolerance and \
                     float_relative_tolerance"
                ),
            }
        }
        Ok(rules)
    }

    /// Whether a number may differ from the right one.
    pub(crate) fn has_tolerance(self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    pub(super) fn is_case_sensitive(self) -> bool {
        self.is_case_sensitive
    }

    /// Whether a token of the output will do for one of the answer.
    pub(super) fn agree(self, expected: &[u8], found: &[u8]) -> bool {
        if let Some(right) = number(expected).filter(|_| self.has_tolerance()) {
            let Some(given) = number(found) else { return false };
            let absolute = self.absolute_tolerance.unwrap_or(0.0);
            let relative = self.relative_tolerance.unwrap_or(0.0) * right.abs();
            return (right - given).abs() <= absolute.max(relative);
        }
        if self.is_case_sensitive {
            expected == found
        } else {
            expected.eq_ignore_ascii_case(found)
        }
    }
}

/// The finite number that a token is.
pub(super) fn number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

/// The standard library's white space lacks the vertical tab.
pub(super) fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b'\x0b'
}

impl TryFrom<String> for KattisRules {
    type Error = anyhow::Error;

    fn try_from(flags: String) -> Result<Self> {
        Self::from_flags(flags.split_whitespace())
    }
}

impl fmt::Display for KattisRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut flags = Vec::new();
        if self.is_case_sensitive {
            flags.push("case_sensitive".to_owned());
        }
        if self.is_space_sensitive {
            flags.push("space_change_sensitive".to_owned());
        }
        if let Some(tolerance) = self.absolute_tolerance {
            flags.push(format!("float_absolute_tolerance {tolerance:e}"));
        }
        if let Some(tolerance) = self.relative_tolerance {
            flags.push(format!("float_relative_tolerance {tolerance:e}"));
        }
        f.write_str(&flags.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Comparison;

    #[test]
    fn each_flag_does_what_the_format_says() {
        for (flags, answer, output, is_accepted) in [
            ("", "YES 1\n", " yes\x0b\n\n1", true),
            ("", "1.0\n", "1\n", false),
            ("", "1 2\n", "1\n", false),
            ("case_sensitive", "YES\n", "yes\n", false),
            ("space_change_sensitive", "A b\n", "a B\n", true),
            ("space_change_sensitive", "a b\n", "a  b\n", false),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("float_tolerance 1e-4", "0.0314 no\n", "3.14000000e-2 NO\n", true),
            ("float_tolerance 1e-4", "100000\n", "100001\n", true),
            ("float_tolerance 1e-4", "1\n", "nan\n", false),
            ("float_absolute_tolerance 1e-4", "100000\n", "100001\n", false),
            ("float_relative_tolerance 1e-4", "0\n", "0.00001\n", false),
        ] {
            let rules = KattisRules::try_from(flags.to_owned()).unwrap();
            let mismatch = Comparison::Kattis(rules).mismatch(answer.as_bytes(), output.as_bytes());
            assert_eq!(mismatch.is_none(), is_accepted, "{flags}: {answer:?} {output:?}");
            assert_eq!(KattisRules::try_from(rules.to_string()).unwrap(), rules);
        }
    }

    #[test]
    fn refuses_flags_that_it_does_not_know() {
        for flags in ["ignore_case", "float_tolerance", "float_tolerance -1", "float_tolerance inf"]
        {
            assert!(KattisRules::try_from(flags.to_owned()).is_err(), "{flags}");
        }
    }
}
