//! Tilings of a rectangle that repeat a smaller block, or that a half turn leaves as they are.
//!
//! A block that is tiled also tiles its multiples. And of the few tilings of a hard block, some
//! usually have the symmetry of a half turn, which leaves half as many cells to cover:
//!
//! ```text
//! a b c a b c       2x6, by blocks of 2x3 with a half turn. Cells with one letter are one *class*,
//! c b a c b a       and a placement stands for all its copies and their images.
//! ```

use std::collections::BTreeSet;

use grid_core::{Cell, Grid, Size};
use itertools::{iproduct, Itertools};

use super::FlatPuzzle;
use crate::puzzle::lists::Lists;
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, OutOfMemory};
use crate::space::Bounds;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Motif {
    block: Size,
    is_turned: bool,
}

/// A puzzle on a rectangle with no blocked cell.
pub(crate) struct Rectangle<'p> {
    flat: FlatPuzzle<'p>,
    bounds: Bounds,
    numbers: Grid<Id>,
    _claim: Claim,
}

impl Motif {
    /// All but the whole `rectangle` with no turn. Those with the fewest classes come first.
    pub(crate) fn all(rectangle: &Rectangle<'_>) -> Vec<Self> {
        let whole = rectangle.bounds.size;
        let divisors = |side: usize| (1..=side).filter(move |&it| side.is_multiple_of(it));
        let motifs = iproduct!(divisors(whole.rows), divisors(whole.columns), [true, false])
            .map(|(rows, columns, is_turned)| Self { block: Size::new(rows, columns), is_turned });
        let smaller = motifs.filter(|motif| motif.is_turned || motif.block != whole);
        smaller.sorted_by_key(|motif| motif.classes()).collect()
    }

    pub(crate) fn classes(self) -> usize {
        if self.is_turned {
            return self.block.area().div_ceil(2);
        }
        self.block.area()
    }

    /// The placements in the first block that may be repeated, and the classes that each covers.
    pub(crate) fn options(self, rectangle: &Rectangle<'_>) -> (Vec<Id>, Lists) {
        let puzzle = &rectangle.flat.puzzle;
        let (mut placements, mut options) = (Vec::new(), Lists::with_capacity(0, 0));
        let in_block = self.block.cells().flat_map(|it| puzzle.starting_at(rectangle.numbers[it]));
        for placement in in_block {
            let cells = rectangle.cells(placement);
            if !cells.iter().all(|&cell| self.block.contains(cell)) {
                continue;
            }
            let image = self.image(&cells);
            let has_image = cells.is_disjoint(&image) && rectangle.placement(&image).is_some();
            if cells == image || (cells < image && has_image) {
                placements.push(placement);
                options.push(cells.iter().map(|&cell| self.class(cell)).unique());
            }
        }
        (placements, options)
    }

    /// The tiling of the whole `rectangle` by the copies of some `placements`, in rising order.
    pub(crate) fn repeated(self, placements: &[Id], rectangle: &Rectangle<'_>) -> Vec<Id> {
        let whole = rectangle.bounds.size;
        let tops = (0..whole.rows).step_by(self.block.rows);
        let corners = iproduct!(tops, (0..whole.columns).step_by(self.block.columns));
        let cells = placements.iter().map(|&placement| rectangle.cells(placement));
        let in_block = cells.flat_map(|cells| [self.image(&cells), cells]).dedup().collect_vec();
        let copies = iproduct!(corners, &in_block).map(|((top, left), cells)| {
            let moved = cells.iter().map(|cell| Cell::new(top + cell.row, left + cell.column));
            rectangle.placement(&moved.collect()).expect("a tile fits anywhere on a rectangle")
        });
        copies.sorted_unstable().collect()
    }

    fn turned(self, cell: Cell) -> Cell {
        if !self.is_turned {
            return cell;
        }
        Cell::new(self.block.rows - 1 - cell.row, self.block.columns - 1 - cell.column)
    }

    fn image(self, cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
        cells.iter().map(|&cell| self.turned(cell)).collect()
    }

    fn class(self, cell: Cell) -> Id {
        let first = cell.min(self.turned(cell));
        (first.row * self.block.columns + first.column) as Id
    }
}

impl<'p> Rectangle<'p> {
    /// `None` if a cell within the board's bounds is blocked.
    pub(crate) fn new(flat: FlatPuzzle<'p>) -> Result<Option<Self>, OutOfMemory> {
        let bounds = Bounds::around(flat.places.iter().copied());
        if bounds.size.area() != flat.places.len() {
            return Ok(None);
        }
        let _claim = flat.puzzle.memory().reserve(bytes_of::<Id>(flat.places.len()))?;
        let mut numbers = Grid::filled(bounds.size, 0);
        for (&place, number) in flat.places.iter().zip(0..) {
            numbers[bounds.inside(place)] = number;
        }
        Ok(Some(Self { flat, bounds, numbers, _claim }))
    }

    /// The cells of a placement, counted from the rectangle's corner.
    fn cells(&self, placement: Id) -> BTreeSet<Cell> {
        let cells = self.flat.puzzle.cells(placement).iter();
        cells.map(|&cell| self.bounds.inside(self.flat.place(cell))).collect()
    }

    fn placement(&self, cells: &BTreeSet<Cell>) -> Option<Id> {
        let puzzle = &self.flat.puzzle;
        let numbers = cells.iter().map(|&cell| self.numbers[cell]).sorted_unstable().collect_vec();
        puzzle.starting_at(numbers[0]).find(|&placement| puzzle.cells(placement) == numbers)
    }
}
