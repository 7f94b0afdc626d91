//! Boards that are long, wide or oddly shaped, with answers known by reasoning.

use std::sync::Mutex;

use boardcover::covering::{Unfinished, MAX_TILES};
use boardcover::{backtrack, window, BigUint, Engine, Error, Modulus, Obstacle, Progress, Tiler};
use grid_core::board::Board;
use grid_core::tiles::TileSet;
use grid_core::{Cell, Turns};

use crate::boards::{board, drawn, open, take, take_checked, tiles};

fn count(list: &str, board: &Board) -> BigUint {
    Tiler::new(&tiles(list)).max_memory(128 << 20).count(board).unwrap()
}

#[test]
fn separate_rooms_multiply() {
    let rooms = board(139, 139, |row, column| row % 7 < 6 && column % 7 < 6);
    assert_eq!(count("L3", &rooms), BigUint::from(162u8).pow(400));
}

#[test]
fn rooms_share_their_supplies() {
    // Each room needs a monomino, and has two tilings with one.
    assert_eq!(count("I2,I1:2", &drawn("...#...")), 4u8.into());
    assert_eq!(count("I2,I1:0-1", &drawn("...#...")), 0u8.into());
}

#[test]
fn counts_grow_past_any_machine_word() {
    let fibonacci = (0..3000)
        .fold((BigUint::from(1u8), BigUint::from(1u8)), |(low, high), _| (high.clone(), low + high))
        .0;
    assert_eq!(count("I2", &open(2, 3000)), fibonacci);
    for modulus in [1, 1_000_000_007, (1 << 63) - 25, 1 << 63] {
        let remainder =
            Tiler::new(&tiles("I2")).count_modulo(&open(3000, 2), Modulus::new(modulus).unwrap());
        assert_eq!(BigUint::from(remainder.unwrap()), &fibonacci % modulus);
    }
}

#[test]
fn keys_grow_past_any_machine_word() {
    // A side of n bars has 2 tilings by bars of n. The frontier holds up to n(n - 1) cells.
    for side in [7, 10, 15, 30, 60] {
        assert_eq!(count(&"#".repeat(side), &open(side, side)), 2u8.into());
    }
}

#[test]
fn a_thin_frame_costs_no_more_than_its_thickness() {
    let ring = board(301, 301, |row, column| row % 300 == 0 || column % 300 == 0);
    assert_eq!(count("I2", &ring), 2u8.into());
    let frame = board(61, 61, |row, column| !(4..57).contains(&row) || !(4..57).contains(&column));
    assert!(count("L3", &frame).bits() > 200);
}

#[test]
fn a_tree_of_corridors_is_swept_a_branch_at_a_time() {
    // Combs on a comb. Each cell of a tree has one parent, so its matchings follow by recursion.
    let tree = board(121, 121, |row, column| {
        row == 0 || column % 20 == 10 || (row % 2 == 0 && (3..18).contains(&(column % 20)))
    });
    fn matchings(tree: &Board, cell: Cell, parent: Option<Cell>) -> (BigUint, BigUint) {
        let children = tree
            .size()
            .neighbours(cell)
            .filter(|&next| Some(next) != parent && tree[next] == tree[cell]);
        children.map(|child| matchings(tree, child, Some(cell))).fold(
            (1u8.into(), 1u8.into()),
            |(all, unmatched), (child_all, child_unmatched)| {
                (all * &child_all + &unmatched * child_unmatched, unmatched * child_all)
            },
        )
    }
    assert_eq!(count("I1,I2", &tree), matchings(&tree, Cell::new(0, 0), None).0);
}

#[test]
fn a_textbook_method_recurses_to_its_limit_and_refuses_more() {
    for (tiles, expected) in [(MAX_TILES, Ok(1)), (MAX_TILES + 1, Err(Unfinished::TooDeep))] {
        let elbows = board(2, 3 * tiles, |row, column| column % 3 < 2 - row);
        assert_eq!([backtrack::count(&elbows), window::count(&elbows)], [expected; 2]);
    }
}

#[test]
fn no_board_is_too_deep_for_the_engines() {
    let elbows = board(2, 300_000, |row, column| column % 3 < 2 - row);
    assert_eq!(count("L3", &elbows), 1u8.into());
    assert_eq!(take(&Tiler::new(&tiles("I2")), &open(1, 200_000), None, 2).len(), 1);
}

