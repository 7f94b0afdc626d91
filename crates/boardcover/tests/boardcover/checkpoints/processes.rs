//! `--checkpoint` in real processes, which are signalled, killed and denied their disk.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{names, sample, L3_15X15};
use crate::command::boardcover;

fn start(arguments: &str, folder: &Path) -> Child {
    let mut command = boardcover(arguments);
    command.arg("--checkpoint").arg(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn index(folder: &Path) -> Option<Vec<u8>> {
    fs::read(folder.join("index")).ok()
}

/// Waits until the run has written an index other than `old`, or has ended.
fn wait_for_save(child: &mut Child, folder: &Path, old: Option<Vec<u8>>) {
    while index(folder) == old && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_micros(200));
    }
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// With a save at every step, most of these kills come in the middle of one.
#[test]
fn a_run_that_is_killed_at_any_moment_goes_on() {
    let mut random = ChaCha8Rng::seed_from_u64(17);
    let cases = [
        ("15x15", L3_15X15),
        ("10x10 --tiles L3,I1:1 --engine sweep", "3525377600"),
        ("4xn --terms 35..36", "35 0\n36 1129796928"),
        ("5x12 --tiles pentominoes:1 --engine search", "4040"),
    ];
    for (puzzle, expected) in cases {
        let folder = tempfile::tempdir().unwrap();
        let mut kills = 0;
        let output = loop {
            let threads = random.random_range(1..4);
            let arguments = format!("count {puzzle} --checkpoint-every 0s --threads {threads}");
            let old = index(folder.path());
            let mut child = start(&arguments, folder.path());
            if kills < 12 {
                wait_for_save(&mut child, folder.path(), old);
                sleep(Duration::from_micros(random.random_range(0..4000)));
                child.kill().unwrap();
            }
            let output = child.wait_with_output().unwrap();
            if output.status.signal().is_some() {
                kills += 1;
            } else if kills > 0 || !output.status.success() {
                break output;
            } else {
                // On a busy machine, a run may end before this thread gets to kill it.
                fs::remove_file(folder.path().join("index")).unwrap();
            }
        };
        assert_eq!(text(&output.stdout).trim_end(), expected, "{}", text(&output.stderr));
        assert_eq!(names(folder.path()), ["index", "lock"]);
    }
}

#[test]
fn a_signal_saves_the_run_and_then_ends_it() {
    for signal in [2, 15] {
        let folder = tempfile::tempdir().unwrap();
        // This would take minutes. Its first term shows that the sweep has begun.
        let mut child = start("count 21xn --terms 2..600", folder.path());
        std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 2]).unwrap();
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        assert!(text(&output.stderr).contains("error: interrupted; "), "{}", text(&output.stderr));
        assert_eq!(names(folder.path()), ["index", "lock", "states-1-0.bin"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_last_checkpoint() {
    for full in ["states-14-0.bin", "index.new"] {
        let folder = sample("supplies");
        let run = || {
            let arguments = "count 5x5 --tiles L3,I1:1 --checkpoint-every 0s";
            start(arguments, folder.path()).wait_with_output().unwrap()
        };
        std::os::unix::fs::symlink("/dev/full", folder.path().join(full)).unwrap();
        let output = run();
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
        assert!(text(&output.stderr).contains(&format!("{full}: No space left")), "{output:?}");
        assert!(!folder.path().join(full).exists(), "the unfinished file is still there");

        let output = run();
        assert_eq!(text(&output.stdout), "128\n");
        assert!(text(&output.stderr).starts_with("note: going on from the checkpoint in "));
    }
}

#[test]
fn a_count_is_printed_even_if_it_cannot_be_kept() {
    let folder = sample("supplies");
    fs::create_dir(folder.path().join("index.new")).unwrap();
    let output = start("count 5x5 --tiles L3,I1:1", folder.path()).wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(0), "128\n"));
}
