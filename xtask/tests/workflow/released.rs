//! Holds the commands to what users stored with a release, and to the flags that its manual shows.
//!
//! `released/` holds problems that releases made with `new` and `verify --accept`: `best-domino` is
//! from commit 2c06368, and the others from ab8df97. Never edit them. If a test here fails, mend
//! the command.

use std::collections::BTreeMap;
use std::path::Path;

use crate::support::Sandbox;
use crate::{files_in, repository, sandbox_with_grid_core};

/// The stored files, by their path in a workspace.
fn stored_files() -> BTreeMap<String, Vec<u8>> {
    files_in(&repository().join("xtask/tests/workflow/released"))
}

#[test]
fn stored_problems_still_work() {
    let sandbox = sandbox_with_grid_core();
    for (path, bytes) in stored_files() {
        sandbox.write(&path, bytes);
    }
    let run = |line: &str| sandbox.xtask(&Vec::from_iter(line.split(' '))).exits(0);

    run("list").says("best-domino").says("256 MiB");
    // The one case in UTF-16 is refused by name, until the changelog's upgrade step is taken.
    sandbox.xtask(&["verify"]).exits(1).says("7 passed, 1 failed").says("UTF-16");
    let manifest = "crates/best-domino/Cargo.toml";
    let stored = sandbox.read(manifest);
    sandbox.write(manifest, format!("{stored}[features]\ndefault = [\"grid-core/forgiving\"]\n"));
    run("verify").says("8 passed, 0 failed");
    run("verify --accept").says("8 passed, 0 failed");
    run("stress best-domino --cases 5 --seed 1 --time-limit 10s").says("no counterexample");
    let table = run("bench best-domino --slow --runs 1");
    table.says("the sample").says("generated, from a file").says("through a pipe");
    run("bundle best-domino -o submission.rs --rustc rustc");
    run("verify best-domino/invalid --solver submission.rs").says("1 passed, 0 failed");

    sandbox.write(manifest, stored);
    let mut now = files_in(&sandbox.root);
    for (path, bytes) in stored_files() {
        assert!(now.remove(&path) == Some(bytes), "{path} has changed");
    }
    let new_cases =
        Vec::from_iter(now.keys().filter(|path| Path::new(path).starts_with("testdata")));
    assert!(new_cases.is_empty(), "{new_cases:?}");
}

/// Each line is parsed up to `--help`, which ends it with status 0. An unknown flag or a value of
/// the wrong form would end it with status 2 before that.
#[test]
fn flags() {
    let sandbox = Sandbox::empty();
    for line in [
        "verify a b/c --accept -j 2 --testdata cases --json r.json --junit -",
        "verify --solver mine.cpp --jobs 2 --time-limit 2s --memory-limit 64M",
        "verify --time-limit 1500ms --memory-limit 1G",
        "verify --tag bfs --changed main --shard 1/4 --watch --debug --quiet --fail-fast",
        "list a --tag bfs --json --testdata cases",
        "review --base main",
        "accept --testdata cases",
        "new a --url https://judge.example/1 --from cases",
        "new a --listen --language cpp --interactive",
        "new a --listen 10043",
        "add a cases --to samples",
        "stress a --solver s.cpp --reference r.cpp --generator g.py --seed 1 --cases 9",
        "stress a --save found.in --time-limit 2s --memory-limit 64M",
        "bundle a -o a.rs --allow itertools,rand --max-size 32K",
        "bundle a --output a.rs --rustc rustc",
        "bench a --solver mine.cpp --only one --only two --slow --runs 1",
        "bench --runner",
        "bench --installed",
        "bench --workspace",
    ] {
        let words = Vec::from_iter(line.split(' '));
        sandbox.xtask(&[&words[..], &["--help"]].concat()).exits(0);
    }
    sandbox.xtask(&["verify", "--no-such-flag", "--help"]).exits(2);
}