#[test]
fn a_tiling_of_a_wide_board_is_found_without_counting() {
    let holed = board(60, 60, |row, column| !(row % 20 == 7 && column % 20 == 11));
    let cases = [
        ("L3", open(60, 60)),
        ("L3", open(63, 61)),
        ("L3", holed),
        ("L3,I1:1", open(61, 61)),
        (
            "L3,I1:0-2",
            board(61, 61, |row, column| {
                row.abs_diff(30).pow(2) + column.abs_diff(30).pow(2) <= 880
            }),
        ),
        ("dominoes", open(60, 61)),
        ("tetrominoes", open(62, 62)),
        ("pentominoes", open(60, 60)),
        ("T4", open(60, 60)),
        ("Y5", open(60, 60)),
        ("T4:10,L4", open(40, 40)),
    ];
    for (list, board) in cases {
        take_checked(&Tiler::from(tiles(list)).max_memory(64 << 20), &board, None, 3);
    }
}

/// These have no tiling. No colouring shows it, and a search alone is slow to find it out.
#[test]
fn showing_is_quick_wherever_counting_is() {
    for (list, rows, columns) in [("T4", 14, 16), ("Y5", 7, 25)] {
        let on_progress = |progress: Progress| {
            assert!(progress.states < 2_000_000, "{list} is still being searched");
        };
        let tiles = tiles(list);
        let tiler = Tiler::new(&tiles).on_progress(&on_progress);
        assert!(take(&tiler, &open(rows, columns), None, 1).is_empty());
    }
}

#[test]
fn limits_are_errors() {
    let tromino = tiles("L3");
    let Err(Error::OutOfMemory { limit, progress, .. }) =
        Tiler::new(&tromino).max_memory(8 << 20).count(&open(60, 60))
    else {
        panic!("the count fitted");
    };
    assert_eq!((limit, progress.total), (8 << 20, 3600));
    assert!(progress.done > 0 && progress.states > 10_000 && progress.bytes <= limit);
    assert!(matches!(
        Tiler::new(&tromino).engine(Engine::Search).count(&open(60, 60)),
        Err(Error::TooWide { .. })
    ));
    assert_eq!(Tiler::new(&tromino).count(&open(4001, 4000)), Err(Error::TooLarge));
}

/// One word for each state fits the limit, but the whole counts do not.
#[test]
fn long_counts_take_more_passes_in_little_memory() {
    let (tromino, board) = (tiles("L3"), open(60, 18));
    let peak_and_passes = Mutex::new((0, 0));
    let on_progress = |progress: Progress| {
        let (peak, passes) = &mut *peak_and_passes.lock().unwrap();
        *peak = progress.bytes;
        *passes += usize::from(progress.done == 0);
    };
    let tiler = Tiler::new(&tromino).on_progress(&on_progress);
    let expected = tiler.count(&board).unwrap();
    let (peak, passes) = std::mem::take(&mut *peak_and_passes.lock().unwrap());
    assert_eq!(passes, 1);

    // A limit also has to allow for the program itself.
    let limit = peak + (1 << 20);
    assert_eq!(tiler.max_memory(limit).count(&board), Ok(expected));
    let (peak, passes) = *peak_and_passes.lock().unwrap();
    assert!(passes > 3 && peak <= limit, "{passes} passes in {peak} bytes");
}

#[test]
fn obstacles_are_named() {
    let obstacle = |list, turns, rows| {
        Tiler::new(&TileSet::parse(list, turns).unwrap()).obstacle(&drawn(rows)).unwrap()
    };
    assert_eq!(obstacle("L3", Turns::Free, "../.."), Some(Obstacle::Area(4)));
    assert_eq!(obstacle("L3:1", Turns::Free, ".../..."), Some(Obstacle::Area(6)));
    assert_eq!(obstacle("I2", Turns::Free, "#.../..../..../...#"), Some(Obstacle::Colouring(2)));
    assert_eq!(obstacle("L3", Turns::Free, "..#./..#./.###"), Some(Obstacle::Area(7)));
    assert_eq!(
        obstacle("L3", Turns::Free, "..#./..#."),
        Some(Obstacle::Unreachable(Cell::new(0, 3)))
    );
    assert_eq!(obstacle("S4", Turns::Rotate, "..#/#.."), Some(Obstacle::NeedsFlip("S4".into())));
    assert_eq!(obstacle("I2", Turns::Fixed, "./."), Some(Obstacle::NeedsTurn("I2".into())));
    assert_eq!(obstacle("I1,O4:1", Turns::Free, "....."), Some(Obstacle::NoRoom("O4".into())));
    assert_eq!(obstacle("T4", Turns::Free, "....../....../....../......"), None);
}
