//! Writes text in colour, with no space at the end of a line.

use std::io::{self, Write};

use crate::picture::Ink;

pub(super) struct Pen<'o> {
    ink: Ink,
    out: &'o mut dyn Write,
    /// The spaces that wait for more text.
    spaces: usize,
    /// The colour that the terminal is set to.
    fill: Option<[u8; 3]>,
}

impl<'o> Pen<'o> {
    pub(super) fn new(ink: Ink, out: &'o mut dyn Write) -> Self {
        Self { ink, out, spaces: 0, fill: None }
    }

    /// Writes a whole line, with no colour.
    pub(super) fn line(&mut self, text: &str) -> io::Result<()> {
        self.put(text, None)?;
        self.end_line()
    }

    /// Writes `text` on a background of the colour `fill`.
    pub(super) fn put(&mut self, text: &str, fill: Option<[u8; 3]>) -> io::Result<()> {
        if self.ink == Ink::Colour && self.fill != fill {
            self.fill = fill;
            match fill.map(nearest_of_256) {
                Some(colour) => self.write(&format!("\x1b[30;48;5;{colour}m"))?,
                None => self.write("\x1b[0m")?,
            }
        }
        self.write(text)
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let visible = text.trim_end_matches(' ');
        if !visible.is_empty() {
            for _ in 0..std::mem::take(&mut self.spaces) {
                self.out.write_all(b" ")?;
            }
            self.out.write_all(visible.as_bytes())?;
        }
        self.spaces += text.len() - visible.len();
        Ok(())
    }

    pub(super) fn end_line(&mut self) -> io::Result<()> {
        self.put("", None)?;
        self.spaces = 0;
        self.out.write_all(b"\n")
    }
}

/// The place of a colour in the 6x6x6 cube that every colour terminal has.
fn nearest_of_256(colour: [u8; 3]) -> u8 {
    // The cube starts at 16, and its levels are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = colour.map(|level| level.saturating_sub(35) / 40);
    16 + 36 * red + 6 * green + blue
}
