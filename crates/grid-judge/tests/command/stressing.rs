//! `stress` with programs from outside.

use crate::support::{Folder, Report, MAX, SUM};

const GENERATOR: &str = "import sys\nseed = int(sys.argv[1])\nprint(seed % 3, seed % 4)";

fn stress(folder: &Folder, solver: &str, generator: &str) -> Report {
    folder.write(&[("sum.py", SUM), ("solver.py", solver), ("gen.py", generator)]);
    folder.run("stress --solver solver.py --reference sum.py --generator gen.py --cases 6 --seed 1")
}

fn saved_answer(report: &Report) -> String {
    let (_, line) = report.stdout.split_once("saved as: ").unwrap();
    shlex::split(line.lines().next().unwrap()).unwrap().pop().unwrap()
}

#[test]
fn a_counterexample_can_be_repeated_and_is_never_replaced() {
    let folder = Folder::with(&[]);
    stress(&folder, SUM, GENERATOR).exits(0).says("no counterexample in 6 cases");
    let first = stress(&folder, MAX, GENERATOR).exits(1).says("WA on case");
    let answer = std::fs::read(saved_answer(&first)).unwrap();
    assert_eq!(folder.run(first.repeat()).stdout, first.stdout);

    let second =
        stress(&folder, "a, b = map(int, input().split())\nprint(a + b - (a == 0))", GENERATOR)
            .exits(1);
    assert_ne!(saved_answer(&second), saved_answer(&first));
    assert_eq!(std::fs::read(saved_answer(&first)).unwrap(), answer);
}

#[test]
fn a_generator_that_ignores_its_seed_is_noticed() {
    let folder = Folder::with(&[]);
    stress(&folder, MAX, "print(0, 1)").exits(0).says("warning: the inputs were all the same");
    let unseeded = "import random\nprint(1, random.randrange(1, 10**9))";
    let report = stress(&folder, MAX, unseeded).exits(1).says("no command repeats this run");
    assert!(!report.text.contains("repeat:"), "{}", report.text);
}

#[test]
fn a_problems_own_tools_are_used_and_a_missing_one_is_named() {
    let folder = Folder::with(&[("sum.py", SUM), ("max.py", MAX), ("gen.py", GENERATOR)]);
    folder.run("stress --solver max.py").refuses("has no generator, or give --generator");
    let tools = "generator = 'gen.py'\nreference = 'sum.py'\n";
    folder.write(&[("problem.toml", tools)]);
    folder.run("stress --solver max.py --cases 6").exits(1).says("WA on case");

    let settings = format!("{tools}validator = 'valid.py'");
    folder.write(&[("problem.toml", &settings), ("valid.py", "exit('too large')")]);
    let report = folder.run("stress --solver max.py --cases 6").exits(1).says("too large");
    assert!(!report.text.contains("WA on case"), "{}", report.text);
}

#[test]
fn save_replaces_only_what_it_saved() {
    let folder = Folder::with(&[("sum.py", SUM), ("max.py", MAX), ("gen.py", GENERATOR)]);
    let command = "stress --solver max.py --reference sum.py --generator gen.py --cases 6 --save";
    folder.run(&format!("{command} ../found.in")).says("saved as");
    folder.run(&format!("{command} ../found.in")).says("saved as");
    folder.write(&[("../found.in", "edited since")]);
    folder.run(&format!("{command} ../found.in")).refuses("is not a file that --save wrote");
    folder.run(&format!("{command} sum.py")).refuses("exists already");
    folder.write(&[("empty.in", ""), ("../a.out", "a program")]);
    folder.run(&format!("{command} empty.in")).says("saved as");
    folder.run(&format!("{command} ../a.in")).refuses("a.out: it exists");
    if cfg!(unix) {
        folder.run(&format!("{command} /dev/null")).says("saved as: /dev/null\n");
    }
}

#[test]
fn the_reference_gets_ten_times_the_limit_that_was_asked_for() {
    let slow = format!("import time\nwhile time.process_time() < 3: pass\n{SUM}");
    let folder = Folder::with(&[("sum.py", SUM), ("slow.py", &slow), ("gen.py", GENERATOR)]);
    let command = "stress --solver sum.py --reference slow.py --generator gen.py --cases 1";
    folder.run(&format!("{command} --time-limit 50ms")).exits(1).says("reference ran out of time");
}

#[test]
fn max_size_bounds_the_size_that_a_generator_gets() {
    let sized = "import sys\nprint(1, sys.argv[2])";
    let wrong_from_8 = "a, b = map(int, input().split())\nprint(a + b + (b >= 8))";
    let folder = Folder::with(&[("sum.py", SUM), ("a.py", wrong_from_8), ("gen.py", sized)]);
    let command = "stress --solver a.py --reference sum.py --generator gen.py --cases 3 --max-size";
    folder.run(&format!("{command} 7")).exits(0);
    assert!(folder.run(&format!("{command} 8")).exits(1).repeat().contains("--max-size 8"));
    folder.run(&format!("{command} 101")).exits(2);
    folder.write(&[("gen.py", GENERATOR)]);
    folder.run(&format!("{command} 7")).refuses("ignores its second argument");
}

#[test]
fn a_long_search_says_how_far_it_is_with_no_terminal() {
    let folder = Folder::with(&[("sum.py", SUM)]);
    folder.write(&[("gen.py", &format!("import time\ntime.sleep(2.5)\n{GENERATOR}"))]);
    let report =
        folder.run("stress --solver sum.py --reference sum.py --generator gen.py --cases 1");
    assert!(!report.exits(0).says("0/1 cases, ").stdout.contains("0/1"));
}
