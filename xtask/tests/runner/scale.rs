//! Choosing among many problems, and building only those.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{json, Value};

use crate::support::{puppet, Finished, Sandbox};

fn with_three_problems() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.small_problem("boj", "name = '14500'\ntags = ['bfs']");
    fs::rename(sandbox.root.join("testdata/boj"), sandbox.root.join("testdata/14500")).unwrap();
    sandbox.small_problem("cses-maze", "tags = ['cses', 'bfs']");
    sandbox.small_problem("cses-sums", "tags = ['cses']");
    sandbox
}

fn is_built(sandbox: &Sandbox, name: &str) -> bool {
    sandbox.exists(&format!("target/release/{name}{}", std::env::consts::EXE_SUFFIX))
}

#[test]
fn globs_and_tags_choose_problems_and_cases() {
    let sandbox = with_three_problems();
    sandbox.write("testdata/cses-sums/judge/big[1].in", "");
    sandbox.write("testdata/cses-sums/judge/big[1].out", "cses-sums");
    let big = "AC cses-sums/judge/big[1]";
    let verify = |line: &str| sandbox.xtask(&Vec::from_iter(line.split(' ')));
    verify("verify cses-*").exits(0).gives(&["AC cses-maze/1", "AC cses-sums/1", big]);
    verify("verify */judge/b*").exits(0).gives(&[big]);
    verify("verify cses-sums/judge/big[1]").exits(0).gives(&[big]);
    verify("verify --tag bfs").exits(0).gives(&["AC 14500/1", "AC cses-maze/1"]);
    verify("verify --tag bfs --tag cses").exits(0).gives(&["AC cses-maze/1"]);
    verify("verify 14500 cses-s* --tag bfs").exits(0).gives(&["AC 14500/1"]);

    verify("verify atcoder-*").exits(1).says("no problem matches \"atcoder-*\"");
    verify("verify */beyond").exits(1).says("found no case at");
    verify("verify --tag bsf").exits(1).says("did you mean bfs?");
    verify("verify 14500 --tag cses").exits(1).says("none of the chosen problems has the tag");
    verify("verify cses-mase").exits(1).says("did you mean cses-maze?").never_says("14500");
    verify("verify unheard-of").exits(1).says("cargo xtask list").never_says("14500");
    verify("verify boj").exits(1).says("is called 14500");

    verify("list cses-* --tag bfs").exits(0).says("cses, bfs").never_says("cses-sums");
    let listed: Value = serde_json::from_str(&verify("list 1* --json").exits(0).stdout).unwrap();
    let expected = json!({"name": "14500", "title": "놀이", "url": null, "tags": ["bfs"],
        "time_limit_seconds": 10.0, "memory_limit_bytes": 256 << 20, "compare": "lines",
        "cases": "1"});
    assert_eq!(listed, json!({ "problems": [expected] }));
}

#[test]
fn shards_are_disjoint_and_complete_and_build_only_their_own() {
    let sandbox = with_three_problems();
    sandbox.write("testdata/stray/1.in", "");
    sandbox.xtask(&["verify", "--shard=1/2"]).exits(0).gives(&["AC 14500/1", "AC cses-sums/1"]);
    assert!(is_built(&sandbox, "cses-sums") && !is_built(&sandbox, "cses-maze"));
    sandbox.xtask(&["verify", "--shard=2/2"]).exits(1).gives(&["AC cses-maze/1", "error stray/1"]);
    let empty = sandbox.xtask(&["verify", "--shard=9/9", "--json=-"]).exits(0);
    assert_eq!(empty.stdout, "{\"cases\":[]}\n");
    for wrong in ["0/2", "3/2", "1", "1/0", "a/b"] {
        sandbox.xtask(&["verify", "--shard", wrong]).exits(2).says("such as 1/4");
    }
}

