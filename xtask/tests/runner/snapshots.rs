//! The life of a snapshot, and everything that must not get past one.

use crate::support::{Finished, Sandbox, PUPPET_SOURCE};

const INPUT: &str = "testdata/play/judge/1.in";
const SNAPSHOT: &str = "testdata/play/judge/1.snap";
const PENDING: &str = "testdata/play/judge/1.snap.new";

fn with_snapshot_of(input: &str) -> Sandbox {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write(INPUT, input);
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    sandbox
}

#[test]
fn new_then_accepted_then_changed_then_restored() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write(INPUT, "say 19");
    sandbox.xtask(&["verify"]).exits(1).gives(&["NEW play/judge/1"]).says("--accept").says("| +19");
    assert!(sandbox.exists(PENDING) && !sandbox.exists(SNAPSHOT));

    sandbox.xtask(&["verify", "--accept"]).exits(0).says("rest on a snapshot alone");
    assert_eq!(sandbox.read(SNAPSHOT), "---\nsource: testdata/snapshots.rs\n---\n19\n");
    assert!(!sandbox.exists(PENDING));

    sandbox.write(INPUT, "say 20");
    sandbox.xtask(&["verify"]).exits(1).gives(&["CHANGED play/judge/1"]).says("| -19\n    | +20");
    assert!(sandbox.read(PENDING).ends_with("20\n") && sandbox.read(SNAPSHOT).ends_with("19\n"));

    sandbox.write(INPUT, "say 19");
    sandbox.xtask(&["verify"]).exits(0);
    assert!(!sandbox.exists(PENDING), "a stale pending snapshot is deleted");
}

#[test]
fn what_insta_would_forgive_is_a_change() {
    let sandbox = with_snapshot_of("say 1");
    for input in [
        r"say \n1",
        r"say ---\n1",
        r"say 1\n",
        "say 1 ",
        r"say 1\r",
        "byte 49",
        "say 1\nmutter note",
    ] {
        sandbox.write(INPUT, input);
        sandbox.xtask(&["verify"]).exits(1).gives(&["CHANGED play/judge/1"]);
    }
}

#[test]
fn a_change_is_shown_even_in_trailing_space_or_far_along_a_line() {
    let long = "7".repeat(500);
    let sandbox = with_snapshot_of(&format!("say {long}1\nsay 2"));
    sandbox.write(INPUT, format!("say {long}9\nsay 2 "));
    sandbox.xtask(&["verify"]).says(r#"7779\n""#).says(r"+2\x20");
}

#[test]
fn a_wrong_answer_or_a_crash_never_becomes_a_snapshot() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write(INPUT, "say 2");
    sandbox.write("testdata/play/judge/2.in", "say 1\nexit 1");
    sandbox.xtask(&["verify"]).exits(1);
    assert!(sandbox.exists(PENDING));
    sandbox.write("testdata/play/judge/1.out", "1");
    sandbox.xtask(&["verify", "--accept"]).exits(1).gives(&["WA play/judge/1", "RE play/judge/2"]);
    assert!(![SNAPSHOT, PENDING, "testdata/play/judge/2.snap"]
        .iter()
        .any(|path| sandbox.exists(path)));
}

#[test]
fn no_environment_variable_turns_a_failure_into_a_pass() {
    let sandbox = with_snapshot_of("say 1");
    sandbox.write(INPUT, "say 2");
    for (variable, value) in [
        ("INSTA_FORCE_PASS", "1"),
        ("INSTA_UPDATE", "always"),
        ("INSTA_UPDATE", "force"),
        ("INSTA_UPDATE", "no"),
        ("INSTA_FORCE_UPDATE", "1"),
        ("CI", "true"),
    ] {
        Finished::of(sandbox.command(&["verify"]).env(variable, value)).exits(1);
        assert!(sandbox.read(SNAPSHOT).ends_with("1\n"), "{variable}");
        sandbox.remove(PENDING);
    }
}

#[test]
fn corrupt_snapshots_fail_with_the_remedy() {
    // The output is empty, which is what a lenient reader would find in most of these.
    let sandbox = with_snapshot_of("");
    for corrupt in [
        &b""[..],
        b"<<<<<<< HEAD\n",
        b"---\n: [\n---\n",
        b"---\nsource: x\n---\n\xff",
        b"---\nsource: x\n",
    ] {
        sandbox.write(SNAPSHOT, corrupt);
        sandbox.xtask(&["verify"]).exits(1).says("corrupt").says("restore it").says("--accept");
        sandbox.judge_puppet(&[]).exits(1).says("1.snap is corrupt");
    }
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    sandbox.xtask(&["verify"]).exits(0);
}

