//! Boards with no tiling, and boards on which one is hard to find.

use std::collections::BTreeSet;

use boardcover::{BigUint, Colouring, Engine, Obstacle, Progress, Tiler};
use grid_core::board::{Board, Square};
use grid_core::picture::Ink;
use grid_core::tiles::TileSet;
use grid_core::{Cell, Turns};
use itertools::{iproduct, Itertools};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::boards::{board, drawn, open, summed, take, take_checked, tiles};
use crate::naive;

/// Checks a colouring as a player would, and then tries every choice of tiles against it.
fn check(colouring: &Colouring, board: &Board, tiles: &TileSet) {
    let weight = |cell: Cell| {
        let is_open = board[cell] == Square::Open;
        colouring.weight(cell).filter(|_| is_open).map(u64::from)
    };
    let coloured = board.size().cells().filter(|&cell| weight(cell).is_some()).collect_vec();
    let total = coloured.iter().filter_map(|&cell| weight(cell)).sum();
    assert_eq!((colouring.cells, colouring.total), (coloured.len(), total));
    for beside in coloured.iter().flat_map(|&cell| board.size().neighbours(cell)) {
        assert_eq!(weight(beside).is_some(), board[beside] == Square::Open, "a tile could leave");
    }
    let is_whole = coloured.len() == board.cells_with(Square::Open).count();

    // The area and the total of each choice of the tiles so far.
    let mut choices = BTreeSet::from([(0, 0)]);
    for tile in tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)) {
        let mut sums = BTreeSet::new();
        for (shape, &first) in iproduct!(tile.orientations(), &coloured) {
            let cells = shape.offsets().into_iter().map(|offset| board.size().step(first, offset));
            sums.extend(cells.map(|cell| weight(cell?)).sum::<Option<u64>>());
        }
        let stated = colouring.covers.iter().find(|cover| cover.tile == tile.name());
        assert!(sums.iter().eq(stated.map_or(&[][..], |cover| &cover.sums)), "{}", tile.name());

        let mut with_copies = std::mem::take(&mut choices);
        for copies in 0..=tile.supply().most().unwrap_or(u64::MAX) {
            if with_copies.is_empty() {
                break;
            }
            if copies >= tile.supply().least() || !is_whole {
                choices.extend(&with_copies);
            }
            with_copies = iproduct!(with_copies, &sums)
                .map(|((area, total), sum)| (area + tile.area(), total + sum))
                .filter(|&(area, _)| area <= coloured.len())
                .collect();
        }
    }
    let possible = colouring.possible;
    for (_, reached) in choices.into_iter().filter(|&(area, _)| area == coloured.len()) {
        assert_ne!(reached, total);
        assert!((possible.least..=possible.most).contains(&reached));
        assert!((reached - possible.least).is_multiple_of(possible.step));
    }
}

/// The reason in words. A colouring is checked first.
fn reason(tiles: &TileSet, board: &Board) -> String {
    let tiler = Tiler::new(tiles);
    let obstacle = tiler.obstacle(board).unwrap().expect("there is a reason");
    if let Obstacle::Unbalanced(colouring) = &obstacle {
        check(colouring, board, tiles);
    }
    tiler.describe(&obstacle)
}

#[test]
fn the_classic_arguments_are_found() {
    let no_corner = board(8, 8, |row, column| row + column > 0);
    let two_rooms = board(10, 21, |_, column| column != 10);
    let cases = [
        ("T4", open(10, 10), "like a chessboard", "an odd number, never 50"),
        ("T4,I1:0-3", open(10, 10), "like a chessboard", "an odd number, never 50"),
        ("L4", open(10, 10), "every other row", "an odd number, never 50"),
        ("I4", open(10, 10), "every 4th rising diagonal", "exactly 25, never 26"),
        ("I3", no_corner, "every 3rd rising diagonal", "exactly 21, never 20"),
        ("L3", open(3, 5), "every other cell of every other row", "at most 5, never 6"),
        ("tetrominoes:1", open(4, 5), "T4 always covers 1 or 3", "an odd number, never 10"),
        ("hexominoes:1", open(14, 15), "24 of the tiles always cover 3", "even number, never 105"),
        ("2x2,3x3", open(7, 7), "every other row", "2 more than a multiple of 3, never 28"),
        ("T4", two_rooms, "in the room that has the cell at row 1, column 1", "never 50"),
    ];
    for (list, board, part, end) in cases {
        let reason = reason(&tiles(list), &board);
        assert!(reason.contains(part) && reason.ends_with(end), "{list}: {reason}");
    }
}

#[test]
fn cells_are_numbered_where_no_shading_will_do() {
    let tiles = TileSet::parse("I2,U5", Turns::Fixed).unwrap();
    let notched = board(8, 9, |row, column| (row, column) != (0, 7));
    let reason = reason(&tiles, &notched);
    assert!(reason.starts_with("number the cells as drawn"), "{reason}");
}

