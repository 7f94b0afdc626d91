//! Fault-free tilings, against the naive method and published counts.

use std::collections::BTreeSet;

use boardcover::{BigUint, Engine, Modulus, Pattern, Position, Side, Tiler};
use grid_core::Size;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::boards::{open, strips, take, terms, tiles};
use crate::command::outcome;
use crate::naive::{self, Partition};
use crate::properties::tile_sets;

fn is_fault_free(tiling: &Partition, size: Size) -> bool {
    let is_crossed = |line: usize, place: fn(&grid_core::Cell) -> usize| {
        let has_both_sides = |cells: &Vec<_>| {
            cells.iter().any(|cell| place(cell) < line)
                && cells.iter().any(|cell| place(cell) >= line)
        };
        tiling.iter().any(has_both_sides)
    };
    (1..size.rows).all(|line| is_crossed(line, |cell| cell.row))
        && (1..size.columns).all(|line| is_crossed(line, |cell| cell.column))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 250, rng_seed: RngSeed::Fixed(1981), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_engine_counts_and_lists_what_the_naive_method_does(rows in 1..=4usize, columns in 1..=5usize, tiles in tile_sets()) {
        let board = open(rows, columns);
        let Some(mut expected) = naive::tilings(&board, &tiles) else { return Err(TestCaseError::reject("too many")) };
        expected.retain(|tiling| is_fault_free(tiling, board.size()));
        let classes: BTreeSet<_> = expected.iter().map(|it| naive::class(it, &board, &tiles)).collect();
        let area = tiles.tiles()[0].area();
        let counted = tiles.tiles().iter().positions(|tile| tile.area() == area).collect_vec();
        let copies = |tiling: &Partition| tiling.iter().filter(|cells| cells.len() == area).count();

        for engine in [Engine::Auto, Engine::Sweep, Engine::Search] {
            let tiler = Tiler::new(&tiles).engine(engine).fault_free(true);
            prop_assert_eq!(tiler.count(&board)?, expected.len().into());
            prop_assert_eq!(tiler.count_modulo(&board, Modulus::new(7).unwrap())?, expected.len() as u64 % 7);
            prop_assert_eq!(tiler.count_by(&board, &counted)?, naive::table(expected.iter().map(copies)));
            let listed = take(&tiler, &board, None, usize::MAX).iter().map(naive::partition).sorted().collect_vec();
            prop_assert!(listed.iter().eq(&expected));
            let drawn = take(&tiler, &board, Some(1), 3);
            prop_assert_eq!(drawn.is_empty(), expected.is_empty());
            prop_assert!(drawn.iter().all(|tiling| expected.contains(&naive::partition(tiling))));

            let tiler = tiler.distinct(true);
            prop_assert_eq!(tiler.count(&board)?, classes.len().into());
            prop_assert_eq!(take(&tiler, &board, None, usize::MAX).len(), classes.len());
        }

        if let Some(piece) = expected.last().and_then(|tiling| tiling.last()) {
            let position = Position::new(board.clone(), &tiles, [piece.clone()]).unwrap();
            let completions = expected.iter().filter(|tiling| tiling.contains(piece)).count();
            prop_assert_eq!(Tiler::new(&tiles).fault_free(true).count(&position)?, completions.into());
        }
    }

    #[test]
    fn each_term_is_the_count_of_its_board(tiles in tile_sets(), width in 1..=4u64, last in 1..=9u64, distinct: bool) {
        let tiler = Tiler::new(&tiles).fault_free(true).distinct(distinct);
        let count = |length| tiler.count(&open(width as usize, length as usize)).unwrap();
        let expected = (1..=last).map(count).collect_vec();
        prop_assert_eq!(&strips(&tiler, width, 1..=last)?, &expected);
        prop_assert_eq!(&strips(&tiler.clone().engine(Engine::Sweep), width, 1..=last)?, &expected);
    }
}

#[test]
fn both_methods_give_the_known_counts_of_dominoes() {
    let tiler = Tiler::from(tiles("dominoes")).fault_free(true);
    let squares = Pattern::rectangle(Side::times(2), Side::times(2));
    let counts = terms(&tiler, squares, 1..=5, None).unwrap();
    assert_eq!(counts[..4], [0u32, 0, 0, 25506].map(BigUint::from));
    assert_eq!(terms(&tiler.engine(Engine::Sweep), squares, 1..=5, None).unwrap(), counts);
}

#[test]
fn what_has_no_answer_says_why() {
    for (arguments, cause) in [
        ("show 6x6 --tiles I2", "every tiling has an inner grid line that no tile crosses"),
        ("show 5x5 --tiles I2", "the board's open area is 25"),
        ("count holed", "--fault-free needs a flat rectangle"),
        ("count 6x6 --estimate", "--fault-free does not go with an estimate"),
        ("count 6x6 --checkpoint saved", "--checkpoint does not go with a fault-free count"),
        ("count 6x100000000000 --modulo 7", "--fault-free does not go with a far term"),
    ] {
        let files = [("holed", "...\n.#.\n...\n")];
        let message = outcome(&files, &format!("{arguments} --fault-free")).unwrap_err();
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
