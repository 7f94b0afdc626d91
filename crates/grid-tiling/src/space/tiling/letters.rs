//! Writes a tiling as a board with a letter on each piece.

use grid_core::space::{Lattice, Layout};
use grid_core::{quoted, Cell, Grid};
use itertools::Itertools;

use super::lettering::Lettering;
use super::Tiling;
use crate::error::Error;
use crate::space::Start;

impl Tiling {
    /// The rows of `board` with a letter on each piece, as [`Position::lettered`](crate::Position::lettered)
    /// takes them. A piece of a small wrapped board may be read as joined in another place.
    ///
    /// It is refused if some piece would be read as another tile, or as any of several.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("I3", grid_core::Turns::Free)?;
    /// let board = Board::filled(grid_core::Size::new(2, 3), Square::Open);
    /// let tiling = grid_tiling::Tiler::new(&tiles).tilings(&board)?.next().unwrap()?;
    /// assert_eq!(tiling.letters(&board)?, "AAA\nBBB\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the tiling does not lie within `board`.
    pub fn letters<'b>(&self, board: impl Into<Start<'b>>) -> Result<String, Error> {
        self.letters_on(board.into())
    }

    fn letters_on(&self, start: Start<'_>) -> Result<String, Error> {
        let region = start.whole();
        let mut marks = Grid::from_fn(region.size(), |cell| region.mark(cell));
        let lettering = Lettering::new(self, (&region).into());
        for (placed, letter) in self.tiles.iter().zip(lettering.choose()) {
            if !lettering.tells(placed, Some(letter)) {
                let (name, cell) = (self.name(placed), region.layout().describe(placed.cells[0]));
                let message = format!(
                    "letters cannot say that the piece at {cell} is {}, since other placements have \
                     the same cells; --json can",
                    quoted(name)
                );
                return Err(Error::refused("letters", message));
            }
            placed.cells.iter().for_each(|&cell| marks[cell] = letter);
        }
        let mut rows = marks.rows().map(<[char]>::to_vec).collect_vec();
        if region.layout().lattice().is_staggered() {
            pin_to_lattice(&mut rows, region.layout());
        }
        Ok(rows.iter().map(|row| String::from_iter(row).trim_end().to_owned() + "\n").collect())
    }
}

/// Adds the blocked cells without which a reader would lose its place. It skips blank rows, and with
/// no `^` or `v` to go by it takes the first triangle to point up.
fn pin_to_lattice(rows: &mut [Vec<char>], layout: Layout) {
    let is_mark = |&mark: &char| mark != ' ';
    for (row, marks) in rows.iter_mut().enumerate() {
        if !marks.iter().any(is_mark) {
            *marks = if layout.is_site(Cell::new(row, 0)) { vec!['#'] } else { vec![' ', '#'] };
        }
    }
    let Some(first) = rows.first().and_then(|top| top.iter().position(is_mark)) else { return };
    let is_pinned = layout.lattice() == Lattice::Hex
        || layout.point(Cell::new(0, first)).is_even()
        || rows.iter().flatten().any(|mark| matches!(mark, '^' | 'v'));
    if !is_pinned {
        rows.iter_mut().for_each(|row| row.insert(0, ' '));
        rows[0][first] = '#';
    }
}
