//! Where a picture has lines.
//!
//! A line parts any two regions. A region is a tile, the `Empty` rest of a board, or the `Blank`
//! that is no part of the board. Only a tile that crosses a join makes exceptions:
//!
//! ```text
//! ┌───────────┐      ╶───┬───────╴      The same three cells of a cylinder. On the right the tile
//! │           │          │              is open at the rim, and has a line where its ends meet.
//! └───────────┘      ╶───┴───────╴
//! ```

use std::collections::BTreeSet;

use super::{Patch, Picture};
use crate::direction::Direction;
use crate::grid::{Cell, Size};
use crate::space::{Layout, Point};

/// A side of a square. The cell may lie just outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edge {
    Above(Cell),
    LeftOf(Cell),
}

impl Edge {
    fn of(cell: Cell, side: Direction) -> Self {
        match side {
            Direction::Up => Self::Above(cell),
            Direction::Down => Self::Above(Cell::new(cell.row + 1, cell.column)),
            Direction::Left => Self::LeftOf(cell),
            Direction::Right => Self::LeftOf(Cell::new(cell.row, cell.column + 1)),
        }
    }
}

/// A point of a grid of squares: the lines that leave it, and the regions that meet there.
pub(super) struct Corner {
    pub(super) up: bool,
    pub(super) down: bool,
    pub(super) left: bool,
    pub(super) right: bool,
    pub(super) north_west: Patch,
    pub(super) north_east: Patch,
    pub(super) south_west: Patch,
    pub(super) south_east: Patch,
}

impl Picture {
    /// The region of `cell`, which may lie outside the grid.
    pub(super) fn region(&self, cell: Cell) -> Patch {
        match self.patches.get(cell) {
            Some(&tile @ Patch::Tile(_)) => tile,
            Some(Patch::Empty | Patch::Painted(_)) => Patch::Empty,
            Some(Patch::Blank | Patch::Blocked) | None => Patch::Blank,
        }
    }

    /// The groups into which lines cut a tile of squares or cubes.
    pub(super) fn parts(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut unseen = BTreeSet::from_iter(cells.iter().copied());
        let mut parts = Vec::new();
        while let Some(first) = unseen.pop_first() {
            let (mut part, mut waiting) = (Vec::new(), vec![first]);
            while let Some(cell) = waiting.pop() {
                part.push(cell);
                let is_open = |&side: &Direction| !self.exceptions.contains(&Edge::of(cell, side));
                let sides = Direction::ALL.into_iter().filter(is_open);
                let beside = sides.filter_map(|side| self.patches.size().step(cell, side.offset()));
                waiting.extend(beside.filter(|next| unseen.remove(next)));
            }
            parts.push(part);
        }
        parts
    }

    /// The top left corner of `cell`, which may lie just outside the grid.
    pub(super) fn corner(&self, cell: Cell) -> Corner {
        let above = Cell::new(cell.row.wrapping_sub(1), cell.column);
        let before = Cell::new(cell.row, cell.column.wrapping_sub(1));
        let [north_west, north_east, south_west, south_east] =
            [Cell::new(above.row, before.column), above, before, cell].map(|it| self.region(it));
        let has_line = |parts_regions, edge| parts_regions != self.exceptions.contains(&edge);
        Corner {
            up: has_line(north_west != north_east, Edge::LeftOf(above)),
            down: has_line(south_west != south_east, Edge::LeftOf(cell)),
            left: has_line(north_west != south_west, Edge::Above(before)),
            right: has_line(north_east != south_east, Edge::Above(cell)),
            north_west,
            north_east,
            south_west,
            south_east,
        }
    }
}

/// The sides at which a tile is joined although the drawing does not go on with it, or the reverse.
pub(super) fn exceptions(unwrapped: &[Point], layout: Layout, size: Size) -> Vec<Edge> {
    let points = BTreeSet::from_iter(unwrapped.iter().copied());
    let cell_of = |point| layout.cell(point, size).expect("the tile lies on the board");
    let cells = BTreeSet::from_iter(unwrapped.iter().copied().map(cell_of));
    let mut edges = Vec::new();
    for &point in unwrapped {
        let cell = cell_of(point);
        let downwards = if layout.is_upside_down(point, size) { -1 } else { 1 };
        for side in Direction::ALL {
            let offset = side.offset();
            let step = Point::new(downwards * offset.down as i32, offset.right as i32, 0);
            let looks_joined = size.step(cell, offset).is_some_and(|next| cells.contains(&next));
            if points.contains(&(point + step)) != looks_joined {
                edges.push(Edge::of(cell, side));
            }
        }
    }
    edges
}