#[test]
fn changed_follows_code_cases_and_dependencies() {
    let sandbox = Sandbox::empty();
    for (library, needs) in [("near", "dependencies.far.path = '../far'"), ("far", "")] {
        let manifest = format!("package = {{ name = '{library}', edition = '2021' }}\n{needs}");
        sandbox.write(&format!("crates/{library}/Cargo.toml"), manifest);
        sandbox.write(&format!("crates/{library}/src/lib.rs"), "");
    }
    sandbox.small_problem("a", "[dependencies]\nnear.path = '../near'");
    sandbox.small_problem("ab", "");
    sandbox.xtask(&["verify"]).exits(0);
    sandbox.commit();
    let changed = || sandbox.xtask(&["verify", "--changed", "HEAD"]);
    sandbox.write("crates/a/README.md", "Prose");
    changed().exits(0).gives(&[]).says("no problem differs from HEAD").says("0 passed, 0 failed");

    let append = |path: &str, text: &str| sandbox.write(path, sandbox.read(path) + text);
    for (path, expected) in [
        ("crates/ab/src/main.rs", &["AC ab/1"][..]),
        ("testdata/a/1.in", &["AC a/1"]),
        ("crates/far/src/lib.rs", &["AC a/1"]),
        ("Cargo.toml", &["AC a/1", "AC ab/1"]),
    ] {
        append(path, "\n");
        changed().exits(0).gives(expected);
        sandbox.commit();
    }

    // A new problem changes Cargo.lock, but no other problem's part of it.
    sandbox.small_problem("new", "");
    for _ in 0..2 {
        changed().exits(0).gives(&["AC new/1"]);
    }
    sandbox.commit();
    append("crates/new/Cargo.toml", "oops = 1");
    changed().exits(1).gives(&["error new/manifest"]);
    sandbox.commit();
    append("crates/far/src/lib.rs", "\n");
    changed().exits(0).gives(&["AC a/1"]);
    sandbox.xtask(&["verify", "--changed=nowhere"]).exits(1).says("cannot find the revision");
}

