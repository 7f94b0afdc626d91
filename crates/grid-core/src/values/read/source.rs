//! The lines of a grid file, of which the first few are looked at before they are read.

use std::collections::VecDeque;

use super::dialect::Dialect;
use super::fields::Splitter;
use crate::error::InputError;
use crate::reader::{words, Line, Reader, MAX_TITLE_LINES};

/// A field in quotes may run over so many lines.
const MOST_JOINED_LINES: usize = 16;

/// An input, and all that is needed to cut it into fields.
pub(super) struct Source<'r, 'a> {
    pub(super) reader: &'r mut Reader<'a>,
    pub(super) dialect: &'r Dialect,
    pub(super) splitter: Splitter,
    /// Lines that have been taken from the reader, and come before the rest.
    pub(super) ahead: VecDeque<Line>,
}

impl<'r, 'a> Source<'r, 'a> {
    pub(super) fn new(reader: &'r mut Reader<'a>, dialect: &'r Dialect) -> Self {
        reader.expect_no_backticks();
        Self { reader, dialect, splitter: Splitter::default(), ahead: VecDeque::new() }
    }

    /// Takes the next line that has more than spaces.
    pub(super) fn next(&mut self) -> Result<Option<Line>, InputError> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// The line that comes after `index` others.
    pub(super) fn peek(&mut self, index: usize) -> Result<Option<&Line>, InputError> {
        while self.ahead.len() <= index {
            while self.reader.line().is_empty() {
                if !self.reader.read_line()? {
                    return Ok(None);
                }
            }
            let line = self.take_record()?;
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(index))
    }

    /// The first line from `index` on that is not an empty row, unless very many come first.
    pub(super) fn peek_filled(&mut self, mut index: usize) -> Result<Option<&Line>, InputError> {
        while index < MAX_TITLE_LINES && self.peek(index)?.is_some_and(is_empty_row) {
            index += 1;
        }
        self.peek(index)
    }

    /// Shows the next line to `take`. If that returns true, moves past it and gives its number.
    pub(super) fn offer(
        &mut self,
        take: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Option<u64>, InputError> {
        let Some(line) = self.ahead.front() else {
            return Ok(self.reader.offer_line(take)?.then(|| self.reader.line_number()));
        };
        let taken = take(line.text.as_bytes()).then(|| self.ahead.pop_front());
        Ok(taken.flatten().map(|line| line.number))
    }

    pub(super) fn error(&self, line: u64, message: impl std::fmt::Display) -> InputError {
        self.reader.error_at(line, message)
    }

    /// The reader's line, joined with those that a field in quotes runs on into.
    fn take_record(&mut self) -> Result<Line, InputError> {
        let mut line = self.reader.take_line();
        for _ in 0..MOST_JOINED_LINES {
            if !ends_in_quotes(&line.text) {
                return Ok(line);
            }
            if !self.reader.read_line()? {
                break;
            }
            line.text.extend([" ", &self.reader.take_line().text]);
        }
        Err(self.error(line.number, "a quote on this line is not closed"))
    }
}

/// Whether a field has been opened with a quote and not closed. The quote in `5" nails` opens none.
fn ends_in_quotes(line: &str) -> bool {
    let opens = |(at, _): (usize, _)| at == 0 || line[..at].ends_with([',', ';', '\t']);
    line.matches('"').count() % 2 == 1 && line.match_indices('"').any(opens)
}

/// A spreadsheet saves an empty row as its separators alone.
pub(super) fn is_empty_row(line: &Line) -> bool {
    words(&line.text).next().is_none()
}
