//! Chooses how many columns of a terminal a cell takes.
//!
//! Cells are widened for their labels, up to a point. A label that still does not fit becomes a
//! footnote.

use unicode_width::UnicodeWidthStr;

use super::footnotes::Footnotes;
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
    pub(super) footnotes: Footnotes<'p>,
}

impl<'p> Columns<'p> {
    pub(super) fn new(picture: &'p Picture) -> Self {
        let columns = picture.layers()[0].len();
        let on_one_line = (LINE / columns.max(1)).saturating_sub(1);
        let width = width_for_numbers(picture).unwrap_or(on_one_line.clamp(1, SQUARE));
        let widest = on_one_line.clamp(SQUARE, WIDEST).max(width);
        let footnotes = Footnotes::new(picture, |label| width_for(&label.text, label) <= widest);
        let needs = picture.labels.values().map(|label| width_for(&footnotes.text(label), label));
        Self { width: needs.fold(width, usize::max), footnotes }
    }

    /// How many layers of so many `columns` stand side by side on a line.
    pub(super) fn layers_across(&self, columns: usize) -> usize {
        ((LINE / (self.width + 1) + 1) / (columns + 1)).max(1)
    }

    /// A label in the middle of its cells and the gaps between them.
    pub(super) fn centred(&self, label: &Label) -> String {
        self.footnotes.centred(label, label.across.length * (self.width + 1) - 1)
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
