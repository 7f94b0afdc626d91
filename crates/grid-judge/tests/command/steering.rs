//! `--shard` and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::support::{Folder, MAX, SUM};

/// `MAX` fails only the second case.
fn with_two_cases(solver: &str) -> Folder {
    let cases = [("1.in", "0 1"), ("1.out", "1"), ("2.in", "2 3"), ("2.out", "5")];
    Folder::with(&[&cases[..], &[("../mine.py", solver)]].concat())
}

#[test]
fn shards_share_out_the_cases() {
    let folder = with_two_cases(MAX);
    folder.run("verify --solver ../mine.py --shard 1/2").exits(0).gives("AC");
    folder.run("verify --solver ../mine.py --shard 2/2").exits(1).gives("WA");
    folder.run("verify --solver ../mine.py --shard 3/3").exits(0).says("0 passed, 0 failed");
}

#[test]
fn watching_follows_a_solver_outside_the_folder() {
    assert_a_save_mends(&with_two_cases(MAX), "../mine.py", "../mine.py", SUM);
}

#[test]
fn watching_follows_a_header_outside_the_folder() {
    let folder = with_two_cases("");
    let solver = "#include <stdio.h>\n#include \"../lib/common.h\"
        int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", SUM); }";
    folder.write(&[("mine.c", solver), ("../lib/common.h", "#define SUM b")]);
    assert_a_save_mends(&folder, "mine.c", "../lib/common.h", "#define SUM a + b");
}

/// The second case fails until `text` is saved at `path`, and is then judged first.
fn assert_a_save_mends(folder: &Folder, solver: &str, path: &str, text: &str) {
    folder.write(&[("../draft", text)]);
    let mut command = folder.command(&format!("verify --solver {solver} --watch"));
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let stdout = BufReader::new(watcher.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let next_round = || {
        let lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        Vec::from_iter(lines.take_while(|line| !line.ends_with(" failed")))
    };

    let first = next_round();
    std::fs::rename(folder.path("../draft"), folder.path(path)).unwrap();
    let second = next_round();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert!(first[1].starts_with("WA") && first[1].ends_with("sum/2"), "{first:?}");
    assert!(second[0].starts_with("AC") && second[0].ends_with("sum/2"), "{second:?}");
}
