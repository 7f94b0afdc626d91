//! On boards as small as these, no strategy has a determinant or a matching.

use std::collections::BTreeSet;

use grid_core::board::Square;
use grid_core::space::{Geometry, Lattice, Outline, Wrap};
use grid_core::tiles::{Supply, TileSet};
use grid_core::{Size, Turns};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::kasteleyn::Drawing;
use crate::engine::matching::Matching;
use crate::space::testing::{holed, puzzle, run, sweeping};
use crate::space::Order;

#[test]
fn the_determinant_and_the_matching_agree_with_the_sweep_on_boards_with_holes() {
    let mut random = ChaCha8Rng::seed_from_u64(1961);
    let run = &run();
    let mut tileable = 0;
    for round in 0..3000 {
        let turns = if round % 10 == 0 { Turns::Fixed } else { Turns::Free };
        let tiles = &TileSet::parse("I2", turns).unwrap();
        let size = Size::new(random.random_range(1..=7), random.random_range(1..=7));
        let board = holed(size, 0.12, &mut random);
        let rules = sweeping(tiles);
        let expected = count(Space::flat(&board), rules, run).unwrap();
        tileable += usize::from(expected > BigUint::ZERO);

        let order = [Order::Rows, Order::Columns, Order::Diagonals][round % 3];
        let on_board = puzzle(&board, tiles, order);
        assert_eq!(by_determinant(&on_board, Surface::Plane, run).unwrap(), expected, "{board:?}");
        let drawing = Drawing { is_black: None, ..on_board.drawing(Surface::Plane).unwrap() };
        assert_eq!(kasteleyn::count(&on_board.puzzle, &drawing, run).unwrap(), expected);
        if expected < BigUint::from(500u32) {
            assert_eq!(BigUint::from(listed(&on_board, run).unwrap()), expected, "{board:?}");
        }
        for symmetry in on_board.symmetries(tiles).unwrap() {
            assert!(on_board.quotient(&symmetry).unwrap().surface().is_none());
        }
    }
    assert!(tileable > 500, "only {tileable} boards had a tiling");
}

#[test]
fn the_determinant_agrees_with_the_sweep_on_every_surface() {
    let random = &mut ChaCha8Rng::seed_from_u64(2000);
    let run = &run();
    let wraps = [Wrap::Cylinder, Wrap::Torus, Wrap::Moebius, Wrap::Klein];
    let wrapped = wraps.map(|wrap| (Lattice::Square, Some(wrap)));
    let planes = [Lattice::Hex, Lattice::Triangle, Lattice::Cube].map(|lattice| (lattice, None));
    for (lattice, wrap) in wrapped.into_iter().chain(planes) {
        let (mut tileable, mut holed) = (0, 0);
        for round in 0..250 {
            let mut side = |most| random.random_range(1..=most);
            let outline = match lattice {
                Lattice::Triangle => Outline::Hexagon(side(4)),
                Lattice::Cube => Outline::Box([side(4), side(4), side(2)]),
                _ => Outline::Rectangle([side(7), side(7)]),
            };
            let mut region = outline.region(Geometry { lattice, wrap, gaps: false }).unwrap();
            let sites = Vec::from_iter(region.sites().cells_with(Square::Open));
            let holes = random.random_range(0..=4);
            sites.sample(random, holes).for_each(|&cell| region.set(cell, Square::Blocked));
            let mut tiles = TileSet::parse_on(lattice, "any2", Turns::Free).unwrap();
            if round % 5 == 0 {
                tiles.add_named("red", tiles.tiles()[0].shape().clone(), Supply::UNLIMITED);
            }

            let on_board = BoardPuzzle::new((&region).into(), &tiles, &run.memory).unwrap();
            let Some(surface) = on_board.surface() else { continue };
            let rules = sweeping(&tiles);
            let expected = count((&region).into(), rules, run).unwrap();
            assert_eq!(
                by_determinant(&on_board, surface, run).unwrap(),
                expected,
                "{wrap:?}\n{region}"
            );
            tileable += usize::from(expected > BigUint::ZERO);
            holed += usize::from(expected > BigUint::ZERO && holes > 0);
        }
        assert!(tileable > 35 && holed > 15, "{lattice}, {wrap:?}: {tileable}, {holed}");
    }
}

/// The number of tilings that a matching lists. Each must be new, and cover every cell once.
fn listed(on_board: &BoardPuzzle, run: &Run<'_>) -> Result<usize> {
    let puzzle = &on_board.puzzle;
    let matching = Matching::largest(on_board.pairs()?.unwrap(), run)?;
    if !matching.is_perfect() {
        return Ok(0);
    }
    let mut listing = matching.into_listing();
    let mut seen = BTreeSet::new();
    while let Some(tiling) = listing.next(puzzle, run)? {
        let mut cells = Vec::from_iter(tiling.iter().flat_map(|&p| puzzle.cells(p)).copied());
        cells.sort_unstable();
        assert!(cells.into_iter().eq(puzzle.all_cells()));
        assert!(seen.insert(tiling));
    }
    Ok(seen.len())
}
