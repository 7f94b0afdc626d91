//! Going on from pieces that lie on the board already.

use std::collections::BTreeSet;

use boardcover::{Error, PieceFault, Position, Tiler};
use grid_core::board::Board;
use grid_core::tiles::TileSet;
use grid_core::{Cell, ShapeError, Symmetry, Turns};

use crate::boards::{drawn, open, take, tiles};
use crate::command::outcome;
use crate::naive::{self, moved, Partition};

/// Boards whose open cells touch all four edges, so that they turn about their own centre.
const PUZZLES: [(&str, &str, Turns); 8] = [
    ("..../..../..../....", "tetrominoes", Turns::Free),
    ("..../..../..../....", "I2", Turns::Free),
    ("..../..../..../....", "L4:1-2,J4:1-2,O4,I4:0-2", Turns::Rotate),
    ("..../..../..../....", "L4:0-3,J4:0-2,O4", Turns::Rotate),
    (".../.../...", "I1:1-3,I2,L3:0-1", Turns::Free),
    (".../.#./...", "I1:0-2,##,#/#:0-2", Turns::Fixed),
    ("#..#/..../..../#..#", "L3:2,I2:1-,I1:0-2", Turns::Free),
    ("...../...../....#", "I2:1,L3,I3:0-2", Turns::Free),
];

/// For each puzzle, the positions that some tiling goes through, each with all the tilings that do.
fn for_each_position(mut check: impl FnMut(&Board, &TileSet, &Partition, &[&Partition])) {
    for (rows, list, turns) in PUZZLES {
        let board = drawn(rows);
        let tiles = TileSet::parse(list, turns).unwrap();
        let all = naive::tilings(&board, &tiles).unwrap();
        let mut positions = BTreeSet::new();
        for tiling in &all {
            for chosen in 0..1 << tiling.len() {
                let pieces = (0..tiling.len()).filter(|index| chosen >> index & 1 == 1);
                positions.insert(Vec::from_iter(pieces.map(|index| tiling[index].clone())));
            }
        }
        assert!(positions.len() > 20, "{list}");
        // Symmetry matters most where the covered cells have some.
        let is_symmetric = |pieces: &&Partition| {
            let covered = |turn| BTreeSet::from_iter(moved(pieces, turn, &board).concat());
            let others = Symmetry::ALL[1..].iter().copied();
            others.map(covered).any(|image| image == covered(Symmetry::ALL[0]))
        };
        let (symmetric, others): (Vec<_>, Vec<_>) = positions.iter().partition(is_symmetric);
        for group in [symmetric, others] {
            for pieces in group.iter().step_by(group.len() / 40 + 1) {
                let has_them = |tiling: &&Partition| pieces.iter().all(|it| tiling.contains(it));
                check(&board, &tiles, pieces, &Vec::from_iter(all.iter().filter(has_them)));
            }
        }
    }
}

#[test]
fn the_ways_to_go_on_are_the_tilings_that_hold_the_pieces() {
    for_each_position(|board, tiles, pieces, expected| {
        let position = Position::new(board.clone(), tiles, pieces.clone()).unwrap();
        let tiler = Tiler::new(tiles);
        assert_eq!(tiler.count(&position).unwrap(), expected.len().into(), "{tiles} {pieces:?}");

        let wholes = take(&tiler, &position, None, usize::MAX);
        wholes.iter().for_each(|whole| naive::check(whole, board, tiles));
        let mut listed = Vec::from_iter(wholes.iter().map(naive::partition));
        listed.sort();
        assert!(listed.iter().eq(expected.iter().copied()), "{tiles} {pieces:?}");
        let drawn = take(&tiler, &position, Some(1), 1).remove(0);
        assert!(listed.contains(&naive::partition(&drawn)));

        let copies = wholes.iter().map(|whole| naive::copies(whole, tiles)[0] as usize);
        assert_eq!(tiler.count_by(&position, &[0]), Ok(naive::table(copies)));
    });
}

#[test]
fn only_symmetries_that_keep_the_pieces_make_two_tilings_the_same() {
    let mut folded = 0;
    for_each_position(|board, tiles, pieces, all| {
        let keeps = |&turn: &Symmetry| {
            naive::keeps_tiles(turn, tiles)
                && turn.grid(board) == *board
                && moved(pieces, turn, board) == *pieces
        };
        let class = |tiling: &Partition| {
            Symmetry::ALL.into_iter().filter(keeps).map(|turn| moved(tiling, turn, board)).min()
        };
        let classes = BTreeSet::from_iter(all.iter().copied().map(class));
        folded += usize::from(!pieces.is_empty() && classes.len() < all.len());

        let position = Position::new(board.clone(), tiles, pieces.clone()).unwrap();
        let tiler = Tiler::new(tiles).distinct(true);
        let count = tiler.count(&position).unwrap();
        assert_eq!(count, classes.len().into(), "{tiles} {pieces:?}");
        let listed = take(&tiler, &position, None, usize::MAX).into_iter();
        let mut listed = Vec::from_iter(listed.map(|tiling| class(&naive::partition(&tiling))));
        listed.sort();
        assert!(listed.iter().eq(&classes), "{tiles} {pieces:?}");
    });
    assert!(folded > 10, "{folded}");
}

