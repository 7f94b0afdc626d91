//! Reads the rows of one board of hexagons or of triangles.

use crate::board::marks;
use crate::board::rows::{self, Letter, ReadRows, Spacing, BYTES_PER_LETTER};
use crate::board::{titles, Board, Square, MAX_CELLS};
use crate::error::{counted, InputError};
use crate::grid::Size;
use crate::reader::Reader;
use crate::space::sketch::{Mark, Sketch, Subject};
use crate::space::{Lattice, Region, SpaceError};

pub(super) struct StaggeredRows {
    lattice: Lattice,
    subject: Subject,
    sketch: Sketch,
    /// The line of the input that each row is on.
    lines: Vec<u64>,
    /// The characters in the longest row.
    width: usize,
}

impl StaggeredRows {
    pub(super) fn new(lattice: Lattice, has_letters: bool) -> Self {
        let subject = if has_letters { Subject::Position } else { Subject::Board };
        Self {
            lattice,
            subject,
            sketch: Sketch::new(lattice, subject),
            lines: Vec::new(),
            width: 0,
        }
    }

    fn push(&mut self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        let line = reader.line();
        self.width = self.width.max(line.chars().count());
        if self.width.saturating_mul(self.lines.len() + 1) > MAX_CELLS {
            return Err(reader.error(SpaceError::TooLarge));
        }
        if self.sketch.cells() + line.len() > reader.memory() / 2 / BYTES_PER_LETTER {
            return Err(reader.error(rows::PAST_HALF_THE_MEMORY));
        }
        self.sketch.push_row(line).map_err(|cause| reader.error(cause))?;
        self.lines.push(reader.line_number());
        reader.skip_line();
        Ok(())
    }

    fn finish(&mut self) -> (Region, Vec<Letter>) {
        let sketch = std::mem::replace(&mut self.sketch, Sketch::new(self.lattice, self.subject));
        let (layout, marks) = sketch.finish();
        let columns = marks.iter().map(|(cell, _)| cell.column + 1).max().unwrap_or(0);
        let blank = Board::filled(Size::new(self.lines.len(), columns), Square::Blocked);
        let mut region = Region::new(layout, blank);
        let mut letters = Vec::new();
        for (cell, mark) in marks.into_iter().filter(|&(_, mark)| mark != Mark::Blocked) {
            region.set(cell, Square::Open);
            match mark {
                Mark::Optional => region.make_optional(cell),
                Mark::Letter(letter) => {
                    letters.push(Letter { cell, letter, line: self.lines[cell.row] });
                }
                Mark::Filled | Mark::Blocked => {}
            }
        }
        (region, letters)
    }

    /// Whether `line` is meant as a row, even if it has a fault.
    fn is_like_row(&self, line: &str, next: &str) -> bool {
        let is_spaced_out = line.split_whitespace().all(|word| word.chars().count() == 1);
        let is_in_capitals = !line.contains(|mark: char| mark.is_lowercase() && mark != 'v');
        let is_of_triangles = line.contains('^')
            || titles::is_like_pieces(line, next)
            || is_in_capitals && self.is_row(line);
        is_spaced_out || self.lattice == Lattice::Triangle && is_of_triangles
    }
}

impl ReadRows for StaggeredRows {
    type Board = (Region, Vec<Letter>);

    fn skip_titles(&self, reader: &mut Reader<'_>) -> Result<(), InputError> {
        reader.skip_titles(&format!("a board of {}", self.lattice), |line, next| {
            let is_text = Sketch::is_text(line) && marks::numbers(line).is_none();
            is_text && (marks::numbers(next).is_some() || !self.is_like_row(line, next))
        })
    }

    fn is_row(&self, line: &str) -> bool {
        self.sketch.could_be_row(line)
    }

    fn read_bare(&mut self, reader: &mut Reader<'_>) -> Result<Self::Board, InputError> {
        let mut spacing = Spacing::from(reader.line_number());
        while reader.has_line()? {
            spacing.check(reader)?;
            self.push(reader)?;
        }
        Ok(self.finish())
    }

    /// The columns are those of the drawing, which may leave the last ones blank.
    fn read_sized(
        &mut self,
        reader: &mut Reader<'_>,
        size: Size,
        size_line: u64,
    ) -> Result<Self::Board, InputError> {
        for row in 0..size.rows {
            rows::expect_row(reader, row, size, size_line)?;
            self.push(reader)?;
        }
        let (region, letters) = self.finish();
        if region.size().columns > size.columns {
            let found = counted(region.size().columns, "character");
            let message =
                format!("the drawing is {found} wide, but this line says {}", size.columns);
            return Err(reader.error_at(size_line, message));
        }
        Ok((region, letters))
    }
}
