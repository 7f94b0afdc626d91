//! Reads text as people save it, by lines or by words, and knows which line it is on.

#[cfg(feature = "forgiving")]
mod encoding;
mod fences;
mod lines;
mod text;

#[cfg(not(feature = "forgiving"))]
use std::convert::identity as decoded;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use crate::error::{counted, quoted, unreadable, InputError, Note};
#[cfg(feature = "forgiving")]
pub(crate) use encoding::decoded;
use lines::Lines;
use text::clean;
pub(crate) use text::{is_digits, unquoted, words};

/// Prose that never reaches any data is refused after this many lines.
pub(crate) const MAX_TITLE_LINES: usize = 1000;

/// A line of an input, and its number.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) text: String,
}

/// A source of input that hides how the text was saved.
///
/// It takes any line ends and any kind of space, and skips blank lines and the Markdown fences
/// around a pasted sample. The text is UTF-8; with the feature `forgiving` it may be UTF-16 with a
/// byte order mark. Memory is that of the longest line.
///
/// A solution should read its judge's input with a [`Scanner`](crate::Scanner), which is faster.
///
/// ```
/// use grid_core::Reader;
///
/// let mut reader = Reader::new("in.txt", "\u{feff}3\r\n\r\n 7 x".as_bytes());
/// assert_eq!(reader.integer("the height", 1..=20)?, 3);
/// assert_eq!(reader.integer("the width", 1..=20)?, 7);
/// assert_eq!(
///     reader.finish().unwrap_err().to_string(),
///     "in.txt:3: expected the end of the input, found `x`"
/// );
/// # Ok::<(), grid_core::InputError>(())
/// ```
pub struct Reader<'a> {
    name: String,
    lines: Lines<'a>,
    /// The current line, cleaned and without trailing space, and how much of it has been read.
    text: String,
    cursor: usize,
    line: u64,
    /// The line to blame for everything, once a pasted line has been unfolded.
    pasted_line: Option<u64>,
    /// The input has no backticks of its own, so any at either end of a line are a fence.
    drops_fences: bool,
    notes: Vec<Note>,
    /// The memory that the whole program may use, in bytes.
    memory: usize,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which messages call `name`. There is no need to buffer it.
    pub fn new(name: &str, source: impl Read + 'a) -> Self {
        Self {
            name: name.to_owned(),
            lines: Lines::new(Box::new(decoded(source))),
            text: String::new(),
            cursor: 0,
            line: 0,
            pasted_line: None,
            drops_fences: false,
            notes: Vec::new(),
            memory: usize::MAX,
        }
    }

    /// Reads the file at `path`, or standard input if the path is `-`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        if path == Path::new("-") {
            return Ok(Self::new("stdin", io::stdin()));
        }
        let name = path.to_string_lossy();
        match File::open(path) {
            Ok(file) => Ok(Self::new(&name, file)),
            Err(cause) => Err(InputError::new(&name, None, unreadable(cause))),
        }
    }

    /// Refuses what a program with only `bytes` of memory could not hold and work on: a line of
    /// more than a 32nd of that, a board of more than half, or tiles of more than a quarter.
    pub fn limit_memory(&mut self, bytes: usize) {
        self.memory = bytes;
        self.lines.limit_length(bytes / 32);
    }

    #[allow(dead_code)] // Without the feature `tiles`.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// The next word. `what` names it in the message if there is none.
    pub fn word(&mut self, what: &str) -> Result<String, InputError> {
        self.expect_line(what)?;
        let start = self.cursor + self.indentation();
        let word = self.text[start..].split_whitespace().next().unwrap_or_default();
        self.cursor = start + word.len();
        Ok(word.to_owned())
    }

    /// The next word, as an integer within `range`.
    pub fn integer<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.skip_fences()?;
        let mut word = self.word(what)?;
        fences::remove_closing(&mut word);
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => {
                let integer = format!("an integer from {} to {}", range.start(), range.end());
                Err(self.error(format!("expected {what}, {integer}, found {}", quoted(&word))))
            }
        }
    }

    /// Checks that nothing is left.
    pub fn finish(&mut self) -> Result<(), InputError> {
        self.skip_fences()?;
        if self.has_line()? {
            return Err(self.unexpected("the end of the input"));
        }
        Ok(())
    }

    /// Whether anything is left. Moves on to the next line with text if this one is used up.
    pub fn has_line(&mut self) -> Result<bool, InputError> {
        while self.line().is_empty() {
            if !self.read_line()? {
                return Ok(false);
            }
            self.text.truncate(self.text.trim_end().len());
        }
        Ok(true)
    }

    /// Moves on to the next line, which may be blank, and keeps any tabs at its end.
    pub(crate) fn read_line(&mut self) -> Result<bool, InputError> {
        self.skip_line();
        if !self.find_raw_line()? {
            return Ok(false);
        }
        let cleaned = clean(self.lines.current(), &mut self.text);
        self.take_raw_line();
        cleaned.map_err(|cause| self.error(cause))?;
        if self.drops_fences {
            fences::remove(&mut self.text);
        }
        Ok(true)
    }

    /// What is left of the line that [`has_line`](Self::has_line) found, with its indentation.
    pub fn line(&self) -> &str {
        &self.text[self.cursor..]
    }

    /// Drops what is left of the current line.
    pub fn skip_line(&mut self) {
        self.text.clear();
        self.cursor = 0;
    }

    /// The number of the current line, from 1.
    pub fn line_number(&self) -> u64 {
        self.line.max(1)
    }

    /// An error at the current line.
    pub fn error(&self, message: impl Display) -> InputError {
        self.error_at(self.line_number(), message)
    }

    /// An error at an earlier line.
    pub fn error_at(&self, line: u64, message: impl Display) -> InputError {
        InputError::new(&self.name, Some(line), message)
    }

    /// What has been forgiven so far.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn indentation(&self) -> usize {
        self.line().len() - self.line().trim_start().len()
    }

    /// Adds a note, unless an earlier line has had the same.
    pub(crate) fn note_at(&mut self, line: u64, message: &str) {
        if !self.notes.iter().any(|note| note.says(message)) {
            let place = self.notes.partition_point(|note| note.line() <= Some(line));
            self.notes.insert(place, Note::new(&self.name, line, message));
        }
    }

    pub(crate) fn unexpected(&self, what: &str) -> InputError {
        self.error(format!("expected {what}, found {}", quoted(self.line().trim())))
    }

    fn expect_line(&mut self, what: &str) -> Result<(), InputError> {
        if self.has_line()? {
            return Ok(());
        }
        let found = if self.line == 0 { "the input is empty" } else { "the input ends here" };
        Err(self.error(format!("expected {what}, but {found}")))
    }

    /// Moves to the first line of the data, which is `what`, and notes the lines above it.
    /// `is_title` judges a line, and is shown the next too.
    pub(crate) fn skip_titles(
        &mut self,
        what: &str,
        is_title: impl Fn(&str, &str) -> bool,
    ) -> Result<(), InputError> {
        self.expect_no_backticks();
        let mut titles = Vec::new();
        while titles.len() <= MAX_TITLE_LINES && self.has_line()? {
            let next = self.next_line()?;
            if !is_title(self.line(), &next) {
                self.note_titles(&titles);
                return Ok(());
            }
            titles.push(self.take_line());
        }
        Err(self.found_no_data(what, &titles))
    }

    /// The error for an input that has only these `titles`, or more of them than the limit.
    pub(crate) fn found_no_data(&self, what: &str, titles: &[Line]) -> InputError {
        let Some(Line { number, text }) = titles.first() else {
            return self.error(format!("expected {what}, but the input is empty"));
        };
        let mut message = format!("expected {what}, found only text: {}", quoted(text.trim()));
        if titles.len() > MAX_TITLE_LINES {
            message += &format!(" and more than the limit of {MAX_TITLE_LINES} title lines");
        }
        self.error_at(*number, message)
    }

    /// Notes that `titles` were skipped.
    pub(crate) fn note_titles(&mut self, titles: &[Line]) {
        if let Some(Line { number, text }) = titles.first() {
            let skipped = counted(titles.len(), "title line");
            self.note_at(*number, &format!("skipped {skipped}: {}", quoted(text.trim())));
        }
    }

    /// Takes what is left of the current line.
    pub(crate) fn take_line(&mut self) -> Line {
        let mut text = std::mem::take(&mut self.text);
        text.drain(..std::mem::take(&mut self.cursor));
        Line { number: self.line, text }
    }

    /// The next line with text, or nothing at the end. The current line stays in place.
    pub(crate) fn next_line(&mut self) -> Result<String, InputError> {
        let mut text = String::new();
        while text.trim().is_empty() && self.find_raw_line()? {
            text.clear();
            let line = self.lines.lines_passed() + 1;
            clean(self.lines.current(), &mut text).map_err(|cause| self.error_at(line, cause))?;
            fences::remove(&mut text);
            if text.trim().is_empty() {
                self.lines.advance();
            }
        }
        Ok(text.trim_end().to_owned())
    }

    /// Reads `lines` in place of the last line, which held them all.
    pub(crate) fn unfold(&mut self, lines: String) {
        self.pasted_line = Some(self.line);
        self.lines = Lines::new(Box::new(io::Cursor::new(lines)));
        self.skip_line();
    }

    /// Shows the bytes of the next line to `take`, and moves past them if it returns true.
    #[allow(dead_code)] // Without the feature `tables`.
    pub(crate) fn offer_line(
        &mut self,
        take: impl FnOnce(&[u8]) -> bool,
    ) -> Result<bool, InputError> {
        while self.text.is_empty() && self.find_raw_line()? {
            if !self.lines.current().is_empty() {
                let is_taken = take(self.lines.current());
                if is_taken {
                    self.take_raw_line();
                }
                return Ok(is_taken);
            }
            self.take_raw_line();
        }
        Ok(false)
    }

    fn find_raw_line(&mut self) -> Result<bool, InputError> {
        self.lines.find().map_err(|cause| self.error_at(self.lines.lines_passed() + 1, cause))
    }

    fn take_raw_line(&mut self) {
        self.lines.advance();
        self.line = self.pasted_line.unwrap_or(self.lines.lines_passed());
    }
}
