//! Chooses how many columns of a terminal a cell takes.
//!
//! Cells are widened for their labels, up to a point. A label that still does not fit gives way to
//! a mark such as `*1`, which is explained under the picture.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use crate::picture::label::Label;
use crate::picture::{shown, Picture};

/// The columns of a usual terminal, less one for the last border.
const LINE: usize = 79;
/// The width at which a cell looks square.
const SQUARE: usize = 3;
/// No label makes a cell wider than this.
const WIDEST: usize = 6;

pub(super) struct Columns<'p> {
    /// The columns inside a cell.
    pub(super) width: usize,
    /// The labels that do not fit, in reading order, and the number of each.
    footnotes: Vec<&'p str>,
    numbers: HashMap<&'p str, usize>,
}

impl<'p> Columns<'p> {
    pub(super) fn new(picture: &'p Picture) -> Self {
        let columns = picture.patches.size().columns;
        let on_one_line = (LINE / columns.max(1)).saturating_sub(1);
        let width = width_for_numbers(picture).unwrap_or(on_one_line.clamp(1, SQUARE));
        let mut layout = Self { width, footnotes: Vec::new(), numbers: HashMap::new() };

        let widest = on_one_line.clamp(SQUARE, WIDEST).max(width);
        for label in picture.labels.values() {
            let text = label.text.as_str();
            if width_for(text, label) > widest && !layout.numbers.contains_key(text) {
                layout.footnotes.push(text);
                layout.numbers.insert(text, layout.footnotes.len());
            }
        }
        for label in picture.labels.values() {
            layout.width = layout.width.max(width_for(&layout.text(label), label));
        }
        layout
    }

    /// A label in the middle of its cells and the gaps between them.
    pub(super) fn centred(&self, label: &Label) -> String {
        let text = self.text(label);
        let spare = label.across.length * (self.width + 1) - 1 - text.width();
        " ".repeat(spare / 2) + &text + &" ".repeat(spare.div_ceil(2))
    }

    /// The lines that stand under the picture.
    pub(super) fn footnotes(&self) -> impl Iterator<Item = String> + '_ {
        self.footnotes.iter().zip(1..).map(|(text, number)| format!("*{number} {text}"))
    }

    fn text(&self, label: &Label) -> String {
        match self.numbers.get(label.text.as_str()) {
            Some(number) => format!("*{number}"),
            None => label.text.clone(),
        }
    }
}

/// The width of a cell at which `text` fits in the place of `label`.
fn width_for(text: &str, label: &Label) -> usize {
    (text.width() + 1).div_ceil(label.across.length) - 1
}

/// Wide enough for every number, if the picture has numbers.
fn width_for_numbers(picture: &Picture) -> Option<usize> {
    let numbers = picture.numbers.as_ref()?;
    let last_column = picture.origin?.column + numbers.size().columns;
    let widths = numbers.values().iter().flatten().map(|&number| shown(number).len());
    Some(widths.fold(last_column.to_string().len(), usize::max) + 2)
}
