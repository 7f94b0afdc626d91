//! The flags and the JSON keys that the manual shows.

use std::fs;
use std::process::Command;

use serde_json::json;

const INPUT: &str = "1 5\n1 2 3 4 5\n";

/// Stdout, in a folder with two grids in `grids.txt` and a domino in `pieces.txt`.
fn run(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("grids.txt"), INPUT.repeat(2)).unwrap();
    fs::write(folder.path().join("pieces.txt"), "##\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetromino"));
    let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    assert_eq!(folder.path().join("out.svg").exists(), arguments.contains("--svg"));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn flags() {
    for (arguments, start) in [
        ("grids.txt --method scan --threads 1", "14\n14\n"),
        ("grids.txt --method dfs --trace", "14\n14\n"),
        ("best grids.txt --turns free --svg out.svg --threads 2", "14\n"),
        ("best grids.txt --tiles I3 --turns rotate --min --top 2", "6\n"),
        ("best grids.txt --tiles-file pieces.txt --turns fixed", "9\n"),
        ("--version", "tetromino "),
    ] {
        let stdout = run(arguments);
        assert!(stdout.starts_with(start), "{arguments}: {stdout}");
    }
}

#[test]
fn json_keys() {
    let stdout = run("best grids.txt --tiles I2 --top 2 --json");
    let last: serde_json::Value = serde_json::from_str(stdout.lines().last().unwrap()).unwrap();
    let values = ["sum", "name", "cells", "grid"].map(|key| last[key].clone());
    assert_eq!(values, [json!(7), json!("I2"), json!([[0, 2], [0, 3]]), json!(1)]);
}

#[test]
fn verbose_says_how_the_file_was_read() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetromino"));
    let output = command.args(["best", "../../docs/examples/harvest.csv", "--verbose"]).output();
    let log = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(log.contains("a table from line 2; columns: 6; separator: Comma"), "{log}");
}

#[test]
fn a_large_rectangle_is_found_on_the_map() {
    let header = "NCOLS 30\nNROWS 40\nXLLCORNER 500000\nYLLCENTER 105\nDX 30\nDY 10\n";
    let row = |row| format!("{}\n", format!("{} ", i32::from((5..25).contains(&row))).repeat(30));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, header.to_owned() + &(0..40).map(row).collect::<String>()).unwrap();
    let best = |tiles: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tetromino"));
        let output =
            command.arg("best").arg(file.path()).args(["--tiles", tiles]).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let lines = "500\n25x20 at row 6, column 1: (6, 1) to (25, 25)\n";
    assert_eq!(best("25x20"), format!("{lines}on the map: x 500000 to 500750, y 250 to 450\n"));
    assert!(best("I2").contains("on the map: x 500000 to 500060, y 440 to 450\n"));
    assert!(best("41x41").contains("no tile fits"));
    assert!(best("25x20,T4").contains("only with other rectangles"));
    assert!(best("5000x5000").contains("limit of 16 million cells"));
}