#[test]
fn files_without_a_case_and_cases_without_a_problem_fail() {
    let sandbox = with_snapshot_of("say 1");
    sandbox.write("testdata/play/judge/gone.snap", sandbox.read(SNAPSHOT));
    sandbox.write("testdata/play/judge/stale.snap.new", "");
    sandbox.write("testdata/renamed/1.in", "");
    sandbox
        .xtask(&["verify", "--accept", "--json=r.json"])
        .exits(1)
        .gives(&["AC play/judge/1", "error play/judge/gone", "error renamed/1"])
        .says("gone.snap has no case; delete it")
        .says("1 passed, 2 failed");
    assert_eq!(sandbox.json("r.json")["errors"][0]["name"], "judge/gone");
    assert!(sandbox.exists("testdata/play/judge/gone.snap"));
    assert!(!sandbox.exists("testdata/play/judge/stale.snap.new"));
    sandbox.judge_puppet(&[]).exits(0);
    sandbox.write("testdata/play/judge/lone.out", "1");
    sandbox.judge_puppet(&[]).exits(1).says("lone.out has no case");
}

#[test]
fn names_that_insta_would_confuse_have_their_own_snapshots() {
    let sandbox = Sandbox::with_puppet("");
    let names = ["a/b", "a__b", "a.b", "a.c", "c/b"];
    for name in names {
        sandbox.write(&format!("testdata/play/{name}.in"), format!("say {name}"));
    }
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    for name in names {
        assert!(sandbox
            .read(&format!("testdata/play/{name}.snap"))
            .ends_with(&format!("\n{name}\n")));
    }
}

#[test]
fn another_solver_is_judged_by_the_snapshots_stdout_and_writes_none() {
    let sandbox = with_snapshot_of("say 1\nmutter a note");
    let long = "testdata/play/judge/2.in";
    sandbox.write(long, "count 5000");
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    assert!(sandbox
        .read("testdata/play/judge/2.snap")
        .contains("\n20\n=== cut: 23893 bytes, sha256 "));
    sandbox.write("crates/play/src/main.rs", "this does not even compile");
    sandbox.xtask(&["verify"]).exits(1).says("play does not compile");

    sandbox.write(INPUT, r"say 1 \r");
    sandbox.write(long, "count-crlf 5000");
    sandbox.judge_puppet(&[]).exits(0);

    sandbox.write(INPUT, "say 2");
    sandbox.write(long, "count 4999\nsay 5001");
    sandbox.write("testdata/play/judge/3.in", "say 1");
    sandbox
        .judge_puppet(&[])
        .gives(&["WA play/judge/1", "WA play/judge/2", "error play/judge/3"])
        .says("nothing to judge by");
    assert!(!sandbox.exists(PENDING) && !sandbox.exists("testdata/play/judge/3.snap.new"));
}

#[test]
fn accept_applies_pending_snapshots_or_none() {
    let sandbox = with_snapshot_of("say 1");
    sandbox.xtask(&["accept"]).exits(1).says("no case in testdata has a .snap.new");
    sandbox.write(INPUT, "say 2");
    sandbox.xtask(&["verify"]).exits(1);

    sandbox.write("testdata/play/judge/2.in", "");
    sandbox.write("testdata/play/judge/2.snap.new", "half");
    sandbox.xtask(&["accept"]).exits(1).says("2.snap.new: it is corrupt");
    assert!(sandbox.exists(PENDING));

    sandbox.remove("testdata/play/judge/2.in");
    sandbox.write("testdata/play/judge/1.out", "3");
    sandbox.xtask(&["accept"]).exits(1).says("1.snap.new: the solver gets WA");

    sandbox.write("testdata/play/judge/1.out", "2");
    sandbox.xtask(&["accept"]).exits(0).says("accepted play/judge/1");
    sandbox.xtask(&["verify"]).exits(0);
}

#[test]
fn accept_takes_only_what_the_present_code_and_input_give() {
    let sandbox = Sandbox::empty();
    let main = "fn main() { print!(\"{}{}\", words::WORD, std::io::stdin().lines().count()) }";
    sandbox.problem("play", "[dependencies]\nwords.path = '../words'", main);
    sandbox.write("crates/words/Cargo.toml", "package = { name = 'words', edition = '2021' }");
    let set_word = |word: &str| {
        sandbox.write("crates/words/src/lib.rs", format!("pub const WORD: &str = {word:?};"));
    };
    set_word("good");
    sandbox.write(INPUT, "");
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    let good = sandbox.read(SNAPSHOT);

    // Another branch changes the library, and a checkout leaves its pending snapshot behind.
    set_word("other");
    sandbox.xtask(&["verify"]).exits(1);
    set_word("good");
    sandbox.xtask(&["accept"]).exits(1).says("1.snap.new: it is not what the solver prints");
    set_word("other");
    sandbox.write(INPUT, "one line");
    sandbox.xtask(&["accept"]).exits(1).says("accepted nothing");
    assert_eq!(sandbox.read(SNAPSHOT), good);

    // As if it came from CI: nothing is built, and its lines end as on Windows.
    sandbox.write(INPUT, "");
    sandbox.write(PENDING, sandbox.read(PENDING).replace('\n', "\r\n"));
    std::fs::remove_dir_all(sandbox.root.join("target")).unwrap();
    sandbox.xtask(&["accept"]).exits(0);
    assert_eq!(sandbox.read(SNAPSHOT), good.replace("good", "other"));
}

