//! Seeded random boards, tiles and supplies, against the naive method.

use std::collections::BTreeSet;

use std::ops::ControlFlow;

use boardcover::{backtrack, plain_sweep, window, Engine, Modulus, Tiler};
use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Symmetry, Turns};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::boards::{board, summed, take, tiles};
use crate::naive;

/// Mostly open, and symmetric in some way about half the time.
pub(crate) fn boards(side: usize) -> impl Strategy<Value = Board> {
    let holes = prop::collection::vec((0..side, 0..side), 0..5);
    (1..=side, 1..=side, holes, 0..12usize).prop_map(|(rows, columns, holes, symmetry)| {
        let mut board = board(rows, columns, |row, column| !holes.contains(&(row, column)));
        let symmetry =
            Symmetry::ALL.get(symmetry).filter(|it| it.size(board.size()) == board.size());
        for image in symmetry.into_iter().cycle().take(3) {
            let image = image.grid(&board);
            image
                .iter()
                .filter(|(_, &square)| square == Square::Blocked)
                .for_each(|(cell, _)| board[cell] = Square::Blocked);
        }
        board
    })
}

pub(crate) fn tile_sets() -> impl Strategy<Value = TileSet> {
    let shapes = [
        "I1",
        "I2",
        "I2",
        "#/#",
        "L3",
        "L3",
        "I3",
        "O4",
        "T4",
        "L4",
        "J4",
        "S4",
        "P5",
        "U5",
        "dominoes",
        "trominoes",
        "tetrominoes",
        "###/#.#/###",
    ];
    let supplies = ["", "", "", "", ":1", ":1", ":2", ":0-1", ":0-1", ":1-3", ":2-", ":0"];
    let item = (select(shapes.to_vec()), select(supplies.to_vec()))
        .prop_map(|(shape, supply)| shape.to_owned() + supply);
    let turns = select(vec![Turns::Free, Turns::Free, Turns::Rotate, Turns::Fixed]);
    (prop::collection::vec(item, 1..5), turns).prop_map(|(items, turns)| summed(&items, turns))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1514), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_engines_count_and_list_what_the_naive_method_does(board in boards(5), tiles in tile_sets(), modulus in 1..20u64) {
        let Some(expected) = naive::tilings(&board, &tiles) else { return Err(TestCaseError::reject("too many")) };
        let class = |partition: &naive::Partition| naive::class(partition, &board, &tiles);
        let classes: BTreeSet<_> = expected.iter().map(class).collect();
        for engine in [Engine::Auto, Engine::Sweep, Engine::Search] {
            let tiler = Tiler::new(&tiles).engine(engine).threads(1.try_into().unwrap());
            prop_assert_eq!(tiler.count(&board)?, expected.len().into());
            prop_assert_eq!(tiler.count_modulo(&board, Modulus::new(modulus).unwrap())?, expected.len() as u64 % modulus);
            prop_assert!(expected.is_empty() || Tiler::new(&tiles).obstacle(&board)?.is_none());
            let listed: Vec<_> = take(&tiler, &board, None, usize::MAX).iter().map(naive::partition).collect();
            prop_assert_eq!(listed.len(), expected.len());
            prop_assert_eq!(&listed.into_iter().collect::<BTreeSet<_>>(), &expected);

            let tiler = tiler.distinct(true);
            prop_assert_eq!(tiler.count(&board)?, classes.len().into());
            let listed: Vec<_> = take(&tiler, &board, None, usize::MAX).iter().map(naive::partition).collect();
            prop_assert_eq!(listed.len(), classes.len());
            prop_assert_eq!(&listed.iter().map(class).collect::<BTreeSet<_>>(), &classes);
        }
    }

    #[test]
    fn all_methods_agree_however_the_board_is_turned(board in boards(7)) {
        let tromino = tiles("L3");
        let expected = backtrack::count(&board).unwrap();
        for turned in Symmetry::ALL.map(|symmetry| symmetry.grid(&board)) {
            prop_assert_eq!(backtrack::count(&turned), Ok(expected));
            prop_assert_eq!(window::count(&turned), Ok(expected));
            let swept = plain_sweep::count_traced(&turned, &mut |_| ControlFlow::Continue(()));
            prop_assert_eq!(swept, Ok(expected.into()));
            prop_assert_eq!(Tiler::new(&tromino).count(&turned)?, expected.into());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(162), failure_persistence: None, ..ProptestConfig::default() })]

    /// These boards are wide enough for pruning, for several blocks and for a choice of order.
    #[test]
    fn wide_sweeps_do_not_depend_on_the_orientation_or_the_threads(board in boards(9), list in select(vec!["tetrominoes,I1:0-3", "trominoes,I2", "L3,T4,I1:1-2"])) {
        let tiles = tiles(list);
        let count = |symmetry: Symmetry, threads: usize| Tiler::new(&tiles).threads(threads.try_into().unwrap()).count(&symmetry.grid(&board));
        prop_assert_eq!(count(Symmetry::ALL[0], 1)?, count(Symmetry::ALL[5], 3)?);
    }
}