#[test]
fn an_area_is_set_against_those_of_the_tiles() {
    let cases = [
        ("L3,1x6", open(4, 4), "any number of tiles of area 3 and any number of tiles of area 6"),
        ("pentominoes:1", open(6, 11), "12 tiles of area 5, or 60 in all"),
        (
            "I2:0-3,I3:1",
            open(4, 4),
            "up to 3 tiles of area 2 and 1 tile of area 3, or at most 9 in all",
        ),
        ("O4:2-,I1:0-1", open(3, 6), "up to 1 tile of area 1 and 2 or more tiles of area 4"),
        ("I2:0", open(2, 2), "none"),
        ("L3:4", drawn("..#..../..#...."), "up to 4 tiles of area 3, or at most 12 in all"),
    ];
    for (list, board, end) in cases {
        let reason = reason(&tiles(list), &board);
        assert!(reason.ends_with(&format!("has that area: you have {end}")), "{list}: {reason}");
    }
}

#[test]
fn a_colouring_is_drawn_on_its_board() {
    let mutilated = drawn("#.../..../..../...#");
    let obstacle = Tiler::new(&tiles("I2")).obstacle(&mutilated).unwrap().unwrap();
    let text = obstacle.picture(&mutilated).unwrap().text(Ink::Plain);
    assert_eq!((text.matches('X').count(), text.matches('·').count()), (6, 8), "{text}");
    assert!(Obstacle::Area(4).picture(&mutilated).is_none());
}

#[test]
fn no_board_with_a_tiling_gets_a_reason() {
    const CASES: usize = 600;
    let shapes = ["I1", "I2", "I3", "L3", "I4", "O4", "T4", "L4", "S4", "2x3", "U5", "P5", "I5"];
    let supplies = ["", "", "", "", ":1", ":2", ":3", ":0-1", ":0-3", ":1-4", ":2-"];
    let mut random = ChaCha8Rng::seed_from_u64(16);
    let mut coloured = 0;
    let mut tiled = 0;
    for _ in 0..CASES {
        let mut list = Vec::new();
        for _ in 0..random.random_range(1..=3u32) {
            let shape = shapes.choose(&mut random).unwrap();
            list.push(format!("{shape}{}", supplies.choose(&mut random).unwrap()));
        }
        let turns = [Turns::Free, Turns::Free, Turns::Rotate, Turns::Fixed].choose(&mut random);
        let tiles = summed(&list, *turns.unwrap());
        let mut board = open(random.random_range(2..=6), random.random_range(3..=7));
        let cells = board.size().cells().collect_vec();
        for _ in 0..random.random_range(0..4u32) {
            board[*cells.choose(&mut random).unwrap()] = Square::Blocked;
        }

        let obstacle = Tiler::new(&tiles).obstacle(&board).unwrap();
        match &obstacle {
            Some(Obstacle::Unbalanced(colouring)) => {
                check(colouring, &board, &tiles);
                coloured += 1;
            }
            Some(Obstacle::Area(_) | Obstacle::RoomArea { .. }) | None => {}
            Some(_) => continue,
        }
        let has_tiling = naive::tilings(&board, &tiles).is_some_and(|all| !all.is_empty());
        assert!(!(has_tiling && obstacle.is_some()), "{list:?} on\n{board}\n{obstacle:?}");
        tiled += usize::from(has_tiling);
    }
    assert!(coloured > CASES / 50 && tiled > CASES / 50, "{coloured} coloured, {tiled} tiled");
}

#[test]
fn a_colouring_spares_a_costly_count_or_search() {
    let two_rooms = board(30, 61, |_, column| column != 30);
    let cases = [
        ("I4", open(62, 62)),
        ("hexominoes:1", open(14, 15)),
        ("tetrominoes:45", open(30, 30)),
        ("L4", two_rooms),
        ("L3,I2,4x4:1", board(40, 40, |row, column| row % 4 + column % 4 > 0)),
    ];
    for (list, board) in cases {
        let tiles = tiles(list);
        let on_progress = |_: Progress| panic!("an engine was started for {list}");
        let tiler = Tiler::new(&tiles).on_progress(&on_progress);
        assert_eq!(tiler.count(&board), Ok(BigUint::ZERO));
        assert!(take(&tiler, &board, None, 1).is_empty());
    }
}

/// Checks the first few tilings, and that they come in the same order again.
fn check_first_tilings(list: &str, board: &Board, engine: Engine, distinct: bool) {
    let tiles = tiles(list);
    let tiler = Tiler::new(&tiles).engine(engine).distinct(distinct).max_memory(256 << 20);
    let first = take_checked(&tiler, board, None, 3);
    assert_eq!(take(&tiler, board, None, 1), first[..1], "{list}");
}

#[test]
fn supplies_are_met_on_a_wide_board() {
    check_first_tilings("tetrominoes:20", &open(20, 20), Engine::Auto, false);
    check_first_tilings("L3:150,I3:150", &open(30, 30), Engine::Auto, true);
    check_first_tilings("pentominoes:2", &open(10, 12), Engine::Search, true);
}

#[test]
#[ignore = "takes some seconds"]
fn large_sets_of_pieces_are_placed() {
    let holed = board(15, 15, |row, column| !((6..9).contains(&row) && (5..10).contains(&column)));
    let triangle = board(20, 20, |row, column| column <= row);
    check_first_tilings("hexominoes:1", &holed, Engine::Auto, false);
    check_first_tilings("hexominoes:1", &triangle, Engine::Search, true);
    check_first_tilings("tetrominoes:180", &open(60, 60), Engine::Auto, false);
    check_first_tilings("pentominoes:60", &open(60, 60), Engine::Auto, true);
}
