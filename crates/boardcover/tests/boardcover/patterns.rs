//! Terms, recurrences, far terms and tables, against plain counts of single boards.

use std::ops::ControlFlow;

use boardcover::{BigUint, Engine, Error, Modulus, NoRecurrence, Pattern, Side, Tiler};
use grid_core::space::{Geometry, Lattice, Outline, Wrap};
use grid_core::tiles::TileSet;
use grid_core::Turns;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::boards::{open, terms, tiles};
use crate::command::outcome;
use crate::naive;
use crate::properties::{boards, tile_sets};
use crate::spaces::SPACES;

fn strip(width: u64, factor: u64, is_tall: bool) -> Pattern {
    if is_tall {
        Pattern::rectangle(Side::times(factor), Side::fixed(width))
    } else {
        Pattern::rectangle(Side::fixed(width), Side::times(factor))
    }
}

/// Each limited tile multiplies the order of a recurrence, so these have few.
fn few_tiles() -> impl Strategy<Value = TileSet> {
    let shapes = subsequence(vec!["I1", "I2", "L3", "I3", "O4", "T4", "L4", "S4", "P5"], 1..4);
    let supply = || select(vec!["", "", "", ":1", ":0-1", ":1-2", ":2-", ":0"]);
    let turns = select(vec![Turns::Free, Turns::Rotate, Turns::Fixed]);
    (shapes, [supply(), supply(), supply()], turns).prop_map(|(shapes, supplies, turns)| {
        let mut items =
            shapes.iter().zip(supplies).map(|(shape, supply)| format!("{shape}{supply}"));
        TileSet::parse(&items.join(","), turns).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1937), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_term_is_the_count_of_its_board(
        tiles in tile_sets(), width in 1..=4u64, factor in 1..=2u64, is_tall: bool, distinct: bool, first in 0..3u64,
    ) {
        let tiler = Tiler::new(&tiles).distinct(distinct);
        let count = |n| {
            let (rows, columns) = if is_tall { (factor * n, width) } else { (width, factor * n) };
            tiler.count(&open(rows as usize, columns as usize)).unwrap()
        };
        let found = terms(&tiler, strip(width, factor, is_tall), first..=6, None).unwrap();
        prop_assert_eq!(found, (first..=6).map(count).collect_vec());
    }

    #[test]
    fn a_recurrence_and_its_far_terms_agree_with_the_sweep(
        tiles in few_tiles(), width in 1..=3u64, factor in 1..=3u64, is_tall: bool,
        modulus in select(vec![1, 2, 12, 998_244_353, 1 << 63]),
    ) {
        let tiler = Tiler::new(&tiles);
        let pattern = strip(width, factor, is_tall);
        let recurrence = tiler.recurrence(pattern).unwrap();
        let last = 2 * recurrence.holds_from() + 10;
        let swept = terms(&tiler, pattern, 0..=last as u64, None).unwrap();
        prop_assert_eq!(&recurrence.terms(last + 1), &swept);
        for (n, count) in (0..).zip(&swept) {
            let remainder = recurrence.term_modulo(n, Modulus::new(modulus).unwrap());
            prop_assert_eq!(BigUint::from(remainder), count % modulus);
        }
    }

    #[test]
    fn each_table_of_a_sequence_is_that_of_its_board(
        tiles in tile_sets(), width in 1..=3u64, factor in 1..=2u64, distinct: bool, fault_free: bool, first in 0..3u64,
    ) {
        let tiler = Tiler::new(&tiles).distinct(distinct).fault_free(fault_free);
        let mut found = Vec::new();
        let _ = tiler.terms_by(strip(width, factor, false), first..=5, &[0], |n, table| {
            found.push((n, table));
            ControlFlow::<()>::Continue(())
        })?;
        let table = |n| (n, tiler.count_by(&open(width as usize, (factor * n) as usize), &[0]).unwrap());
        prop_assert_eq!(found, (first..=5).map(table).collect_vec());
    }

    #[test]
    fn a_table_by_copies_is_what_the_naive_method_finds(board in boards(4), tiles in tile_sets(), distinct: bool) {
        let Some(all) = naive::tilings(&board, &tiles) else { return Err(TestCaseError::reject("too many")) };
        // Every symmetry keeps the tiles of one area.
        let area = tiles.tiles()[0].area();
        let counted = tiles.tiles().iter().positions(|tile| tile.area() == area).collect_vec();
        let class = |tiling| if distinct { naive::class(&tiling, &board, &tiles) } else { tiling };
        let copies = |tiling: naive::Partition| tiling.iter().filter(|cells| cells.len() == area).count();
        let expected = naive::table(all.into_iter().map(class).unique().map(copies));
        for engine in [Engine::Sweep, Engine::Search] {
            let tiler = Tiler::new(&tiles).distinct(distinct).engine(engine);
            prop_assert_eq!(&tiler.count_by(&board, &counted).unwrap(), &expected);
        }
    }
}

#[test]
fn a_recurrence_in_any_space_gives_the_counts_of_its_boards() {
    let random = &mut ChaCha8Rng::seed_from_u64(1882);
    for geometry in SPACES {
        let mut nonzero = 0;
        for _ in 0..25 {
            let geometry = Geometry { gaps: random.random_bool(0.15), ..geometry };
            let is_twisted = geometry.wrap.is_some_and(Wrap::is_twisted);
            let lists = ["any2", "any2", "any3", "any1:1,any2", "any1:0-1,any3", "any2:1-,any1"];
            let list = lists.choose(random).unwrap();
            let turns = if is_twisted || random.random() { Turns::Free } else { Turns::Fixed };
            let tiles = TileSet::parse_on(geometry.lattice, list, turns).unwrap();
            let growing =
                Side { factor: random.random_range(1..=2), offset: random.random_range(0..=2) };
            let mut sides = [Side::fixed(random.random_range(1..=2)), growing, Side::fixed(2)];
            let outline = if geometry.lattice == Lattice::Cube {
                sides.rotate_right(random.random_range(0..3));
                Outline::Box(sides)
            } else {
                sides[0].offset += u64::from(geometry.wrap.is_some() && list.ends_with('2'));
                sides.swap(0, usize::from(!is_twisted && random.random()));
                Outline::Rectangle([sides[0], sides[1]])
            };

            let tiler = Tiler::new(&tiles);
            let count = |n| {
                let board = outline.map(|side| side.factor * n + side.offset).region(geometry);
                tiler.count(&board.unwrap()).unwrap()
            };
            let expected = (0..6).map(count).collect_vec();
            nonzero += usize::from(expected[1..].iter().any(|count| *count != BigUint::ZERO));
            let found = tiler.recurrence(Pattern { outline, geometry }).map(|it| it.terms(6));
            assert_eq!(found, Ok(expected), "{outline:?}, {geometry:?}, {list}, {turns:?}");
        }
        assert!(nonzero > 10, "{geometry:?}: {nonzero}");
    }
}

/// A ring of one row holds Lucas's numbers, whose last digits repeat every 12 terms.
#[test]
fn a_far_term_may_have_joined_ends() {
    let count =
        outcome(&[], "count 1x1200000000000000005 --wrap cylinder --tiles I1,I2 --modulo 10");
    assert_eq!(count.unwrap(), "1\n");
}

/// A row of 200 cells holds `k` dominoes in "200 - k choose k" ways, which takes up to three limbs.
#[test]
fn a_table_of_long_numbers_is_exact() {
    let tiles = tiles("I1,I2");
    let table = Tiler::new(&tiles).count_by(&open(1, 200), &tiles.find("I2").unwrap()).unwrap();
    let ways = |k: u32| (1..=k).fold(BigUint::from(1u8), |ways, i| ways * (200 - 2 * k + i) / i);
    assert_eq!(table, (0..=100).map(ways).collect_vec());
}

#[test]
fn distinct_strips_are_right_across_the_rounds() {
    let tiles = tiles("trominoes,I1:0-1");
    let tiler = Tiler::new(&tiles).distinct(true);
    let found = terms(&tiler, strip(3, 1, false), 1..=70, None).unwrap();
    assert_eq!(found, (1..=70).map(|n| tiler.count(&open(3, n)).unwrap()).collect_vec());
}

/// Two rows hold Fibonacci's numbers, whose last digits repeat every 60 terms.
#[test]
fn a_far_term_needs_no_board() {
    let dominoes = tiles("dominoes");
    let far = 60 * 16_666_666_666_666_666;
    let found =
        terms(&Tiler::new(&dominoes), strip(2, 1, true), far..=far + 7, Modulus::new(10)).unwrap();
    assert_eq!(found, [1u8, 1, 2, 3, 5, 8, 3, 1].map(BigUint::from));
}

#[test]
fn a_refused_recurrence_says_why() {
    let refusal = |list, pattern| match Tiler::new(&tiles(list)).recurrence(pattern) {
        Err(Error::NoRecurrence(reason)) => reason,
        other => panic!("{other:?}"),
    };
    let squares = Pattern::rectangle(Side::times(1), Side::times(1));
    assert_eq!(refusal("L3", squares), NoRecurrence::BothSidesGrow);
    assert_eq!(refusal("I2,I1:3000", strip(1, 1, false)), NoRecurrence::OrderTooHigh(2000));
    assert_eq!(refusal("L3", strip(4, 101, false)), NoRecurrence::FactorTooLarge(100));
    assert_eq!(refusal("I2", strip(40, 1, false)), NoRecurrence::TooManyStates(1_000_000));
    let late = Pattern::rectangle(Side::fixed(2), Side { factor: 1, offset: 1001 });
    assert_eq!(refusal("I2", late), NoRecurrence::OffsetTooLarge(1000));
    let geometry = Geometry { wrap: Some(Wrap::Klein), ..Geometry::default() };
    let twisted = Pattern { geometry, ..strip(4, 1, true) };
    assert_eq!(refusal("I2", twisted), NoRecurrence::RowsAreTwisted(Wrap::Klein));
}
