//! Packings of grids of numbers, against naive methods and as the command prints them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use boardcover::{Error, Packer, Tiler, WeightedPacking};
use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Grid, Size, Turns};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{json, Value};

use crate::boards::tiles;
use crate::command::{outcome, run_beside};
use crate::naive;

/// A grid in tenths, in which `None` is missing.
type Tenths = Grid<Option<i64>>;

fn decimals(grid: &Tenths) -> Grid<f64> {
    grid.map(|cell| cell.map_or(f64::NAN, |tenths| tenths as f64 / 10.0))
}

fn tenths(number: grid_core::values::Decimal) -> i64 {
    (number.to_f64() * 10.0).round() as i64
}

fn sum(grid: &Tenths, cells: &[Cell]) -> i64 {
    cells.iter().map(|&cell| grid[cell].unwrap()).sum()
}

fn board(grid: &Tenths) -> Board {
    grid.map(|cell| if cell.is_some() { Square::Open } else { Square::Blocked })
}

/// Keeps the best total for every set of covered cells ahead, of copies of limited tiles, and of
/// copies in all.
fn naive_best(grid: &Tenths, tiles: &TileSet, copies: Option<usize>) -> Option<i64> {
    let (board, columns) = (board(grid), grid.size().columns);
    let mut layer = HashMap::from([((0u64, [0; 3], 0), 0)]);
    for first in grid.size().cells() {
        let bit =
            |cell: &Cell| 1 << ((cell.row - first.row) * columns + cell.column - first.column);
        let placements = naive::placements(&board, tiles, first);
        let mut next = HashMap::new();
        let mut keep = |ahead: u64, used, laid, total: i64| {
            let best = next.entry((ahead >> 1, used, laid)).or_insert(total);
            *best = total.max(*best);
        };
        for ((ahead, used, laid), total) in layer {
            keep(ahead, used, laid, total);
            for (tile, cells) in &placements {
                let mask: u64 = cells.iter().map(bit).sum();
                let supply = tiles.tiles()[*tile].supply().most();
                if mask & ahead == 0 && supply != Some(used[*tile]) && copies != Some(laid) {
                    let mut used = used;
                    used[*tile] += u64::from(supply.is_some());
                    let laid = laid + usize::from(copies.is_some());
                    keep(ahead | mask, used, laid, total + sum(grid, cells));
                }
            }
        }
        layer = next;
    }
    let is_complete = |((_, _, laid), _): &(_, i64)| *laid == copies.unwrap_or(0);
    layer.into_iter().filter(is_complete).map(|(_, total)| total).max()
}

/// Its total. Panics unless the tiles lie apart, keep to their supplies and add up to that.
fn checked(
    packing: &WeightedPacking,
    grid: &Tenths,
    tiles: &TileSet,
    copies: Option<usize>,
) -> i64 {
    let pieces = naive::partition(packing.tiling());
    assert!(pieces.iter().flatten().all_unique());
    assert!(copies.is_none_or(|copies| copies == pieces.len()));
    for (tile, used) in tiles.tiles().iter().zip(naive::copies(packing.tiling(), tiles)) {
        assert!(used <= tile.supply().most().unwrap_or(u64::MAX));
    }
    let sums = pieces.iter().map(|cells| sum(grid, cells)).collect_vec();
    assert_eq!(packing.sums().iter().copied().map(tenths).collect_vec(), sums);
    assert_eq!(tenths(packing.value()), sums.iter().sum::<i64>());
    tenths(packing.value())
}

fn random_grid(size: Size, random: &mut ChaCha8Rng) -> Tenths {
    let ranges = [-50..=50, 0..=1000, -9..=-1, 1..=2, -30..=5, 0..=0];
    let range = ranges.choose(random).unwrap();
    let missing = *[0.0, 0.1, 0.3].choose(random).unwrap();
    Grid::from_fn(size, |_| {
        (!random.random_bool(missing)).then(|| random.random_range(range.clone()))
    })
}

#[test]
fn a_packing_covers_what_the_naive_sweep_finds() {
    let shapes = ["I1", "I2", "I3", "L3", "O4", "T4", "S4", "U5", "2x3"];
    let mut random = ChaCha8Rng::seed_from_u64(15660);
    for _ in 0..300 {
        let size = Size::new(random.random_range(1..25), random.random_range(1..6));
        let grid = random_grid(size, &mut random);
        let count = random.random_range(1..=3);
        let shapes = shapes.sample(&mut random, count).collect_vec();
        let supplied =
            |shape| format!("{shape}{}", ["", "", ":1", ":3"].choose(&mut random).unwrap());
        let list = shapes.into_iter().map(supplied).join(",");
        let turns = *[Turns::Free, Turns::Fixed].choose(&mut random).unwrap();
        let tiles = TileSet::parse(&list, turns).unwrap();
        let most = size.area() / tiles.tiles()[0].area() + 1;
        let choices = [None, None, Some(2), Some(random.random_range(1..=most))];
        let copies = *choices.choose(&mut random).unwrap();

        let tiler = Tiler::new(&tiles);
        let pack = |packer: Packer| {
            packer.pack_weighted(&decimals(&grid), copies.and_then(NonZeroUsize::new))
        };
        let Some(best) = naive_best(&grid, &tiles, copies) else {
            let outcome = pack(Packer::new(&tiler));
            let is_too_few = |most| most < copies.unwrap() as u64;
            assert!(
                matches!(outcome, Err(Error::NoRoom { most: Some(most), .. }) if is_too_few(most))
            );
            continue;
        };
        let packing = pack(Packer::new(&tiler)).unwrap();
        assert_eq!(checked(&packing, &grid, &tiles, copies), best, "{list} {copies:?} {grid:?}");
        assert!(packing.is_optimal());

        let limit = Duration::from_micros(random.random_range(0..2000));
        match pack(Packer::new(&tiler).time_limit(limit)) {
            Ok(hurried) => {
                let value = checked(&hurried, &grid, &tiles, copies);
                assert!((value..=tenths(hurried.bound())).contains(&best));
            }
            Err(error) => assert!(matches!(error, Error::NoRoom { most: None, .. })),
        }
    }
}