#[test]
fn a_generated_input_that_changed_is_not_blamed_on_the_solver() {
    let sandbox = Sandbox::with_puppet("");
    let generator = "crates/play/examples/play-generator.rs";
    sandbox.write(generator, PUPPET_SOURCE);
    for name in ["1", "answered"] {
        sandbox.write(&format!("testdata/play/judge/{name}.gen"), "'say say 7'");
    }
    sandbox.write("testdata/play/judge/answered.out", "7");
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    sandbox.commit();

    sandbox.write(generator, "fn main() { println!(\"say 8\") }");
    let run = sandbox.xtask(&["verify"]).exits(1).says("why: the input changed");
    let run = run.gives(&["CHANGED play/judge/1", "error play/judge/answered"]);
    run.says("renew the case's answer").never_says("--accept").never_says("output differs");
    assert!(!sandbox.exists(PENDING));
    sandbox.judge_puppet(&[]).gives(&["error play/judge/1", "error play/judge/answered"]);

    let recorded = sandbox.read(SNAPSHOT);
    sandbox.write(SNAPSHOT, "---\nsource: testdata/snapshots.rs\n---\n7\n");
    sandbox.xtask(&["verify", "play/judge/1"]).says("the generated input or the output changed");
    // The same output, from yet another input.
    sandbox.write(generator, "fn main() { println!(\"sleep 0\\nsay 8\") }");
    sandbox.xtask(&["accept"]).exits(1).says("it was made from another input");

    sandbox.write(SNAPSHOT, recorded);
    sandbox.xtask(&["verify", "play/judge/1", "--accept"]).exits(0).says("an input that changed");
    sandbox.xtask(&["verify", "play/judge/1"]).exits(0);
}

#[test]
fn a_digest_gives_no_verdict_where_there_is_a_tolerance() {
    let sandbox = Sandbox::with_puppet("compare.float = 1e-3");
    sandbox.write(INPUT, "count 300\nsay 0.5");
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    sandbox.judge_puppet(&[]).exits(0);
    sandbox.write(INPUT, "count 300\nsay 0.5001");
    sandbox.judge_puppet(&[]).gives(&["error play/judge/1"]).says("allows no tolerance");
}

#[test]
fn a_first_run_with_right_answers_is_a_line_for_each_and_one_command() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("judge/1", "say 1", "1");
    sandbox.case("judge/2", "say 2", "2");
    let run = sandbox.xtask(&["verify", "play/judge"]).exits(1);
    let run = run.gives(&["NEW play/judge/1", "NEW play/judge/2"]).says("(right, but it has no");
    let lines = Vec::from_iter(run.stdout.lines());
    assert_eq!(lines.len(), 5, "{run}");
    assert!(lines[2].starts_with("  No answer is wrong. 2 cases are right"), "{run}");
    assert_eq!(lines[3..], ["    cargo xtask verify play/judge --accept", "0 passed, 2 failed"]);
    assert!(sandbox.exists(PENDING));

    sandbox.case("judge/2", "say 2", "3");
    let run = sandbox.xtask(&["verify", "--fail-fast"]).exits(1).never_says("No answer is wrong");
    run.says("  failed: WA play/judge/2\n  Besides those, 1 case is right");
}

#[test]
fn a_problem_can_keep_stderr_out_of_its_snapshots() {
    let sandbox = with_snapshot_of("say 1\nmutter old");
    sandbox.write(INPUT, "say 1\nmutter new");
    sandbox.xtask(&["verify"]).gives(&["CHANGED play/judge/1"]);
    let pending = sandbox.read(PENDING);

    let manifest = "crates/play/Cargo.toml";
    sandbox.write(manifest, sandbox.read(manifest) + "snapshot = 'stdout'");
    sandbox.xtask(&["verify"]).exits(0);
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    assert!(sandbox.read(SNAPSHOT).ends_with("---\n1\n"));
    sandbox.write(PENDING, pending);
    sandbox.xtask(&["accept"]).exits(0);
    assert!(sandbox.read(SNAPSHOT).ends_with("---\n1\n"));

    sandbox.write(INPUT, "say 2\nmutter new");
    sandbox.xtask(&["verify"]).gives(&["CHANGED play/judge/1"]).never_says("+new");
}

#[test]
fn a_problem_can_do_without_snapshots_if_it_has_answers() {
    let sandbox = Sandbox::with_puppet("snapshot = 'none'");
    sandbox.case("judge/1", "say 1", "1");
    sandbox.write("testdata/play/judge/2.in", "say 2");
    sandbox.write("testdata/play/judge/2.snap", "---\nsource: x\n---\n2\n");
    sandbox.write(PENDING, "---\nsource: x\n---\n1\n");
    sandbox.xtask(&["accept"]).exits(1);
    for run in [sandbox.xtask(&["verify", "--accept"]), sandbox.judge_puppet(&[])] {
        run.gives(&["AC play/judge/1", "error play/judge/2"])
            .says("nothing to judge by")
            .says("the .snap files of these are not used: play/judge/2");
    }
    assert!(!sandbox.exists(SNAPSHOT) && !sandbox.exists(PENDING));
}
