//! The first difference between an output and the right answer.

use std::fmt;

use crate::text;

/// How many bytes of a long line are kept before the first that differs, and from it on.
const BEFORE: usize = 30;
const AFTER: usize = 50;

/// Where an output first goes wrong. It is displayed as one line.
#[derive(Clone, Debug)]
pub struct Mismatch {
    place: Place,
    hint: Option<Hint>,
    /// `None` is the end of the text.
    expected: Option<Excerpt>,
    found: Option<Excerpt>,
}

/// The numbers are of lines, from 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Line(usize),
    NoOutput,
    EndsEarly(usize),
    TooLong(usize),
}

/// A likely cause.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hint {
    WhiteSpace,
    DebugOutput,
    /// This tolerance would have forgiven every difference.
    LateDigits(f64),
}

/// Part of a line or a token.
#[derive(Clone, Debug)]
struct Excerpt {
    bytes: Vec<u8>,
    is_cut_before: bool,
    is_cut_after: bool,
}

impl Mismatch {
    pub(super) fn new(
        place: Place,
        hint: Option<Hint>,
        expected: Option<&[u8]>,
        found: Option<&[u8]>,
    ) -> Self {
        let pairs = expected.unwrap_or_default().iter().zip(found.unwrap_or_default());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        let excerpt = |bytes| Excerpt::around(bytes, shared);
        Self { place, hint, expected: expected.map(excerpt), found: found.map(excerpt) }
    }

    /// Two lines that show what was expected and what was found, safe to print.
    pub fn evidence(&self) -> String {
        let shown = |excerpt: &Option<Excerpt>| match excerpt {
            Some(excerpt) => excerpt.to_string(),
            None => "the end of the output".to_owned(),
        };
        format!("expected {}\nfound    {}", shown(&self.expected), shown(&self.found))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Place::Line(line) => write!(f, "line {line} differs")?,
            Place::NoOutput => write!(f, "there is no output")?,
            Place::EndsEarly(line) => write!(f, "the output ends early, at line {line}")?,
            Place::TooLong(line) => write!(f, "the output goes on too long, at line {line}")?,
        }
        f.write_str(match self.hint {
            Some(Hint::WhiteSpace) => "; only the white space is wrong",
            Some(Hint::DebugOutput) => {
                "; the right answer is there among other output: print debugging to stderr"
            }
            Some(Hint::LateDigits(error)) => {
                return write!(
                    f,
                    "; the numbers differ only in late digits: if the statement allows that, give \
                     --compare float={error:e}, or set compare = {{ float = {error:e} }}"
                );
            }
            None => "",
        })
    }
}

impl Excerpt {
    fn around(bytes: &[u8], position: usize) -> Self {
        let start = match position.checked_sub(BEFORE) {
            Some(start) => character_boundary(bytes, start),
            None => 0,
        };
        let end = character_boundary(bytes, position + AFTER);
        Self {
            bytes: bytes[start..end].to_vec(),
            is_cut_before: start > 0,
            is_cut_after: end < bytes.len(),
        }
    }
}

/// In quotes, so that spaces show.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dots = |is_cut| if is_cut { "…" } else { "" };
        let text = text::visible(&self.bytes);
        write!(f, "{}\"{text}\"{}", dots(self.is_cut_before), dots(self.is_cut_after))
    }
}

/// The first place from `position` on that is not inside a UTF-8 character.
fn character_boundary(bytes: &[u8], position: usize) -> usize {
    let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
    let position = position.min(bytes.len());
    position + bytes[position..].iter().take(3).take_while(is_continuation).count()
}