/// On a wide grid, most placements are never listed.
#[test]
fn two_tiles_are_the_best_of_all_pairs() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for list in ["tetrominoes", "3x3", "I1,I4"].repeat(6) {
        let (grid, tiles) = (random_grid(Size::new(9, 70), &mut random), tiles(list));
        let board = board(&grid);
        let placements =
            grid.size().cells().flat_map(|first| naive::placements(&board, &tiles, first));
        let all =
            placements.map(|(_, cells)| (sum(&grid, &cells), cells)).sorted().rev().collect_vec();
        let with_best_partner = |(sum, cells): &(i64, Vec<Cell>)| {
            let partner =
                all.iter().find(|(_, other)| !other.iter().any(|it| cells.contains(it)))?;
            Some(sum + partner.0)
        };
        let packing =
            Packer::new(&Tiler::new(&tiles)).pack_weighted(&decimals(&grid), NonZeroUsize::new(2));
        let found = packing.ok().map(|packing| checked(&packing, &grid, &tiles, Some(2)));
        assert_eq!(found, all.iter().filter_map(with_best_partner).max());
    }
}

#[test]
fn the_packing_does_not_depend_on_the_threads() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let grid = Grid::from_fn(Size::new(40, 40), |_| f64::from(random.random_range(-9..=6)));
    let tiles = tiles("L3");
    let pack = |threads: usize| {
        let tiler = Tiler::new(&tiles).threads(threads.try_into().unwrap());
        Packer::new(&tiler).pack_weighted(&grid, None).unwrap()
    };
    assert_eq!(pack(1), pack(3));
}

const FILES: [(&str, &str); 5] = [
    ("row", "3,4,4,3\n"),
    ("two", "1 2\n1 2\n1 2\n3 4\n"),
    (
        "map",
        "ncols 3\nnrows 2\nxllcenter 0.15\nyllcorner -5\ncellsize 0.1\n1 0.1 -9999\n-1 0.2 7\n",
    ),
    ("items", "[red:1]\n##\n\n[blue:1]\n##\n"),
    ("digits", "19\n91\n"),
];

fn run(arguments: &str) -> Result<String, String> {
    outcome(&FILES, &format!("pack {arguments}"))
}

#[test]
fn tiles_of_one_shape_keep_their_names() {
    let text = run("row --weighted --tiles-file items").unwrap();
    assert!(text.starts_with("14\nred:1,blue:1\n7 by red: (1, 1) (1, 2)\n7 by blue:"), "{text}");
}

#[test]
fn an_esri_grid_gives_map_coordinates() {
    let found: Value =
        serde_json::from_str(&run("map --weighted --tiles I2 --copies 1 --json").unwrap()).unwrap();
    let tile = json!({"sum": 7.2, "name": "I2", "cells": [[1, 1], [1, 2]], "bbox": [0.2, -5.0, 0.4, -4.9]});
    assert_eq!(found, json!({"value": 7.2, "optimal": true, "tiles": [tile]}));
}

#[test]
fn a_grid_is_read_as_its_flags_say_and_drawn() {
    let (output, folder) =
        run_beside(&FILES, "pack digits --weighted --digits --tiles I1:2 --svg heat.svg");
    assert!(output.stdout.starts_with(b"18\nI1:2\n"));
    assert!(std::fs::read_to_string(folder.path().join("heat.svg"))
        .unwrap()
        .contains(">total 18<"));
}

#[test]
fn what_has_no_answer_or_no_meaning_is_refused() {
    for (arguments, message) in [
        ("row --weighted --tiles I2 --copies 3", "3 tiles do not fit"),
        ("row --weighted --tiles I2:1 --copies 2", "allow at most 1"),
        ("row --weighted --tiles O4 --copies 1", "no tile fits"),
        ("row --weighted --tiles I2:1-2", "asks for a minimum"),
        ("row --weighted --tiles soma", "tiles of squares"),
        ("row --weighted --value L3=1", "cannot be used with"),
        ("row --weighted --placed", "cannot be used with"),
        ("two --weighted", "line 3 starts a second"),
        ("4x4 --copies 2", "--weighted"),
        ("4x4 --header", "--weighted"),
    ] {
        let stderr = run(arguments).unwrap_err();
        assert!(stderr.contains(message), "{arguments}: {stderr}");
    }
}
