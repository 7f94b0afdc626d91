//! Keeping other people's text inert. A solver's output or a file's name may hold terminal
//! escapes, workflow commands, Markdown or bytes that are no text at all.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use anyhow::{Context, Result};
use itertools::Itertools;

/// The most characters of a line that an excerpt shows.
const WIDTH: usize = 200;

/// One line in which everything can be seen: control characters, line ends, invisible characters
/// and bytes that are not UTF-8 become escapes such as `\r`, `\x1b` and `\u{a0}`.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\t' | '\r' | '\n' => write!(shown, "{}", character.escape_default()),
                _ if character.is_ascii_control() => write!(shown, "\\x{:02x}", character as u8),
                _ if is_hidden(character) => write!(shown, "{}", character.escape_unicode()),
                // GitHub Actions obeys `##[command]` anywhere in a line of the log.
                '[' if shown.ends_with("##") => write!(shown, "\\x5b"),
                _ => shown.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// Whether a character leaves no mark, passes for a space or reorders its neighbours.
pub fn is_hidden(character: char) -> bool {
    character.is_control()
        || character.is_whitespace() && character != ' '
        || matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// The first `count` lines, made visible and cut to a readable width.
pub fn head(bytes: &[u8], count: usize) -> String {
    let mut shown = lines(bytes).take(count).map(clip).collect_vec();
    if lines(bytes).nth(count).is_some() {
        shown.push("…".into());
    }
    shown.join("\n")
}

/// The last `count` lines, made visible and cut to a readable width.
pub(crate) fn tail(bytes: &[u8], count: usize) -> String {
    let mut shown = lines(bytes).rev().take(count).map(clip).collect_vec();
    if lines(bytes).nth_back(count).is_some() {
        shown.push("…".into());
    }
    shown.iter().rev().join("\n")
}

/// The lines, without their ends.
pub fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

fn clip(line: &[u8]) -> String {
    let mut shown = visible(&line[..line.len().min(4 * WIDTH + 4)]);
    if let Some((end, _)) = shown.char_indices().nth(WIDTH) {
        shown.replace_range(end.., "…");
    }
    shown
}

/// Sets visible lines behind a bar, so that none passes for a line of ours or a workflow command.
pub(crate) fn quoted(visible_lines: &str) -> String {
    visible_lines.lines().map(|line| format!("    | {line}")).join("\n")
}

/// An error message made safe: the first line as it is, and any others behind a bar.
pub fn message(text: &str) -> String {
    let mut lines = text.trim_end().lines().map(|line| visible(line.replace('\t', "    ")));
    let mut message = lines.next().unwrap_or_default();
    for line in lines {
        message += "\n";
        message += &quoted(&(line + "\n"));
    }
    message
}

/// Tells the user something on stderr. If that is closed, the work goes on.
pub fn note(text: impl Display) {
    let line = format!("note: {}\n", message(&text.to_string()));
    let _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
}

/// Markdown that shows `text` literally, in a heading or a table's cell.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        // An underscore inside a word, as in a file's name, means nothing in Markdown.
        let is_inside_word = character == '_' && escaped.ends_with(char::is_alphanumeric);
        if r"\`*_[]<>|&#~$".contains(character) && !is_inside_word {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// A Markdown code span that shows `text` literally.
pub fn code_span(text: &str) -> String {
    let text = visible(text);
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let space = if text.contains('`') { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

/// A Markdown code block that nothing in `visible_lines` can close.
pub fn code_block(language: &str, visible_lines: &str) -> String {
    let fence = "`".repeat(longest_run_of_ticks(visible_lines).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", visible_lines.trim_end_matches('\n'))
}

fn longest_run_of_ticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

/// Splits a command line or a list of arguments as a POSIX shell would, expanding nothing.
pub(crate) fn split_words(line: &str) -> Result<Vec<String>> {
    shlex::split(&line.replace("\r\n", "\n").replace('\r', "\n")).context("a quote is not closed")
}

/// Quotes a word so that it can be pasted into this platform's shell.
pub(crate) fn shell_word(word: &str) -> Cow<'_, str> {
    let plain = |character: char| character.is_alphanumeric() || "-_./:=+".contains(character);
    if !word.is_empty() && word.chars().all(plain) {
        word.into()
    } else if cfg!(windows) {
        format!("'{}'", word.replace('\'', "''")).into()
    } else {
        shlex::try_quote(word).unwrap_or(word.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_cannot_be_seen_and_keeps_the_rest() {
        assert_eq!(visible(b"\x1b[2J\r\n\xff"), r"\x1b[2J\r\n\xff");
        assert_eq!(visible("1\u{a0}2\u{202e}\u{9b}"), r"1\u{a0}2\u{202e}\u{9b}");
        assert_eq!(visible("게임판 #.#"), "게임판 #.#");
        assert!(!visible("x ###[error]").contains("##["));
    }

    #[test]
    fn excerpts_are_bounded() {
        assert_eq!(head(b"1\n2\n3\n", 2), "1\n2\n…");
        assert_eq!(tail(b"1\n2\n3\n", 2), "…\n2\n3");
        assert_eq!(head(b"1\n2\n", 2), "1\n2");
        assert_eq!(head("가".repeat(9999).as_bytes(), 1), "가".repeat(WIDTH) + "…");
    }

    #[test]
    fn markdown_cannot_be_closed_from_inside() {
        assert_eq!(code_span("a`b"), "`` a`b ``");
        assert_eq!(code_block("", "```\n# title"), "````\n```\n# title\n````\n");
    }

    #[test]
    fn no_line_of_a_message_starts_a_workflow_command() {
        assert_eq!(message("failed\n::error::x\n"), "failed\n    | ::error::x");
    }
}
