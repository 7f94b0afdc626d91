//! Sets text in an SVG, and fits labels into their tiles. Lengths are in cells.

use std::io::{self, Write};

use unicode_width::UnicodeWidthChar;

use super::INK;
use crate::picture::label::{Label, Run};

const LARGEST: f64 = 0.42;
/// A word is broken only to keep its letters from getting smaller than this.
const SMALL: f64 = 0.18;
/// A label that is smaller than this is turned, if it has more room that way.
const COMFORTABLE: f64 = 0.3;
/// What a label leaves free of its cells, in each direction.
const MARGIN: f64 = 0.2;
/// The distance between lines, as a share of the font size.
const LEADING: f64 = 1.15;

/// A line of text.
pub(super) struct Line<'t> {
    pub(super) text: &'t str,
    pub(super) size: f64,
    /// Which part of it stands at the given point: `start` or `middle`.
    pub(super) anchor: &'t str,
    /// Whether it reads upwards.
    pub(super) is_turned: bool,
}

impl Line<'_> {
    /// Browsers round tiny font sizes, so text is set a hundred times too large and scaled down.
    pub(super) fn write(&self, (x, y): (f64, f64), out: &mut dyn Write) -> io::Result<()> {
        let Self { text, size, anchor, is_turned } = *self;
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (turn, x, y) = if is_turned { (" rotate(-90)", -y, x) } else { ("", x, y) };
        let (x, y, size) = (100.0 * x, 100.0 * (y + 0.35 * size), 100.0 * size);
        writeln!(
            out,
            r#"<text transform="scale(.01){turn}" x="{x:.0}" y="{y:.0}" font-size="{size:.0}" text-anchor="{anchor}" fill="{INK}">{text}</text>"#
        )
    }
}

/// About how wide `text` is in a font of size 1.
pub(super) fn width(text: &str) -> f64 {
    text.chars().map(width_of_mark).sum()
}

fn width_of_mark(mark: char) -> f64 {
    match (mark, mark.width()) {
        (_, Some(0)) => 0.0,
        ('M' | 'W' | 'm' | 'w' | '@' | '%', _) | (_, Some(2)) => 1.0,
        ('A'..='Z' | '#' | '&' | '<' | '>' | '=' | '+', _) => 0.8,
        _ => 0.62,
    }
}

/// Writes a label as large as its tile allows, on several lines if need be.
pub(super) fn write_label(label: &Label, out: &mut dyn Write) -> io::Result<()> {
    let room_in = |run: Run| (run.length as f64 - MARGIN, 1.0 - MARGIN);
    let (mut size, mut lines) = fit(&label.text, room_in(label.across));
    let is_turned = size < COMFORTABLE && label.down.length > label.across.length;
    let Run { start, length } = if is_turned { label.down } else { label.across };
    if is_turned {
        (size, lines) = fit(&label.text, room_in(label.down));
    }
    let along = length as f64 / 2.0;
    for (index, text) in lines.iter().enumerate() {
        let below = 0.5 + below_middle(index, lines.len(), size);
        let (x, y) = if is_turned { (below, along) } else { (along, below) };
        let line = Line { text, size, anchor: "middle", is_turned };
        line.write((start.column as f64 + x, start.row as f64 + y), out)?;
    }
    Ok(())
}

/// Writes `text` as large as it can be in a `room` of this width and height, around `(x, y)`.
pub(super) fn write_fitted(
    text: &str,
    (x, y): (f64, f64),
    room: (f64, f64),
    out: &mut dyn Write,
) -> io::Result<()> {
    let (size, lines) = fit(text, room);
    for (index, text) in lines.iter().enumerate() {
        let line = Line { text, size, anchor: "middle", is_turned: false };
        line.write((x, y + below_middle(index, lines.len(), size)), out)?;
    }
    Ok(())
}

/// How far the line at `index` is below the middle of so many `lines`.
fn below_middle(index: usize, lines: usize, size: f64) -> f64 {
    LEADING * size * (index as f64 - (lines - 1) as f64 / 2.0)
}

/// The largest font size at which `text` fits into this much `room` across and this `height`, and
/// its lines at that size.
fn fit(text: &str, (room, height): (f64, f64)) -> (f64, Vec<String>) {
    let mut size = LARGEST;
    loop {
        let lines = wrap(text, room / size);
        let is_whole = |word: &str| size * width(word) <= room;
        let is_low_enough = LEADING * size * lines.len() as f64 <= height;
        if is_low_enough && (size <= SMALL || text.split(' ').all(is_whole)) {
            return (size, lines);
        }
        size *= 0.9;
    }
}

/// Breaks `text` into lines no wider than `room`, at spaces where it can.
fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_whitespace() {
        if !line.is_empty() {
            if width(&line) + width(" ") + width(word) <= room {
                line.push(' ');
            } else {
                lines.push(std::mem::take(&mut line));
            }
        }
        let mut used = width(&line);
        for mark in word.chars() {
            used += width_of_mark(mark);
            if used > room {
                lines.push(std::mem::take(&mut line));
                used = width_of_mark(mark);
            }
            line.push(mark);
        }
    }
    lines.push(line);
    lines
}
