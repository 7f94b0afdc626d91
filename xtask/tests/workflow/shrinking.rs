//! `stress`, on the wrong solutions of this workspace's own problems.

use std::fs;
use std::path::Path;

use crate::support::Finished;
use crate::xtask;

/// The input that `stress` ends with for one of the wrong solutions.
fn counterexample(problem: &str, solution: &str, threads: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let found = folder.path().join("found.in");
    let solution = Path::new("crates").join(problem).join("solutions/WA").join(solution);
    let mut stress = xtask(&["stress", problem, "--seed=1", "--solver"]);
    stress.arg(solution).arg("--save").arg(&found).env("RAYON_NUM_THREADS", threads);
    Finished::of(&mut stress).exits(1).says("WA on case");
    fs::read_to_string(found).unwrap()
}

#[test]
fn a_tetromino_mistake_shrinks_to_a_small_grid_of_digits_on_any_number_of_threads() {
    for solution in ["paths-only.cpp", "one-shape-short-of-the-bottom.cpp"] {
        let input = counterexample("tetromino", solution, "3");
        assert!(input.starts_with("4 4\n"), "{input}");
        assert!(input.split_whitespace().all(|value| value.len() == 1), "{input}");
        assert_eq!(counterexample("tetromino", solution, "1"), input);
    }
}

#[test]
fn a_boardcover_mistake_shrinks_to_one_small_board() {
    for solution in ["placement-missing.cpp", "wraps-around.cpp"] {
        let input = counterexample("boardcover", solution, "2");
        assert!(input.starts_with("1\n"), "{input}");
        assert!(input.matches('.').count() <= 6 && input.matches('#').count() <= 12, "{input}");
    }
}
