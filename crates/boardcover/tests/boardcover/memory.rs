//! `--max-memory` and `ulimit -v`, on real processes.

use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

use crate::command::boardcover;

/// A debug build's code is larger than a release build's by this many KiB, which are not counted.
const DEBUG_CODE: u64 = if cfg!(debug_assertions) { 4 << 10 } else { 0 };
/// How the library stops at the limit. The allocator, which is the last resort, has other words.
const STOPS: &str = "out of memory after";
const ANSWERS: &str = "";

struct Ending {
    has_printed: bool,
    stderr: String,
}

/// Runs a command in a folder with `input` as the file `in`, under a limit of so many `mebibytes`.
/// Checks the peak of its resident memory, and that it ends with status 0 or 1.
#[track_caller]
fn run_within(mebibytes: u64, arguments: &str, input: &str) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.path().join(name));
    fs::write(folder.path().join("in"), input).unwrap();
    let mut child = boardcover(&format!("{arguments} --max-memory {mebibytes}M"))
        .current_dir(&folder)
        .stdout(File::create(&stdout).unwrap())
        .stderr(File::create(&stderr).unwrap())
        .spawn()
        .unwrap();
    // The kernel keeps the peak. What `wait4` reports would include this large process's own.
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        if let Some(line) = status.lines().find(|line| line.starts_with("VmHWM:")) {
            peak = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let stderr = fs::read_to_string(stderr).unwrap();
    assert!(matches!(child.wait().unwrap().code(), Some(0 | 1)), "{arguments}: {stderr}");
    assert!(peak <= mebibytes * 1280 + DEBUG_CODE, "{arguments} took {peak} KiB");
    Ending { has_printed: stdout.metadata().unwrap().len() > 0, stderr }
}

/// Each question fills most of its limit, or would pass it. Here is the way in which it must end.
const QUESTIONS: [(u64, &str, &str); 27] = [
    (16, "count 27x27", STOPS),
    (16, "count 18x18 --tiles I1,I2", ANSWERS),
    (16, "count 5x8 --tiles heptominoes,hexominoes:0-1 --engine sweep", STOPS),
    (16, "count 6x10 --tiles pentominoes:1 --engine search", ANSWERS),
    (16, "count 3x16 --tiles hexominoes:0-1", ANSWERS),
    (16, "count 21x21 --distinct", STOPS),
    (64, "count 14x14 --tiles I1,I2,L3 --by I2", STOPS),
    (16, "count 2x1000 --tiles I1,I2 --by I2", ANSWERS),
    (16, "count 24x30 --modulo 1000000007", STOPS),
    (16, "count nxn --terms 1..30", STOPS),
    (16, "count 2x1..9000 --tiles I1,I2 --distinct", STOPS),
    (16, "count 8x1000000000000 --tiles tetrominoes --modulo 7", STOPS),
    (16, "count 10x1000000000000 --tiles dominoes --modulo 7", ANSWERS),
    (16, "count 40x40 --tiles dominoes", ANSWERS),
    (16, "count 300x300 --tiles dominoes", STOPS),
    (16, "count 10x10 --tiles pentominoes:0-3 --estimate", ANSWERS),
    (16, "count 24x24 --modulo 7 --checkpoint saved --checkpoint-every 0s", STOPS),
    (16, "recurrence 8xn --tiles tetrominoes", STOPS),
    (16, "show 6x9 --all", ANSWERS),
    (16, "show 138x138", ANSWERS),
    (16, "show 250x250 --tiles dominoes", STOPS),
    (16, "show 21x21 --random", STOPS),
    (16, "show 5x9 --tiles pentominoes:0-1 --random", ANSWERS),
    (16, "show 102x102 --tiles I4", "no tiling: shade"),
    (16, "pack 22x22 --tiles S4", STOPS),
    (16, "pack 200x200 --tiles S4", STOPS),
    (16, "pack 500x500 --tiles pentominoes --time-limit 1s", ANSWERS),
];

fn ask_every_question(threads: usize) {
    for (mebibytes, question, message) in QUESTIONS {
        let arguments = format!("{question} --threads {threads}");
        let Ending { stderr, .. } = run_within(mebibytes, &arguments, "");
        assert!(stderr.contains(message), "{arguments}: {stderr}");
        assert_eq!(stderr.contains("error: "), message != ANSWERS, "{arguments}: {stderr}");
    }
}

#[test]
fn every_question_keeps_within_the_limit_on_one_thread() {
    ask_every_question(1);
}

#[test]
fn every_question_keeps_within_the_limit_on_many_threads() {
    ask_every_question(16);
}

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
        ("show 138x138 --limit 20 --svg out.svg", String::new(), ""),
        ("in", "1 2\n.#\n".repeat(400_000), ""),
        ("count in", ".".repeat(24 << 20), "the line is longer than the 512 KiB"),
        ("count in", (".".repeat(4000) + "\n").repeat(4000), "the memory limit"),
        ("count 4000x4000", String::new(), "more than the memory limit"),
        ("show 90x90 --labels --svg out.svg", String::new(), ""),
        ("show in --placed --tiles I1", "AB\nBA\n".repeat(4000), ""),
        ("show in --placed --tiles I1", "AB\nBA\n".repeat(50_000), "a quarter of the memory limit"),
        ("show in", sparse, "more than the memory limit"),
        ("in --method backtrack", (".".repeat(1500) + "\n").repeat(1500), "too deep"),
        ("tiles --tiles-file in", long_tiles, "a quarter of the memory limit"),
    ];
    for (arguments, input, message) in cases {
        let Ending { has_printed, stderr } = run_within(16, arguments, &input);
        assert!(stderr.contains(message), "{arguments}: {stderr}");
        assert_eq!(has_printed, message.is_empty(), "{arguments}: {stderr}");
    }
}

#[test]
fn a_small_limit_is_kept_too_or_ends_the_run_at_once() {
    let too_small = "more than the memory limit";
    for (question, fits) in
        [("count 15x15", true), ("show 6x9 --all", true), ("count 21x21", false)]
    {
        let Ending { has_printed, stderr } = run_within(8, &format!("{question} --threads 16"), "");
        assert_eq!(
            (has_printed, stderr.contains(too_small)),
            (fits, !fits),
            "{question}: {stderr}"
        );
    }
    let output = boardcover("count 2x3 --max-memory 1M").output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains(too_small));
}

#[test]
fn a_refused_allocation_or_an_endless_input_is_an_error_and_not_an_abort() {
    let cases = [
        ("\"$0\" count 60x60", "the system refused"),
        ("ulimit -v 70000; \"$0\" count 27x27", "the system refused"),
        ("ulimit -v 24000; \"$0\" count 3999x3999", "the system refused"),
        ("\"$0\" count 3999x3999", "out of memory after"),
        ("echo 1 60000 60000 . | \"$0\"", "limit of 16 million cells"),
        ("yes . | tr -d '\\n' | \"$0\"", "the system refused"),
        ("\"$0\" /dev/zero", "binary data"),
        ("yes | \"$0\"", "unknown character `y`"),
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
