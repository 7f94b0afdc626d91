//! The lines above a grid: titles, the names of its columns, and rows that only look like those.

use super::row::{is_cell, is_title};
use super::{esri, fields, value, Dialect, GridReader, Layout};
use crate::error::{quoted, InputError};

/// A line that was skipped.
struct Title {
    line: u64,
    outline: Outline,
    doubt: Option<Doubt>,
}

/// Why a title might be a row, if it is as wide as one.
enum Doubt {
    /// Its only text is this word, which looks like a mark for a missing value.
    Marker(String),
    HasNumber,
}

/// What a line looks like as a row of a table.
#[derive(Clone, Copy)]
struct Outline {
    separator: Option<char>,
    fields: usize,
    /// The first field is empty.
    is_indented: bool,
    /// No other field is empty, but perhaps the last.
    is_full: bool,
    /// The number of fields in quotes.
    quoted: usize,
}

impl Outline {
    fn new(line: &str) -> Self {
        let separator = fields::table_separator(line);
        let texts = || fields::split(line, separator);
        let count = texts().count();
        Self {
            separator,
            fields: count,
            is_indented: texts().next() == Some(""),
            is_full: texts().take(count.max(3) - 1).skip(1).all(|field| !field.is_empty()),
            quoted: fields::raw(line, separator).filter(|field| field.starts_with('"')).count(),
        }
    }

    /// Whether it may name the columns of a table with labels, as `,a,b` does.
    fn has_corner(self) -> bool {
        self.is_indented && self.is_full && self.fields > 1
    }

    /// Whether `row` has a label under this header's empty corner.
    fn is_over_label(self, row: Self, dialect: &Dialect) -> bool {
        // Tabs at the end of a line are not seen.
        let may_be_short = dialect.has_empty_cells && self.separator == Some('\t');
        let is_as_wide = row.fields == self.fields || (may_be_short && row.fields < self.fields);
        self.has_corner() && row.separator == self.separator && !row.is_indented && is_as_wide
    }
}

impl GridReader<'_, '_> {
    /// Reads what is above the first grid, and gives its layout.
    pub(super) fn first_layout(&mut self) -> Result<Layout, InputError> {
        let mut titles = self.skip_titles()?;
        if esri::starts_header(self.reader.line()) {
            return self.esri_header();
        }
        titles.extend(self.skip_numbered_header()?);
        let has_labels = self.finds_labels(&titles);
        // Under the names of columns, `1<TAB>5` is a label and a cell.
        if !has_labels || titles.is_empty() {
            if let Some(layout) = self.first_header()? {
                return Ok(layout);
            }
        }
        let layout = self.bare_layout(has_labels, tabbed_width(&titles).unwrap_or(0))?;
        self.check_titles(&titles, layout)?;
        Ok(layout)
    }

    /// Moves to the first line that may be data, and gives the lines above it.
    fn skip_titles(&mut self) -> Result<Vec<Title>, InputError> {
        let dialect = &self.dialect;
        let what = if dialect.has_decimals { "a grid of numbers" } else { "a grid of integers" };
        let mut titles = Vec::new();
        let mut is_under_corner = false;
        self.reader.skip_titles(what, |reader| {
            let line = reader.line();
            let number = reader.line_number();
            let separator = fields::table_separator(line);
            let rest = fields::after_label(line, separator);
            let may_have_label = dialect.has_row_labels || (is_under_corner && separator.is_some());
            let is_labelled_row = may_have_label && !rest.is_empty() && !is_title(rest, dialect);
            if is_labelled_row || esri::starts_header(line) || !is_title(line, dialect) {
                return false;
            }
            let outline = Outline::new(line);
            is_under_corner |= outline.has_corner();
            titles.push(Title { line: number, outline, doubt: doubt(line, separator, dialect) });
            true
        })?;
        Ok(titles)
    }

