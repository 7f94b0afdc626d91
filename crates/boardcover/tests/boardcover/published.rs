//! Counts, recurrences, tables and packings from the literature.

use boardcover::Tiler;
use grid_core::board::Board;
use itertools::Itertools;
use serde_json::Value;

use crate::boards::{aztec_diamond, board, open, tiles};
use crate::command::{boardcover, outcome};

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

/// The boards of other spaces that take more than a moment without full optimisation.
const SLOW_SPACES: [&str; 4] = ["6x6x4", "5x5x5", "3x4x5", "4x4x4"];

#[test]
fn the_quick_ones_in_other_spaces_come_out_right() {
    assert_eq!(check_spaces(false), 57);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn the_slow_ones_in_other_spaces_come_out_right() {
    assert_eq!(check_spaces(true), 5);
}

/// Returns the number of rows checked.
fn check_spaces(slow: bool) -> usize {
    let rows = include_str!("published-spaces.tsv").lines().filter(|line| !line.starts_with('#'));
    let mut checked = 0;
    for row in rows {
        let (board, flags, count, _) = row.split('\t').collect_tuple().unwrap();
        if SLOW_SPACES.contains(&board) == slow {
            let output = boardcover(&format!("count {board} {flags}")).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), count, "{row}");
            checked += 1;
        }
    }
    checked
}

fn named(name: &str) -> Board {
    match name.split_once(['-', 'x']).unwrap() {
        ("8", "8-centre") => {
            board(8, 8, |row, column| !(3..5).contains(&row) || !(3..5).contains(&column))
        }
        ("aztec", order) => aztec_diamond(order.parse().unwrap()),
        ("ell", side) => {
            let side = side.parse().unwrap();
            board(side, side, |row, column| row >= side / 2 || column < side / 2)
        }
        (rows, columns) => open(rows.parse().unwrap(), columns.parse().unwrap()),
    }
}

/// The coefficients of the recurrence are those of the denominator, negated.
fn coefficients(arguments: &str) -> Vec<String> {
    let json = outcome(&[], &format!("recurrence {arguments} --json")).unwrap();
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["proved"], &json["denominator"][0]), (&true.into(), &"1".into()));
    let negated = |number: &Value| -number.as_str().unwrap().parse::<boardcover::BigInt>().unwrap();
    json["denominator"].as_array().unwrap()[1..].iter().map(|c| negated(c).to_string()).collect()
}

fn tiles_in_a_best_packing(arguments: &str) -> usize {
    let json = outcome(&[], &format!("pack {arguments} --json")).unwrap();
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["optimal"], true);
    json["tiles"].as_array().unwrap().len()
}

#[test]
fn the_command_prints_the_recurrences_tables_and_packings() {
    let rows = include_str!("published-values.tsv").lines().filter(|line| !line.starts_with('#'));
    let mut checked = 0;
    for row in rows {
        let (kind, board, tiles, flags, value, _) = row.split('\t').collect_tuple().unwrap();
        let arguments = [board, "--tiles", tiles, flags].iter().filter(|&&it| it != "-").join(" ");
        let found = match kind {
            "recurrence" => coefficients(&arguments).join(","),
            "order" => coefficients(&arguments).len().to_string(),
            "most" => tiles_in_a_best_packing(&arguments).to_string(),
            _ => outcome(&[], &format!("count {arguments}"))
                .unwrap()
                .lines()
                .filter_map(|l| l.split(' ').next_back())
                .join(","),
        };
        assert_eq!(found, value, "{row}");
        checked += 1;
    }
    assert_eq!(checked, 40);
}
