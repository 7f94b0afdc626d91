//! A label that does not fit gives way to a mark such as `*1`, which is explained under the picture.

use std::collections::HashMap;
use std::io;

use unicode_width::UnicodeWidthStr;

use super::pen::Pen;
use crate::picture::label::Label;
use crate::picture::Picture;

#[derive(Default)]
pub(super) struct Footnotes<'p> {
    /// In reading order.
    texts: Vec<&'p str>,
    numbers: HashMap<&'p str, usize>,
}

impl<'p> Footnotes<'p> {
    pub(super) fn new(picture: &'p Picture, fits: impl Fn(&Label) -> bool) -> Self {
        let mut footnotes = Self::default();
        for label in picture.labels.values() {
            let text = label.text.as_str();
            if !fits(label) && !footnotes.numbers.contains_key(text) {
                footnotes.texts.push(text);
                footnotes.numbers.insert(text, footnotes.texts.len());
            }
        }
        footnotes
    }

    /// What stands in the place of `label`.
    pub(super) fn text(&self, label: &Label) -> String {
        match self.numbers.get(label.text.as_str()) {
            Some(number) => format!("*{number}"),
            None => label.text.clone(),
        }
    }

    /// That text in the middle of so many columns. A mark that is too wide loses its star, and
    /// failing that its number.
    pub(super) fn centred(&self, label: &Label, columns: usize) -> String {
        let text = self.text(label);
        let mut shorter = [&text, text.trim_start_matches('*'), "*"].into_iter();
        let text = shorter.find(|text| text.width() <= columns).unwrap_or_default();
        let spare = columns - text.width();
        " ".repeat(spare / 2) + text + &" ".repeat(spare.div_ceil(2))
    }

    /// Writes the lines that stand under the picture.
    pub(super) fn write(&self, pen: &mut Pen<'_>) -> io::Result<()> {
        (1..).zip(&self.texts).try_for_each(|(number, text)| pen.line(&format!("*{number} {text}")))
    }
}
