//! Best packings, against a naive search and as the command prints them.

use std::num::NonZeroU32;
use std::time::Duration;

use boardcover::{Error, Packer, Packing, Tiler};
use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{json, Value};

use crate::boards::{open, tiles};
use crate::command::{outcome, run_beside};
use crate::naive;
use crate::properties::{boards, tile_sets};

/// The greatest value that can be added, by trying everything. `None` if that takes too long.
fn naive_best(board: &Board, tiles: &TileSet, values: &[u32], patience: &mut u32) -> Option<u64> {
    *patience = patience.checked_sub(1)?;
    let Some(first) = board.cell_with(Square::Open) else { return Some(0) };
    let mut best = naive_best(&naive::without(board, &[first]), tiles, values, patience)?;
    for (tile, cells) in naive::placements(board, tiles, first) {
        let mut left = tiles.clone();
        if left.take(tile) {
            let rest = naive_best(&naive::without(board, &cells), &left, values, patience)?;
            best = best.max(u64::from(values[tile]) + rest);
        }
    }
    Some(best)
}

fn packer<'t, 'a>(tiler: &'t Tiler<'a>, values: &[u32]) -> Packer<'t, 'a> {
    let mut packer = Packer::new(tiler);
    for (tile, &value) in values.iter().enumerate() {
        packer = packer.value(tile, NonZeroU32::new(value).unwrap());
    }
    packer
}

/// Panics unless the tiles lie apart on open cells, keep to their supplies and add up to the total.
/// Tiles past the end of `values` are worth their areas.
fn check(packing: &Packing, board: &Board, tiles: &TileSet, values: &[u32]) {
    let cells = naive::partition(packing.tiling()).concat();
    assert!(cells.iter().all_unique());
    assert!(cells.iter().all(|&cell| board[cell] == Square::Open));
    let mut total = 0;
    for (index, copies) in naive::copies(packing.tiling(), tiles).into_iter().enumerate() {
        let tile = &tiles.tiles()[index];
        assert!(copies <= tile.supply().most().unwrap_or(u64::MAX));
        total += copies * values.get(index).map_or(tile.area() as u64, |&value| value.into());
    }
    assert_eq!(packing.value(), total);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1616), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_packing_is_worth_what_the_naive_search_finds(
        board in boards(5),
        tiles in tile_sets(),
        values in prop::collection::vec(prop_oneof![9 => 1..12u32, 1 => u32::MAX - 9..], 40),
    ) {
        // A minimum is refused.
        prop_assume!(!tiles.to_string().replace(":0-", ":").contains('-'));
        let values = &values[..tiles.tiles().len()];
        let best = naive_best(&board, &tiles, values, &mut 20_000);
        let Some(best) = best else { return Err(TestCaseError::reject("too long")) };
        let tiler = Tiler::new(&tiles);
        let packing = packer(&tiler, values).pack(&board).unwrap();
        check(&packing, &board, &tiles, values);
        prop_assert_eq!((packing.value(), packing.bound()), (best, best));

        let hurried = packer(&tiler, values).time_limit(Duration::ZERO).pack(&board).unwrap();
        check(&hurried, &board, &tiles, values);
        prop_assert!(hurried.bound() >= best);
    }
}

#[test]
fn wide_boards_are_proved_where_a_colouring_or_a_pattern_does_it() {
    let cases = [
        // There is area for 961, but bars fill a rectangle only if their length divides a side.
        (62, "I4", 960),
        // Each covers one of the 30 x 30 cells whose row and column are both even.
        (61, "O4", 900),
        // There is area for no more.
        (61, "L3", 1240),
        // Ten of them fill 5x10.
        (60, "Y5", 720),
    ];
    for (side, list, most) in cases {
        let (board, tiles) = (open(side, side), tiles(list));
        let packing = Packer::new(&Tiler::new(&tiles)).pack(&board).unwrap();
        check(&packing, &board, &tiles, &[]);
        assert_eq!(packing.tiling().tiles().len(), most, "{list}");
    }
}

/// Sixteen items, whose best selection fits: the total is that of a plain knapsack.
#[test]
fn a_backpack_is_proved() {
    let (board, tiles) = (open(8, 8), tiles("pentominoes:1,2x3:1,2x4:1,3x3:1,I1:2"));
    let values = [31, 17, 42, 8, 25, 39, 12, 28, 35, 21, 46, 14, 33, 52, 57, 3];
    let mut knapsack = [0; 65];
    for (tile, value) in tiles.tiles().iter().zip(values) {
        for _ in 0..tile.supply().most().unwrap() {
            for cells in (tile.area()..=64).rev() {
                knapsack[cells] = knapsack[cells].max(knapsack[cells - tile.area()] + value);
            }
        }
    }
    let packing = packer(&Tiler::new(&tiles), &values).pack(&board).unwrap();
    check(&packing, &board, &tiles, &values);
    assert_eq!(packing.value(), u64::from(knapsack[64]));
}

