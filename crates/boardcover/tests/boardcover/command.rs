//! What only a real process shows. Its outputs are snapshotted under `testdata/`.

use std::io::Read;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub(crate) fn boardcover(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardcover"));
    command.args(arguments.split(' '));
    command
}

/// Runs a command in a new folder with these `files`, by name and text.
pub(crate) fn run_beside(files: &[(&str, &str)], arguments: &str) -> (Output, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    (boardcover(arguments).current_dir(&folder).output().unwrap(), folder)
}

/// Its stdout, or else its stderr. A failure must print nothing.
pub(crate) fn outcome(files: &[(&str, &str)], arguments: &str) -> Result<String, String> {
    let (Output { status, stdout, stderr }, _) = run_beside(files, arguments);
    if status.success() {
        return Ok(String::from_utf8(stdout).unwrap());
    }
    assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{arguments}");
    Err(String::from_utf8(stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = boardcover("show 12x12 --all")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_that_cannot_be_written_is_a_failure() {
    let script = "echo .. | \"$0\" --trace 2> /dev/full";
    let status = Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_boardcover")]).status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn an_svg_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| boardcover(arguments).current_dir(&folder).output().unwrap();
    let svg = || std::fs::read_to_string(folder.path().join("out.svg")).unwrap();

    let output = run("show 6x6 --all --json --svg out.svg");
    assert_eq!(
        (output.stdout.split(|&byte| byte == b'\n').count() - 1, svg().matches("<g ").count()),
        (162, 100)
    );
    assert!(String::from_utf8(output.stderr).unwrap().contains("first 100"));

    let before = svg();
    std::fs::write(folder.path().join("room"), "...\n...").unwrap();
    std::fs::write(folder.path().join("domino"), "##").unwrap();
    std::fs::hard_link(folder.path().join("domino"), folder.path().join("linked")).unwrap();
    let mut redirected = boardcover("show - --svg room");
    redirected.current_dir(&folder).stdin(std::fs::File::open(folder.path().join("room")).unwrap());
    for failure in [
        run("show 4x4 --svg out.svg"),
        run("show 2x3 --svg missing/out.svg"),
        run("show 2x3 --svg -"),
        run("show room --svg ./room"),
        run("show 2x3 --tiles-file domino --svg domino"),
        run("show 2x3 --tiles-file domino --svg linked"),
        run("tiles --tiles-file domino --svg linked"),
        run("tiles --svg missing/out.svg"),
        redirected.output().unwrap(),
    ] {
        assert_eq!((failure.status.code(), failure.stdout.len()), (Some(1), 0));
    }
    assert_eq!((svg(), folder.path().read_dir().unwrap().count()), (before, 4));

    // A set is drawn whole, however large it is.
    assert!(run("tiles --tiles heptominoes:2 --svg out.svg").status.success());
    assert_eq!(svg().matches(":2</text>").count(), 108);

    let stderr = String::from_utf8(run("show 2x3 --svg out.png").stderr).unwrap();
    assert!(stderr.starts_with("note: `out.png` will hold SVG"), "{stderr}");
}

/// T4 tiles a rectangle only if 4 divides both sides (Walkup, 1965), which no colouring shows.
#[test]
fn show_ends_where_a_search_would_stall() {
    assert!(outcome(&[], "show 20x22 --tiles T4").unwrap_err().starts_with("error: no tiling"));
    let tiling = outcome(&[], "show 19x28 --tiles .##../##### --json").unwrap();
    assert_eq!(tiling.matches("cells").count(), 19 * 28 / 7);
}

#[test]
fn at_the_time_limit_show_says_that_it_does_not_know() {
    let message = outcome(&[], "show 27x28 --tiles heptominoes:1 --turns fixed --time-limit 0s");
    assert!(message.unwrap_err().contains("it is not known whether the board has a tiling"));
}

/// The table of 2x4 is 1, 10, 29, 26, 5. Its last line stays, though its remainder is 0.
#[test]
fn a_table_of_remainders_has_every_line() {
    let table = outcome(&[], "count 2x4 --tiles I1,I2 --by I2 --modulo 5").unwrap();
    assert_eq!(table, "0 1\n1 0\n2 4\n3 1\n4 0\n");
}

#[test]
fn a_size_that_is_also_a_file_is_refused() {
    let run = |arguments| outcome(&[("2x3", "..#\n.##\n"), ("3x2", "")], arguments);
    assert!(run("count 2x3").unwrap_err().contains("both a size and a file"));
    assert_eq!([run("count ./2x3").unwrap(), run("count 3x2").unwrap()], ["1\n", "2\n"]);
}