/// Problems that print `1`, each by a file that lies outside it.
fn with_shared_files() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.small_problem("rust", "");
    let main = "#[path = \"../../../lib/common.rs\"] mod common;
                fn main() { println!(\"{}\", common::inner::ONE) }";
    let python = "import os, sys
sys.path.append(os.path.join(sys.path[0], '..', '..', 'lib'))
from common import ONE
print(ONE)";
    let c = "#include <stdio.h>\n#include \"../../lib/common.h\"\nint main() { puts(ONE); }";
    let settings = |solver: &str| format!("solver = '{solver}'\nsnapshot = 'none'");
    for (path, text) in [
        ("crates/rust/src/main.rs", main),
        ("lib/common.rs", "pub mod inner;"),
        ("lib/inner.rs", "pub const ONE: u8 = 1;"),
        ("testdata/c/problem.toml", &settings("main.c")),
        ("testdata/c/main.c", c),
        ("lib/common.h", "#include \"../deep/one.h\""),
        ("deep/one.h", "#define ONE \"1\""),
        ("testdata/python/problem.toml", &settings("main.py")),
        ("testdata/python/main.py", python),
        ("lib/common.py", "ONE = 1"),
        ("testdata/words/problem.toml", &settings("main.c")),
        ("testdata/words/main.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("testdata/words/1.args", "--board=../../lib/board.txt"),
        ("lib/board.txt", "1"),
        ("lib/unused.h", "// 1"),
    ] {
        sandbox.write(path, text);
    }
    for name in ["c", "python", "rust", "words"] {
        sandbox.write(&format!("testdata/{name}/1.in"), "");
        sandbox.write(&format!("testdata/{name}/1.out"), "1");
    }
    sandbox
}

#[test]
fn changed_follows_files_that_only_the_code_names() {
    let sandbox = with_shared_files();
    sandbox.xtask(&["verify", "rust"]).exits(0);
    sandbox.commit();
    for (path, expected) in [
        ("deep/one.h", &["WA c/1"][..]),
        ("lib/unused.h", &[]),
        ("lib/inner.rs", &["WA rust/1"]),
        ("lib/common.py", &["WA python/1"]),
        ("lib/board.txt", &["AC words/1"]),
    ] {
        let old = sandbox.read(path);
        sandbox.write(path, old.replace('1', "2"));
        sandbox.xtask(&["verify", "--changed=HEAD"]).gives(expected);
        sandbox.write(path, old);
    }
    sandbox.remove("deep/one.h");
    sandbox.xtask(&["verify", "--changed=HEAD"]).gives(&["error c/build"]);
}

#[test]
fn a_crates_features_do_not_depend_on_what_else_is_judged() {
    let sandbox = Sandbox::empty();
    let manifest = "package = { name = 'library', edition = '2021' }\nfeatures.loud = []";
    sandbox.write("crates/library/Cargo.toml", manifest);
    sandbox.write("crates/library/src/lib.rs", "pub const LOUD: bool = cfg!(feature = \"loud\");");
    for (name, features, answer) in [("loud", "['loud']", "true"), ("soft", "[]", "false")] {
        let needs = format!("[dependencies.library]\npath = '../library'\nfeatures = {features}");
        sandbox.small_problem(name, &needs);
        let main = "fn main() { println!(\"{}\", library::LOUD) }";
        sandbox.write(&format!("crates/{name}/src/main.rs"), main);
        sandbox.write(&format!("testdata/{name}/1.out"), answer);
    }
    sandbox.xtask(&["verify"]).exits(0);
    sandbox.xtask(&["verify", "soft"]).exits(0);
}

#[test]
fn problems_with_the_same_dependencies_share_one_run_of_cargo_as_the_log_shows() {
    let sandbox = with_three_problems();
    let run = sandbox.xtask(&["verify", "--verbose"]).exits(0).says("] building crates took ");
    assert_eq!(run.stderr.matches("] running ").count(), 2, "{run}");
    assert_eq!(run.stderr.matches(" build --keep-going ").count(), 1, "{run}");
    assert_eq!(sandbox.xtask(&["verify"]).stderr, "");

    // Those whose features add dependencies share one more, though the features differ.
    let library = "package.name = 'library'\nfeatures = { a = ['dep:boj'], b = ['dep:boj'] }
        dependencies.boj = { path = '../boj', optional = true }";
    sandbox.write("crates/library/Cargo.toml", library);
    sandbox.write("crates/library/src/lib.rs", "");
    for name in ["a", "b"] {
        let needs = "[dependencies]\nlibrary.path = '../library'";
        sandbox.small_problem(name, &format!("[features]\ndefault = ['library/{name}']\n{needs}"));
    }
    let run = sandbox.xtask(&["verify", "--verbose"]).exits(0);
    assert_eq!(run.stderr.matches(" build --keep-going ").count(), 2, "{run}");
}

#[test]
fn debug_checks_overflow_and_assertions_and_leaves_snapshots_alone() {
    let sandbox = Sandbox::empty();
    let main = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let number: u8 = text.parse().unwrap();
        debug_assert!(number > 0, \"zero\");
        println!(\"{}\", number + 1);
    }";
    sandbox.problem("play", "", main);
    for (input, answer) in [("0", "1"), ("1", "2"), ("255", "0")] {
        sandbox.case(input, input, answer);
    }
    sandbox.write("testdata/play/1.snap", "---\nsource: x\n---\nstale\n");
    sandbox.write("testdata/play/2.in", "2");
    sandbox.write("testdata/play/2.snap", "---\nsource: x\n---\n4\n");
    sandbox
        .xtask(&["verify", "--debug"])
        .gives(&["RE play/0", "AC play/1", "WA play/2", "RE play/255"])
        .says("attempt to add with overflow")
        .says("repeat: cargo xtask verify play/0 --debug");
    assert!(!sandbox.exists("testdata/play/1.snap.new"));
    sandbox.xtask(&["verify", "--debug", "--accept"]).exits(2);
    sandbox.xtask(&["verify", "--accept"]).exits(0);
}

#[test]
fn quiet_and_fail_fast_shorten_the_report() {
    let sandbox = Sandbox::with_puppet("");
    for (name, answer) in [("1", "1"), ("2", "wrong"), ("3", "wrong")] {
        sandbox.case(name, "say 1", answer);
    }
    let quiet = sandbox.judge_puppet(&["--quiet"]).exits(1).gives(&["WA play/2", "WA play/3"]);
    let ending = "  failed: WA play/2\n  failed: WA play/3\n1 passed, 2 failed\n";
    assert!(quiet.stdout.ends_with(ending), "{quiet}");
    sandbox.judge_puppet(&["--fail-fast"]).exits(1).gives(&["AC play/1", "WA play/2"]);
    let report = sandbox.judge_puppet(&["--json=-"]).exits(1).stdout;
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["cases"][2]["verdict"], "WA");
}

#[test]
fn a_problem_needs_no_crate_and_its_programs_are_not_cases() {
    let sandbox = Sandbox::with_puppet("");
    let settings = format!("solver = '{}'\ninclude = ['library']", puppet());
    sandbox.write("elsewhere/lone/problem.toml", settings);
    sandbox.write("elsewhere/lone/1.in", "say 1");
    sandbox.write("elsewhere/lone/1.out", "1");
    sandbox.write("elsewhere/lone/solutions/AC/a.out", "");
    sandbox.write("elsewhere/lone/library/config.h.in", "");
    let verify =
        |more: &[&str]| sandbox.xtask(&[&["verify", "--testdata=elsewhere"], more].concat());
    verify(&[]).exits(1).gives(&["NEW lone/1"]);
    sandbox.xtask(&["accept", "--testdata=elsewhere"]).exits(0).says("accepted lone/1");
    verify(&["lone"]).exits(0).gives(&["AC lone/1"]);
}

/// `verify --watch`, which is ended even if the test fails.
struct Watcher<'a> {
    sandbox: &'a Sandbox,
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl<'a> Watcher<'a> {
    fn start(sandbox: &'a Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command(&[&["verify", "--watch"], arguments].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { sandbox, child, lines }
    }

    fn next_round(&self) -> Finished {
        let mut stdout = String::new();
        while !stdout.ends_with(" failed\n") {
            stdout += &(self.lines.recv_timeout(Duration::from_secs(120)).unwrap() + "\n");
        }
        Finished { status: None, stdout, stderr: String::new() }
    }

    /// As an editor saves: in one step, however slow the machine.
    fn round_after_saving(&self, path: &str, text: &str) -> Finished {
        self.sandbox.write("draft", text);
        fs::rename(self.sandbox.root.join("draft"), self.sandbox.root.join(path)).unwrap();
        self.next_round()
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn watch_judges_again_after_each_save_with_failures_first() {
    let sandbox = Sandbox::empty();
    sandbox.small_problem("a", "");
    sandbox.small_problem("b", "");
    let right = sandbox.read("crates/b/src/main.rs");
    sandbox.write("crates/b/src/main.rs", "fn main() {}");
    let watcher = Watcher::start(&sandbox, &["--json=testdata/report.json"]);

    watcher.next_round().gives(&["AC a/1", "WA b/1"]);
    watcher.round_after_saving("crates/b/src/main.rs", &right).gives(&["AC b/1", "AC a/1"]);
    let unasked = watcher.lines.recv_timeout(Duration::from_millis(500));
    assert!(unasked.is_err(), "a round set off another");
    let broken = sandbox.read("crates/a/Cargo.toml") + "oops = 1";
    sandbox.write("crates/a/Cargo.toml", "half saved");
    assert!(watcher.lines.recv_timeout(Duration::from_millis(300)).is_err(), "Cargo refuses it");
    watcher
        .round_after_saving("crates/a/Cargo.toml", &broken)
        .gives(&["AC b/1", "error a/manifest"]);
    watcher.round_after_saving("testdata/b/1.out", "other").gives(&["error a/manifest", "WA b/1"]);
}

#[test]
fn watch_follows_files_that_only_the_code_names() {
    let sandbox = with_shared_files();
    // The watcher finds this build in the cache, and must learn of the headers from that.
    sandbox.xtask(&["verify", "c"]).exits(0);
    let watcher = Watcher::start(&sandbox, &["c", "rust"]);
    watcher.next_round().gives(&["AC c/1", "AC rust/1"]);
    watcher.round_after_saving("deep/one.h", "#define ONE \"2\"").gives(&["WA c/1", "AC rust/1"]);
    watcher.round_after_saving("lib/inner.rs", "pub const ONE: u8 = 2;").says("0 passed");
}
