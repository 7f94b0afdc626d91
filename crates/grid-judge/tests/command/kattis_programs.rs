//! How the programs of a Kattis package are built and run.

use crate::kattis::{groups, package};
use crate::support::{MAX, SUM};

const LATER: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 9}\n";

/// Gives the solver its own output back, once. It must then print the answer again.
const TWO_PASSES: &str = "\
import os, sys
given, answer, feedback = sys.argv[1:]
if 'interactive' in os.listdir(): print(open(given).read(), flush=True)
said = input()
if said != open(answer).read().strip(): exit(43)
if not os.path.exists(feedback + 'seen'):
    open(feedback + 'seen', 'w')
    print(said, 0, 0, file=open(feedback + 'nextpass.in', 'w'))
exit(42)";

#[test]
fn a_validator_may_ask_for_further_passes() {
    let folder = package(&format!("{LATER}type: multi-pass"));
    let first_only = "a, b, *more = map(int, input().split())\nprint(a + b + len(more))";
    folder.write(&[("output_validator/main.py", TWO_PASSES), ("../first.py", first_only)]);
    let judge = |flags| folder.run(&format!("verify --case sample {flags}"));
    judge("").exits(0).gives("AC");
    judge("--solver ../max.py").gives("WA").says("in pass 1");
    judge("--solver ../first.py").gives("WA").says("in pass 2");

    let metadata = format!("{LATER}type: [multi-pass, interactive]");
    folder.write(&[("problem.yaml", &metadata), ("output_validator/interactive", "")]);
    judge("").exits(0).gives("AC");
    judge("--solver ../first.py").gives("WA").says("in pass 2").says("interactor: 2 0 0");

    for (status, message) in [(42, "the limit of 2 passes"), (43, "but wrote nextpass.in")] {
        let asks =
            format!("import sys\nopen(sys.argv[3] + 'nextpass.in', 'w')\nprint(0)\nexit({status})");
        folder.write(&[("output_validator/main.py", &asks)]);
        judge("").exits(1).gives("error").says(message);
    }
}

#[test]
fn a_program_finds_its_own_files_and_a_solver_those_of_the_case() {
    let folder = package(LATER);
    let status = "exit(int(open('own/status').read()))";
    let reads = format!("open('table.txt', 'r+'), open('given.txt')\n{SUM}");
    folder.write(&[
        ("data/sample/1.files/given.txt", ""),
        ("submissions/accepted/table/__main__.py", &reads),
        ("submissions/accepted/table/table.txt", ""),
        ("output_validator/main.py", status),
        ("output_validator/own/status", "42"),
        ("input_validators/any/main.py", status),
        ("input_validators/any/own/status", "42"),
    ]);
    folder.run("verify --case sample").exits(0).gives("AC AC");
}

#[test]
fn submissions_yaml_says_how_to_build_and_what_the_validator_says() {
    let folder = package(LATER);
    let says = "import sys\nprint('got', input(), file=open(sys.argv[3] + 'judgemessage.txt', 'w'))\nexit(42)";
    let keys = "accepted/two: {entrypoint: start.py, language: python3, message: got 7}";
    folder.write(&[
        ("output_validator/says.py", says),
        ("submissions/accepted/two/main.py", "exit(1)"),
        ("submissions/accepted/two/start.py", SUM),
        ("submissions/accepted/two/other.rs", ""),
        ("submissions/submissions.yaml", keys),
    ]);
    folder.run("verify").exits(0).says("8 passed");
    folder.write(&[("submissions/accepted/two/start.py", MAX)]);
    folder.run("verify").exits(1).says("the validator should say \"got 7\"");
}

#[test]
fn a_problem_may_limit_the_languages_and_the_code() {
    let folder = package("languages: [cpp, java]");
    folder.run("verify --solver ../max.py").refuses("the problem takes only cpp, java");
    folder.write(&[("problem.yaml", "limits: {code: 1}"), ("../long.py", &"#".repeat(1025))]);
    folder.run("verify --solver ../long.py").refuses("1025 bytes of code, but the limit is 1024");
}

#[test]
fn constants_are_filled_in() {
    let folder = package(&format!("{LATER}constants: {{off: 1, slack: {{value: 0, wide: 1.50}}}}"));
    folder.write(&[
        (
            "submissions/accepted/sum.py",
            "print({{off}} + {{slack}} + sum(map(int, input().split())))",
        ),
        (
            "data/sample/test_group.yaml",
            "output_validator_args: [float_tolerance, '{{slack.wide}}']",
        ),
    ]);
    folder.run("verify").gives("AC WA WA WA");
}

#[test]
fn a_packages_own_grader_gives_the_scores() {
    let folder = package("type: scoring");
    let grader = "import sys\nprint('AC', sys.stdin.read().split().count(sys.argv[1]) * 10)";
    folder.write(&[
        ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("data/secret/hard/testdata.yaml", "grading: custom\ngrader_flags: WA"),
    ]);
    folder.run("verify").refuses("needs one program in graders/");
    folder.write(&[("graders/count.py", grader)]);
    assert_eq!(
        groups(&folder, "../max.py")[2..],
        ["secret/hard AC 10.0", "secret AC 11.0", "total AC 11.0"]
    );
}
