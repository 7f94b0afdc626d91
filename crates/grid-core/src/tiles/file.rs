//! Tile files: drawings separated by blank lines, each perhaps under a label such as `[red:1]`.

use std::fmt::Display;

use itertools::Itertools;

use super::{drawing, Supply};
use crate::board::marks::{self, Legend};
use crate::board::{self, titles};
use crate::error::{printable, quoted, InputError};
use crate::reader::{is_digits, unquoted, words, Reader};
use crate::space::sketch::Sketch;
use crate::space::{Lattice, Polyform};

/// The most characters in a name.
const MAX_NAME: usize = 64;

/// A drawing, and what its label says.
pub(super) struct Entry {
    /// The line of the label, or else of the first row.
    pub(super) line: u64,
    pub(super) name: Option<String>,
    pub(super) supply: Supply,
    pub(super) shape: Polyform,
}

/// All the drawings of a file. One solid among them decides how the others turn.
pub(crate) struct TileFile {
    pub(super) entries: Vec<Entry>,
    name: String,
    memory: usize,
}

impl TileFile {
    pub(crate) fn read(reader: &mut Reader<'_>, lattice: Lattice) -> Result<Self, InputError> {
        let name = reader.name().to_owned();
        let mut file = Self { entries: Vec::new(), name, memory: reader.memory() };
        let mut bytes = 0;
        skip_titles(reader, lattice)?;
        while let Some(entry) = read_entry(reader, lattice)? {
            bytes += 2 * size_of::<Entry>() + size_of_val(entry.shape.cells());
            file.check_memory(bytes, entry.line)?;
            file.entries.push(entry);
        }
        Ok(file)
    }

    pub(crate) fn has_solids(&self) -> bool {
        self.entries.iter().any(|entry| entry.shape.layout().lattice() == Lattice::Cube)
    }

    /// Refuses tiles that take so many `bytes` by `line`, if those are too many.
    pub(super) fn check_memory(&self, bytes: usize, line: u64) -> Result<(), InputError> {
        if bytes > self.memory / 4 {
            return Err(self.error(line, "the tiles take more than a quarter of the memory limit"));
        }
        Ok(())
    }

    pub(super) fn error(&self, line: u64, message: impl Display) -> InputError {
        InputError::new(&self.name, Some(line), message)
    }
}

/// Moves to the first label or drawing.
fn skip_titles(reader: &mut Reader<'_>, lattice: Lattice) -> Result<(), InputError> {
    reader.skip_titles("the drawing of a tile", |line, next| match label(line) {
        None if !Sketch::is_text(line) && (lattice.is_staggered() || line.contains('^')) => false,
        None if line.contains(char::is_alphabetic)
            && titles::is_like_row(line, next, Legend::Plain) =>
        {
            false
        }
        None => is_prose(line),
        // Brackets may also be round a heading, which has more text under it.
        Some(Err(_)) if !line.contains(|mark: char| mark.is_ascii_digit()) => true,
        Some(_) => is_heading(next),
    })
}

fn is_heading(line: &str) -> bool {
    is_label(line) || (line.contains(|mark: char| mark.is_ascii_alphanumeric()) && is_prose(line))
}

fn is_prose(line: &str) -> bool {
    // `-#-` is a row with the wrong mark for an empty cell, but `#1` numbers a tile.
    let mut strangers = words(line).flat_map(str::chars).filter(|mark| !matches!(mark, '#' | '.'));
    let is_misdrawn = line.contains('#')
        && strangers.all_equal()
        && !line.trim().strip_prefix('#').is_some_and(|rest| is_digits(rest.trim()));
    marks::is_text(line, Legend::Marked) && Sketch::is_text(line) && !is_misdrawn
}

/// The next drawing, or `None` at the end of the file.
fn read_entry(reader: &mut Reader<'_>, lattice: Lattice) -> Result<Option<Entry>, InputError> {
    if !board::has_text(reader)? {
        return Ok(None);
    }
    let line = reader.line_number();
    let mut name = None;
    let mut supply = Supply::UNLIMITED;
    if let Some(label) = label(reader.line()) {
        let label = label.map_err(|cause| reader.error(cause))?;
        reader.skip_line();
        if !board::has_text(reader)? || is_label(reader.line()) {
            let message = format!("the name {} has no drawing under it", quoted(&label.name));
            return Err(reader.error_at(line, message));
        }
        name = Some(label.name);
        supply = label.supply;
    }
    Ok(Some(Entry { line, name, supply, shape: drawing::read(reader, lattice, is_label)? }))
}

struct Label {
    name: String,
    supply: Supply,
}

fn is_label(line: &str) -> bool {
    label(line).is_some()
}

/// What a line in brackets says, or why it cannot be read. `None` is any other line.
fn label(line: &str) -> Option<Result<Label, String>> {
    // A spreadsheet pads a row to the width of the sheet.
    let line = unquoted(line.trim_end_matches([',', ';']));
    let text = line.strip_prefix('[')?.strip_suffix(']')?;
    let (name, supply) = match text.split_once(':') {
        Some((name, supply)) => (name.trim(), Supply::parse(supply.trim())),
        None => (text.trim(), Some(Supply::UNLIMITED)),
    };
    let found = quoted(line.trim());
    let Some(supply) = supply else {
        return Some(Err(format!(
            "bad supply in {found}: expected a number or a rising range, as in `[red:2]` or `[red:0-1]`"
        )));
    };
    if name.is_empty() || name.chars().count() > MAX_NAME {
        return Some(Err(format!("the name in {found} must have from 1 to {MAX_NAME} characters")));
    }
    Some(Ok(Label { name: as_text(name), supply }))
}

/// Spells out what would steer a terminal or turn text round, and keeps accents and other marks.
pub(super) fn as_text(name: &str) -> String {
    let mut text = String::new();
    for mark in name.chars() {
        if mark.is_control() || matches!(mark, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            text += &printable(&mark.to_string());
        } else {
            text.push(mark);
        }
    }
    text
}
