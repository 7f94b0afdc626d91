//! Draws the cells of a flat picture, or of one layer of a solid.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::lettering;
use super::polygons::Polygons;
use super::{fill, stroke, FAINT, INK};
use crate::grid::Cell;
use crate::picture::{Patch, Picture};
use crate::space::Lattice;
use crate::values::Number;

const BLOCKED: [u8; 3] = [0x55, 0x5B, 0x66];
/// What a solid lacks of the box around it.
const AIR: [u8; 3] = [0xEC, 0xEE, 0xF1];
/// A heat map runs from the first colour to the second.
const HEAT: [[u8; 3]; 2] = [[0xFF, 0xF8, 0xE6], [0xF2, 0x6B, 0x3A]];

/// Some columns of a picture.
pub(super) struct Sheet<'p> {
    picture: &'p Picture,
    columns: Range<usize>,
    /// `None` for squares.
    polygons: Option<Polygons>,
}

impl<'p> Sheet<'p> {
    pub(super) fn new(picture: &'p Picture, columns: Range<usize>) -> Self {
        Self { picture, columns, polygons: Polygons::new(picture.layout) }
    }

    /// Each cell is where the whole picture has it.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.fills(out)?;
        self.empty_cells(out)?;
        self.outlines(out)?;
        let in_row = |row| Cell::new(row, self.columns.start)..Cell::new(row, self.columns.end);
        let labels = (0..self.rows()).flat_map(|row| self.picture.labels.range(in_row(row)));
        for (_, label) in labels {
            match self.polygons {
                Some(polygons) => polygons.write_label(label, out)?,
                None => lettering::write_label(label, out)?,
            }
        }
        Ok(())
    }

    fn rows(&self) -> usize {
        self.picture.patches.size().rows
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        iproduct!(0..self.rows(), self.columns.clone()).map(|(row, column)| Cell { row, column })
    }

    /// The path around `cell`.
    fn path(&self, cell: Cell) -> String {
        match self.polygons {
            Some(polygons) => polygons.path(cell),
            None => format!("M{} {}h1v1h-1z", cell.column, cell.row),
        }
    }

    /// One path per colour, so that no seams show between the cells of a tile.
    fn fills(&self, out: &mut dyn Write) -> io::Result<()> {
        let picture = self.picture;
        let all =
            picture.numbers.iter().flat_map(|numbers| numbers.values().iter().flatten().copied());
        let (low, high) = all.map(Number::to_f64).minmax().into_option().unwrap_or_default();
        let heat = |number: Number| {
            let share = (number.to_f64() - low) / (high - low).max(f64::MIN_POSITIVE);
            std::array::from_fn(|at| {
                (f64::from(HEAT[0][at]) * (1.0 - share) + f64::from(HEAT[1][at]) * share) as u8
            })
        };
        let colour = |cell: Cell| match (picture.number(cell), picture.patches[cell]) {
            (Some(number), _) => Some(heat(number)),
            (None, Patch::Blocked) if picture.layout.lattice() == Lattice::Cube => Some(AIR),
            (None, Patch::Blocked) => Some(BLOCKED),
            (None, patch) => picture.colour(patch),
        };
        // Going through the cells again for each colour takes no memory.
        let colours: BTreeSet<[u8; 3]> = self.cells().filter_map(colour).unique().collect();
        for wanted in colours {
            let cells = self.cells().filter(|&cell| colour(cell) == Some(wanted));
            fill(cells.map(|cell| self.path(cell)).format(""), wanted, out)?;
        }
        Ok(())
    }

    /// A thin line round each cell that has no tile, and a dot in it unless it is painted.
    fn empty_cells(&self, out: &mut dyn Write) -> io::Result<()> {
        let patches = &self.picture.patches;
        let is_bare = |&cell: &Cell| matches!(patches[cell], Patch::Empty | Patch::Painted(_));
        stroke(self.cells().filter(is_bare).map(|cell| self.path(cell)), FAINT, 0.025, out)?;
        if self.picture.layout.lattice() == Lattice::Cube {
            // Cells must be counted to see which lie on which.
            let rest = self.cells().filter(|cell| !is_bare(cell));
            stroke(rest.map(|cell| self.path(cell)), "#fff", 0.02, out)?;
        }
        // A line of almost no length is drawn as its two round ends.
        let dot = |cell: Cell| match self.polygons.map(|polygons| polygons.centre(cell)) {
            Some((x, y)) => format!("M{x:.2} {y:.2}h.001"),
            None => format!("M{}.5 {}.5h.001", cell.column, cell.row),
        };
        stroke(self.cells().filter(|&cell| patches[cell] == Patch::Empty).map(dot), INK, 0.16, out)
    }

    fn outlines(&self, out: &mut dyn Write) -> io::Result<()> {
        let picture = self.picture;
        let (colour, width) =
            if picture.numbers.is_some() { ("#1238a8", 0.12) } else { (INK, 0.09) };
        if let Some(polygons) = self.polygons {
            let lines = self.cells().flat_map(|cell| polygons.lines_around(cell, picture));
            return stroke(lines, colour, width, out);
        }
        let lines_from = |(row, column)| {
            let corner = picture.corner(Cell { row, column });
            let lines = [corner.right.then_some("h1"), corner.down.then_some("v1")];
            lines.into_iter().flatten().map(move |line| format!("M{column} {row}{line}"))
        };
        let corners = iproduct!(0..=self.rows(), self.columns.start..=self.columns.end);
        stroke(corners.flat_map(lines_from), colour, width, out)
    }
}
