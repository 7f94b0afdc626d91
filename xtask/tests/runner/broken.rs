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
        (good.replace("'none'", "'some'"), "manifest", "`all`, `stdout`, `none`"),
        (good.replace(".problem]", ".Problem]"), "manifest", "[package.metadata.Problem] as"),
        (good.replace(".problem]", ".problems]"), "manifest", "[package.metadata.problems] as"),
        (
            good.replace("'middle'", "'problem-middle'").replace(".problem]", ".Problem]")
                + "name = 'middle'",
            "manifest",
            "[package.metadata.Problem] as",
        ),
        ("this is not TOML".into(), "manifest", "crates/middle/Cargo.toml"),
        (good.replace("'2021'", "'1999'"), "manifest", "edition"),
        (format!("{good}[dependencies]\nfar.path = '../far'"), "manifest", "far"),
        (
            format!("{good}[dependencies]\nfirst = {{ path = '../first', version = '9' }}"),
            "build",
            "^9",
        ),
        (format!("{good}checker = 'gone.cpp'"), "build", "gone.cpp"),
    ] {
        sandbox.write("crates/middle/Cargo.toml", manifest);
        assert_only_middle_fails(&sandbox, part, cause);
    }
}

#[test]
fn other_commands_work_beside_a_manifest_that_cargo_refuses() {
    let sandbox = with_neighbours();
    let members = "['crates/first', 'crates/middle', 'crates/zenith']";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml").replace("['crates/*']", members));
    sandbox.xtask(&["verify"]).exits(0);
    let lock = sandbox.read("Cargo.lock");

    sandbox.write("crates/middle/Cargo.toml", "[package");
    assert_only_middle_fails(&sandbox, "manifest", "unclosed table");
    let listed =
        sandbox.xtask(&["list"]).exits(1).says("Cargo cannot use crates/middle/Cargo.toml");
    assert_eq!(listed.stdout.lines().count(), 3);
    sandbox.xtask(&["stress", "middle"]).exits(1).says("unclosed table");
    assert_eq!(sandbox.read("Cargo.lock"), lock);

    sandbox.write("Cargo.toml", "[workspace");
    sandbox.xtask(&["verify"]).exits(1).says("cannot read the workspace");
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
