//! Interactive problems: the solver guesses a number from 1 to 8, in at most four tries.

use crate::support::{each_at_once, Folder};

const INTERACTOR: &str = "\
import sys
secret = int(open(sys.argv[1]).read())
for _ in range(4):
    line = sys.stdin.readline()
    if not line.strip().isdigit(): sys.exit('no guess')
    print('=<>'[(int(line) > secret) + 2 * (int(line) < secret)], flush=True)
    if int(line) == secret:
        print(secret, file=open(sys.argv[2], 'w'))
        sys.exit(0)
sys.exit('too many guesses')";

const HALVING: &str = "\
low, high = 1, 8
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == '=': break
    low, high = (low, guess - 1) if reply == '<' else (guess + 1, high)
";

const COUNTING: &str = "\
for guess in range(1, 9):
    print(guess, flush=True)
    if input() == '=': break";

fn guessing() -> Folder {
    Folder::with(&[
        ("1.in", "7\n"),
        ("problem.toml", "interactor = 'interactor.py'\ntime-limit = '500ms'"),
        ("interactor.py", INTERACTOR),
        ("halving.py", HALVING),
        ("counting.py", COUNTING),
    ])
}

#[test]
fn a_failure_shows_the_conversation() {
    let folder = guessing();
    folder.run("verify --solver halving.py").exits(0).gives("AC");
    folder
        .run("verify --solver counting.py")
        .gives("WA")
        .says("the interactor says: too many guesses")
        .says("    | solver:     1\n    | interactor: >\n    | solver:     2\n");
}

#[test]
fn whoever_fails_first_decides() {
    let solvers = [
        ("exit(5)".to_owned(), "RE", "exited with status 5"),
        ("import os, time\nos.close(1)\ntime.sleep(0.5)\nos._exit(5)".to_owned(), "RE", "status 5"),
        ("import os, time\nos.close(1)\ntime.sleep(99)".to_owned(), "TLE", "slept"),
        ("import os, time\nos.close(1)\ntime.sleep(0.5)\nos._exit(0)".to_owned(), "WA", "no guess"),
        ("pass".to_owned(), "WA", "no guess"),
        ("print('x', flush=True)\nwhile True: pass".to_owned(), "WA", "no guess"),
        (format!("{HALVING}exit(5)"), "RE", "exited with status 5"),
        (format!("{HALVING}while True: pass"), "TLE", "ran out of time"),
        ("import os\nos.read(0, 1)".to_owned(), "TLE", "wait for each other; flush"),
    ];
    each_at_once(solvers, |(code, verdict, reason)| {
        let folder = guessing();
        folder.write(&[("solver.py", &code)]);
        folder.run("verify --solver solver.py").exits(1).gives(verdict).says(reason);
    });
}

#[test]
fn the_interactors_time_is_not_the_solvers() {
    let folder = guessing();
    let slow = format!("import time\nwhile time.process_time() < 0.7: pass\n{INTERACTOR}");
    folder.write(&[("interactor.py", &slow)]);
    folder.run("verify --solver halving.py").exits(0).gives("AC");
}

#[test]
fn an_interactor_that_fails_gives_no_verdict() {
    let faulty = ["input()\n1 / 0", "input()\nwhile True: pass", "import time\ntime.sleep(99)"];
    each_at_once(faulty, |code| {
        let folder = guessing();
        folder.write(&[("interactor.py", code)]);
        let run = folder.run("verify --solver halving.py --time-limit 200ms");
        run.exits(1).gives("error").says("the interactor interactor.py");
    });
}

#[test]
fn a_checker_may_have_the_last_word() {
    let folder = guessing();
    let checker = "import sys\nsys.exit('it was ' + open(sys.argv[2]).read())";
    let settings = "interactor = 'interactor.py'\nchecker = 'checker.py'";
    folder.write(&[("checker.py", checker), ("problem.toml", settings)]);
    folder.run("verify --solver halving.py").gives("WA").says("the checker says: it was 7");
}

#[test]
fn stress_needs_no_reference() {
    let folder = guessing();
    folder.write(&[("gen.py", "import sys\nprint(int(sys.argv[1]) % 8 + 1)")]);
    let stress =
        |solver| folder.run(&format!("stress --solver {solver} --generator gen.py --cases 8"));
    stress("halving.py").exits(0).says("no counterexample in 8 cases");
    stress("counting.py").exits(1).says("too many guesses").says("| solver:     4\n");
}
