//! `answers`, which writes what is missing and replaces nothing.

use std::fs;

use crate::support::{Folder, SUM};

#[test]
fn missing_answers_are_written_and_others_are_only_checked() {
    let folder = Folder::with(&[("sum.py", SUM), ("1.in", "2 3"), ("1.ans", "6")]);
    folder.write(&[("2.in", "4 5"), ("3.in", "no numbers")]);
    folder.run("answers").refuses("give --reference");
    let report = folder.run("answers --reference sum.py").exits(1).gives("WA AC RE");
    report
        .says("the reference contradicts 1.ans")
        .says("wrote 2.ans")
        .says("no answer was written");
    assert_eq!(fs::read_to_string(folder.path("1.ans")).unwrap(), "6");
    assert_eq!(fs::read_to_string(folder.path("2.ans")).unwrap().trim(), "9");
    assert_eq!(folder.listing().len(), 7);
}

#[test]
fn answers_follow_the_layout_and_the_problems_checker() {
    let checker = "import sys\nexit(int(open(sys.argv[2]).read()) > 10)";
    let folder = Folder::with(&[("sum.py", SUM), ("check.py", checker), ("in/a.txt", "1 1")]);
    folder.write(&[("expected/a.txt", "3"), ("in/b.txt", "1 2"), ("in/c.txt", "9 9")]);
    folder.run("answers --reference sum.py --checker check.py").exits(1).gives("AC AC WA");
    assert!(folder.path("expected/b.txt").exists() && !folder.path("expected/c.txt").exists());
    folder.run("answers --reference sum.py --interactor check.py").refuses("no answers to write");
}

#[test]
fn a_kattis_package_gets_the_answers_that_it_cannot_be_judged_without() {
    let folder =
        Folder::with(&[("problem.yaml", ""), ("data/secret/1.in", "2 3"), ("sum.py", SUM)]);
    folder.run("verify sum.py --time-limit 9s").refuses("has no .ans file");
    folder.run("answers --reference sum.py").exits(0).says("wrote data/secret/1.ans");
    folder.run("verify sum.py --time-limit 9s").exits(0).gives("AC");
}
