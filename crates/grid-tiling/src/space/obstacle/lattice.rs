//! The ways in which a pattern can repeat on a grid.
//!
//! Every pattern that repeats in two directions is a wall of equal bricks, in which each course is
//! shifted against the one above. The cells of a brick are numbered, and those are the *classes*.
//!
//! ```text
//! 0 1 0 1        0 1 2 3        0 1 0 1
//! 1 0 1 0        1 2 3 0        2 3 2 3
//! 0 1 0 1        2 3 0 1        0 1 0 1
//! 1x2, shift 1   1x4, shift 1   2x2, no shift
//! ```

use grid_core::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// How far each course of bricks lies to the left of the one above. Less than `columns`.
    pub(super) shift: usize,
}

impl Lattice {
    pub(super) const CHESSBOARD: Self = Self { rows: 1, columns: 2, shift: 1 };

    pub(super) fn unshifted(rows: usize, columns: usize) -> Self {
        Self { rows, columns, shift: 0 }
    }

    /// Those whose classes are diagonals, rows or columns.
    pub(super) fn of_lines(classes: usize) -> Vec<Self> {
        let diagonals = |shift| Self { rows: 1, columns: classes, shift };
        let mut lattices = vec![
            diagonals(1),
            diagonals(classes - 1),
            Self::unshifted(classes, 1),
            Self::unshifted(1, classes),
        ];
        lattices.dedup();
        lattices
    }

    /// All with so many classes. Those that are easy to describe come first.
    pub(super) fn all(classes: usize) -> Vec<Self> {
        let mut lattices = Self::of_lines(classes);
        for shift in 0..classes {
            for columns in (shift + 1..=classes).filter(|&it| classes.is_multiple_of(it)) {
                let lattice = Self { rows: classes / columns, columns, shift };
                if !lattices.contains(&lattice) {
                    lattices.push(lattice);
                }
            }
        }
        lattices
    }

    pub(super) fn classes(self) -> usize {
        self.rows * self.columns
    }

    pub(super) fn class(self, Cell { row, column }: Cell) -> usize {
        let course = row / self.rows;
        row % self.rows * self.columns + (column + course * self.shift) % self.columns
    }

    /// The first cell of a class, in reading order.
    pub(super) fn first_cell(self, class: usize) -> Cell {
        Cell::new(class / self.columns, class % self.columns)
    }
}

/// A weight for each cell of the plane. With only 0 and 1, the cells are light and dark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) lattice: Lattice,
    /// One for each class.
    pub(super) weights: Vec<u8>,
}

impl Pattern {
    pub(super) fn shaded(lattice: Lattice, dark_classes: &[usize]) -> Self {
        let mut weights = vec![0; lattice.classes()];
        for &class in dark_classes {
            weights[class] = 1;
        }
        Self { lattice, weights }
    }

    pub(super) fn weight(&self, cell: Cell) -> u8 {
        self.weights[self.lattice.class(cell)]
    }

    pub(super) fn is_shading(&self) -> bool {
        self.weights.iter().all(|&weight| weight <= 1)
    }
}
