//! What only a real process shows. Its outputs are snapshotted under `testdata/`.

use std::io::Read;
use std::process::{Command, Stdio};

fn boardcover(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardcover"));
    command.args(arguments.split(' '));
    command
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
    for failure in [
        run("show 3x3 --svg out.svg"),
        run("show 2x3 --svg missing/out.svg"),
        run("show 2x3 --svg -"),
        run("show room --svg ./room"),
    ] {
        assert_eq!((failure.status.code(), failure.stdout.len()), (Some(1), 0));
    }
    assert_eq!((svg(), folder.path().read_dir().unwrap().count()), (before, 2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_allocation_or_an_endless_input_is_an_error_and_not_an_abort() {
    let cases = [
        ("\"$0\" count 60x60", "the system refused"),
        ("ulimit -v 16000; \"$0\" count 3999x3999", "does not fit in the memory"),
        ("\"$0\" count 3999x3999", "out of memory after"),
        ("echo 1 60000 60000 . | \"$0\"", "limit of 16 million cells"),
        ("yes . | tr -d '\\n' | \"$0\"", "the limit is 256 MiB"),
        ("\"$0\" /dev/zero", "binary data"),
        ("yes | \"$0\"", "limit of 1000 title lines"),
    ];
    for (script, message) in cases {
        let script = format!("ulimit -v 100000; {script}");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_boardcover")])
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty() && stderr.contains(message),
            "{script}: {stderr}"
        );
    }
}
