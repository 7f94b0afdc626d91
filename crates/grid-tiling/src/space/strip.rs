//! Boards that grow at one end, so that each is the beginning of all the longer ones.

use std::ops::RangeInclusive;

use grid_core::space::{Lattice, Outline, Polyform, Wrap};
use grid_core::tiles::{Supply, Tile, TileSet};

use super::motion::Extent;
use super::{BoardPuzzle, Order, Pattern, Side};
use crate::engine::transfer::Ends;
use crate::puzzle::{Limit, Puzzle};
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
    pub(crate) ends: Ends,
}

impl Pattern {
    /// The pattern as a strip, if one side grows and its ends are not joined. The pattern must have
    /// been [checked](Self::for_tiles).
    pub(crate) fn strip(self) -> Option<Strip> {
        self.strip_or_ring().filter(|strip| strip.ends == Ends::Open)
    }

    /// The same, with ends that may be joined. No term of such a *ring* begins the next one.
    pub(crate) fn strip_or_ring(self) -> Option<Strip> {
        let sides = self.outline.sizes();
        let axis = sides.iter().position(|side| side.grows())?;
        let is_prism = matches!(self.outline, Outline::Rectangle(_) | Outline::Box(_));
        let ends = match (self.geometry.wrap, axis) {
            (None, _) | (Some(Wrap::Cylinder), 0) => Ends::Open,
            (Some(Wrap::Cylinder | Wrap::Torus), _) => Ends::Joined,
            // The twist joins the first row to the last, so these lines are not all alike.
            (Some(Wrap::Moebius | Wrap::Klein), 0) => return None,
            (Some(Wrap::Moebius | Wrap::Klein), _) => Ends::Twisted,
        };
        let cells_per_place = if self.geometry.lattice == Lattice::Triangle { 2 } else { 1 };
        let across = sides.iter().filter(|side| !side.grows()).map(|side| saturated(side.offset));
        let width = across.fold(cells_per_place, usize::saturating_mul);
        let strip = Strip { pattern: self, axis, lines: sides[axis], width, ends };
        (is_prism && self.growing_sides() == 1 && width > 0).then_some(strip)
    }

    /// The board for `n` as a strip or a ring along its longest side, and the number of its lines.
    pub(crate) fn along_longest_side(self, n: u64) -> Option<(Strip, u64)> {
        let outline = self.outline.map(|side| Side::fixed(side.length(n)));
        let lengths = outline.sizes().iter().map(|side| side.offset);
        let (axis, length) = lengths.enumerate().max_by_key(|&(_, length)| length)?;
        Some((Self { outline, ..self }.with_side(axis, Side::times(1)).strip_or_ring()?, length))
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

    /// A puzzle whose first line has the placements and the limits of an endless strip's.
    pub(crate) fn endless(self, tiles: &TileSet, run: &Run<'_>) -> Result<Puzzle> {
        let mut unlimited = TileSet::on(tiles.lattice(), tiles.turns());
        let mut limits = Vec::new();
        for (index, tile) in tiles.tiles().iter().enumerate() {
            unlimited.add_named(&index.to_string(), tile.shape().clone(), Supply::UNLIMITED);
            if tile.supply() != Supply::UNLIMITED {
                let (least, most) =
                    (tile.supply().least(), tile.supply().most().unwrap_or(u64::MAX));
                limits.push(Limit { tile: index, least, most, area: tile.area() });
            }
        }
        // At this length, only a placement over the join has cells in both halves and the first line.
        let half = self.reach_of(tiles);
        let whole = self.puzzle(2 * half, &unlimited, run)?.puzzle;
        let in_front =
            whole.placements().filter(|&it| (whole.last(it) as usize) < half * self.width);
        let mut puzzle = whole.with_only(&in_front.collect::<Vec<_>>())?;
        puzzle.limits = limits;
        Ok(puzzle)
    }

    /// The most lines that one of the `tiles` lies in.
    fn reach_of(self, tiles: &TileSet) -> usize {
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
