//! All that depends on where cells lie: here, on a flat board of squares.
//!
//! - [`placing`] turns a board and its tiles into a puzzle.
//! - [`order`] holds the orders in which cells may be swept, and [`arrange`] picks the best.
//! - [`symmetry`] finds the turns and flips that keep a puzzle.
//! - [`bands`] cuts a board into narrow pieces.
//! - [`dominoes`] holds what is special to a flat board when every placement has two cells.
//! - [`obstacle`] finds reasons why a board has no tiling.

pub(crate) mod arrange;
pub(crate) mod bands;
pub(crate) mod dominoes;
pub(crate) mod obstacle;
pub(crate) mod order;
mod placing;
pub(crate) mod symmetry;

use grid_core::board::{Board, Square};
use grid_core::{Cell, Size};

use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::memory::{bytes_of, Claim, OutOfMemory};

/// A puzzle, and where each of its cells lies on the board.
pub(crate) struct BoardPuzzle {
    pub(crate) puzzle: Puzzle,
    places: Vec<Cell>,
    /// If the board is folded, the least place in each orbit of cells. It is the same in any order.
    least_places: Option<Vec<Cell>>,
    _claim: Claim,
}

impl BoardPuzzle {
    pub(crate) fn place(&self, cell: Id) -> Cell {
        self.places[cell as usize]
    }

    /// A place that tells `cell` from all the others, however the cells have been numbered.
    pub(crate) fn lasting_place(&self, cell: Id) -> Cell {
        self.least_places.as_ref().unwrap_or(&self.places)[cell as usize]
    }

    pub(crate) fn is_folded(&self) -> bool {
        self.least_places.is_some()
    }

    /// See [`Puzzle::quotient`]. An orbit of cells lies where its first cell does.
    pub(crate) fn quotient(&self, symmetry: &Symmetry) -> Result<Self, OutOfMemory> {
        let quotient = self.puzzle.quotient(symmetry)?;
        let firsts = &quotient.representatives;
        let least_place = |&first: &Id| {
            let places = symmetry.orbit(first).map(|cell| self.place(cell));
            places.min().expect("an orbit has a cell")
        };
        self.with_places(quotient.puzzle, firsts, Some(firsts.iter().map(least_place).collect()))
    }

    /// The same puzzle, in which each of the `preferred` placements is the first at its cell. They
    /// must be in rising order.
    pub(crate) fn preferring(&self, preferred: &[Id]) -> Result<Self, OutOfMemory> {
        let all = self.puzzle.placements();
        let ids = all.len() + self.places.len();
        let _claim = self.puzzle.memory().reserve(bytes_of::<Id>(ids))?;
        let mut placements = Vec::with_capacity(all.len());
        placements.extend(preferred);
        placements.extend(all.filter(|placement| preferred.binary_search(placement).is_err()));
        let cells: Vec<Id> = self.puzzle.all_cells().collect();
        self.derived(self.puzzle.with_only(&placements)?, &cells)
    }

    /// See [`Puzzle::renumbered`].
    pub(crate) fn renumbered(&self, order: &[Id]) -> Result<Self, OutOfMemory> {
        self.derived(self.puzzle.renumbered(order)?, order)
    }

    /// `puzzle`, whose cell `i` lies where cell `sources[i]` of this one does.
    fn derived(&self, puzzle: Puzzle, sources: &[Id]) -> Result<Self, OutOfMemory> {
        let least_places = || sources.iter().map(|&cell| self.lasting_place(cell)).collect();
        self.with_places(puzzle, sources, self.is_folded().then(least_places))
    }

    fn with_places(
        &self,
        puzzle: Puzzle,
        sources: &[Id],
        least_places: Option<Vec<Cell>>,
    ) -> Result<Self, OutOfMemory> {
        let all_places = sources.len() + least_places.as_ref().map_or(0, Vec::len);
        let _claim = puzzle.memory().reserve(bytes_of::<Cell>(all_places))?;
        let places = sources.iter().map(|&cell| self.place(cell)).collect();
        Ok(Self { puzzle, places, least_places, _claim })
    }
}

pub(crate) fn open_area(board: &Board) -> usize {
    board.values().iter().filter(|&&square| square == Square::Open).count()
}

/// The smallest rectangle around some cells.
#[derive(Clone, Copy)]
struct Bounds {
    corner: Cell,
    size: Size,
}

impl Bounds {
    /// The rectangle is empty if there are no `cells`.
    fn around(mut cells: impl Iterator<Item = Cell>) -> Self {
        let Some(first) = cells.next() else {
            return Self { corner: Cell::default(), size: Size::new(0, 0) };
        };
        let mut least = first;
        let mut greatest = first;
        for cell in cells {
            least = Cell::new(least.row.min(cell.row), least.column.min(cell.column));
            greatest = Cell::new(greatest.row.max(cell.row), greatest.column.max(cell.column));
        }
        let size = Size::new(greatest.row - least.row + 1, greatest.column - least.column + 1);
        Self { corner: least, size }
    }

    /// Whether the rows are no longer than the columns.
    fn is_tall(self) -> bool {
        self.size.rows >= self.size.columns
    }

    /// A cell of the board, counted from the rectangle's corner.
    fn inside(self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.corner.row, cell.column - self.corner.column)
    }
}
