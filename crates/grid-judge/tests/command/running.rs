//! `run`, which shows what a solver does and judges nothing.

use crate::support::{Folder, Report, MAX, SUM};

#[test]
fn stdout_is_the_solvers_own_on_files_cases_and_stdin() {
    let noisy = format!("import sys\nprint('\\x1b[2J', file=sys.stderr)\n{MAX}");
    let folder = Folder::with(&[("a.py", &noisy), ("big.txt", "7 8"), ("1.in", "2 3")]);
    folder.write(&[("1.out", "5"), ("problem.toml", "checker = 'no.py'"), ("no.py", "exit(1)")]);
    let before = folder.listing();
    let report = folder.run("run a.py big.txt 1").exits(0).says(r"| \x1b[2J").says("MiB");
    assert_eq!(Vec::from_iter(report.stdout.lines()), ["8", "3"]);
    let stdin = std::fs::File::open(folder.path("big.txt")).unwrap();
    assert_eq!(Report::of(folder.command("run a.py").stdin(stdin)).exits(0).stdout.trim(), "8");
    folder.run("run a.py 2").refuses("there is no file or case 2");
    assert_eq!(folder.listing(), before);
}

#[test]
fn a_run_that_ends_badly_shows_its_output_and_stops_no_other() {
    let folder = Folder::with(&[("a.py", SUM), ("bad", "x"), ("good", "1 2"), ("stray.out", "")]);
    let report = folder.run("run a.py bad good").exits(1).says("ValueError").says("RE: the solver");
    assert_eq!(report.stdout.trim(), "3");
    folder.write(&[("loop.py", "print(4, flush=True)\nwhile True: pass")]);
    let report = folder.run("run loop.py good --time-limit 500ms").exits(1).says("TLE");
    assert_eq!(report.stdout.trim(), "4");
}

#[test]
fn an_interactive_run_shows_the_conversation() {
    let interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\ninput()";
    let folder = Folder::with(&[("a.py", SUM), ("talk.py", interactor), ("1.in", "2 3")]);
    let report = folder.run("run a.py 1.in --interactor talk.py").exits(0);
    assert!(report.stdout.starts_with("interactor: 2 3"), "{}", report.text);
    report.says("solver:     5");
}
