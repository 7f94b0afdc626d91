//! The smallest rectangle, parallelogram or box around a space, and smaller ones of its kind.

use grid_core::board::Square;
use grid_core::space::{Geometry, Lattice, Outline, Wrap};
use grid_core::tiles::TileSet;

use super::motion::Extent;
use super::{BoardPuzzle, Pattern, Side, Space};
use crate::runtime::{Result, Run};

/// An open board. A sweep goes along its *length*, and the other sides make its *width*.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    geometry: Geometry,
    /// Its rows, columns and layers.
    sides: [usize; 3],
    /// Which of them is its length.
    axis: usize,
}

impl Frame {
    pub(crate) fn around(space: Space<'_>) -> Self {
        let (lattice, wrap) = (space.layout.lattice(), space.layout.wrap());
        let extent = Extent::of(space.layout, space.sites.cells_with(Square::Open));
        let [rows, columns, layers] = extent.map_or([0; 3], Extent::lengths).map(|it| it as usize);
        let sides = match lattice {
            Lattice::Cube => [rows, columns, layers],
            Lattice::Square | Lattice::Hex => [rows, columns, 1],
            // Only the odd numbers are those of lanes.
            Lattice::Triangle => [rows.div_ceil(2), columns.div_ceil(2), 1],
        };
        // A sweep round a cylinder has two fronts.
        let weight = |axis| if wrap == Some(Wrap::Cylinder) && axis == 0 { 2 } else { 1 };
        let axis = (0..3).rev().max_by_key(|&axis| weight(axis) * sides[axis]).unwrap_or(0);
        Self { geometry: Geometry { lattice, wrap, gaps: space.has_gaps() }, sides, axis }
    }

    pub(crate) fn area(self) -> usize {
        let cells_per_place = if self.geometry.lattice == Lattice::Triangle { 2 } else { 1 };
        cells_per_place * self.length() * self.width()
    }

    pub(crate) fn length(self) -> usize {
        self.sides[self.axis]
    }

    pub(crate) fn width(self) -> usize {
        self.across().map(|axis| self.sides[axis]).product()
    }

    pub(crate) fn is_solid(self) -> bool {
        self.geometry.lattice == Lattice::Cube
    }

    pub(crate) fn with_length(mut self, length: usize) -> Self {
        self.sides[self.axis] = length;
        self
    }

    /// The frames of its length, from a width of 1 to its own. The shortest side grows first.
    pub(crate) fn widening(self) -> impl Iterator<Item = Self> {
        let narrowest = Self { sides: [1; 3], ..self }.with_length(self.length());
        std::iter::successors(Some(narrowest), move |&(mut frame)| {
            let too_short = self.across().filter(|&axis| frame.sides[axis] < self.sides[axis]);
            let axis = too_short.min_by_key(|&axis| frame.sides[axis])?;
            frame.sides[axis] += 1;
            Some(frame)
        })
    }

    /// The frame with no side above `most`, which must be even, and with an even number of cells.
    /// A ring of odd length stays so, since its cells then have no two colours.
    pub(crate) fn cut_to(mut self, most: usize) -> Self {
        let is_wrapped = self.geometry.wrap.is_some();
        for side in self.sides.iter_mut().filter(|side| **side > most) {
            *side = if is_wrapped { most - *side % 2 } else { most };
        }
        if self.area() % 2 == 1 {
            self.sides[0] += 1;
        }
        self
    }

    pub(crate) fn puzzle(self, tiles: &TileSet, run: &Run<'_>) -> Result<BoardPuzzle> {
        let sides @ [rows, columns, _] = self.sides.map(|side| Side::fixed(side as u64));
        let outline =
            if self.is_solid() { Outline::Box(sides) } else { Outline::Rectangle([rows, columns]) };
        Pattern { outline, geometry: self.geometry }.puzzle(0, tiles, run)
    }

    fn across(self) -> impl Iterator<Item = usize> {
        (0..3).filter(move |&axis| axis != self.axis)
    }
}
