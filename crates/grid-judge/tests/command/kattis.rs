//! Kattis packages. Expected scores are worked out from the format's specification.

use serde_json::json;

use crate::support::{Folder, MAX, SUM};

const CASES: [(&str, &str); 9] = [
    ("data/sample/1.in", "1 1\n"),
    ("data/sample/1.ans", "2\n"),
    ("data/secret/easy/1.in", "0 3\n"),
    ("data/secret/easy/1.ans", "3\n"),
    ("data/secret/hard/1.in", "0 5\n"),
    ("data/secret/hard/1.ans", "5\n"),
    ("data/secret/hard/2.in", "2 5\n"),
    ("data/secret/hard/2.ans", "7\n"),
    ("submissions/accepted/sum.py", SUM),
];

pub(crate) fn package(metadata: &str) -> Folder {
    let folder = Folder::with(&CASES);
    folder.write(&[("problem.yaml", metadata), ("../max.py", MAX)]);
    folder
}

/// The groups of a run's JSON report, as `name verdict score`.
pub(crate) fn groups(folder: &Folder, solver: &str) -> Vec<String> {
    let report = folder.run(&format!("verify --solver {solver} --time-limit 9s --json -")).json();
    let groups = report["groups"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    groups.map(|g| format!("{} {} {}", text(&g["name"]), text(&g["verdict"]), g["score"])).collect()
}

#[test]
fn each_submission_must_get_the_verdict_of_its_folder() {
    let folder = package("name: Sum\nlimits:\n  memory: '512'\n  frobnicate: 1");
    folder.write(&[
        ("data/sample/1.out", "what the statement shows"),
        ("data/invalid_input/1.in", "x"),
        ("submissions/wrong_answer/max.py", MAX),
        ("submissions/run_time_error/dies.py", "exit(1)"),
        ("submissions/accepted/sum.hs", "main = pure ()"),
    ]);
    let before = folder.listing();
    folder
        .run("verify")
        .exits(0)
        .says("12 passed, 0 failed")
        .says("the time limit is 1 s, worked out")
        .says("skipped accepted/sum.hs")
        .says("left out data/invalid_input")
        .says("left out the key `frobnicate`")
        .says("wrong_answer/max.py gets WA, as expected");
    assert_eq!(folder.listing(), before);

    folder.write(&[("submissions/wrong_answer/sum.py", SUM), ("submissions/accepted/max.py", MAX)]);
    folder.write(&[("submissions/accepted/broken.py", "if")]);
    let run = folder.run("verify -q --time-limit 9s").exits(1).gives("WA WA error error");
    run.says("total by wrong_answer/sum.py\n  why: it should get WA").says("compile error");
}

#[test]
fn a_zipped_package_is_judged_too() {
    let folder = Folder::with(&[]);
    let names = CASES.map(|(name, _)| format!("sum/{name}"));
    let mut files = Vec::from_iter(names.iter().zip(CASES).map(|(name, case)| (&**name, case.1)));
    files.extend([("sum/problem.yaml", ""), ("sum/generators/common.h", "-> ../../../common.h")]);
    folder.zip("sum.kpp", &files);
    let report = folder.run("verify sum.kpp --json -").exits(0).json();
    assert_eq!(report["cases"][1]["name"], "secret/easy/1");
    assert_eq!(report["cases"][1]["solver"], "accepted/sum.py");
    assert_eq!(report["groups"], json!(null));
}

#[test]
fn the_time_limit_is_stated_or_follows_from_the_slowest_accepted_run() {
    let slow = format!("import time\nwhile time.process_time() < 0.26: pass\n{SUM}");
    let folder = Folder::with(&CASES[..2]);
    folder.write(&[("submissions/accepted/slow.py", &slow)]);
    folder.write(&[("problem.yaml", "limits: {time_multiplier: 4}")]);
    folder.run("verify").exits(0).says("the time limit is 2 s");
    folder.write(&[("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 0.1}")]);
    folder.run("verify").gives("TLE").says("the limit is 100 ms");
    folder.write(&[("problem.yaml", ""), (".timelimit", "0.15\n")]);
    folder.run("verify").gives("TLE").says("the limit is 150 ms");
}

#[test]
fn validators_get_the_flags_of_the_problem_and_of_the_group() {
    let folder = package("validator_flags: float_absolute_tolerance 1.5");
    let judge = || folder.run("verify --solver ../max.py --time-limit 9s");
    judge().gives("AC AC AC WA");
    folder.write(&[("problem.yaml", "")]);
    folder.write(&[("data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.3")]);
    judge().gives("WA AC AC AC");

    let validator =
        "import sys\nexit(42 if sys.argv[4:] == ['a', 'float_tolerance', '0.3'] else 43)";
    folder.write(&[("output_validators/flags/main.py", validator)]);
    judge().gives("WA AC AC AC").says("has no `validation: custom`");
    folder.write(&[("problem.yaml", "validation: custom\nvalidator_flags: a")]);
    judge().gives("WA AC AC AC").says("the checker says");

    let small = "import sys\nexit(42 if not sys.argv[1:] or '2' not in input() else 43)";
    folder.write(&[("input_validators/small.py", small)]);
    folder.write(&[("data/secret/hard/testdata.yaml", "input_validator_flags: small")]);
    folder.run("verify").refuses("data/secret/hard/2.in is not a valid input");
}

#[test]
fn legacy_groups_are_graded() {
    let folder = package("type: scoring");
    folder.write(&[
        ("data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample"),
        ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"),
        ("data/secret/easy/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
        ("data/secret/hard/testdata.yaml", "accept_score: 35\ngrader_flags: sum"),
        ("submissions/partially_accepted/max.py", MAX),
    ]);
    assert_eq!(
        groups(&folder, "../max.py"),
        [
            "sample WA 0.0",
            "secret/easy AC 30.0",
            "secret/hard WA 0.0",
            "secret AC 30.0",
            "total AC 30.0"
        ]
    );
    folder.run("verify --time-limit 9s").exits(0).says("scores 100  sum/total by accepted/sum.py");
    folder.write(&[("submissions/partially_accepted/max.py", SUM)]);
    folder.run("verify --time-limit 9s").exits(1).says("it has the best score, 100");
}

#[test]
fn later_groups_are_aggregated_and_may_depend_on_others() {
    let folder = package("problem_format_version: 2025-09\ntype: [scoring]\nname: {en: Sum}");
    folder.write(&[
        ("data/secret/easy/test_group.yaml", "max_score: 40"),
        ("data/secret/hard/test_group.yaml", "max_score: 60\nscore_aggregation: sum"),
    ]);
    assert_eq!(
        groups(&folder, "../max.py")[1..4],
        ["secret/easy AC 40.0", "secret/hard WA 30.0", "secret WA 70.0"]
    );

    let expectations = "partial/*.{py,cpp}:\n  score: 70\n  secret/easy:\n    permitted: [AC]";
    folder.write(&[
        ("submissions/partial/max.py", MAX),
        ("submissions/submissions.yaml", expectations),
    ]);
    folder.run("verify --time-limit 9s").exits(0).says("partial/max.py gets WA, as expected");
    folder.write(&[("data/secret/easy/test_group.yaml", "max_score: 40\nrequire_pass: sample")]);
    folder
        .run("verify --time-limit 9s")
        .exits(1)
        .says("it scores 30 in total, but should score 70");

    // The hard group is not run, since the one that it requires was not.
    let requires = |name| format!("max_score: 60\nscore_aggregation: sum\nrequire_pass: {name}");
    folder.write(&[("data/secret/hard/test_group.yaml", &requires("secret/easy"))]);
    assert_eq!(groups(&folder, "../max.py")[2], "secret/hard WA 0.0");
    folder.write(&[("data/secret/hard/test_group.yaml", &requires("easy"))]);
    folder.run("verify --time-limit 9s").exits(1).says("\"easy\", which is no earlier group");
    folder.write(&[("data/secret/hard/test_group.yaml", &requires("sample"))]);

    let half = "import sys\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\nexit(42)";
    folder.write(&[("output_validator/half.py", half)]);
    assert_eq!(groups(&folder, "../max.py")[2], "secret/hard AC 30.0");
}

#[test]
fn a_case_may_give_the_solver_arguments_but_not_its_folder() {
    let folder = Folder::with(&CASES[..2]);
    let solver = "import os, sys\nprint(sys.argv[1], *os.listdir())";
    folder.write(&[
        ("problem.yaml", ""),
        ("data/sample/1.yaml", "args: [2]"),
        ("../echo.py", solver),
    ]);
    folder.run("verify --solver ../echo.py --time-limit 9s").exits(0).gives("AC");
}

#[test]
fn an_interactive_package_is_judged_by_its_validator() {
    let validator = "\
import sys
print(open(sys.argv[1]).read(), end='', flush=True)
exit(42 if input() == open(sys.argv[2]).read().strip() else 43)";
    let folder = package("validation: custom interactive");
    folder.write(&[
        ("output_validators/talk.py", validator),
        ("submissions/wrong_answer/max.py", MAX),
    ]);
    folder.run("verify --time-limit 9s").exits(0).says("8 passed");
    folder.run("verify --solver ../max.py --time-limit 9s").says("| interactor: 2 5\n");
}

#[test]
fn what_is_broken_or_would_change_a_verdict_is_refused_by_name() {
    for (file, contents, message) in [
        ("problem.yaml", "name: [", "problem.yaml: "),
        ("problem.yaml", "just text", "problem.yaml: invalid type"),
        ("problem.yaml", "limits: {memory: -1}", "problem.yaml: limits.memory"),
        ("problem.yaml", "limits: {time_limit: .nan}", "\".nan\" is not a number at line 1"),
        ("problem.yaml", "problem_format_version: 2031-01", "\"2031-01\" is not supported"),
        ("problem.yaml", "type: submit-answer", "`submit-answer` are not supported"),
        ("problem.yaml", "type: multi-pass", "asks for an output validator"),
        ("domjudge-problem.ini", "special_compare = float", "`special_compare` is not supported"),
        ("data/testdata.yaml", "scoring: {score: 1}", "`scoring` is not supported"),
        ("data/secret/9.ans", "", "9.ans has no .in file"),
        ("data/more/1.ans", "", "more holds cases that would not be judged"),
        ("static_validator/a.py", "", "static_validator holds a judge of source code"),
        ("submissions/submissions.yaml", "accepted: {score: 1}", "`score` is only for"),
        ("problem.yaml", "validation: custom", "asks for an output validator"),
        ("problem.yaml", "validator_flags: ignore_case", "has no flag \"ignore_case\""),
        ("data/testdata.yaml", "on_reject: stop", "testdata.yaml: on_reject: unknown variant"),
        ("data/secret/9.in", "", "9.in has no .ans file"),
        ("data/secret/9.files/a", "", "9.files has no .in file"),
        ("include/cpp/driver.h", "", "include holds code"),
    ] {
        let folder = package("");
        folder.write(&[(file, contents)]);
        folder.run("verify").refuses(message);
    }
}

#[test]
fn a_legacy_folder_is_held_to_the_overall_verdict() {
    let folder = package("");
    let wrong_then_crashes = "a, b = map(int, input().split())\nprint(b // a)";
    folder.write(&[("submissions/wrong_answer/div.py", wrong_then_crashes)]);
    folder.run("verify --time-limit 9s").exits(0).says("div.py gets WA and RE, as expected");
    folder.write(&[("data/sample/1.ans", "1\n")]);
    std::fs::remove_dir_all(folder.path("submissions/accepted")).unwrap();
    folder.run("verify --time-limit 9s").exits(1).says("it should not get RE on secret/easy/1");
}

#[test]
fn requirements_on_some_cases_bound_the_time_limit() {
    let slow = format!("import time\nwhile time.process_time() < 0.26: pass\n{SUM}");
    let folder = package("problem_format_version: 2025-09\nlimits: {time_resolution: 0.5}");
    let expect = |keys: &str| {
        let file = ("submissions/submissions.yaml", &*format!("other: {keys}"));
        folder.write(&[("submissions/other/slow.py", &slow), file]);
        folder.run("verify --solver ../max.py --case sample")
    };
    expect("{sample: {permitted: [AC]}}").says("the time limit is 1 s");
    expect("{sample: {use_for_time_limit: lower}}").says("the time limit is 1 s");
    expect("{sample: {permitted: [AC], use_for_time_limit: false}}").says("limit is 500 ms");
    folder.write(&[("submissions/other/slow.py", SUM)]);
    folder.write(&[("submissions/submissions.yaml", "other: {use_for_time_limit: upper}")]);
    folder.run("verify --time-limit 9s").exits(1).says("it should get TLE on some case");
}

#[test]
fn what_real_packages_write_is_read() {
    let folder = package("");
    let validator =
        "import sys\nexit(42 if sys.argv[4:] == ['1e9', '1.50', '0x1', '1e-6'] else 43)";
    folder.write(&[
        ("problem.yaml", "type: scoring\nname: {en: 2048}\nvalidation: custom\nvalidator_flags: [1e9, 1.50, 0x1]"),
        ("domjudge-problem.ini", "; timelimit = 1\r\ntimelimit\t=\t'9' ; seconds\r\n"),
        ("data/testdata.yaml", "grader_flags: no_errors\noutput_validator_flags: 1e-6"),
        ("data/secret/9.IN", "1 1\n"),
        ("data/secret/9.ANS", "2\n"),
        ("output_validators/flags.py", validator),
        ("output_validators/codes.h", ""),
        ("output_validators/check.ctd.template", ""),
    ]);
    let run = folder.run("verify").exits(0).says("5 passed");
    assert!(!run.text.contains("note:"), "{}", run.text);
}

#[test]
#[cfg(unix)]
fn only_a_link_among_the_cases_must_stay_in_the_package() {
    let folder = package("");
    folder.write(&[("generators/README", "")]);
    std::os::unix::fs::symlink("/nowhere", folder.path("generators/common.h")).unwrap();
    std::os::unix::fs::symlink("../../../max.py", folder.path("submissions/accepted/max.py"))
        .unwrap();
    folder.run("verify --time-limit 9s --case secret/easy").exits(0).gives("AC AC");
    std::os::unix::fs::symlink("../../../max.py", folder.path("data/sample/2.in")).unwrap();
    folder.run("verify").refuses("data/sample/2.in leads out of the package");
}
