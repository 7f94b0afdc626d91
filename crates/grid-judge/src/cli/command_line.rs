//! A command for the user to paste, such as the one that repeats a failure.

use std::fmt;

use crate::problem::Allowance;
use crate::{text, units};

/// Displayed with its words quoted for this platform's shell, and safe to print.
#[derive(Clone)]
pub struct CommandLine(String);

impl CommandLine {
    /// Starts with words of ours, such as `grid-judge verify`.
    pub fn new(start: &str) -> Self {
        Self(start.to_owned())
    }

    /// Adds a word, in quotes if it needs them.
    pub fn word(self, word: impl fmt::Display) -> Self {
        Self(format!("{} {}", self.0, text::shell_word(&word.to_string())))
    }

    /// Adds the flag if it has a value.
    pub fn flag(self, flag: &str, value: Option<impl fmt::Display>) -> Self {
        match value {
            Some(value) => self.word(flag).word(value),
            None => self,
        }
    }

    pub(super) fn limits(self, asked: Allowance) -> Self {
        self.flag("--time-limit", asked.time.map(units::exact_time))
            .flag("--memory-limit", asked.memory.map(units::exact_size))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::visible(&self.0))
    }
}
