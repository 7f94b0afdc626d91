//! Counts from the literature.

use boardcover::Tiler;
use grid_core::board::Board;

use crate::boards::{board, open, tiles};

/// The rows that take more than a moment without full optimisation.
const SLOW: [(&str, &str); 7] = [
    ("tetrominoes", "12x12"),
    ("tetrominoes", "10x14"),
    ("tetrominoes", "10x10"),
    ("trominoes", "12x14"),
    ("T4", "24x24"),
    ("T4", "20x20"),
    ("Y5", "15x15"),
];

#[test]
fn the_quick_ones_come_out_right() {
    assert_eq!(check(false), 124);
}

#[test]
#[ignore = "takes a minute; run it with --release"]
fn the_slow_ones_come_out_right() {
    assert_eq!(check(true), 8);
}

/// Returns the number of rows checked.
fn check(slow: bool) -> usize {
    let rows =
        include_str!("published-counts.tsv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let rows = rows
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|row| SLOW.contains(&(row[0], row[1])) == slow);
    rows.inspect(|row| {
        let count =
            Tiler::new(&tiles(row[0])).distinct(row[2] == "--distinct").count(&named(row[1]));
        assert_eq!(count.unwrap().to_string(), row[3], "{row:?}");
    })
    .count()
}

fn named(name: &str) -> Board {
    match name.split_once(['-', 'x']).unwrap() {
        ("8", "8-centre") => {
            board(8, 8, |row, column| !(3..5).contains(&row) || !(3..5).contains(&column))
        }
        ("aztec", order) => {
            let side = 2 * order.parse::<usize>().unwrap();
            let from_middle = |index: usize| (2 * index + 1).abs_diff(side);
            board(side, side, |row, column| from_middle(row) + from_middle(column) <= side)
        }
        ("ell", side) => {
            let side = side.parse().unwrap();
            board(side, side, |row, column| row >= side / 2 || column < side / 2)
        }
        (rows, columns) => open(rows.parse().unwrap(), columns.parse().unwrap()),
    }
}
