//! The ways to move a board, and what they do to the tiles.
//!
//! A motion is a turn and then a shift. Where a board has edges, they leave one shift for each turn:
//! that which brings the box around the sites back to its place. Along a joined side, any shift goes.

use grid_core::space::{Lattice, Layout, Point, Turn, Vector, Wrap};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Size};
use itertools::{iproduct, Either};

#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    turn: Turn,
    shift: Vector,
}

/// A motion that keeps a set of tiles, and what becomes of each.
#[derive(Clone, Debug)]
pub(super) struct Rearrangement {
    pub(super) motion: Motion,
    pub(super) tiles: Vec<usize>,
}

/// Which of the motions of a wrapped board are wanted. Either kind form a group.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shifts {
    All,
    /// Only those that leave the joins where they are.
    None,
}

/// The box around the vectors of some cells.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) least: Vector,
    pub(super) most: Vector,
}

impl Extent {
    pub(super) fn of(layout: Layout, cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let vectors = cells.map(|cell| layout.lattice().vector(layout.point(cell)));
        vectors.map(|vector| Self { least: vector, most: vector }).reduce(Self::with)
    }

    pub(super) fn lengths(self) -> Vector {
        std::array::from_fn(|axis| self.most[axis] - self.least[axis] + 1)
    }

    fn with(self, other: Self) -> Self {
        Self {
            least: std::array::from_fn(|axis| self.least[axis].min(other.least[axis])),
            most: std::array::from_fn(|axis| self.most[axis].max(other.most[axis])),
        }
    }

    /// The box whose sides reach the joins of a drawing of `size`.
    fn joined(mut self, wrap: Wrap, size: Size) -> Self {
        (self.least[1], self.most[1]) = (0, size.columns as i32 - 1);
        if wrap != Wrap::Cylinder {
            (self.least[0], self.most[0]) = (0, size.rows as i32 - 1);
        }
        self
    }

    /// The motion with this `turn` that takes the box to itself.
    fn kept_by(self, turn: Turn, lattice: Lattice) -> Option<Motion> {
        let [one, other] = [self.least, self.most].map(|corner| turn.apply(corner));
        let turned = Self { least: one, most: one }.with(Self { least: other, most: other });
        let shift: Vector = std::array::from_fn(|axis| self.least[axis] - turned.least[axis]);
        // The numbers of three lanes that meet keep their sum.
        let keeps_lattice = !lattice.is_staggered() || shift.iter().sum::<i32>() == 0;
        (turned.lengths() == self.lengths() && keeps_lattice).then_some(Motion { turn, shift })
    }
}

impl Motion {
    /// What becomes of `point`.
    pub(super) fn point(self, lattice: Lattice, point: Point) -> Option<Point> {
        let turned = self.turn.apply(lattice.vector(point));
        lattice.point(std::array::from_fn(|axis| turned[axis] + self.shift[axis]))
    }

    /// What becomes of a `cell` of a drawing of `size`, if it stays on it.
    pub(super) fn cell(self, layout: Layout, size: Size, cell: Cell) -> Option<Cell> {
        layout.cell(self.point(layout.lattice(), layout.point(cell))?, size)
    }
}

/// All that keeps the `tiles` and the `extent` of the sites in a drawing of `size`, but the identity.
pub(super) fn rearrangements(
    layout: Layout,
    size: Size,
    extent: Extent,
    tiles: &TileSet,
    shifts: Shifts,
) -> impl Iterator<Item = Rearrangement> + '_ {
    let (lattice, wrap) = (layout.lattice(), layout.wrap());
    let extent = wrap.map_or(extent, |wrap| extent.joined(wrap, size));
    let keeps_joins =
        move |turn: &&Turn| turn.keeps_rows() || matches!(wrap, None | Some(Wrap::Torus));
    let turns = lattice.turns(grid_core::Turns::Free).iter().filter(keeps_joins);
    let unshifted = turns
        .filter_map(move |&turn| Some((extent.kept_by(turn, lattice)?, tile_images(tiles, turn)?)));
    let with_shifts = move |(Motion { turn, shift }, tiles): (Motion, Vec<usize>)| {
        slides(wrap.filter(|_| shifts == Shifts::All), size).map(move |(down, right)| {
            let motion = Motion { turn, shift: [shift[0] + down, shift[1] + right, shift[2]] };
            Rearrangement { motion, tiles: tiles.clone() }
        })
    };
    unshifted.flat_map(with_shifts).skip(1)
}

/// How far down and right a board may slide along its joins, with no slide first.
fn slides(wrap: Option<Wrap>, size: Size) -> impl Iterator<Item = (i32, i32)> {
    let (rows, columns) = (size.rows as i32, size.columns as i32);
    let downs = match wrap {
        None => return Either::Left(std::iter::once((0, 0))),
        Some(Wrap::Torus) => (0..rows).step_by(1),
        // The twist keeps two lines of a Klein bottle, and a slide may swap them.
        Some(Wrap::Klein) if rows % 2 == 0 => (0..rows).step_by(size.rows / 2),
        Some(_) => (0..1).step_by(1),
    };
    Either::Right(iproduct!(downs, 0..columns))
}

/// What `turn` makes of each tile, if that is always a tile with the same supply. Where several have
/// one shape and one supply, they keep their order.
fn tile_images(tiles: &TileSet, turn: Turn) -> Option<Vec<usize>> {
    let all = tiles.tiles();
    let is_allowed = tiles.lattice().turns(tiles.turns()).contains(&turn);
    let mut images = Vec::with_capacity(all.len());
    for (index, tile) in all.iter().enumerate() {
        if is_allowed || tile.supply().most() == Some(0) {
            images.push(index);
            continue;
        }
        let has_its_supply = |&&other: &&usize| all[other].supply() == tile.supply();
        let mut alike = tiles.positions(tile.shape()).iter().filter(has_its_supply);
        let rank = alike.position(|&other| other == index)?;
        let mut turned = tiles.positions(&tile.shape().moved(turn)).iter().filter(has_its_supply);
        images.push(*turned.nth(rank)?);
    }
    Some(images)
}