#[test]
fn the_packing_depends_on_neither_threads_nor_memory() {
    let (board, tiles) = (open(10, 10), tiles("S4"));
    let pack = |threads: usize, bytes| {
        let tiler = Tiler::new(&tiles).threads(threads.try_into().unwrap()).max_memory(bytes);
        Packer::new(&tiler).pack(&board).unwrap()
    };
    assert_eq!(pack(1, 1 << 30), pack(3, 16 << 20));
}

#[test]
fn with_a_time_limit_there_is_an_answer_in_little_memory() {
    let (board, tiles) = (open(60, 60), tiles("S4"));
    let tiler = Tiler::new(&tiles).max_memory(1 << 20);
    let outcome = Packer::new(&tiler).pack(&board);
    assert!(matches!(outcome, Err(Error::OutOfMemory { .. })), "{outcome:?}");

    let packing = Packer::new(&tiler).time_limit(Duration::from_millis(100)).pack(&board).unwrap();
    check(&packing, &board, &tiles, &[]);
    assert!(!packing.is_optimal());
    // Each two rows hold 29.
    assert!((30 * 29 * 4..=3600).contains(&packing.bound()));
}

const FILES: [(&str, &str); 2] =
    [("bag", "AA.\n...\n"), ("items", "[a=b:1]\n###\n\n[rope:1]\n##\n")];

fn stdout(arguments: &str) -> String {
    outcome(&FILES, &format!("pack {arguments}")).unwrap()
}

#[test]
fn placed_pieces_count_and_are_shown() {
    let arguments = "bag --placed --tiles-file items --value rope=10 --value a=b=7";
    let found: Value = serde_json::from_str(&stdout(&format!("{arguments} --json"))).unwrap();
    let rope = json!({"name": "rope", "cells": [[0, 0], [0, 1]]});
    let bar = json!({"name": "a=b", "cells": [[1, 0], [1, 1], [1, 2]]});
    assert_eq!(found, json!({"value": 17, "optimal": true, "tiles": [rope, bar]}));
    assert!(stdout(arguments).starts_with("17\na=b:1,rope:1\n┌"));

    let (_, folder) = run_beside(&FILES, &format!("pack {arguments} --labels --svg bag.svg"));
    assert!(std::fs::read_to_string(folder.path().join("bag.svg")).unwrap().contains(">rope<"));
}

#[test]
fn items_of_one_shape_keep_their_values() {
    let files = [("items", "[rope:1]\n##\n\n[gold:1]\n##\n\n[tent:1]\n###\n")];
    let pack = |board| {
        let flags = "--tiles-file items --value rope=2 --value gold=9 --value tent=3 --labels";
        outcome(&files, &format!("pack {board} {flags}")).unwrap()
    };
    assert!(pack("1x3").starts_with("9\ngold:1\n"));
    assert!(pack("1x5").starts_with("12\ngold:1,tent:1\n"));
    let both = pack("2x2");
    assert!(both.starts_with("11\nrope:1,gold:1\n"));
    assert_eq!([both.matches("rope").count(), both.matches("gold").count()], [2, 2]);
}

#[test]
fn a_board_that_holds_nothing_is_worth_0() {
    assert_eq!(stdout("2x2 --tiles I3 --json"), "{\"value\":0,\"optimal\":true,\"tiles\":[]}\n");
    assert!(stdout("2x2 --tiles I3").starts_with("0\nno tiles\n"));
}

#[test]
fn an_unproved_packing_comes_with_its_bound() {
    let arguments = "60x60 --tiles S4 --time-limit 20ms";
    let found: Value = serde_json::from_str(&stdout(&format!("{arguments} --json"))).unwrap();
    assert_eq!(found["optimal"], false);
    assert!(found["bound"].as_u64().unwrap() > found["value"].as_u64().unwrap());
    assert!(stdout(arguments).lines().nth(2).unwrap().starts_with("not proved best"));
}

#[test]
fn bad_values_and_limits_are_refused_by_name() {
    let cases = [
        ("--value T4", 2, "such as T4=5"),
        ("--value T4=0", 2, "--without"),
        ("--value T4=-1", 2, "from 1 to 4294967295"),
        ("--value T4=1.5", 2, "from 1 to 4294967295"),
        ("--value T4=4294967296", 2, "from 1 to 4294967295"),
        ("--value Q9=1", 1, "`Q9`"),
        ("--value L3=1", 1, "`L3` is not among the tiles"),
        ("--value T4=1 --value tetrominoes=2", 1, "twice for `T4`"),
        ("--time-limit 10", 2, "unit"),
        ("--tiles I2:1-3", 1, "`I2:1-3` asks for a minimum"),
        ("--tiles I2:2-", 1, "`I2:2-` asks for a minimum"),
    ];
    for (flags, code, message) in cases {
        let (output, _) = run_beside(&FILES, &format!("pack 4x4 --tiles T4 {flags}"));
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{flags}");
        assert!(stderr.contains(message), "{flags}: {stderr}");
    }
}
