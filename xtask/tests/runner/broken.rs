//! One problem that cannot be built or read must not silence the others.

use crate::support::Sandbox;

/// Two problems that pass. The tests add a third between them, called `middle`.
fn with_neighbours() -> Sandbox {
    let sandbox = Sandbox::empty();
    for name in ["first", "middle", "zenith"] {
        sandbox.small_problem(name, "");
    }
    sandbox
}

#[track_caller]
fn assert_only_middle_fails(sandbox: &Sandbox, part: &str, cause: &str) {
    let error = format!("error middle/{part}");
    sandbox
        .xtask(&["verify", "--json=r.json"])
        .exits(1)
        .gives(&["AC first/1", "AC zenith/1", &error])
        .says(cause)
        .says("2 passed, 1 failed");
    let message = &sandbox.json("r.json")["errors"][0]["message"];
    assert!(message.as_str().unwrap().contains(cause), "{message}");
    sandbox.xtask(&["verify", "first"]).exits(0);
}

#[test]
fn a_crate_that_does_not_compile_is_not_judged_by_its_old_binary() {
    let sandbox = with_neighbours();
    sandbox.xtask(&["verify"]).exits(0);
    sandbox.write("crates/middle/src/main.rs", "fn main() { oops }");
    assert_only_middle_fails(&sandbox, "build", "middle does not compile");
    sandbox.xtask(&["verify", "middle"]).exits(1).says("cannot find value `oops`");
}

#[test]
fn a_bad_manifest_is_one_error() {
    let sandbox = with_neighbours();
    let good = sandbox.read("crates/middle/Cargo.toml");
    for (manifest, part, cause) in [
        (format!("{good}compare = 'fuzzy'"), "manifest", "`lines`, `tokens`, `exact`"),
        (good.replace("'none'", "'some'"), "manifest", "`all`, `stdout`, `unanswered`, `none`"),
        (good.replace(".problem]", ".Problem]"), "manifest", "[package.metadata.Problem] as"),
        (good.replace(".problem]", ".problems]"), "manifest", "[package.metadata.problems] as"),
        (
            good.replace("'middle'", "'problem-middle'").replace(".problem]", ".Problem]")
                + "name = 'middle'",
            "manifest",
            "[package.metadata.Problem] as",
        ),
        (format!("{good}checker = 'gone.cpp'"), "build", "gone.cpp"),
    ] {
        sandbox.write("crates/middle/Cargo.toml", manifest);
        assert_only_middle_fails(&sandbox, part, cause);
    }
}

#[test]
fn a_manifest_that_cargo_refuses_is_named_and_nothing_is_judged() {
    let sandbox = with_neighbours();
    let good = sandbox.read("crates/middle/Cargo.toml");
    sandbox.write("crates/middle/Cargo.toml", "[package");
    for command in ["verify", "list"] {
        let run = sandbox.xtask(&[command]).exits(1).says("Cargo cannot read the workspace");
        assert_eq!(run.says("crates/middle/Cargo.toml").says("unclosed table").stdout, "");
    }

    let needs = "[dependencies]\nfirst = { path = '../first', version = '9' }";
    sandbox.write("crates/middle/Cargo.toml", good + needs);
    sandbox.xtask(&["verify"]).exits(1).says("^9").says("Cargo cannot start to build; mend");
}

#[test]
fn a_bad_problem_toml_is_one_error() {
    let sandbox = with_neighbours();
    sandbox.write("testdata/middle/problem.toml", "");
    assert_only_middle_fails(&sandbox, "manifest", "is declared by both");

    std::fs::remove_dir_all(sandbox.root.join("crates/middle")).unwrap();
    for (settings, part, cause) in [
        ("not TOML", "manifest", "problem.toml"),
        ("protocol = 'icpc'", "manifest", "`testlib` or `kattis`"),
        ("", "build", "middle has no solver"),
        ("solver = 'gone.py'", "build", "gone.py"),
    ] {
        sandbox.write("testdata/middle/problem.toml", settings);
        assert_only_middle_fails(&sandbox, part, cause);
    }
}

#[test]
fn binaries_of_one_name_do_not_take_each_others_place() {
    let sandbox = Sandbox::empty();
    for name in ["first", "second"] {
        sandbox.small_problem(name, "[[bin]]\nname = 'solution'\npath = 'src/main.rs'");
    }
    for _ in 0..2 {
        sandbox.xtask(&["verify"]).exits(0).gives(&["AC first/1", "AC second/1"]);
    }
}
