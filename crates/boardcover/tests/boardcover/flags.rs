//! The flags and the JSON keys that the manual shows, the log, and the flags that are refused.

use serde_json::{json, Value};

use crate::command::{boardcover, outcome, run_beside};

/// Stdout, in a folder with a board in `room.txt` and a tiles file as a Windows editor saved it.
fn run(arguments: &str) -> String {
    let drawings = "\u{feff}My pieces\r\n##\r\n\r\nX .\r\nX X\r\n";
    let files = [("room.txt", "1\n2 3\n...\n...\n"), ("pieces.txt", drawings)];
    let (output, folder) = run_beside(&files, arguments);
    assert!(output.status.success(), "{arguments}: {output:?}");
    assert_eq!(folder.path().join("out.svg").exists(), arguments.contains("--svg"));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_flag_is_taken() {
    for (arguments, start) in [
        ("room.txt --threads 1 --max-memory 64M", "2\n"),
        ("room.txt --method sweep", "2\n"),
        ("room.txt --method backtrack --trace", "2\n"),
        ("room.txt --method window --trace", "2\n"),
        ("count room.txt --engine auto --turns free --distinct", "1\n"),
        ("count 2x3 --engine sweep --tiles-file pieces.txt --turns rotate", "5\n"),
        ("count 2x3 --engine search --tiles I2:0-3 --tiles ### --turns fixed", "1\n"),
        ("count 2x4..5 --tiles dominoes --modulo 5 --threads 2 --max-memory 1G", "4 0\n5 3\n"),
        ("show 2x3 --all --distinct --engine sweep --tiles L3 --svg out.svg", "┌"),
        ("show 2x3 --random --seed 7 --limit 2 --tiles-file pieces.txt --turns free", "┌"),
        ("tiles --tiles T4:2 --tiles-file pieces.txt --turns rotate", "T4:2, 4 orientations\n"),
        (
            "count 2xn --terms 2..3 --tiles I2 --checkpoint saved --checkpoint-every 1m",
            "2 2\n3 3\n",
        ),
        ("count 2x2 --tiles trominoes,I1 --without I3 --by L3", "0 1\n1 4\n"),
        (
            "pack room.txt --placed --value L3=5 --time-limit 1m --labels --svg out.svg",
            "10\nL3:2\n",
        ),
        ("count 1x0..2 --tiles I1,I2 --by I2", "0 0 1\n1 0 1\n2 0 1\n2 1 1\n"),
        ("count 5x6 --tiles I2 --fault-free", "6\n"),
        ("recurrence 2xn --tiles I2", "a(n) = a(n-1) + a(n-2) for"),
        ("--version", "boardcover "),
    ] {
        let stdout = run(arguments);
        assert!(stdout.starts_with(start), "{arguments}: {stdout}");
    }
}

/// Pell's numbers.
#[test]
fn tiles_of_one_shape_with_two_names_are_two_tiles() {
    let colours = [("colours", "[red]\n#\n\n[blue]\n#\n")];
    let terms = outcome(&colours, "count 1x1..4 --tiles I2 --tiles-file colours");
    assert_eq!(terms.unwrap(), "1 2\n2 5\n3 12\n4 29\n");
}

#[test]
fn json_has_its_keys() {
    let object = |arguments| serde_json::from_str::<Value>(&run(arguments)).unwrap();
    assert_eq!(object("count 2x3 --json")["count"], "2");
    let term = object("count 2x3..3 --json");
    assert_eq!((&term["n"], &term["count"]), (&json!(3), &json!("2")));
    assert_eq!(object("count 1x1 --by L3 --json"), json!({"k": 0, "count": "0"}));
    let tile = &object("show 1x2 --tiles I2 --json")["tiles"][0];
    assert_eq!((&tile["name"], &tile["cells"]), (&json!("I2"), &json!([[0, 0], [0, 1]])));
}

#[test]
fn the_log_names_the_engine_and_leaves_the_output_alone() {
    for (arguments, expected) in [
        ("count 6x6", "engine: sweep, or search if the memory runs out, since no supply"),
        ("count 6x6", "order: by the shorter lines, for an estimated"),
        ("count 6x6", "the sweep took"),
        ("count 6x6", "sweep: merging, since the layers are small"),
        ("count 18x18", "sweep: in stages, since the layers are large"),
        ("count 6x6 --engine search", "engine: search, as asked"),
        ("count 20x20 --tiles I2", "engine: determinant"),
        ("count 6x10 --tiles pentominoes:1", "engine: search"),
        ("count 3x20 --tiles pentominoes:0-1,I4:1,L4:1,T4:1,L3:1", "engine: a sweep from each end"),
        ("count 6x8 --tiles pentominoes:1,I1:0-3 --without I5,L5,N5", "the search takes over"),
        ("count 2x1..9", "engine: sweep, since it passes"),
        ("count 2x30000 --modulo 7", "engine: recurrence"),
        ("count 4x4", "no tiling: the board's open area is 16"),
        ("show 3x20 --tiles pentominoes:1", "engine: search"),
        ("show 30x30", "does the listing"),
        ("show 30x30 --tiles I2", "engine: matching"),
        ("show 6x6 --tiles I2 --random --seed 1", "engine: coupling"),
        ("pack 6x6 --tiles T4", "improving the packing took"),
        ("recurrence 2xn", "engine: transfer matrix"),
        ("tiles --tiles trominoes", "tiles: 2, orientations: 6"),
    ] {
        let quiet = boardcover(arguments).output().unwrap();
        let verbose = boardcover(&format!("{arguments} --verbose")).output().unwrap();
        let log = String::from_utf8(verbose.stderr).unwrap();
        assert!(log.contains(expected), "{arguments}: {log}");
        assert_eq!((verbose.stdout, quiet.stderr.len()), (quiet.stdout, 0), "{arguments}");
    }
}

#[test]
fn an_estimate_prices_the_strategy_that_the_count_runs() {
    let engine = |arguments: &str| {
        let output = boardcover(&format!("count {arguments} --verbose")).output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        log.lines().find_map(|line| Some(line.split_once("engine: ")?.1.to_owned())).unwrap()
    };
    for board in ["9x9", "20x20 --tiles I2", "4x15 --tiles pentominoes:1", "6x6 --engine search"] {
        assert_eq!(engine(&format!("{board} --estimate")), engine(board));
    }
}

#[test]
fn a_flag_that_would_have_no_effect_is_refused_by_name() {
    for (arguments, flag) in [
        ("count 2x3 --placed", "--placed"),
        ("count 2x1..3 --placed", "--placed"),
        ("count 2x100000000000 --modulo 7 --engine sweep", "--engine"),
        ("count 2x100000000000 --modulo 7 --distinct", "--distinct"),
        ("show 2x3 --labels --json", "--labels"),
        ("pack 2x3 --labels --json", "--labels"),
        ("pack 2x3 --gaps", "--gaps"),
        ("pack grid --weighted --wrap torus", "--wrap"),
        ("count 2x3x4 --wrap torus", "--wrap"),
        ("count 2x3 --wrap torus --lattice hex --tiles any2", "--wrap"),
        ("count 4x4 --wrap klein --tiles S4 --turns rotate", "--turns"),
        ("count 4x4 --wrap torus --tiles I2 --fault-free", "--fault-free"),
        ("count hexagon:2", "--lattice"),
    ] {
        assert!(outcome(&[], arguments).unwrap_err().contains(flag), "{arguments}");
    }
}
