//! Boards that grow at one end, so that each is the beginning of all the longer ones.

use std::ops::RangeInclusive;

use grid_core::space::{Lattice, Outline, Polyform, Wrap};
use grid_core::tiles::{Tile, TileSet};

use super::motion::Extent;
use super::{BoardPuzzle, Order, Pattern, Side};
use crate::runtime::{Result, Run};

/// Rectangles or boxes of one cross-section. They grow a *line* at a time: a row, a column or a layer.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pattern: Pattern,
    /// Which of its sizes grows.
    axis: usize,
    /// The number of lines in each term.
    pub(crate) lines: Side,
    /// The cells in a line.
    pub(crate) width: usize,
}

impl Pattern {
    /// The pattern as a strip, if one side grows and its ends are not joined. The pattern must have
    /// been [checked](Self::for_tiles).
    pub(crate) fn strip(self) -> Option<Strip> {
        let sides = self.outline.sizes();
        let axis = sides.iter().position(|side| side.grows())?;
        let is_prism = matches!(self.outline, Outline::Rectangle(_) | Outline::Box(_));
        let has_ends = self.geometry.wrap.is_none_or(|wrap| wrap == Wrap::Cylinder && axis == 0);
        let cells_per_place = if self.geometry.lattice == Lattice::Triangle { 2 } else { 1 };
        let across = sides.iter().filter(|side| !side.grows()).map(|side| saturated(side.offset));
        let width = across.fold(cells_per_place, usize::saturating_mul);
        let strip = Strip { pattern: self, axis, lines: sides[axis], width };
        (is_prism && has_ends && self.growing_sides() == 1 && width > 0).then_some(strip)
    }

    /// The board for `n` as a strip along its longest side, and the number of its lines.
    pub(crate) fn along_longest_side(self, n: u64) -> Option<(Strip, u64)> {
        let outline = self.outline.map(|side| Side::fixed(side.length(n)));
        let lengths = outline.sizes().iter().map(|side| side.offset);
        let (axis, length) = lengths.enumerate().max_by_key(|&(_, length)| length)?;
        Some((Self { outline, ..self }.with_side(axis, Side::times(1)).strip()?, length))
    }

    /// The same pattern, whose size on `axis` is `side`.
    fn with_side(self, axis: usize, side: Side) -> Self {
        let mut axes = 0..;
        let outline = self.outline.map(|old| if axes.next() == Some(axis) { side } else { old });
        Self { outline, ..self }
    }
}

impl Strip {
    /// The number of lines in term `n`.
    pub(crate) fn length(self, n: u64) -> usize {
        saturated(self.lines.length(n))
    }

    /// The longest of its other sides.
    pub(crate) fn breadth(self) -> usize {
        let fixed = self.pattern.outline.sizes().iter().filter(|side| !side.grows());
        fixed.map(|side| saturated(side.offset)).max().unwrap_or(0)
    }

    pub(crate) fn pattern(self) -> Pattern {
        self.pattern
    }

    /// The pattern that has a term for every length.
    pub(crate) fn by_single_lines(self) -> Pattern {
        self.pattern.with_side(self.axis, Side::times(1))
    }

    /// The same for a rectangle of another `width`.
    pub(crate) fn with_width(self, width: usize) -> Pattern {
        self.by_single_lines().with_side(1 - self.axis, Side::fixed(width as u64))
    }

    /// The least and the most cells that a tiling of term `n` covers.
    pub(crate) fn covered(self, n: u64) -> RangeInclusive<usize> {
        let area = self.width.saturating_mul(self.length(n));
        let least = if self.pattern.geometry.gaps { 0 } else { area };
        least..=area
    }

    /// The order in which each shorter strip is a prefix of the longer ones.
    pub(crate) fn order(self) -> Order {
        Order::AXES[self.axis]
    }

    /// The puzzle of so many lines, in that order.
    pub(crate) fn puzzle(
        self,
        length: usize,
        tiles: &TileSet,
        run: &Run<'_>,
    ) -> Result<BoardPuzzle> {
        let on_board = self.by_single_lines().puzzle(length as u64, tiles, run)?;
        let mut in_lines = self.order().apply(&on_board)?;
        // A shorter strip has fewer gaps.
        in_lines.puzzle.limits.retain(|limit| limit.tile < tiles.tiles().len());
        Ok(in_lines)
    }

    /// The most lines that one of the `tiles` lies in.
    pub(crate) fn reach_of(self, tiles: &TileSet) -> usize {
        // Only the odd numbers are those of lanes of triangles.
        let numbers_per_line = if tiles.lattice() == Lattice::Triangle { 2 } else { 1 };
        let lines = |shape: &Polyform| {
            let extent = Extent::of(shape.layout(), shape.cells().iter().copied())?;
            Some((extent.lengths()[self.axis] as usize).div_ceil(numbers_per_line))
        };
        tiles.tiles().iter().flat_map(Tile::orientations).filter_map(lines).max().unwrap_or(1)
    }
}

fn saturated(length: u64) -> usize {
    length.try_into().unwrap_or(usize::MAX)
}
