//! Each method alone against a naive search. In a scheduler, one would hide another's mistakes.

use grid_core::board::Square;
use grid_core::tiles::{Supply, TileSet};
use grid_core::{Size, Turns};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::colours;
use super::lattices::Lattices;
use super::occupancy::{Input, Occupancy};
use super::proofs::{Pairing, Searches};
use super::region::PackingRegion;
use super::scheduler::{Best, PackingMethod};
use super::windows::Windows;
use crate::engine::packing::beam::Beam;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::price_solver::PriceSolver;
use crate::engine::packing::prices::Prices;
use crate::engine::packing::stock::{Item, Stock};
use crate::engine::packing::{beam, Instance};
use crate::space::testing::{holed, open, run, tiles};
use crate::space::Space;

struct Case<'r, 'a> {
    input: Input<'a>,
    region: &'r PackingRegion<'a>,
    /// The value of a best packing.
    best: u64,
}

/// Small boards, and strips that are longer than a word, with random tiles, values and supplies.
fn for_each_case(mut test: impl for<'a> FnMut(&Case<'_, 'a>, &mut Clock<'a>)) {
    let shapes = ["I1", "I2", "I3", "L3", "I4", "O4", "T4", "S4", "Z4", "L4", "U5", "X5", "2x3"];
    let mut random = ChaCha8Rng::seed_from_u64(16);
    for _ in 0..200 {
        let size = match random.random_range(0..8) {
            0 => Size::new(random.random_range(35..70), 2),
            _ => Size::new(random.random_range(2..7), random.random_range(2..6)),
        };
        let holes = *[0.0, 0.1].choose(&mut random).unwrap();
        let board = holed(size, holes, &mut random);
        let turns = *[Turns::Free, Turns::Rotate, Turns::Fixed].choose(&mut random).unwrap();
        let count = random.random_range(1..5);
        let listed = TileSet::parse(&shapes.sample(&mut random, count).join(","), turns).unwrap();
        let mut tiles = listed.clone();
        if count < 4 && random.random_bool(0.4) {
            tiles.add_named("twin", listed.tiles()[0].shape().clone(), Supply::UNLIMITED);
        }
        let items = tiles.tiles().iter().map(|tile| Item {
            shape: super::first_twin(&tiles, tile),
            area: tile.area(),
            value: random.random_range(1..5) * tile.area() as u64 + random.random_range(0..2),
            copies: *[0, 1, 1, 2, 3, usize::MAX, usize::MAX].choose(&mut random).unwrap(),
        });
        let stock = Stock::new(items, board.cells_with(Square::Open).count());

        let run = run();
        let mut clock = Clock::new(&run, None);
        let region =
            PackingRegion::arranged(Space::flat(&board), &tiles, stock.items(), &mut clock)
                .unwrap();
        let best = naive_best(region.instance(), &stock);
        let input = Input { board: &board, tiles: &tiles, stock: &stock };
        test(&Case { input, region: &region, best }, &mut clock);
    }
}

/// Keeps the best value for every set of covered cells ahead, and of copies of scarce tiles.
fn naive_best(instance: Instance<'_>, stock: &Stock) -> u64 {
    let puzzle = instance.puzzle;
    let mut layer = FxHashMap::from_iter([((0u64, [0; 4]), 0)]);
    for first in puzzle.all_cells() {
        let mut next = FxHashMap::default();
        let mut keep = |ahead: u64, used, value: u64| {
            let best = next.entry((ahead >> 1, used)).or_default();
            *best = value.max(*best);
        };
        for ((ahead, used), value) in layer {
            keep(ahead, used, value);
            for placement in puzzle.starting_at(first) {
                let cells: u64 = puzzle.cells(placement).iter().map(|c| 1 << (c - first)).sum();
                let tile = puzzle.tiles(placement)[0];
                let item = stock.items()[tile];
                let mut used = used;
                used[tile] += usize::from(item.copies <= 3);
                if cells & ahead == 0 && used[tile] <= item.copies {
                    keep(ahead | cells, used, value + item.value);
                }
            }
        }
        layer = next;
    }
    layer.into_values().max().unwrap()
}

fn solver<'t>(instance: Instance<'t>, clock: &mut Clock) -> PriceSolver<'t> {
    let even = Prices::even(instance, clock).unwrap();
    PriceSolver::new(instance, &even, instance.stock.density().into()).unwrap()
}

