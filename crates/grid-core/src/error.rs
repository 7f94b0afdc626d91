//! What a reader tells people about their input.

use std::fmt;

/// Input that cannot be used. Displays as `board.txt:4: row 2 has 6 cells, but line 2 says 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Diagnostic);

impl InputError {
    /// An error in the input called `name`, at `line` (from 1) if one is to blame.
    pub fn new(name: &str, line: Option<u64>, message: impl fmt::Display) -> Self {
        let mut message = message.to_string();
        if message.contains(char::REPLACEMENT_CHARACTER) {
            message += "; the file is not UTF-8, so save it as that";
        }
        Self(Diagnostic::new(name, line, message))
    }

    /// The line to blame, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for InputError {}

/// A part of the input that was left out, such as a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(Diagnostic);

impl Note {
    pub(crate) fn new(name: &str, line: u64, message: impl fmt::Display) -> Self {
        Self(Diagnostic::new(name, Some(line), message))
    }

    pub(crate) fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn says(&self, message: &str) -> bool {
        self.0.message == message
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Diagnostic {
    name: String,
    line: Option<u64>,
    message: String,
}

impl Diagnostic {
    fn new(name: &str, line: Option<u64>, message: impl fmt::Display) -> Self {
        Self { name: printable(name), line, message: printable(&message.to_string()) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.name, self.message),
            None => write!(f, "{}: {}", self.name, self.message),
        }
    }
}

/// `text` with control and invisible characters spelled out, so that a terminal shows it as text.
///
/// ```
/// assert_eq!(grid_core::printable("\u{1b}[2J판"), r"\u{1b}[2J판");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for mark in text.chars() {
        match mark {
            '\\' | '\'' | '"' => shown.push(mark),
            _ => shown.extend(mark.escape_debug()),
        }
    }
    shown
}

/// The start of `text`, made [`printable`] and put in backquotes for a message.
///
/// ```
/// assert_eq!(grid_core::quoted("a\tb"), r"`a\tb`");
/// ```
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// `1 row`, `2 rows`.
pub(crate) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// What to say about an input that the system fails to open or to read.
pub(crate) fn unreadable(cause: std::io::Error) -> String {
    format!("cannot be read: {cause}")
}
