//! The choice of engine, counts that once stalled, and estimates. Work is measured in states.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use boardcover::{BigUint, Engine, Error, Modulus, Pattern, Progress, Side, Tiler};
use grid_core::board::Board;

use crate::boards::{board, open, tiles};
use crate::command::outcome;

const KANOODLE: &str = "L3:1,I4:1,O4:1,L4:1,P5:1,L5:1,Y5:1,N5:1,V5:1,W5:1,X5:1,U5:1";
const MIB: u64 = 1 << 20;

/// The count, and the most states in any report: a sweep's largest layer, or a search's whole tree.
fn count_and_states(list: &str, board: &Board, engine: Engine) -> (BigUint, u64) {
    let most = AtomicU64::new(0);
    let on_progress = |progress: Progress| {
        most.fetch_max(progress.states, Relaxed);
    };
    let tiles = tiles(list);
    let count = Tiler::new(&tiles).engine(engine).on_progress(&on_progress).count(board).unwrap();
    (count, most.load(Relaxed))
}

/// Beside a file `in` that holds `input`.
fn stdout(arguments: &str, input: &str) -> String {
    outcome(&[("in", input)], arguments).unwrap()
}

/// The property tests reach only the smallest bitboard, with one group of placements at a cell.
#[test]
fn the_search_agrees_with_the_sweep_on_every_size_of_bitboard() {
    let cases = [
        ("hexominoes:0-1", 3, 8),
        ("tetrominoes:0-3,I1:1", 3, 7),
        ("Y5:1-,I5:0-3", 5, 13),
        ("3x4,2x6:2-5,1x12:0-1", 12, 12),
        ("1x9,2x3:0-3", 9, 22),
        ("5x10:3-,10x10:1,5x30:0-1", 20, 30),
    ];
    for (list, rows, columns) in cases {
        let tiles = tiles(list);
        for distinct in [false, true] {
            let tiler = |engine| Tiler::new(&tiles).distinct(distinct).engine(engine);
            let swept = tiler(Engine::Sweep).count(&open(rows, columns)).unwrap();
            assert!(swept > BigUint::ZERO, "{list}");
            assert_eq!(tiler(Engine::Search).count(&open(rows, columns)), Ok(swept), "{list}");
        }
    }
}

#[test]
fn auto_searches_where_few_states_merge_and_sweeps_where_many_do() {
    let (count, visited) = count_and_states("pentominoes:1", &open(5, 12), Engine::Search);
    assert_eq!(count, (4 * 1010u32).into());
    assert_eq!(count_and_states("pentominoes:1", &open(5, 12), Engine::Auto), (count, visited));

    let (count, layer) = count_and_states("tetrominoes:0-4", &open(4, 10), Engine::Sweep);
    assert_eq!(count_and_states("tetrominoes:0-4", &open(4, 10), Engine::Auto), (count, layer));
}

#[test]
#[ignore = "slow"]
fn large_puzzles_have_their_known_counts() {
    assert_eq!(Tiler::new(&tiles(KANOODLE)).count(&open(5, 11)), Ok(371_020u32.into()));
    let (count, states) =
        count_and_states("pentominoes:1,tetrominoes:1", &open(4, 20), Engine::Auto);
    assert_eq!(count, 354_007_828u32.into());
    assert!(states < 10_000_000, "it was searched");
}

#[test]
fn the_search_takes_over_where_the_sweep_runs_out_of_memory() {
    let hexominoes = tiles("hexominoes:0-1");
    let tiler = |engine| Tiler::new(&hexominoes).engine(engine).threads(1.try_into().unwrap());
    let expected = tiler(Engine::Sweep).count(&open(3, 16));
    let swept = tiler(Engine::Sweep).max_memory(4 * MIB).count(&open(3, 16));
    assert!(matches!(swept, Err(Error::OutOfMemory { .. })), "{swept:?}");
    assert_eq!(tiler(Engine::Auto).max_memory(4 * MIB).count(&open(3, 16)), expected);
}

#[test]
fn a_counter_stops_at_a_minimum() {
    let board = open(12, 10);
    let (all, layer) = count_and_states("I1,I2", &board, Engine::Sweep);
    let (count, states) = count_and_states("I1,I2:2-", &board, Engine::Auto);
    // One tiling has no domino, and one for each pair of neighbours has a single one.
    assert_eq!(count, all - 1u8 - (11 * 10 + 12 * 9u8));
    assert!(states < 2 * layer, "{states} states against {layer}");
}

/// The bars all stand, or else a square of them lies at one of four places, which pair up.
#[test]
fn a_folded_board_of_long_bars_takes_little_memory() {
    let bar = tiles("1x23");
    let tiler = Tiler::new(&bar).engine(Engine::Sweep).distinct(true).max_memory(32 * MIB);
    assert_eq!(tiler.count(&open(23, 26)), Ok(3u8.into()));
}

