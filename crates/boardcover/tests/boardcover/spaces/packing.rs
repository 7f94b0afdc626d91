//! Packings of seeded random boards in every space, against a list of them all.

use std::num::NonZeroU32;

use boardcover::{Packer, Tiler};
use grid_core::board::Square;
use grid_core::tiles::{Supply, TileSet};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::euclid::{Choice, Euclid};
use super::{random_region, random_tiles, SPACES};
use crate::command::outcome;

/// The same tiles under names of their own, with no least supply.
fn with_upper_limits(tiles: &TileSet) -> TileSet {
    let mut limited = TileSet::on(tiles.lattice(), tiles.turns());
    for (index, tile) in tiles.tiles().iter().enumerate() {
        let supply = Supply::new(0, tile.supply().most().map(|most| most as u32)).unwrap();
        limited.add_named(&format!("item {index}"), tile.shape().clone(), supply);
    }
    limited
}

#[test]
fn a_packing_is_the_best_of_all_that_leave_gaps() {
    for (geometry, seed) in SPACES.into_iter().zip(400..) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut compared = 0;
        for _ in 0..80 {
            let region = random_region(geometry, random);
            let tiles = with_upper_limits(&random_tiles(geometry, random));
            let mut with_gaps = region.clone();
            region.sites().cells_with(Square::Open).for_each(|cell| with_gaps.make_optional(cell));
            let euclid = Euclid::new(&with_gaps, &tiles);
            let Some(packings) = euclid.tilings() else { continue };

            let values = tiles.tiles().iter().map(|_| random.random_range(1..=9u32)).collect_vec();
            let value = |choice: &Choice| {
                choice.iter().map(|&it| u64::from(values[euclid.piece(it).0])).sum::<u64>()
            };
            let tiler = Tiler::new(&tiles);
            let mut packer = Packer::new(&tiler);
            for (tile, &value) in tiles.tiles().iter().zip(&values) {
                packer = packer.value_of(tile.name(), NonZeroU32::new(value).unwrap()).unwrap();
            }
            let packing = packer.pack(&region).unwrap();
            let pieces = packing.tiling().tiles().iter();
            let numbers = pieces.map(|it| euclid.number(it.tile, it.points(region.layout())));
            let found = numbers.sorted().collect_vec();
            let best = packings.iter().map(value).max().unwrap();
            assert!(packings.contains(&found), "{geometry:?}, {tiles}\n{region}");
            assert_eq!([value(&found), packing.value(), packing.bound()], [best; 3]);
            compared += usize::from(found.len() > 1);
        }
        assert!(compared > 15, "{geometry:?}: {compared}");
    }
}

/// Each bound has a short proof.
#[test]
fn larger_boards_are_proved() {
    for (arguments, value) in [
        // Every block covers one of the cells whose three numbers are all even.
        ("5x5x5 --tiles 2x2x2", 8 * 8),
        // Of the 100 triangles only 45 point down, and every lozenge has one.
        ("triangle:10 --lattice triangle --tiles any2", 90),
        // Only one cell is left over.
        ("7x7 --wrap torus --tiles L3", 48),
        // The Slothouber-Graatsma puzzle has room for all six slabs.
        ("3x3x3 --tiles 1x2x2", 24),
    ] {
        let text = outcome(&[], &format!("pack {arguments}")).unwrap();
        assert!(text.starts_with(&format!("{value}\n")), "{arguments}: {text}");
    }
}
