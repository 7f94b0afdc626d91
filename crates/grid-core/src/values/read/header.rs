//! Finds the line of words that names a table's columns.

use super::fields::Separator;
use super::sample::{Record, Width};
use super::source::Source;
use super::{names, totals};
use crate::error::{quoted, InputError};
use crate::reader::Line;

/// What a line of text above a table's numbers is.
enum Text {
    Empty,
    /// It is not as wide as a row.
    Title,
    /// A title with empty fields after it, or a label whose cells are all missing.
    Padded,
    Names,
    /// Names with gaps between them, as those of groups of columns have.
    SomeNames,
    /// Names that are one too few, as when R gives its labels none.
    ShortNames,
    /// It is as wide as a row, and has this field, which may stand for a value.
    LikeRow(String),
}

/// The line `above` that names the columns of rows of this `width`. The lines from the first row
/// on, which may be a bad or an empty one, go back to the `source`.
pub(super) fn find(
    source: &mut Source<'_, '_>,
    above: &mut Vec<Line>,
    separator: Separator,
    width: Width,
) -> Result<Option<Line>, InputError> {
    let dialect = source.dialect;
    let mut header = None;
    let mut is_certain = false;
    let mut first_row = None;
    for (index, line) in above.iter().enumerate() {
        // NumPy writes its header as a comment.
        let comment = line.text.strip_prefix("# ");
        let line = Line { number: line.number, text: comment.unwrap_or(&line.text).to_owned() };
        match classify(source, &line, separator, width) {
            Text::Empty if dialect.has_empty_cells && (is_certain || index == 0) => {
                first_row.get_or_insert(index);
            }
            Text::Empty => {}
            _ if dialect.is_plain => (header, is_certain, first_row) = (Some(line), true, None),
            Text::Padded | Text::LikeRow(_) if is_certain && comment.is_none() => {
                first_row.get_or_insert(index);
            }
            _ if is_certain => {}
            Text::Title | Text::Padded => first_row = None,
            Text::LikeRow(_) if comment.is_some() => first_row = None,
            Text::LikeRow(field) if !dialect.has_header => {
                let message = format!(
                    "this line could be a row, but {} is not a number; if the line names the \
                     columns, {}; if that marks missing data, give it to --no-data",
                    quoted(&field),
                    dialect.advise("--header")
                );
                return Err(source.error(line.number, message));
            }
            Text::Names | Text::LikeRow(_) => {
                (header, is_certain, first_row) = (Some(line), true, None);
            }
            Text::SomeNames | Text::ShortNames => (header, first_row) = (Some(line), None),
        }
    }
    for line in above.drain(first_row.unwrap_or(above.len())..).rev() {
        source.ahead.push_front(line);
    }
    Ok(header)
}

fn classify(source: &mut Source<'_, '_>, line: &Line, separator: Separator, width: Width) -> Text {
    let dialect = source.dialect;
    let own = Width::of(line, separator, &mut source.splitter);
    let record = Record::new(line, separator, &mut source.splitter);
    let fields = record.filled_from(0);
    let filled = &fields[record.margin().min(fields.len())..];
    let Some(last) = filled.last() else { return Text::Empty };

    let are_names = names::are_names(filled, dialect) || totals::is_name(last.as_bytes());
    let is_short = own.filled < width.filled;
    if own.all != width.all && own.filled != width.filled {
        let lacks_corner = own.all + 1 == width.all && own.filled > 1 && are_names;
        if lacks_corner {
            Text::ShortNames
        } else {
            Text::Title
        }
    } else if are_names && !is_short && !filled.contains(&"") {
        Text::Names
    } else if is_short && (are_names || filled[0].starts_with(char::is_alphabetic)) {
        Text::Padded
    } else if are_names {
        Text::SomeNames
    } else if record.margin() > 0 && !is_short && !filled.iter().any(|name| dialect.is_cell(name)) {
        // Beside an empty corner, even `10%` is a name.
        Text::Names
    } else {
        let stranger = filled.iter().find(|field| !field.is_empty() && !dialect.is_cell(field));
        Text::LikeRow((*stranger.unwrap_or(last)).to_owned())
    }
}
