//! Other systems' packages, brought into the workspace by `new --from` and `add`.

use crate::files_in;
use crate::support::Sandbox;

/// Accepts any two numbers whose sum is the input, and no less than its flag.
const VALIDATOR: &str = "\
import sys
from numbers_in import numbers_in
parts = numbers_in(sys.stdin)
is_right = [sum(parts)] == numbers_in(open(sys.argv[1])) and min(parts) >= int(sys.argv[4])
sys.exit(42 if is_right else 43)";

fn with_kattis_package(metadata: &str) -> Sandbox {
    let sandbox = Sandbox::with_puppet("");
    for (path, contents) in [
        ("problem.yaml", metadata),
        ("data/sample/1.in", "5\n"),
        ("data/sample/1.ans", "1 4\n"),
        ("data/sample/1.out", "for the statement\n"),
        ("data/secret/big/1.in", "9\n"),
        ("data/secret/big/1.ans", "1 8\n"),
        ("data/invalid_input/1.in", "x\n"),
        ("submissions/accepted/one.py", "print(1, int(input()) - 1)"),
    ] {
        sandbox.write(&format!("split/{path}"), contents);
    }
    sandbox
}

#[test]
fn a_package_is_judged_by_its_own_tools_once_it_is_gone() {
    let sandbox = with_kattis_package(
        "name: Split\nvalidation: custom\nvalidator_flags: 1\nlimits: {memory: 300, time_limit: 7}",
    );
    sandbox.write("split/output_validators/sum/main.py", VALIDATOR);
    let module = "def numbers_in(file): return list(map(int, file.read().split()))";
    sandbox.write("split/output_validators/sum/numbers_in.py", module);
    sandbox.xtask(&["new", "halves", "--language", "python", "--from", "split"]).exits(0);
    std::fs::remove_dir_all(sandbox.root.join("split")).unwrap();
    sandbox.xtask(&["list"]).says("Split").says("7 s").says("300 MiB");

    sandbox.write("testdata/halves/main.py", "print(2, int(input()) - 2)");
    let both = ["AC halves/samples/1", "AC halves/judge/big-1"];
    sandbox.xtask(&["verify", "halves", "--accept"]).exits(0).gives(&both);
    sandbox.write("testdata/halves/main.py", "print(0, input())");
    sandbox.xtask(&["verify", "halves/samples"]).gives(&["WA halves/samples/1"]);
    sandbox.write("gen.py", "print(3)");
    let stress = sandbox.xtask(&["stress", "halves", "--generator", "gen.py", "--cases", "1"]);
    stress.exits(1).says("the reference's answer:\n    | 1 2");
}

#[test]
fn the_default_validators_flags_come_along_unless_groups_differ() {
    let sandbox =
        with_kattis_package("validator_flags: float_tolerance 0.1\nlimits: {time_limit: 7}");
    sandbox.xtask(&["new", "near", "--language", "python", "--from", "split"]).exits(0);
    sandbox.write("testdata/near/main.py", "print(1.05, int(input()) - 1)");
    sandbox.xtask(&["verify", "near", "--accept"]).exits(0).says("2 passed");

    sandbox.write("split/data/secret/testdata.yaml", "output_validator_flags: case_sensitive");
    let refused = sandbox.xtask(&["new", "other", "--language", "python", "--from", "split"]);
    refused.exits(1).says("validator flags that other cases lack");
    assert!(!sandbox.exists("testdata/other"));
}

#[test]
fn a_time_limit_that_cannot_be_worked_out_is_not_made_up() {
    let sandbox = with_kattis_package("name: Split");
    let new = |name: &str| sandbox.xtask(&["new", name, "--language=python", "--from=split"]);
    new("timed").exits(0);
    sandbox.remove("split/submissions/accepted/one.py");
    new("untimed").exits(1).says("set limits.time_limit");
    assert!(!sandbox.exists("testdata/untimed"));
}

#[test]
fn a_kattis_answer_is_the_ans_file_and_invalid_inputs_are_no_cases() {
    let sandbox = with_kattis_package("");
    sandbox.xtask(&["add", "play", "split", "--to", "whole"]).exits(0);
    let names = Vec::from_iter(files_in(&sandbox.root.join("testdata/play/whole")).into_keys());
    assert_eq!(names, ["1.in", "1.out", "big-1.in", "big-1.out"]);
    assert_eq!(sandbox.read("testdata/play/whole/1.out"), "1 4\n");

    sandbox.xtask(&["add", "play", "split/data", "--to", "data"]).exits(0).says("2 added");
    assert_eq!(sandbox.read("testdata/play/data/sample-1.out"), "1 4\n");
}

#[test]
fn a_case_with_capital_extensions_is_judged() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("testdata/play/judge/UP.IN", "say 1");
    sandbox.write("testdata/play/judge/UP.OUT", "2");
    sandbox.judge_puppet(&[]).exits(1).gives(&["WA play/judge/UP"]);
}
