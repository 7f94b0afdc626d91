//! What only a real process shows. Its outputs are snapshotted under `testdata/`.

use std::io::Read;
use std::process::{Command, Stdio};

pub(crate) fn boardcover(arguments: &str) -> Command {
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

/// Runs a command in a folder with `input` as the file `in`. Gives the peak of its resident memory
/// in KiB, the length of its stdout, and its stderr.
#[cfg(target_os = "linux")]
fn watched(arguments: &str, input: &str) -> (u64, u64, String) {
    let folder = tempfile::tempdir().unwrap();
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.path().join(name));
    std::fs::write(folder.path().join("in"), input).unwrap();
    let mut child = boardcover(&format!("{arguments} --max-memory 16M"))
        .current_dir(&folder)
        .stdout(std::fs::File::create(&stdout).unwrap())
        .stderr(std::fs::File::create(&stderr).unwrap())
        .spawn()
        .unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        if let Some(line) = status.lines().find(|line| line.starts_with("VmHWM:")) {
            peak = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    (peak, stdout.metadata().unwrap().len(), std::fs::read_to_string(stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn reading_and_drawing_keep_within_the_memory_limit() {
    let sparse =
        format!("..{0}\n.#{0}\n", "#".repeat(1998)) + &("#".repeat(2000) + "\n").repeat(1500);
    let long_tiles: String = (0..20_000u32)
        .map(|number| {
            format!("{}\n{number:020b}\n\n", "#".repeat(20)).replace('0', ".").replace('1', "#")
        })
        .collect();
    let cases = [
        ("show 150x150 --limit 20 --svg out.svg", String::new(), ""),
        ("in", "1 2\n.#\n".repeat(400_000), ""),
        ("count in", ".".repeat(24 << 20), "the line is longer than the 512 KiB"),
        ("count in", (".".repeat(4000) + "\n").repeat(4000), "more than half of the memory limit"),
        ("count 4000x4000", String::new(), "more than the memory limit"),
        ("show 90x90 --labels --svg out.svg", String::new(), ""),
        ("show in --placed --tiles I1", "AB\nBA\n".repeat(4000), ""),
        ("show in --placed --tiles I1", "AB\nBA\n".repeat(50_000), "a quarter of the memory limit"),
        ("show in", sparse, "more than the memory limit"),
        (
            "in --method backtrack",
            (".".repeat(1500) + "\n").repeat(1500),
            "more than the memory limit",
        ),
        ("tiles --tiles-file in", long_tiles, "a quarter of the memory limit"),
    ];
    for (arguments, input, message) in cases {
        let (peak, printed, stderr) = watched(arguments, &input);
        assert!(peak <= 20 << 10, "{arguments} took {peak} KiB");
        assert!(stderr.contains(message), "{arguments}: {stderr}");
        assert_eq!(printed > 0, message.is_empty(), "{arguments}: {stderr}");
    }
}