#[test]
fn a_long_strip_modulo_a_number_takes_little_memory() {
    const PRIME: u64 = 1_000_000_007;
    // OEIS A005178: a(n) = a(n-1) + 5 a(n-2) + a(n-3) - a(n-4).
    let mut terms = [1, 1, 5, 11];
    for _ in 0..4_000_000 {
        let [a, b, c, d] = terms;
        terms = [b, c, d, (d + 5 * c + b + PRIME - a) % PRIME];
    }
    let arguments = format!("count 4x4000000 --tiles dominoes --modulo {PRIME} --max-memory 16M");
    assert_eq!(stdout(&arguments, ""), format!("{}\n", terms[0]));
}

#[test]
fn the_first_distinct_terms_come_before_the_long_boards_are_begun() {
    let on_progress = |progress: Progress| assert!(progress.total < 1000);
    let dominoes = tiles("I2");
    let tiler = Tiler::new(&dominoes).distinct(true).on_progress(&on_progress);
    let pattern = Pattern::rectangle(Side::fixed(2), Side::times(1));
    let mut counts = Vec::new();
    let flow = tiler.terms(pattern, 3..=1_000_000, None, |n, count| {
        counts.push(count);
        if n == 8 {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    // Half of a Fibonacci number and of the palindromes among its compositions.
    assert_eq!(counts, [2u8, 4, 5, 9, 12, 21].map(BigUint::from));
    assert_eq!(flow, Ok(ControlFlow::Break(())));
}

/// The limit keeps the trials short. The count has 59 digits, and takes 335 MiB.
#[test]
fn an_estimate_looks_past_the_memory_limit() {
    let tromino = tiles("L3");
    let tiler = Tiler::new(&tromino).max_memory(4 * MIB);
    let estimate = tiler.estimate(&open(24, 24), None).unwrap();
    assert!((58.2..59.2).contains(&estimate.log_count.unwrap()), "{estimate:?}");
    assert!((335.0 / 3.0..335.0 * 3.0).contains(&(estimate.bytes / MIB as f64)), "{estimate:?}");
    assert!(!estimate.fits());

    let tiler = tiler.max_memory(MIB);
    let modular = tiler.estimate(&open(24, 24), Modulus::new(1000)).unwrap();
    assert!(modular.log_count.is_none() && !modular.fits(), "{modular:?}");

    let holed = board(24, 24, |row, column| row != 9 || !(9..12).contains(&column));
    let irregular = tiler.estimate(&holed, None).unwrap();
    assert!(irregular.log_count.is_none() && !irregular.fits(), "{irregular:?}");
}

/// None of these counts fits the memory, so each is judged by smaller boards of its space.
#[test]
fn an_estimate_has_trials_in_every_space() {
    for board in [
        "6x6x30 --tiles I2",
        "30x30 --wrap torus",
        "24x24 --lattice hex --tiles any3",
        "40x40 --lattice triangle --tiles any4",
    ] {
        let json = stdout(&format!("count {board} --estimate --json --max-memory 32M"), "");
        assert!(json.contains("\"fits\":false"), "{board}: {json}");
    }
}

#[test]
fn an_estimate_is_printed_for_each_board_or_refused_with_a_reason() {
    let json = stdout("count in --estimate --json --tiles I2", "2 2\n..\n..\n1 3\n...\n");
    let lines: Vec<serde_json::Value> = json.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&lines[0]["rough_count"], &lines[1]["rough_count"]], ["2.0e0", "0"]);
    assert_eq!(lines[0]["fits"], true);

    let words = stdout("count 30x30 --tiles hexominoes --estimate --max-memory 16M", "");
    assert!(
        words.contains("years\nmemory: ") && words.contains("memory limit of 16 MiB"),
        "{words}"
    );

    // This has no recurrence, so it is swept like any board.
    let words = stdout("count 1x20000 --modulo 7 --estimate --tiles I2 --distinct", "");
    assert!(words.starts_with("count:"), "{words}");

    for (arguments, reason) in [
        ("4x1..9", "not a sequence"),
        ("4xn --terms 1..9", "cannot be used with"),
        ("6x6 --by L3", "cannot be used with"),
        ("4x4000000 --modulo 7", "recurrence"),
    ] {
        let stderr = outcome(&[], &format!("count --estimate {arguments}")).unwrap_err();
        assert!(stderr.contains(reason), "{arguments}");
    }
}

/// A domino stands in the middle of 2x3, so each side is a domino or two single cells.
#[test]
fn a_count_goes_on_from_placed_pieces() {
    let count = |flags: &str| stdout(&format!("count in --placed --tiles {flags}"), ".a.\n.a.\n");
    assert_eq!(count("I1,I2"), "4\n");
    assert_eq!(count("I1,I2:2"), "2\n");
    assert_eq!(count("I1,I2 --distinct"), "3\n");
    assert_eq!(count("I1,I2 --modulo 3"), "1\n");
    assert_eq!(count("I1,I2 --by I2"), "0 0\n1 1\n2 2\n3 1\n");
    assert_eq!(count("L3,I2:1 --by I2"), "0 0\n");
    assert!(count("I1,I2:2 --estimate").starts_with("count:  about 2\n"));
}
