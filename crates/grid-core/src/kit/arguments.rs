//! A generator's command line: `--name value` pairs.

use std::str::FromStr;

use super::Result;
use crate::error::quoted;

/// An argument that a generator accepts, as `--name value`.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    takes_value: bool,
}

impl Parameter {
    /// Declares `--name`, with its line in `--help`.
    pub const fn new(name: &'static str, help: &'static str) -> Self {
        Self { name, help, takes_value: true }
    }

    /// Declares a `--name` that stands alone.
    pub(super) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, help, takes_value: false }
    }
}

/// The arguments that a generator was given, by a `.gen` file for instance.
#[derive(Debug)]
pub struct Arguments {
    values: Vec<(&'static str, String)>,
}

impl Arguments {
    /// The value of `--name`, if it was given.
    pub fn get<T: FromStr>(&self, name: &str) -> Result<Option<T>>
    where
        T::Err: std::fmt::Display,
    {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.parse() {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(format!("--{name} {}: {error}", quoted(text)).into()),
        }
    }

    /// Whether `--name` was given.
    pub fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    /// What the word after `--name` stands for. The first of `options` is the default.
    ///
    /// # Panics
    ///
    /// If `options` is empty.
    pub fn one_of<T: Clone>(&self, name: &str, options: &[(&str, T)]) -> Result<T> {
        let given = self.text(name).unwrap_or(options[0].0);
        if let Some((_, meaning)) = options.iter().find(|(word, _)| *word == given) {
            return Ok(meaning.clone());
        }
        let words: Vec<_> = options.iter().map(|(word, _)| *word).collect();
        Err(format!("--{name} {}: expected one of {}", quoted(given), words.join(", ")).into())
    }

    pub(super) fn parse(words: &[String], parameters: &[Parameter]) -> Result<Self> {
        let mut arguments = Self { values: Vec::new() };
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let (flag, joined) = word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
            let Parameter { name, takes_value, .. } = parameters
                .iter()
                .find(|parameter| flag.strip_prefix("--") == Some(parameter.name))
                .ok_or_else(|| format!("unknown argument {}", quoted(flag)))?;
            let value = match (takes_value, joined) {
                (true, Some(value)) => value,
                (true, None) => words.next().ok_or_else(|| format!("--{name} needs a value"))?,
                (false, Some(_)) => return Err(format!("--{name} takes no value").into()),
                (false, None) => "",
            };
            if arguments.has(name) {
                return Err(format!("--{name} is given twice").into());
            }
            arguments.values.push((name, value.to_owned()));
        }
        Ok(arguments)
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(given, _)| *given == name).map(|(_, value)| value.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Arguments> {
        let words: Vec<_> = line.split(' ').map(String::from).collect();
        let top = Parameter::switch("top", "");
        Arguments::parse(&words, &[Parameter::new("rows", ""), Parameter::new("fill", ""), top])
    }

    #[test]
    fn values_follow_a_space_or_an_equals_sign() {
        let arguments = parse("--rows -3 --top --fill=b").unwrap();
        assert!(arguments.has("top"));
        assert_eq!(arguments.get("rows").unwrap(), Some(-3));
        assert_eq!(arguments.one_of("fill", &[("a", 1), ("b", 2)]).unwrap(), 2);
    }

    #[test]
    fn mistakes_are_named() {
        let message = |line| {
            let fill = parse(line).and_then(|arguments| {
                arguments.get::<u8>("rows")?;
                arguments.one_of("fill", &[("a", ())])
            });
            fill.unwrap_err().to_string()
        };
        assert_eq!(message("--row 3"), "unknown argument `--row`");
        assert_eq!(message("-r"), "unknown argument `-r`");
        assert_eq!(message("3"), "unknown argument `3`");
        assert_eq!(message("--top=1"), "--top takes no value");
        assert_eq!(message("--rows"), "--rows needs a value");
        assert_eq!(message("--rows 1 --rows 2"), "--rows is given twice");
        assert_eq!(message("--rows x"), "--rows `x`: invalid digit found in string");
        assert_eq!(message("--fill c"), "--fill `c`: expected one of a");
    }
}
