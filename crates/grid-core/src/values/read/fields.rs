//! Cuts a line into fields.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::dialect::Dialect;
use super::spelling;
use crate::reader::unquoted;

/// So many fields of a line are enough to tell what it is.
pub(super) const SAMPLE: usize = 64;

/// What stands between the fields of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Separator {
    Semicolon,
    Tab,
    Comma,
    /// Any run of spaces and tabs.
    #[default]
    Spaces,
    /// Each character is a field.
    Nothing,
}

impl Separator {
    /// The one character between two fields. With one, a field can be empty.
    pub(super) fn delimiter(self) -> Option<u8> {
        match self {
            Self::Semicolon => Some(b';'),
            Self::Tab => Some(b'\t'),
            Self::Comma => Some(b','),
            Self::Spaces | Self::Nothing => None,
        }
    }

    /// `field` without the spaces in `12 500`, where those can only group thousands.
    pub(super) fn ungrouped(self, field: &str) -> Option<String> {
        let whole = field.split(['.', ',']).next().unwrap_or_default();
        let is_grouped = matches!(self, Self::Semicolon | Self::Tab)
            && field.contains(' ')
            && spelling::is_grouped(whole, &[' ']);
        is_grouped.then(|| whole.replace(' ', "") + &field[whole.len()..])
    }
}

/// How many fields of a line are cells, and how many are other text.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    pub(super) cells: usize,
    pub(super) words: usize,
}

/// A CSV parser for each separator, made when it is first needed.
#[derive(Default)]
pub(super) struct Splitter([Option<Box<csv_core::Reader>>; 5]);

impl Splitter {
    /// The fields of `line`, without their quotes and the spaces around them.
    pub(super) fn fields<'s, 't: 's>(
        &'s mut self,
        line: &'t str,
        separator: Separator,
    ) -> Box<dyn Iterator<Item = &'t str> + 's> {
        match separator {
            Separator::Nothing => Box::new(line.trim().split_inclusive(|_| true)),
            Separator::Spaces if !line.contains('"') => Box::new(line.split_whitespace()),
            Separator::Spaces => {
                let pieces = self.raw_fields(line, separator).flat_map(|raw| raw.split('\t'));
                Box::new(pieces.filter(|piece| !piece.is_empty()).map(unquoted))
            }
            _ => Box::new(self.raw_fields(line, separator).map(unquoted)),
        }
    }

    /// The separator that makes the fewest fields of `line` text, of those that find a cell.
    ///
    /// In `1,5 2,5` it is the space, and in `1,about 2` the comma.
    pub(super) fn separator(&mut self, line: &str, dialect: &Dialect) -> (Separator, Census) {
        use Separator::{Comma, Nothing, Semicolon, Spaces, Tab};
        let candidates: &[_] =
            if dialect.has_digits { &[Nothing] } else { &[Semicolon, Tab, Comma, Spaces] };
        let mut counted = Vec::new();
        for &separator in candidates {
            let splits = |mark: u8| {
                line.as_bytes().contains(&mark) && self.fields(line, separator).nth(1).is_some()
            };
            if separator.delimiter().is_none_or(splits) {
                counted.push((separator, self.census(line, separator, dialect)));
            }
        }
        let best = counted.into_iter().min_by_key(|(_, census)| (census.cells == 0, census.words));
        best.expect("spaces split any line")
    }

    fn census(&mut self, line: &str, separator: Separator, dialect: &Dialect) -> Census {
        let mut census = Census::default();
        for field in self.fields(line, separator).filter(|field| !field.is_empty()).take(SAMPLE) {
            // Commas part `250 100` from its neighbours in `1,250 100,500`, but it is no cell.
            let is_cell = match separator.ungrouped(field) {
                Some(field) => dialect.is_cell(&field),
                None => !field.contains(' ') && dialect.is_cell(field),
            };
            census.cells += usize::from(is_cell);
            census.words += usize::from(!is_cell);
        }
        census
    }

    /// The fields as they are written. Only where each ends is taken from the parser.
    fn raw_fields<'s, 't: 's>(
        &'s mut self,
        line: &'t str,
        separator: Separator,
    ) -> impl Iterator<Item = &'t str> + 's {
        let delimiter = separator.delimiter().unwrap_or(b' ');
        let parser = self.0[separator as usize]
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        parser.reset();
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let mut length = 0;
            while length < text.len() {
                let (outcome, read, _) =
                    parser.read_field(&text.as_bytes()[length..], &mut [0; 32]);
                length += read;
                if matches!(outcome, ReadFieldResult::Field { .. }) {
                    rest = Some(&text[length..]);
                    return Some(&text[..length - 1]);
                }
            }
            Some(text)
        })
    }
}