    /// Skips a header of numbers with an empty corner, like the `,0,1,2` of pandas, if the current
    /// line is one.
    fn skip_numbered_header(&mut self) -> Result<Option<Title>, InputError> {
        let header = self.reader.line();
        let separator = fields::table_separator(header);
        if fields::split(header, separator).next() != Some("") {
            return Ok(None);
        }
        let outline = Outline::new(header);
        let names = || fields::split(header, separator).filter(|name| !name.is_empty());
        let numbers = || names().map(value::loosely);
        let counts_from_zero =
            numbers().zip(0..).all(|(number, index)| number == Some(index.into()));
        let rises =
            names().count() > 1 && numbers().zip(numbers().skip(1)).all(|(one, next)| one < next);

        let Some(next) = self.reader.next_line()? else { return Ok(None) };
        let next = String::from_utf8_lossy(next);
        let label = fields::split(&next, separator).next().unwrap_or_default();
        // Where empty cells are allowed, the line may well be a row that starts with one.
        let is_header = self.dialect.has_row_labels
            || !is_cell(label, &self.dialect)
            || counts_from_zero
            || (rises && !self.dialect.has_empty_cells);
        if !is_header || !outline.is_over_label(Outline::new(next.trim_end()), &self.dialect) {
            return Ok(None);
        }
        let line = self.reader.line_number();
        self.reader.note_at(line, "skipped this line, which numbers the columns");
        self.reader.skip_line();
        self.reader.has_line()?;
        Ok(Some(Title { line, outline, doubt: None }))
    }

    /// Whether the current line, which is the first row, starts with a label.
    fn finds_labels(&mut self, titles: &[Title]) -> bool {
        if self.dialect.has_row_labels || titles.is_empty() {
            return self.dialect.has_row_labels;
        }
        let text = self.reader.line();
        let row = Outline::new(text);
        let has_quoted_label = row.quoted == 1 && text.starts_with('"');
        for &Title { line, outline: header, .. } in titles.iter().rev() {
            // R's `write.table` has no corner, but quotes the names and the labels.
            let is_from_r = has_quoted_label
                && header.quoted == header.fields
                && header.fields + 1 == row.fields;
            let reason = if header.is_over_label(row, &self.dialect) {
                "the header's first field is empty"
            } else if is_from_r {
                "the header has no name for it"
            } else {
                continue;
            };
            let message = format!("the first column is left out as labels, since {reason}");
            self.reader.note_at(line, &message);
            return true;
        }
        false
    }

    /// Refuses or notes a title that is as wide as the rows, and might be one of them.
    fn check_titles(&mut self, titles: &[Title], layout: Layout) -> Result<(), InputError> {
        let width = layout.columns + usize::from(layout.style.has_labels);
        let separator = fields::table_separator(self.reader.line());
        for Title { line, outline, doubt } in titles {
            match doubt {
                _ if (outline.fields, outline.separator) != (width, separator) => {}
                Some(Doubt::Marker(word)) => {
                    let message = format!(
                        "this line could be a row, but {} is not a cell; if it marks missing data, \
                         give it to --no-data, and if the line is a title, remove it",
                        quoted(word)
                    );
                    return Err(self.reader.refuse_title(*line, message));
                }
                Some(Doubt::HasNumber) => {
                    let message =
                        "read as a title, although it has a number and is as wide as a row";
                    self.reader.note_at(*line, message);
                }
                None => {}
            }
        }
        Ok(())
    }
}

/// The fields of the last title, if tabs separate them.
fn tabbed_width(titles: &[Title]) -> Option<usize> {
    let outline = titles.last()?.outline;
    (outline.separator == Some('\t')).then_some(outline.fields)
}

fn doubt(line: &str, separator: Option<char>, dialect: &Dialect) -> Option<Doubt> {
    // NumPy starts its headers like this.
    if line.starts_with("# ") {
        return None;
    }
    let texts = || fields::split(line, separator).filter(|field| !field.is_empty());
    let has_number = texts().any(|field| value::loosely(field).is_some_and(f64::is_finite));
    let mut strangers = texts().filter(|field| !is_cell(field, dialect));
    let first = strangers.next()?;
    let mut repeats = 0;
    for other in strangers {
        if other != first {
            return has_number.then_some(Doubt::HasNumber);
        }
        repeats += 1;
    }
    let is_word = first.chars().filter(|mark| mark.is_alphabetic()).count() > 1;
    if repeats > 0 || (has_number && !is_word) {
        return Some(Doubt::Marker(first.to_owned()));
    }
    has_number.then_some(Doubt::HasNumber)
}
