//! Turns the bytes of a line into plain text, undoing what editors and keyboards put in.

pub(super) const NOT_TEXT: &str = "found a NUL byte: this is binary data such as a workbook, or \
                                   text in UTF-16 or UTF-32; save it as text or CSV, in UTF-8";

const CONTROL_Z: char = '\u{1A}';

/// Puts the line into the empty `text`, with look-alikes in their ASCII form and no trailing space
/// but tabs. What is not UTF-8 becomes U+FFFD, which a title may hold and no cell does.
pub(super) fn clean(bytes: &[u8], text: &mut String) -> Result<(), &'static str> {
    if bytes.contains(&0) {
        return Err(NOT_TEXT);
    }
    text.try_reserve(bytes.len()).map_err(|_| "the line is too long for the memory at hand")?;
    match String::from_utf8_lossy(bytes) {
        line if line.is_ascii() => text.push_str(&line),
        line => line.chars().for_each(|mark| push_plain(mark, text)),
    }
    let is_padding = |mark: char| (mark.is_whitespace() && mark != '\t') || mark == CONTROL_Z;
    text.truncate(text.trim_end_matches(is_padding).len());
    Ok(())
}

fn push_plain(mark: char, text: &mut String) {
    match mark {
        // Byte order marks, zero-width spaces and direction marks.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => {}
        '…' => text.push_str("..."),
        '−' | '–' => text.push('-'),
        '“' | '”' => text.push('"'),
        // The full-width copy of ASCII that East Asian keyboards type.
        '\u{FF01}'..='\u{FF5E}' => text.push(char::from((u32::from(mark) - 0xFEE0) as u8)),
        _ if mark.is_whitespace() && !mark.is_ascii() => text.push(' '),
        _ => text.push(mark),
    }
}

/// Whether `text` is one or more decimal digits.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A field without the spaces and the pair of quotes around it.
pub(crate) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(field, str::trim)
}

/// The pieces of a line between spaces, commas, semicolons and quotes.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_between = |mark: char| mark.is_whitespace() || matches!(mark, ',' | ';' | '"');
    line.split(is_between).filter(|word| !word.is_empty())
}
