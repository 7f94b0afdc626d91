//! `--mpi`, in jobs that Open MPI starts on this machine.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::checkpoints::{sample, L3_15X15};
use crate::command::outcome;

const SHARED_MEMORY: &str = "--mca btl self,vader";
const LOOPBACK_TCP: &str = "--mca btl self,tcp --mca btl_tcp_if_include lo";
/// A job that hangs is ended, and fails its test.
const LAUNCHER: &str = "--timeout 120 --quiet --allow-run-as-root --oversubscribe --bind-to none \
                        --mca pml ob1 --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1";

#[derive(Debug)]
struct Ending {
    is_success: bool,
    stdout: String,
    /// The lines of stderr that are neither progress nor notes.
    errors: Vec<String>,
}

/// Runs `boardcover count --mpi` in `folder`. Each group of ranks has its size and its arguments.
fn job(transport: &str, folder: &Path, groups: &[(usize, &str)]) -> Ending {
    let mut command = Command::new("mpirun");
    command.args(LAUNCHER.split(' ')).args(transport.split(' ')).current_dir(folder);
    for (index, (ranks, arguments)) in groups.iter().enumerate() {
        if index > 0 {
            command.arg(":");
        }
        command.args([
            "-n",
            &ranks.to_string(),
            env!("CARGO_BIN_EXE_boardcover"),
            "count",
            "--mpi",
        ]);
        command.args(arguments.split(' '));
    }
    let output = command.output().expect("these tests need Open MPI's mpirun");
    let stderr = String::from_utf8(output.stderr).unwrap();
    let is_error = |line: &&str| !line.contains(" cells, ") || line.starts_with("error: ");
    let errors = stderr.lines().filter(is_error).filter(|line| !line.starts_with("note: "));
    Ending {
        is_success: output.status.success(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        errors: errors.map(str::to_owned).collect(),
    }
}

#[track_caller]
fn assert_prints(ending: &Ending, expected: &str) {
    assert!(ending.is_success, "{ending:?}");
    assert_eq!(ending.stdout.trim_end(), expected);
}

#[track_caller]
fn assert_one_error(ending: &Ending, words: &str) {
    assert!(!ending.is_success && ending.stdout.is_empty(), "{ending:?}");
    assert!(matches!(&ending.errors[..], [error] if error.contains(words)), "{ending:?}");
}

/// What one process prints, by the methods that the other tests hold against published counts.
fn alone(arguments: &str) -> String {
    outcome(&[], &format!("count {arguments}")).unwrap().trim_end().to_owned()
}

#[test]
fn one_to_four_ranks_give_the_published_counts() {
    let here = Path::new(".");
    for transport in [SHARED_MEMORY, LOOPBACK_TCP] {
        for ranks in 1..=4 {
            assert_prints(&job(transport, here, &[(ranks, "15x15")]), L3_15X15);
        }
    }
    let tetrominoes = "10x10 --tiles tetrominoes --threads 2";
    assert_prints(&job(LOOPBACK_TCP, here, &[(3, tetrominoes)]), "72713560548906621");
}

#[test]
fn sequences_remainders_and_classes_are_spread_too() {
    for arguments in [
        "18x18",
        "14x13..18 --modulo 1000003",
        "12x15 --distinct",
        "16x16 --tiles I4 --distinct",
        "3x4 --json",
        "4x4x6 --tiles I2",
        "6x9 --wrap klein --distinct",
        "9x12 --lattice hex --tiles any3",
    ] {
        assert_prints(&job(SHARED_MEMORY, Path::new("."), &[(3, arguments)]), &alone(arguments));
    }
}

#[test]
fn one_rank_without_room_for_exact_counts_turns_all_to_remainders() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = "19x19 --tiles I1,I2";
    let roomy = format!("{puzzle} --checkpoint .");
    let tight = format!("{roomy} --max-memory 16M");
    assert_prints(&job(SHARED_MEMORY, folder.path(), &[(1, &roomy), (1, &tight)]), &alone(puzzle));
    // The seventh word of an index is the number of its entries, and each pass has one.
    assert!(fs::read(folder.path().join("index")).unwrap()[48] > 2, "the limit is not tight");
}

#[test]
fn a_failure_on_one_rank_ends_the_job_with_one_message() {
    let folder = tempfile::tempdir().unwrap();
    let run = |groups: &[(usize, &str)]| job(SHARED_MEMORY, folder.path(), groups);
    let tight = "24x24 --max-memory 16M";
    assert_one_error(&run(&[(2, "24x24"), (1, tight)]), "rank 2: out of memory");
    assert_one_error(&run(&[(3, tight)]), "out of memory");
    assert_one_error(&run(&[(1, "15x15"), (2, "missing.txt")]), "`missing.txt` is neither");
    assert_one_error(&run(&[(1, "15x15"), (1, "15x18")]), "do not all see the same puzzle");
    assert_one_error(&run(&[(2, "-")]), "standard input reaches only one rank");
}

#[test]
fn a_puzzle_that_cannot_be_spread_says_so() {
    let cases = [
        ("6x10 --tiles pentominoes:1", "only a sweep of unlimited tiles"),
        ("6x6 --engine search", "a search needs little memory"),
        ("40x40 --tiles dominoes", "by a determinant"),
        ("42x42 --tiles trominoes", "over 64 cells"),
    ];
    for (arguments, reason) in cases {
        assert_one_error(&job(SHARED_MEMORY, Path::new("."), &[(2, arguments)]), reason);
    }
}

/// Each job ends when one of its ranks cannot write its states, a few saves after the job before it.
#[test]
fn a_checkpoint_passes_between_jobs_of_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved");
    fs::create_dir(&saved).unwrap();
    let arguments = "15x15 --checkpoint saved --checkpoint-every 0s";
    for (ranks, layer) in [(3, 5), (1, 8), (4, 11)] {
        let full = format!("states-{layer}-{}.bin", ranks - 1);
        // Each save removes the files that it does not name, so the obstacle must be a folder.
        fs::create_dir(saved.join(&full)).unwrap();
        assert_one_error(&job(SHARED_MEMORY, folder.path(), &[(ranks, arguments)]), &full);
        fs::remove_dir(saved.join(&full)).unwrap();
        for rank in 0..ranks {
            assert!(saved.join(format!("states-{}-{rank}.bin", layer - 1)).exists());
        }
    }
    assert_prints(&job(LOOPBACK_TCP, folder.path(), &[(2, arguments)]), L3_15X15);
}

#[test]
fn ranks_that_do_not_see_the_same_files_are_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let run = |groups: &[(usize, &str)]| job(SHARED_MEMORY, folder.path(), groups);
    fs::write(folder.path().join("one"), "...\n...\n").unwrap();
    fs::write(folder.path().join("two"), "2 3\n...\n...\n2 3\n...\n...\n").unwrap();
    // The first board is the same on both, and its count is printed.
    let ending = run(&[(1, "two"), (1, "one")]);
    assert_eq!(ending.stdout, "2\n");
    assert_one_error(&Ending { stdout: String::new(), ..ending }, "do not all see the same");

    // Two copies of one checkpoint, as on the disks of two machines.
    let copies = [sample("two-ranks"), sample("two-ranks")];
    let [first, second] = copies
        .each_ref()
        .map(|copy| format!("12x12 --checkpoint-every 0s --checkpoint {}", copy.path().display()));
    assert_one_error(&run(&[(1, &first), (1, &second)]), "do not all see the same");
    assert_prints(&run(&[(2, &first)]), "2033502499954");
}
