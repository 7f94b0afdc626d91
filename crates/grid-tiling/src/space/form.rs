//! Lays a tile in any space.
//!
//! A placement is known by its first cell in reading order, and by the *form* that is laid there: an
//! orientation, and the one of its points that comes on that cell. Without a join, that is its own
//! first point. Across a join it may be any, and tells where the tile is joined:
//!
//! ```text
//! b c a      c a b      a b c       the three placements of I3 round a cylinder of three columns
//! ```

use std::sync::Arc;

use grid_core::space::{Layout, Point, Polyform};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Size};
use itertools::Itertools;

use super::Space;

/// A point of a tile, and its colour.
pub(super) type Dot = (Point, u8);

pub(super) struct Form {
    pub(super) tile: usize,
    /// Those of its orientation, in reading order.
    dots: Arc<[Dot]>,
    anchor: Point,
}

impl Form {
    /// Every form of one of the `tiles`.
    pub(super) fn all(tile: usize, tiles: &TileSet, layout: Layout) -> Vec<Self> {
        Self::of_shapes(tile, tiles.tiles()[tile].orientations(), layout)
    }

    /// Every form of a `tile` that has these `orientations`.
    pub(super) fn of_shapes(tile: usize, orientations: &[Polyform], layout: Layout) -> Vec<Self> {
        let mut forms = Vec::new();
        for orientation in orientations {
            let dots: Arc<[Dot]> = orientation.coloured_points().collect();
            let anchors = if layout.wrap().is_some() { &dots[..] } else { &dots[..1] };
            forms.extend(anchors.iter().map(|&(anchor, _)| Self {
                tile,
                dots: dots.clone(),
                anchor,
            }));
        }
        forms
    }

    /// About the memory of those forms.
    pub(super) fn bytes_of_all(tile: usize, tiles: &TileSet, layout: Layout) -> usize {
        let tile = &tiles.tiles()[tile];
        let anchors = if layout.wrap().is_some() { tile.area() } else { 1 };
        tile.orientations().len()
            * (tile.area() * size_of::<Dot>() + 2 * anchors * size_of::<Self>())
    }

    /// Its dots when it is laid at `first`, in reading order. They go on past any join.
    pub(super) fn dots(&self, layout: Layout, first: Cell) -> impl Iterator<Item = Dot> + '_ {
        let step = layout.point(first) - self.anchor;
        self.dots.iter().map(move |&(point, colour)| (point + step, colour))
    }

    /// Whether it has a placement whose first cell is `first`. If so, `cells` are those of it, in
    /// reading order.
    pub(super) fn fits(&self, space: Space<'_>, first: Cell, cells: &mut Vec<Cell>) -> bool {
        let layout = space.layout;
        if !layout.lattice().repeats_after(layout.point(first) - self.anchor) {
            return false;
        }
        cells.clear();
        for (point, colour) in self.dots(layout, first) {
            let Some(cell) = layout.cell(point, space.size()) else { return false };
            let is_admitted = || space.colours.is_none_or(|colours| colours.admit(colour, cell));
            if cell < first || !space.has(cell) || !is_admitted() {
                return false;
            }
            cells.push(cell);
        }
        cells.sort_unstable();
        cells.iter().tuple_windows().all(|(one, next)| one != next)
    }
}

/// Moves the `dots` of a placement to the repeat of the board in which its form lays them.
pub(super) fn settled(mut dots: Vec<Dot>, layout: Layout, size: Size) -> Vec<Dot> {
    let cell = |point| layout.cell(point, size).expect("a placement lies on its board");
    let anchor = dots.iter().map(|&(point, _)| point).min_by_key(|&point| cell(point));
    let anchor = anchor.expect("a tile has a cell");
    let home = layout.point(cell(anchor));
    let is_upside_down = layout.is_upside_down(anchor, size);
    for (point, _) in &mut dots {
        let mut step = *point - anchor;
        if is_upside_down {
            step.row = -step.row;
        }
        *point = home + step;
    }
    dots.sort_unstable();
    dots
}
