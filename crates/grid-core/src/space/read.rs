//! Reads boards in any space, and the pieces that letters mark on them.
//!
//! ```text
//! AAB.#      Like letters that share a side are one piece,
//! A.BAA      so this board has three.
//! ```

mod staggered;

use super::lattice::Lattice;
use super::layout::Layout;
use super::region::{Geometry, Region};
use crate::board::marks::Legend;
use crate::board::rows::{Letter, Rows};
use crate::board::BoardReader;
use crate::error::InputError;
use crate::grid::Cell;
use crate::reader::Reader;
use crate::search::components;
use staggered::StaggeredRows;

/// A board, and the pieces on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawn {
    /// The board without its pieces: the cells under them are open.
    pub region: Region,
    /// The pieces, in the reading order of their first cells.
    pub pieces: Vec<Piece>,
}

/// Like letters that share sides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is drawn with.
    pub letter: char,
    /// The line of the input that holds its first cell.
    pub line: u64,
    /// Where it lies. The first cell is the first in reading order.
    pub cells: Vec<Cell>,
}

/// Reads the boards of one input one at a time, as a [`BoardReader`] does. `+` is a cell that may
/// stay empty, and `|` parts the layers of a solid.
///
/// ```
/// use grid_core::space::{Geometry, RegionReader};
///
/// let mut reader = grid_core::Reader::new("in", "Monday\nAB|A+\nAB|#.\n".as_bytes());
/// let drawn = RegionReader::lettered(Geometry::default()).next(&mut reader)?.unwrap();
/// assert_eq!(drawn.region.to_string(), "..|.+\n..|#.\n");
/// let pieces = drawn.pieces.iter().map(|piece| (piece.letter, piece.line, piece.cells.len()));
/// assert_eq!(Vec::from_iter(pieces), [('A', 2, 3), ('B', 2, 2)]);
/// # Ok::<(), grid_core::InputError>(())
/// ```
#[derive(Debug)]
pub struct RegionReader {
    boards: BoardReader,
    geometry: Geometry,
    has_letters: bool,
}

impl RegionReader {
    /// Reads boards without pieces.
    pub fn new(geometry: Geometry) -> Self {
        Self { boards: BoardReader::default(), geometry, has_letters: false }
    }

    /// Takes every letter for part of a piece, `X` too. On triangles, `v` is no letter.
    pub fn lettered(geometry: Geometry) -> Self {
        Self { has_letters: true, ..Self::new(geometry) }
    }

    /// The next board of `reader`, or `None` after the last.
    pub fn next(&mut self, reader: &mut Reader<'_>) -> Result<Option<Drawn>, InputError> {
        let read = match self.geometry.lattice {
            Lattice::Square | Lattice::Cube => self.next_of_squares(reader)?,
            lattice => {
                self.boards.next_with(&mut StaggeredRows::new(lattice, self.has_letters), reader)?
            }
        };
        let Some((region, letters)) = read else { return Ok(None) };
        let region = region.with_geometry(self.geometry).map_err(|cause| reader.error(cause))?;
        Ok(Some(Drawn { pieces: pieces(&letters, &region), region }))
    }

    fn next_of_squares(
        &mut self,
        reader: &mut Reader<'_>,
    ) -> Result<Option<(Region, Vec<Letter>)>, InputError> {
        let mut rows = Rows::new(if self.has_letters { Legend::Lettered } else { Legend::Marked });
        let Some(sites) = self.boards.next_with(&mut rows, reader)? else { return Ok(None) };
        let lattice = if rows.layers > 1 { Lattice::Cube } else { self.geometry.lattice };
        let columns = (sites.size().columns + 1) / rows.layers - 1;
        let mut region = Region::new(Layout::of(lattice, columns, false), sites);
        let (optional, letters): (Vec<_>, _) =
            rows.letters.into_iter().partition(|found| found.letter == '+');
        optional.iter().for_each(|found| region.make_optional(found.cell));
        Ok(Some((region, letters)))
    }
}

fn pieces(letters: &[Letter], region: &Region) -> Vec<Piece> {
    if letters.is_empty() {
        return Vec::new();
    }
    let (layout, size) = (region.layout(), region.size());
    let at = |cell: Cell| Some(&letters[letters.binary_search_by_key(&cell, |it| it.cell).ok()?]);
    let alike = |cell: Cell| {
        let letter = move |cell| at(cell).map(|found| found.letter);
        layout.neighbours(cell, size).filter(move |&next| letter(next) == letter(cell))
    };
    let groups = components(size, letters.iter().map(|letter| letter.cell), alike);
    let piece = |cells: Vec<Cell>| {
        let &Letter { letter, line, .. } = at(cells[0]).expect("a piece is made of letters");
        Piece { letter, line, cells }
    };
    groups.into_iter().map(piece).collect()
}