impl<'a> Case<'_, 'a> {
    fn nothing_laid(&self, clock: &Clock<'a>) -> Best<Occupancy<'a>> {
        let laid = Occupancy::new(self.input, &clock.run().memory);
        Best { laid: laid.unwrap(), bound: u64::MAX, goal: None }
    }
}

#[test]
fn no_knapsack_or_colouring_is_below_the_best() {
    for_each_case(|&Case { input, region, best }, clock| {
        let stock = input.stock;
        assert!(stock.bound() >= best && region.instance().stock.bound() >= best);
        for lattice in colours::candidates(region.tiles, stock) {
            assert!(colours::bound(lattice, input, u64::MAX, clock).unwrap() >= best);
        }
    });
}

#[test]
fn every_sweep_brackets_the_best_and_a_wide_one_finds_it() {
    for_each_case(|case, clock| {
        let instance = case.region.instance();
        let score = |value| instance.stock.score(value);
        let mut solver = solver(instance, clock);
        let rough = solver.iterate(2, clock).unwrap();
        let close = solver.iterate(100, clock).unwrap();
        assert!(rough.bound(instance).min(close.bound(instance)) >= score(case.best));
        let beams = [(1, 0), (4, case.best / 2), (usize::MAX, case.best), (2, case.best + 1)];
        for (prices, (width, wanted)) in
            [None, Some(&rough), Some(&close)].into_iter().cartesian_product(beams)
        {
            let found =
                beam::pack(instance, Beam { wanted: score(wanted), width, seed: 0, prices }, clock)
                    .unwrap();
            assert!(found.bound >= score(case.best));
            let mut laid = case.nothing_laid(clock).laid;
            if let Some(placements) = &found.packing {
                laid.replace(case.region.pieces(placements));
                assert!((wanted..=case.best).contains(&laid.value()));
            }
            if width == usize::MAX {
                assert_eq!((laid.value(), found.bound), (case.best, score(case.best)));
            }
        }
    });
}

#[test]
fn selections_bracket_the_best_and_prove_it_on_a_small_board() {
    for_each_case(|case, clock| {
        let mut best = case.nothing_laid(clock);
        let mut searches = Searches::new(case.region).unwrap();
        let last_step = clock.steps() + 1_000_000;
        while !best.is_proved() && clock.steps() < last_step {
            searches.take_turn(&mut best, clock).unwrap();
            assert!((best.laid.value()..=best.bound).contains(&case.best));
        }
        assert!(best.is_proved() || case.input.stock.area() > 30);
    });
}

#[test]
fn a_matching_is_best_wherever_it_is_taken_for_exact() {
    let mut matched = 0;
    for_each_case(|case, clock| {
        let Some(mut pairing) = Pairing::if_exact(case.region) else { return };
        let mut best = case.nothing_laid(clock);
        pairing.take_turn(&mut best, clock).unwrap();
        assert_eq!((best.laid.value(), best.bound), (case.best, case.best));
        matched += 1;
    });
    assert!(matched > 0);
}

/// An occupancy itself panics if pieces overlap or a supply is overdrawn.
#[test]
fn windows_blocks_and_lattices_never_lose_value_or_pass_the_best() {
    for_each_case(|case, clock| {
        let methods: [&mut dyn PackingMethod<'_>; 3] =
            [&mut Windows::new(2), &mut Blocks::new(case.input, 2), &mut Lattices::default()];
        for method in methods {
            let mut best = case.nothing_laid(clock);
            for _ in 0..6 {
                let before = best.laid.value();
                method.take_turn(&mut best, clock).unwrap();
                assert!((before..=case.best).contains(&best.laid.value()));
            }
        }
    });
}

#[test]
fn prices_come_close_to_the_linear_programme() {
    let tiles = tiles("O4");
    let board = open(9, 9);
    let run = run();
    let mut clock = Clock::new(&run, None);
    let items = [Item { area: 4, value: 1, copies: usize::MAX, shape: 0 }];
    let region = PackingRegion::arranged(Space::flat(&board), &tiles, &items, &mut clock).unwrap();
    let mut solver = solver(region.instance(), &mut clock);
    solver.iterate(200, &mut clock).unwrap();
    // Each square covers one of the 16 cells whose row and column are both even.
    let bound = solver.iterate(200, &mut clock).unwrap().bound(region.instance());
    assert_eq!(region.instance().stock.value(bound), 16);
}
