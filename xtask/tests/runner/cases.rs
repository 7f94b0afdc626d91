//! Finding problems and cases, and what each kind of case requires.

use crate::support::{Finished, Sandbox, PUPPET_SOURCE};

#[test]
fn cases_run_in_natural_order_on_any_number_of_threads() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("samples/1", "sleep 200\nsay 1", "1");
    for name in ["judge/10", "judge/2", "judge/1", "judge/v1.5", "beyond/1", "invalid/1"] {
        sandbox.case(name, "say 1", "1");
    }
    let order = [
        "AC play/samples/1",
        "AC play/judge/1",
        "AC play/judge/2",
        "AC play/judge/10",
        "AC play/judge/v1.5",
    ];
    for jobs in ["1", "4"] {
        let run = sandbox.judge_puppet(&["-j", jobs]).exits(0).gives(&order);
        assert_eq!(run.stdout.lines().last(), Some("5 passed, 0 failed"));
    }
}

#[test]
fn targets_name_a_problem_a_folder_a_case_or_a_file() {
    let sandbox = Sandbox::with_puppet("");
    for name in ["samples/1", "judge/1", "judge/10"] {
        sandbox.case(name, "say 1", "1");
    }
    sandbox.judge_puppet(&["play/judge/"]).gives(&["AC play/judge/1", "AC play/judge/10"]);
    sandbox.judge_puppet(&["play/judge/1", "play/judge/1"]).gives(&["AC play/judge/1"]);
    sandbox.judge_puppet(&["play/samples/1.in"]).gives(&["AC play/samples/1"]);
    sandbox.judge_puppet(&["testdata/play/samples/1.in"]).gives(&["AC play/samples/1"]);
    sandbox.judge_puppet(&["crates/../testdata/play/samples"]).gives(&["AC play/samples/1"]);
    sandbox.judge_puppet(&["testdata/"]).says("3 passed");
    sandbox.judge_puppet(&["play", "play/judge/3"]).exits(1).says("found no case");
    sandbox.judge_puppet(&["ploy"]).exits(1).says("no problem \"ploy\"; did you mean play?");
}

#[test]
fn finding_no_case_is_an_error_and_wrong_usage_is_status_2() {
    let sandbox = Sandbox::with_puppet("");
    assert_eq!(sandbox.xtask(&["verify"]).exits(1).says("found no case").stdout, "");
    sandbox.xtask(&["verify", "--testdata", "nowhere"]).exits(1).says("nowhere is not a folder");
    for wrong in [
        ["-j", "0"],
        ["--time-limit", "soon"],
        ["--memory-limit", "64"],
        ["--accept", "--solver=x"],
    ] {
        sandbox.xtask(&[&["verify"], &wrong[..]].concat()).exits(2);
    }
}

#[test]
fn works_from_any_folder_with_paths_relative_to_it() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("crates/play/내 케이스/play/a.in", "say 1");
    sandbox.write("crates/play/내 케이스/play/a.ans", "\u{feff}1\r\n");
    let mut command = sandbox.command(&["verify", "--accept", "--testdata", "내 케이스"]);
    Finished::of(command.current_dir(sandbox.root.join("crates/play")))
        .exits(0)
        .gives(&["AC play/a"]);
    assert!(sandbox.exists("crates/play/내 케이스/play/a.snap"));
}

#[test]
fn arguments_are_words_and_the_solver_runs_in_the_case_folder() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("testdata/play/judge/data.txt", "from a file\n");
    sandbox.write("testdata/play/judge/1.args", "\u{feff}'say $HOME *'\r\n\"show data.txt\"\r\n");
    sandbox.write("testdata/play/judge/1.out", "$HOME *\nfrom a file\n");
    sandbox.write("testdata/play/judge/2.args", "'say");
    sandbox
        .judge_puppet(&[])
        .gives(&["AC play/judge/1", "error play/judge/2"])
        .says("2.args: a quote");
}

#[test]
fn a_generated_input_is_kept_for_a_failure_and_a_broken_generator_is_named() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("testdata/play/judge/big.gen", format!("'say say {}'", "7".repeat(3000)));
    sandbox.write("testdata/play/judge/big.out", "8");
    sandbox.judge_puppet(&[]).exits(1).says("play has no generator");

    sandbox.write("crates/play/examples/play-generator.rs", PUPPET_SOURCE);
    sandbox.write("testdata/play/judge/broken.gen", "'mutter no such size' 'exit 2'");
    let run = sandbox
        .judge_puppet(&[])
        .gives(&["WA play/judge/big", "error play/judge/broken"])
        .says("input, 3005 bytes, in target/xtask/inputs/play/judge/big.")
        .says("the generator exited with status 2\n    | no such size");
    let kept =
        |run: &str| run.split_once("bytes, in ").unwrap().1.lines().next().unwrap().to_owned();
    let first = kept(&run.stdout);

    // A case of the same name in another folder must not take the first one's file.
    sandbox.write("other/play/judge/big.gen", "'say say 7'");
    sandbox.write("other/play/judge/big.out", "8");
    let other = sandbox.judge_puppet(&["--testdata", "other"]).says("input, 6 bytes");
    assert_ne!(kept(&other.stdout).trim_end_matches(':'), first);
    assert_eq!(sandbox.read(&first).len(), 3005);
}

