//! Checkers by each protocol, and their own failures.

use crate::support::Folder;

/// Both accept any two numbers whose sum is the input.
const TESTLIB: &str = "\
import sys
total, said, answer = (open(path).read() for path in sys.argv[1:])
assert answer == '1 4\\n'
if len(said.split()) != 2: sys.exit(2)
if sum(map(int, said.split())) != int(total): sys.exit('\\x1b[2Jwrong sum')";
const KATTIS: &str = "\
import sys
assert open(sys.argv[2]).read() == '1 4\\n'
if sum(map(int, input().split())) == int(open(sys.argv[1]).read()): sys.exit(42)
print('wrong sum', file=open(sys.argv[3] + 'judgemessage.txt', 'w'))
sys.exit(43)";

fn split() -> Folder {
    Folder::with(&[
        ("1.in", "5\n"),
        ("1.out", "1 4\n"),
        ("right.py", "print(2, 3)"),
        ("wrong.py", "print(2, 2)"),
        ("one.py", "print(5)"),
        ("testlib.py", TESTLIB),
        ("kattis.py", KATTIS),
    ])
}

#[test]
fn a_testlib_checker_decides_and_a_presentation_error_is_wrong() {
    let folder = split();
    let judge = |solver| folder.run(&format!("verify --solver {solver} --checker testlib.py"));
    judge("right.py").exits(0).gives("AC");
    judge("one.py").exits(1).gives("WA");
    let wrong = judge("wrong.py").gives("WA").says(r"x1b[2Jwrong sum");
    assert!(!wrong.text.contains('\x1b'));
    folder.run(wrong.repeat()).says("the checker says");
}

#[test]
fn a_kattis_checker_decides() {
    let folder = split();
    folder.write(&[("problem.toml", "checker = 'kattis.py'\nprotocol = 'kattis'")]);
    folder.run("verify --solver right.py").exits(0).gives("AC");
    folder.run("verify --solver wrong.py").gives("WA").says("the checker says: wrong sum");
}

#[test]
fn a_checker_that_fails_gives_no_verdict() {
    let folder = split();
    for (code, protocol, message) in [
        ("1 / 0", "testlib", "broken.py crashed"),
        ("exit(3)", "testlib", "it or the answer is at fault"),
        ("import os\nos.abort()", "testlib", "the checker broken.py"),
        ("exit(42)", "testlib", "is its protocol \"kattis\"?"),
        ("exit(0)", "kattis", "its protocol has only 42 and 43"),
        ("while True: pass", "testlib", "the checker broken.py ran out of time"),
    ] {
        folder.write(&[("broken.py", code)]);
        let flags = format!("--checker broken.py --protocol {protocol} --time-limit 200ms");
        folder
            .run(&format!("verify --solver right.py {flags}"))
            .exits(1)
            .gives("error")
            .says(message);
    }
    let mistyped = folder.run("verify --solver right.py --checker 'python3 gone.py'");
    mistyped.refuses("there is no file gone.py");
    folder.write(&[("broken.py", "if")]);
    folder.run("verify --solver right.py --checker broken.py").refuses("cannot build the checker");
}

/// The lines and the statuses are those of testlib's `quitf(_pc(N), …)` and `quitp`.
#[test]
fn only_full_marks_from_testlib_are_accepted() {
    let folder = split();
    for (line, status, verdict) in [
        ("partially correct (0) scored", 0, "WA"),
        ("partially correct (3) scored", 3, "WA"),
        ("partially correct (42) scored", 42, "WA"),
        ("partially correct (100) scored", 100, "AC"),
        ("partially correct (200) scored", 200, "error"),
        ("points 0.0 scored", 7, "WA"),
        ("points 0.5 scored", 7, "error"),
        ("unexpected eof ", 8, "WA"),
    ] {
        let checker = format!("import sys\nprint('{line}', file=sys.stderr)\nexit({status})");
        folder.write(&[("points.py", &checker)]);
        folder.run("verify --solver right.py --checker points.py").gives(verdict);
    }
}

#[test]
fn an_exception_that_a_checker_caught_is_no_crash() {
    let folder = split();
    for (protocol, status) in [("kattis", 43), ("testlib", 2)] {
        let code =
            format!("import traceback\ntry: 1 / 0\nexcept: traceback.print_exc()\nexit({status})");
        folder.write(&[("caught.py", &code)]);
        let flags = format!("--checker caught.py --protocol {protocol}");
        folder.run(&format!("verify --solver right.py {flags}")).gives("WA");
    }
}

#[test]
fn a_checker_that_reads_a_missing_answer_gives_no_verdict() {
    let folder = split();
    std::fs::remove_file(folder.path("1.out")).unwrap();
    let start = "import sys\ntotal, said, answer = (open(f).read().split() for f in sys.argv[1:])";
    for (rejection, solver, verdict) in [
        ("said != answer", "right.py", "error"),
        ("any(a != b for a, b in zip(said, answer))", "wrong.py", "error"),
        ("int(answer[0]) == 0", "right.py", "error"),
        ("sum(map(int, said)) != int(total[0])", "right.py", "AC"),
        ("sum(map(int, said)) != int(total[0])", "wrong.py", "WA"),
    ] {
        folder.write(&[("check.py", &format!("{start}\nexit({rejection})"))]);
        let run =
            folder.run(&format!("verify --solver {solver} --checker check.py")).gives(verdict);
        assert_eq!(run.text.contains("answer is missing"), verdict == "error", "{}", run.text);
    }
}
