//! What a puzzle's designer asks on the command line, and what the pictures tell apart.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use itertools::Itertools;
use serde_json::{json, Value};

use crate::command::{boardcover, outcome, run_beside};

const COLOURS: (&str, &str) = ("colours", "[red]\n##\n\n[blue]\n##\n");

fn run(arguments: &str) -> String {
    outcome(&[COLOURS], arguments).unwrap()
}

fn count_placed(letters: &str, flags: &str) -> String {
    outcome(&[COLOURS, ("letters", letters)], &format!("count letters --placed {flags}")).unwrap()
}

#[test]
fn a_limit_holds_whether_the_tilings_are_listed_or_counted() {
    for (arguments, expected) in [
        ("60x60 --limit 1000", "1000\n"),
        ("8x8 --tiles dominoes --limit 12988815", "12988815\n"),
        ("8x8 --tiles dominoes --limit 12988817", "12988816\n"),
        ("8x8 --tiles dominoes --limit 99999 --fault-free", "25506\n"),
        ("3x20 --tiles pentominoes:1 --distinct --limit 3", "2\n"),
        ("2xn --terms 0..5 --tiles dominoes --limit 4", "0 1\n1 1\n2 2\n3 3\n4 4\n5 4\n"),
    ] {
        assert_eq!(run(&format!("count {arguments}")), expected, "{arguments}");
    }
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for arguments in [
        "count 2x3 --limit 0",
        "count 2x3 --limit 2 --modulo 7",
        "count 2x3 --limit 2 --by L3",
        "count 2x3 --limit 2 --checkpoint run",
        "show 2x3 --letters --json",
        "show 2x3 --letters --labels",
        "show 2x3 --letters --seed 1",
        "show 2x3 --challenge --random",
        "show 2x3 --challenge --distinct",
        "show 2x3 --challenge --all",
    ] {
        assert_eq!(run_beside(&[], arguments).0.status.code(), Some(2), "{arguments}");
    }
}

#[test]
fn challenges_follow_their_seeds_and_read_back_as_a_file() {
    let flags = "--tiles pentominoes:1";
    let three = run(&format!("show 6x10 {flags} --challenge --seed 5 --limit 3"));
    assert_eq!(count_placed(&three, flags), "1\n1\n1\n");
    assert!(three.ends_with(&run(&format!("show 6x10 {flags} --challenge --seed 7"))));

    let solution = |board| {
        let show = format!("show board --placed {flags} --letters");
        outcome(&[("board", board)], &show).unwrap()
    };
    assert!(three.split("\n\n").map(solution).all_unique());
}

#[test]
fn a_challenge_from_a_position_has_its_pieces_in_the_solution() {
    let tiling = "AABBCD\nEEFFCD\n";
    let run = |board, flags| {
        outcome(&[("board", board)], &format!("show board --placed --tiles dominoes {flags}"))
    };
    let challenge = run(tiling, "--challenge --seed 1").unwrap();
    assert!(challenge.contains('.'));
    assert_eq!(run(&challenge, "--json --all"), run(tiling, "--json"));
}

#[test]
fn a_board_with_no_tiling_has_no_challenge() {
    let message = outcome(&[], "show 4x4 --challenge --seed 1").unwrap_err();
    assert!(message.starts_with("error: no tiling: the board's open area is 16"), "{message}");
}

#[test]
fn letters_tell_tiles_of_one_shape_apart_or_are_refused() {
    let flags = "--tiles-file colours";
    let letters = run(&format!("show 2x3 {flags} --all --letters"));
    let again =
        outcome(&[COLOURS, ("all", &letters)], &format!("show all --placed {flags} --json"));
    let tiles = |lines: &str| {
        let tiles = |line| serde_json::from_str::<Value>(line).unwrap()["tiles"].take();
        lines.lines().map(tiles).collect_vec()
    };
    assert_eq!(tiles(&again.unwrap()), tiles(&run(&format!("show 2x3 {flags} --all --json"))));

    let alike = ("alike", "[key 1:1]\n##\n\n[key 2:1]\n##\n");
    let message = outcome(&[alike], "show 2x2 --tiles-file alike --letters").unwrap_err();
    assert!(message.contains("letters cannot say that the piece at row 1, column 1"), "{message}");
}

#[test]
fn tiles_of_one_shape_look_different_without_colour() {
    let pictures = run("show 1x4 --tiles-file colours --all");
    assert_eq!(pictures.trim_end().split("\n\n").unique().count(), 4);
}

#[test]
fn json_has_layers_and_joins() {
    let first = |arguments: &str| {
        serde_json::from_str::<Value>(&run(&format!("show {arguments} --json"))).unwrap()["tiles"]
            [0]
        .take()
    };
    assert_eq!(first("1x1x2 --tiles I2")["cells"], json!([[0, 0, 0], [0, 0, 1]]));
    let ring = run("show 1x2 --wrap cylinder --tiles I2 --all --json");
    assert_eq!((ring.lines().count(), ring.matches("unwrapped").count()), (2, 1));
}

#[test]
fn show_goes_on_past_a_board_with_no_tiling() {
    let boards = ("boards", "1 2\n..\n1 3\n...\n2 1\n.\n.\n");
    let (output, _) = run_beside(&[boards], "show boards --tiles I2 --json");
    let lines = String::from_utf8(output.stdout).unwrap();
    let number = |line| serde_json::from_str::<Value>(line).unwrap()["board"].take();
    assert_eq!(lines.lines().map(number).collect_vec(), [1, 3]);
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("board 2: no tiling: "));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_fault_at_the_end_of_a_file_leaves_stdout_empty() {
    for command in ["boards", "count boards", "show boards"] {
        let message = outcome(&[("boards", "2 2\n.#\n..\n2 2\n.#\n..\n1 2\n.?\n")], command);
        assert!(message.unwrap_err().starts_with("boards:8: "), "{command}");
    }
}

#[test]
fn a_result_is_printed_before_the_next_board_is_done() {
    let boards = format!("2 3\n...\n...\n60 60\n{}", (".".repeat(60) + "\n").repeat(60));
    for (command, expected) in [("-", "2\n"), ("count -", "2\n"), ("show - --random", "board 1\n")]
    {
        let mut command = boardcover(command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(boards.as_bytes()).unwrap();
        let mut first = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(first, expected);
    }
}
