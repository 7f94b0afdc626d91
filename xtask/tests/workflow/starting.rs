//! `init`, and the everyday commands in a workspace that has no crate of a problem.

use std::fs;

use crate::files_in;
use crate::support::Sandbox;

/// It is never fetched, since no crate is built.
const URL: &str = "https://host.example/gridwork.git";

fn without_rust() -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.xtask(&["init", ".", "--git", URL]).exits(0);
    for folder in ["crates/example", "testdata/example"] {
        fs::remove_dir_all(sandbox.root.join(folder)).unwrap();
    }
    sandbox
}

/// A problem `first` in Python, whose solver prints the first word of its input.
fn with_python() -> Sandbox {
    let sandbox = without_rust();
    sandbox.xtask(&["new", "first", "--language=python", "--stress"]).exits(0);
    sandbox
}

#[test]
fn init_replaces_nothing() {
    for taken in ["README.md", "xtask", ".github/workflows", "testdata/example/samples/1.out"] {
        let sandbox = Sandbox::bare();
        sandbox.write(taken, "mine");
        sandbox.xtask(&["init", ".", "--git", URL]).exits(1).says("would replace").says(taken);
        assert_eq!(Vec::from_iter(files_in(&sandbox.root).into_keys()), [taken]);
    }
}

#[test]
fn init_writes_the_revision_and_no_credentials() {
    let sandbox = Sandbox::bare();
    let url = URL.replace("//", "//me:hunter2@");
    sandbox.xtask(&["init", "a/b", "--git", &url, "--rev", "v1"]).exits(0).never_says("hunter2");
    let manifest = sandbox.read("a/b/Cargo.toml");
    assert_eq!(manifest.matches(&format!("git = \"{URL}\", rev = \"v1\"")).count(), 2);
    assert!(sandbox.read("a/b/.github/workflows/verify.yml").contains("-${{ runner.os }}\n"));
    sandbox.xtask(&["init", "c", "--rev", "v1"]).exits(2);
}

#[test]
fn the_wrong_folder_and_a_broken_manifest_change_nothing() {
    let sandbox = Sandbox::bare();
    let refuses = |advice: &str| {
        let before = files_in(&sandbox.root);
        for line in ["new a --language=cpp", "verify", "run a", "add a -", "reject", "bundle a"] {
            sandbox.xtask(&Vec::from_iter(line.split(' '))).exits(1).says(advice);
        }
        assert!(files_in(&sandbox.root) == before && !sandbox.exists("target"));
    };
    refuses("is in no workspace; go to the folder of your problems, or make one with");
    sandbox.write("Cargo.toml", "package.name = 'other'");
    sandbox.write("src/lib.rs", "");
    refuses("does not use Gridwork; go to");
    sandbox.write("Cargo.toml", "[package");
    refuses("mend the manifest");
}

#[test]
fn a_case_comes_from_stdin_and_needs_a_snapshot_only_without_an_answer() {
    let sandbox = with_python();
    assert_eq!(sandbox.piping("7 8\n", &["run", "first"]).exits(0).stdout, "7\n");
    sandbox.piping("-7 8\n", &["add", "first", "-", "--answer", "-7"]).exits(0);
    sandbox.xtask(&["verify"]).exits(0).says("1 passed");
    sandbox.piping("", &["add", "first", "-"]).exits(1).says("stdin is empty");
    sandbox.xtask(&["add", "first", "crates", "--answer=1"]).exits(1).says("from stdin");

    sandbox.piping("5\n", &["add", "first", "-", "--name=open"]).exits(0).says("no answer");
    sandbox.xtask(&["verify"]).exits(1).gives(&["AC first/judge/added", "NEW first/judge/open"]);
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    assert!(sandbox.exists("testdata/first/judge/open.snap"));
    assert!(!sandbox.exists("testdata/first/judge/added.snap"));

    sandbox.xtask(&["answers", "first"]).exits(1).says("the reference is not written yet");
    assert!(!sandbox.exists("testdata/first/judge/open.out"));
    sandbox.xtask(&["answers", "first", "--reference=testdata/first/main.py"]).exits(0);
    assert_eq!(sandbox.read("testdata/first/judge/open.out"), "5\n");
    sandbox.xtask(&["verify"]).exits(0).says("can be deleted: first/judge/open");
}

