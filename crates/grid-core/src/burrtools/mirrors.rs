//! Finds the problems in which some assemblies have a mirror image, and others have none.

use itertools::Itertools;

use crate::board::Square;
use crate::space::{Lattice, Polyform, Region, Turn};
use crate::symmetry::Turns;
use crate::tiles::TileSet;

fn mirrors() -> &'static [Turn] {
    &Lattice::Cube.turns(Turns::Free)[Lattice::Cube.turns(Turns::Rotate).len()..]
}

/// A piece whose mirror image has another supply, unless no choice of pieces can be mirrored.
pub(super) fn unmatched_piece(tiles: &TileSet) -> Option<&str> {
    // The least and most copies of each tile that has this shape.
    let supplies = |shape: &Polyform| {
        let supplies = tiles.positions(shape).iter().map(|&index| tiles.tiles()[index].supply());
        supplies.map(|it| (it.least(), it.most().unwrap_or(u64::MAX))).sorted().collect_vec()
    };
    let total = |supplies: &[(u64, u64)]| {
        supplies.iter().fold((0, 0u64), |sum, it| (sum.0 + it.0, sum.1.saturating_add(it.1)))
    };
    let mut unmatched = None;
    for tile in tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)) {
        let (ours, theirs) = (supplies(tile.shape()), supplies(&tile.shape().moved(mirrors()[0])));
        if total(&ours).0 > total(&theirs).1 {
            return None;
        }
        unmatched = unmatched.or((ours != theirs).then_some(tile.name()));
    }
    unmatched
}

/// Whether a mirror keeps the cells of `region`, their colours, and which may stay empty.
pub(super) fn has_mirror(region: &Region) -> bool {
    let image = |turn: Turn| {
        let cubes = region.sites().cells_with(Square::Open).map(|cell| {
            let vector = turn.apply(Lattice::Cube.vector(region.layout().point(cell)));
            (vector, region.mark(cell), region.colours().map(|colours| colours.cells[cell]))
        });
        let mut cubes = cubes.sorted().collect_vec();
        let (first, ..) = cubes[0];
        for (vector, ..) in &mut cubes {
            *vector = std::array::from_fn(|axis| vector[axis] - first[axis]);
        }
        cubes
    };
    let own = image(Lattice::Cube.turns(Turns::Fixed)[0]);
    mirrors().iter().any(|&mirror| image(mirror) == own)
}
