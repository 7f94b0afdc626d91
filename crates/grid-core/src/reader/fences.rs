//! Markdown fences, which come along when a sample is copied from a chat.
//!
//! Backticks are never part of a number or a board, so those readers drop a fence wherever it is.
//! They can be part of a word, so [`Reader::word`] keeps them.

use super::Reader;
use crate::error::InputError;

const FENCE: &str = "```";

impl Reader<'_> {
    /// From here on, every run of backticks at either end of a line is a fence.
    pub(crate) fn expect_no_backticks(&mut self) {
        self.drops_fences = true;
        self.text.drain(..std::mem::take(&mut self.cursor));
        remove(&mut self.text);
    }

    /// Moves past any fences that come next.
    pub(super) fn skip_fences(&mut self) -> Result<(), InputError> {
        while self.has_line()? && self.line().trim_start().starts_with(FENCE) {
            self.cursor += self.indentation();
            self.cursor += opening_length(self.line());
        }
        Ok(())
    }
}

/// Removes the fences at both ends of a line, which they may share with the sample.
pub(super) fn remove(line: &mut String) {
    remove_closing(line);
    line.drain(..opening_length(line));
}

pub(super) fn remove_closing(line: &mut String) {
    if line.ends_with(FENCE) {
        line.truncate(line.trim_end_matches('`').trim_end().len());
    }
}

/// The length of the fence that `line` starts with, and of the name of a language after it.
fn opening_length(line: &str) -> usize {
    if !line.starts_with(FENCE) {
        return 0;
    }
    let rest = line.trim_start_matches('`');
    // `X` is a blocked cell, and so does not start the name of a language.
    let is_word = rest.starts_with(|mark: char| mark.is_alphabetic() && !"xX".contains(mark));
    if is_word && !rest.contains([' ', ',']) {
        return line.len();
    }
    line.len() - rest.len()
}