#[test]
fn an_answer_to_another_generated_input_is_no_fault_of_the_solver() {
    let sandbox = with_python();
    let generator = "testdata/first/generator.py";
    let answers = || sandbox.xtask(&["answers", "first", "--reference=testdata/first/main.py"]);
    sandbox.write("testdata/first/made.gen", "");
    sandbox.write(generator, "print(1)");
    answers().exits(0);
    sandbox.xtask(&["verify"]).exits(0).never_says("can be deleted");
    sandbox.write(generator, "print(2)");
    sandbox.xtask(&["verify"]).gives(&["error first/made"]).says("the input changed");

    // A digest is no answer.
    sandbox.remove("testdata/first/made.out");
    sandbox.xtask(&["verify"]).gives(&["NEW first/made"]);
    answers().exits(0);
    sandbox.write("testdata/first/made.out", "3\n");
    sandbox.xtask(&["verify"]).gives(&["WA first/made"]).never_says("stale");

    sandbox.remove("testdata/first/made.snap");
    sandbox.xtask(&["verify"]).gives(&["WA first/made"]).says("the answer is stale");
    sandbox.write("testdata/first/made.out", "2\n");
    sandbox.xtask(&["verify", "--accept"]).exits(0);
    sandbox.remove("testdata/first/made.out");
    sandbox.xtask(&["verify", "--debug"]).exits(1).says("nothing to judge by");
}

#[test]
fn patterns_choose_what_to_accept_and_reject_after_a_review() {
    let sandbox = with_python();
    sandbox.write("testdata/first/a.in", "1\n```\n\x1b[2J\n");
    sandbox.write("testdata/first/b.in", "2\n".repeat(21));
    sandbox.write("testdata/first/c.in", "3\n");
    sandbox.xtask(&["verify"]).exits(1);
    let review = sandbox.xtask(&["review"]).exits(0).never_says("input `testdata/first/b.in`");
    review.says("For the input `testdata/first/a.in`:\n\n````text\n1\n```\n\\x1b[2J\n````\n");

    sandbox.xtask(&["reject", "first/a", "first/d"]).exits(1).says("no case in testdata/first/d");
    assert_eq!(sandbox.xtask(&["accept", "first/a"]).exits(0).stdout, "accepted first/a\n");
    assert_eq!(sandbox.xtask(&["reject", "f*/b"]).exits(0).stdout, "rejected first/b\n");
    let mut kept = Vec::from_iter(files_in(&sandbox.root.join("testdata/first")).into_keys());
    kept.retain(|name| name.contains(".snap"));
    assert_eq!(kept, ["a.snap", "c.snap.new"]);
}

#[test]
fn the_starter_generators_follow_the_size() {
    let sandbox = with_python();
    sandbox.xtask(&["new", "second", "--language=cpp", "--stress"]).exits(0);
    for (name, solver) in [("first", "first/main.py"), ("second", "second/main.cpp")] {
        for (arguments, length) in [("--largest", "1000\n"), ("--seed 3 --size 0", "1\n")] {
            sandbox.write(&format!("testdata/{name}/made.gen"), arguments);
            assert_eq!(sandbox.xtask(&["run", name, "made"]).exits(0).stdout, length);
        }
        let reference = format!("--reference=testdata/{solver}");
        sandbox.xtask(&["stress", name, &reference, "--cases=4", "--max-size=50"]).exits(0);
    }
}

#[test]
fn a_bundle_in_c_holds_its_headers_and_passes_the_cases() {
    let sandbox = without_rust();
    sandbox.xtask(&["new", "seven", "--language=c"]).exits(0).says("-o submission.c");
    sandbox.write("library/seven.h", "#include <stdio.h>\n#define SEVEN \"7\"\n");
    let main = "#include \"../../library/seven.h\"\nint main(void) { puts(SEVEN); }\n";
    sandbox.write("testdata/seven/main.c", main);
    sandbox.piping("1\n", &["add", "seven", "-", "--answer=7"]).exits(0);
    sandbox.xtask(&["bundle", "seven", "-o", "submission.c"]).exits(0).says("passes the one case");
    assert!(sandbox.read("submission.c").contains("#define SEVEN"));

    sandbox.xtask(&["bundle", "seven", "-o", "testdata/seven/main.c"]).exits(1);
    sandbox.xtask(&["bundle", "seven", "--max-size=10"]).exits(1).says("--max-size is 10");
    sandbox.xtask(&["bundle", "seven", "--allow=rand"]).exits(1).says("are for a crate");
    sandbox.write("testdata/seven/judge/added.out", "8\n");
    assert!(sandbox.xtask(&["bundle", "seven"]).exits(1).says("not fit").stdout.is_empty());
}
