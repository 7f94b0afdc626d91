//! The lines above the first grid: titles, and what starts the grid.

use super::dialect::Dialect;
use super::layout::Layout;
use super::source::{is_empty_row, Source};
use super::{esri, lookalikes, sized, table};
use crate::error::InputError;
use crate::reader::{words, Line, MAX_TITLE_LINES};

/// Reads up to the first row of the first grid, and gives its layout.
pub(super) fn first_layout(source: &mut Source<'_, '_>) -> Result<Layout, InputError> {
    let mut above = take_text(source)?;
    let first = &source.ahead[0];
    let layout = if esri::starts_header(&first.text) {
        let line = first.number;
        esri::read_header(source, line)?
    } else if let Some(layout) = take_size(source, &above)? {
        layout
    } else {
        table::layout(source, &mut above)?
    };
    above.retain(|line| !is_empty_row(line));
    source.reader.note_titles(&above);
    Ok(layout)
}

/// Takes the lines above the first one that is mostly cells, which there must be.
fn take_text(source: &mut Source<'_, '_>) -> Result<Vec<Line>, InputError> {
    let dialect = source.dialect;
    let mut above: Vec<Line> = Vec::new();
    let mut may_have_labels = dialect.has_row_labels;
    while above.len() <= MAX_TITLE_LINES && source.peek(0)?.is_some() {
        let line = &source.ahead[0];
        let (separator, census) = source.splitter.separator(&line.text, dialect);
        let is_labelled = may_have_labels && census.words == 1 && census.cells > 0;
        let is_row = census.cells > census.words
            || (is_labelled && (dialect.has_row_labels || separator.delimiter().is_some()));
        let is_text = match dialect.is_plain {
            true => dialect.has_header && above.iter().all(is_empty_row),
            false => !is_row || is_comment(&line.text, dialect),
        };
        if esri::starts_header(&line.text) || !(is_text || is_empty_row(line)) {
            return Ok(above);
        }
        if let Some(refusal) = lookalikes::other_format(&line.text, above.is_empty()) {
            return Err(source.error(line.number, refusal));
        }
        // Labels go under an empty corner.
        may_have_labels |= line.text.trim_start_matches('"').starts_with([',', ';', '\t']);
        above.extend(source.next()?);
    }
    above.retain(|line| !is_empty_row(line));
    let what = if dialect.is_judge { "a grid of integers" } else { "a grid of numbers" };
    Err(source.reader.found_no_data(what, &above))
}

/// Whether `line` is a `#` and then a word, as in the `# seed 42` that NumPy and Octave write.
fn is_comment(line: &str, dialect: &Dialect) -> bool {
    let word = line.strip_prefix("# ").and_then(|rest| words(rest).next()).unwrap_or_default();
    word.len() > 1 && word.starts_with(char::is_alphabetic) && !dialect.is_cell(word)
}

/// Takes the next line if it gives the size of a grid, and is not the first of two columns.
fn take_size(source: &mut Source<'_, '_>, above: &[Line]) -> Result<Option<Layout>, InputError> {
    let dialect = source.dialect;
    if dialect.is_plain || dialect.has_header {
        return Ok(None);
    }
    if !dialect.has_row_labels {
        if let Some(layout) = sized::pasted_layout(source)? {
            return Ok(Some(layout));
        }
    }
    let Some(sides) = sized::sides(&source.ahead[0].text) else { return Ok(None) };
    let is_pair = |line: &Line| line.text.split_whitespace().count() == 2;
    if source.peek_filled(1)?.is_some_and(is_pair) && !dialect.has_digits {
        let is_name = |word: &str| !dialect.is_cell(word);
        let names = above.last().filter(|line| is_pair(line) && words(&line.text).all(is_name));
        let has_corner = above.last().is_some_and(|line| line.text.starts_with('\t'));
        if let Some(names) = names.filter(|_| sides[1] == 2 && !has_corner) {
            let advice = dialect.advise("--header");
            let message = format!(
                "if this line names two columns, {advice}; if the next gives a size, remove this one"
            );
            return Err(source.error(names.number, message));
        }
        if names.is_some() || has_corner || sides.contains(&0) {
            return Ok(None);
        }
    }
    source.next()?.map(|line| sized::layout(source, &line, sides)).transpose()
}