#[test]
fn invalid_input_must_be_refused_properly() {
    let sandbox = Sandbox::with_puppet("");
    let inputs = ["mutter bad\nexit 1", "say 0", "say 0\nmutter bad\nexit 1", "exit 1", "panic"];
    for (number, input) in (1..).zip(inputs) {
        sandbox.write(&format!("testdata/play/invalid/{number}.in"), input);
    }
    sandbox.xtask(&["verify", "--accept"]).exits(1).gives(&[
        "AC play/invalid/1",
        "WA play/invalid/2",
        "WA play/invalid/3",
        "WA play/invalid/4",
        "RE play/invalid/5",
    ]);
    assert!(sandbox
        .read("testdata/play/invalid/1.snap")
        .ends_with("=== stderr\nbad\n=== exit status 1\n"));
}

#[test]
fn the_manifest_chooses_the_comparison() {
    let rules = [
        ("", ["AC", "AC", "WA", "WA"]),
        ("compare = 'exact'", ["AC", "WA", "WA", "WA"]),
        ("compare = 'tokens'", ["AC", "AC", "AC", "WA"]),
        ("compare = { float = 1e-3 }", ["AC", "AC", "AC", "AC"]),
    ];
    for (setting, verdicts) in rules {
        let sandbox = Sandbox::with_puppet(setting);
        for (number, output) in (0..).zip(["1 0.5", r"1 0.5\r", r"\n1\n0.5", "1 0.5001"]) {
            sandbox.case(&number.to_string(), &format!("say {output}"), "1 0.5\n");
        }
        let expected = [0, 1, 2, 3].map(|number| format!("{} play/{number}", verdicts[number]));
        sandbox.judge_puppet(&[]).gives(&expected.each_ref().map(String::as_str));
    }
}

#[test]
fn a_checker_decides_and_its_own_failure_is_no_verdict() {
    let sandbox = Sandbox::with_puppet("compare = 'checker'");
    sandbox.case("1", "say 4", "2");
    sandbox.judge_puppet(&[]).exits(1).says("play has no checker");

    let checker = r#"fn main() {
        let files: Vec<_> = std::env::args().skip(1).flat_map(std::fs::read_to_string).collect();
        assert!(files[0].starts_with("say"));
        if files[1].trim().parse::<u32>().unwrap() % 2 == 1 {
            eprintln!("odd, unlike {:?}", files.get(2));
            std::process::exit(1);
        }
    }"#;
    sandbox.write("crates/play/examples/play-checker.rs", checker);
    sandbox.case("2", "say 3", "2");
    sandbox.write("testdata/play/3.in", "say 6");
    sandbox.write("testdata/play/4.in", "say six");
    sandbox
        .judge_puppet(&[])
        .gives(&["AC play/1", "WA play/2", "AC play/3", "error play/4"])
        .says("the checker says: odd, unlike Some(\"2\")")
        .says("the checker exited with status 101")
        .never_says("snapshot alone");
}

#[test]
fn ambiguous_cases_and_bad_manifests_are_named() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("1", "say 1", "1");
    sandbox.write("testdata/play/1.ans", "2");
    sandbox.case("2", "say 1", b"\xff\xfe1");
    sandbox
        .judge_puppet(&[])
        .exits(1)
        .says("1.out has a .ans file beside it")
        .says("2.out: it is not UTF-16LE");
    for (setting, cause) in [
        ("compare = 'fuzzy'", "fuzzy"),
        ("limit = 1", "limit"),
        ("compare.float = -1.0", "tolerance"),
    ] {
        Sandbox::with_puppet(setting).xtask(&["list"]).exits(1).says("play/Cargo.toml").says(cause);
    }
}

#[test]
fn a_case_in_another_layout_is_not_passed_over() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("judge/1", "say 1", "1");
    sandbox.write("testdata/play/notes.txt", "");
    for name in ["output2.txt", "2.out.txt", "1.sol", "out/2.txt", "02.a"] {
        let path = format!("testdata/play/judge/{name}");
        sandbox.write(&path, "2");
        sandbox.judge_puppet(&[]).exits(1).says(&format!("{path} looks like an answer"));
        sandbox.remove(&path);
    }
    sandbox.write("testdata/play/judge/1.args", "'show output.txt'");
    sandbox.write("testdata/play/judge/output.txt", "1");
    sandbox.judge_puppet(&[]).exits(0);
}

#[test]
fn list_shows_limits_and_counts_cases() {
    let sandbox = Sandbox::with_puppet("url = 'https://example.org/1'");
    sandbox.problem("other", "compare = { float = 1e-6 }", "");
    sandbox.case("samples/1", "", "");
    sandbox.write("testdata/play/beyond/flags.args", "");
    assert_eq!(
        sandbox.xtask(&["list"]).exits(0).stdout,
        "problem  time  memory   compare     cases  title  url\n\
         other    10 s  256 MiB  float 1e-6  0      놀이\n\
         play     10 s  256 MiB  lines       2      놀이   https://example.org/1\n"
    );
}
