//! What the characters of a board mean. Its headers and the shape of its rows do not depend on that.

use std::borrow::Cow;

use super::titles;
use crate::error::InputError;
use crate::reader::Reader;

/// One way to read the marks of a board.
pub(super) trait Legend {
    /// Moves to the first line of the data.
    fn skip_titles(&mut self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        titles::skip(reader)
    }

    /// `line` with `.` or `#` for each of its cells.
    fn plain<'t>(&self, line: &'t str) -> Cow<'t, str> {
        line.into()
    }

    /// Sees each row before it is checked.
    fn add_row(&mut self, _reader: &Reader<'_>, _row: &str) -> Result<(), InputError> {
        Ok(())
    }
}

/// Only `.` and `#` are cells.
pub(super) struct Plain;

impl Legend for Plain {}