#[test]
fn a_piece_must_be_a_polyomino_on_free_cells() {
    let dominoes = tiles("I2");
    let cases = [
        (vec![(0, 1), (1, 1)], PieceFault::NotFree(Cell::new(0, 1))),
        (vec![(1, 2), (1, 3)], PieceFault::NotFree(Cell::new(1, 3))),
        (vec![(1, 0), (1, 0)], PieceFault::NotFree(Cell::new(1, 0))),
        (vec![(1, 0), (1, 2)], PieceFault::Shape(ShapeError::NotConnected)),
        (vec![], PieceFault::Shape(ShapeError::Empty)),
    ];
    for (second, fault) in cases {
        let pieces = [vec![(0, 0), (0, 1)], second];
        let cell = |(row, column)| Cell::new(row, column);
        let pieces = pieces.map(|piece| piece.into_iter().map(cell).collect());
        let error = Position::new(open(2, 3), &dominoes, pieces).unwrap_err();
        assert_eq!((error.index, error.fault), (1, fault));
    }
}

#[test]
fn a_position_of_other_tiles_is_refused() {
    let piece = vec![Cell::new(0, 0), Cell::new(0, 1)];
    let position = Position::new(open(2, 2), &tiles("I1,I2"), [piece]).unwrap();
    for other in ["I2,I1", "I1,I2:1", "I2"] {
        let count = Tiler::new(&tiles(other)).count(&position);
        assert!(matches!(count, Err(Error::Refused { setting: "board", .. })), "{other}");
    }
}

/// Runs a command beside a file `in` that has these `rows`. Gives stdout, or stderr if it fails.
fn run(arguments: &str, rows: &str) -> Result<String, String> {
    outcome(&[("in", &rows.replace('/', "\n")), ("named", "[red:2]\n##")], arguments)
}

#[test]
fn a_bad_piece_is_named_with_its_line() {
    let long = "A".repeat(257);
    let cases = [
        (
            "L3",
            "2 3//.../.AA",
            "in:4: the piece `A` in column 2 matches no tile: its shape is `##`",
        ),
        (
            "I2:1",
            "AA./.../.AA",
            "in:3: the piece `A` in column 2 is copy 2 of `I2`, but the supply allows 1",
        ),
        (
            "I2:0,I1",
            "bb",
            "in:1: the piece `b` in column 1 is copy 1 of `I2`, but the supply allows 0",
        ),
        ("S4 --turns rotate", "AA./.AA", "it is `S4` flipped; try --turns free"),
        ("I2 --turns fixed", "A./A.", "it is `I2` turned; try --turns rotate"),
        ("I2", "..X", "with --placed, only `#` is a blocked cell"),
        ("I2", &long, "in:1: the piece `A` in column 1 is past the limit of 256 cells"),
        ("I1 --tiles-file named", "AABBCC", "column 5 is copy 3 of `red`"),
    ];
    for (tiles, rows, message) in cases {
        let stderr = run(&format!("show in --placed --tiles {tiles}"), rows).unwrap_err();
        assert!(stderr.contains(message), "{rows}: {stderr}");
    }
}

#[test]
fn a_lettered_board_without_the_flag_is_told_of_it() {
    for rows in ["AA../....", "..../.AA.", "AAB./..B.", "AABB/CCDD", "AB/AB", "2 2/AB/AB"] {
        for command in ["show in", "count in"] {
            assert!(run(command, rows).unwrap_err().contains("--placed"), "{command}: {rows}");
        }
    }
    for rows in ["Room/.../..", "..?/...", "Only words here"] {
        assert!(!run("show in", rows).unwrap_err().contains("--placed"), "{rows}");
    }
}

#[test]
fn the_pieces_are_part_of_what_is_shown() {
    let json =
        r#"{"tiles":[{"name":"red","cells":[[0,0],[0,1]]},{"name":"red","cells":[[1,0],[1,1]]}]}"#;
    assert_eq!(run("show in --placed --tiles-file named --json", "../XX").unwrap().trim(), json);

    // The hole is next to a piece that reaches the edge, and is still a hole.
    let picture = run("show in --placed --tiles I1:1,I3:1,L3:1 --labels", "AAA/B#./#..");
    let expected = "\
┌───────────┐
│    I3     │
├───┬───┬───┤
│I1 │░░░│   │
└───┼───┘   │
    │  L3   │
    └───────┘
";
    assert_eq!(picture.unwrap(), expected);
}

/// The mirror of a position need not be that of the file, which may have a margin.
#[test]
fn a_margin_does_not_hide_a_mirror() {
    let shown = |flags: &str, rows| {
        run(&format!("show in --placed --all --json --tiles L3,I2:1{flags}"), rows)
            .unwrap()
            .lines()
            .count()
    };
    assert_eq!(shown("", "A...#/A...#/#####"), 2);
    assert_eq!(shown(" --distinct", "A...#/A...#/#####"), 1);
}
