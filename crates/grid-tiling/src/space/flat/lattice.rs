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

use grid_core::{Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lattice {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// How far each course of bricks lies to the left of the one above. Less than `columns`.
    pub(crate) shift: usize,
}

impl Lattice {
    pub(crate) const CHESSBOARD: Self = Self { rows: 1, columns: 2, shift: 1 };

    pub(crate) fn unshifted(rows: usize, columns: usize) -> Self {
        Self { rows, columns, shift: 0 }
    }

    /// Those whose classes are the rising diagonals, and the falling ones.
    pub(crate) fn of_diagonals(classes: usize) -> [Self; 2] {
        [1, classes - 1].map(|shift| Self { rows: 1, columns: classes, shift })
    }

    /// Those whose classes are diagonals, rows or columns.
    pub(crate) fn of_lines(classes: usize) -> Vec<Self> {
        let mut lattices = Self::of_diagonals(classes).to_vec();
        lattices.extend([Self::unshifted(classes, 1), Self::unshifted(1, classes)]);
        lattices.dedup();
        lattices
    }

    /// All with so many classes. Those that are easy to describe come first.
    pub(crate) fn all(classes: usize) -> Vec<Self> {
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

    pub(crate) fn classes(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn class(self, Cell { row, column }: Cell) -> usize {
        let course = row / self.rows;
        row % self.rows * self.columns + (column + course * self.shift) % self.columns
    }

    /// The cells of class 0 in a rectangle, in reading order.
    pub(crate) fn points(self, size: Size) -> impl Iterator<Item = Cell> {
        (0..size.rows).step_by(self.rows).flat_map(move |row| {
            let first = (self.columns - self.class(Cell::new(row, 0))) % self.columns;
            (first..size.columns).step_by(self.columns).map(move |column| Cell::new(row, column))
        })
    }

    /// The first cell of a class, in reading order.
    pub(crate) fn first_cell(self, class: usize) -> Cell {
        Cell::new(class / self.columns, class % self.columns)
    }
}

/// A weight for each cell of the plane. With only 0 and 1, the cells are light and dark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub(crate) lattice: Lattice,
    /// One for each class.
    pub(crate) weights: Vec<u8>,
}

impl Weights {
    pub(crate) fn shaded(lattice: Lattice, dark_classes: &[usize]) -> Self {
        let mut weights = vec![0; lattice.classes()];
        for &class in dark_classes {
            weights[class] = 1;
        }
        Self { lattice, weights }
    }

    pub(crate) fn weight(&self, cell: Cell) -> u8 {
        self.weights[self.lattice.class(cell)]
    }

    pub(crate) fn is_shading(&self) -> bool {
        self.weights.iter().all(|&weight| weight <= 1)
    }
}
