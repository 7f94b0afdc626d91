//! `new`.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

use serde_json::{json, Value};

use crate::support::{Finished, Sandbox};
use crate::{files_in, sandbox_with_grid_core};

/// A problem as Competitive Companion sends it, whose answer is the first word of its input.
fn task(title: &str) -> Value {
    json!({"name": title, "tests": [{"input": "7 8\n", "output": "7\n"}]})
}

fn task_with_files() -> String {
    let mut task = task("Sort");
    task["input"] = json!({"type": "file", "fileName": "sort.in"});
    task["output"] = json!({"type": "file", "fileName": "sort.out"});
    task.to_string()
}

const IDIOMS: &str = "
#[allow(dead_code)]
fn idioms(N: usize, a: &mut Vec<usize>) -> usize {
    for s in 0..1 << N {
        a[s] += s >> 1 & 1 << N - 1;
    }
    for i in 0..N {
        a[i] = i;
    }
    return a[0];
}
";

#[test]
fn new_crates_are_tidy_change_nothing_else_and_run() {
    let sandbox = sandbox_with_grid_core();
    sandbox.write("task.json", task_with_files());
    let before = files_in(&sandbox.root);
    sandbox.xtask(&["new", "two-rooms", "--url", "https://judge.example/1"]).exits(0).says("Next:");
    sandbox.xtask(&["new", "14500", "--from", "task.json"]).exits(0);
    sandbox.xtask(&["new", "1850A", "--interactive"]).exits(0).says("1850A-interactor.rs");
    sandbox.xtask(&["new", "match", "--stress"]).exits(0);
    sandbox.xtask(&["new", "grid-core"]).exits(0);

    let mut after = files_in(&sandbox.root);
    assert!(after.remove("Cargo.lock").is_some());
    let names = ["two-rooms", "14500", "1850A", "match", "grid-core"];
    after.retain(|path, _| !path.split('/').nth(1).is_some_and(|name| names.contains(&name)));
    assert!(after == before);
    assert!(sandbox.read("crates/two-rooms/README.md").contains("https://judge.example/1"));
    assert!(sandbox.read("crates/two-rooms/Cargo.toml").contains("snapshot = \"unanswered\""));

    let main = "crates/two-rooms/src/main.rs";
    sandbox.write(main, sandbox.read(main) + IDIOMS);
    let chosen =
        "-p two-rooms -p problem-14500 -p problem-1850a -p problem-match -p problem-grid-core";
    for line in [
        format!("clippy --locked {chosen} --all-targets --no-default-features -- -D warnings"),
        format!("fmt {chosen} --check"),
    ] {
        Finished::of(sandbox.run(env!("CARGO")).args(line.split(' '))).exits(0);
    }

    sandbox.xtask(&["verify", "two-rooms"]).exits(1);
    sandbox.xtask(&["bundle", "14500"]).exits(0).says("passes the one case");
    sandbox.write("testdata/1850A/samples/1.in", "5\n");
    sandbox.xtask(&["verify", "1850A"]).exits(1).says("not written yet; the solver said 5");
}

#[test]
fn a_problem_in_another_language_needs_no_crate() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("streams.json", task("Echo").to_string());
    sandbox.write("files.json", task_with_files());
    for (name, language, source) in
        [("a", "python", "streams.json"), ("b", "python", "files.json"), ("c", "cpp", "files.json")]
    {
        sandbox.xtask(&["new", name, "--language", language, "--from", source]).exits(0);
        assert!(!sandbox.exists(&format!("crates/{name}")));
        sandbox.xtask(&["verify", name]).exits(0).says("1 passed");
    }

    let mut task = task("Guess");
    task["interactive"] = true.into();
    sandbox.write("interactive.json", task.to_string());
    sandbox.xtask(&["new", "d", "--language", "python", "--from", "interactive.json"]).exits(0);
    sandbox.xtask(&["verify", "d"]).exits(1).says("not written yet; the solver said 7");
}

#[test]
fn a_package_brings_its_checker_and_its_secret_cases() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("package/problem.toml", "checker = 'check.py'");
    sandbox.write("package/check.py", "import sys\nassert open(sys.argv[2]).read().strip() == '7'");
    sandbox.write("package/samples/1.in", "7 8\n");
    sandbox.write("package/judge/2.in", "7 9\n");
    sandbox.xtask(&["new", "taken", "--language", "python", "--from", "package"]).exits(0);
    sandbox.xtask(&["verify", "taken"]).exits(0).says("taken/judge/2").says("2 passed");
}

#[test]
fn a_refusal_writes_nothing() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("testdata/orphan/samples/1.in", "");
    sandbox.write("broken.json", "{\"tests\": [");
    sandbox.write("forever.json", json!({"tests": [], "memoryLimit": 9_000_000}).to_string());
    sandbox.write("files.json", task_with_files());
    sandbox.write("up.json", task_with_files().replace("sort.in", "../sort.in"));
    sandbox.write("quote.json", task_with_files().replace("sort.in", r#"a\"b"#));
    let before = files_in(&sandbox.root);
    for (arguments, reason) in [
        (&["../up"][..], "cannot name a problem"),
        (&["Two Rooms"], "cannot name a problem"),
        (&[""], "cannot name a problem"),
        (&["nul"], "is reserved"),
        (&["play"], "is taken"),
        (&["orphan"], "is taken"),
        (&["Play"], "is taken"),
        (&["fine"], "add it to [workspace.dependencies]"),
        (&["fine", "--url", "judge.example"], "is not a web address"),
        (&["fine", "--from", "absent"], "cannot take cases from absent"),
        (&["fine", "--from", "broken.json"], "Competitive Companion's JSON"),
        (&["fine", "--from", "forever.json"], "is not a size"),
        (&["fine", "--from", "up.json"], "takes plain names"),
        (&["fine", "--from", "quote.json"], "is not a plain name"),
        (&["fine", "--from", "files.json", "--interactive"], "cannot have `files`"),
    ] {
        sandbox.xtask(&[&["new"], arguments].concat()).exits(1).says(reason);
        assert!(files_in(&sandbox.root) == before, "{arguments:?}");
    }
}

/// `new --listen`, which is ended if a test fails before it has been sent a problem.
struct Listener {
    child: Child,
    address: String,
    /// Kept open, since the listener goes on writing to it.
    _stderr: Lines<BufReader<ChildStderr>>,
}

impl Listener {
    fn start(sandbox: &Sandbox, name: &str) -> Self {
        let mut command = sandbox.command(&["new", name, "--listen", "0"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
        let address = said
            .find_map(|line| line.unwrap().strip_prefix("Listening on ").map(String::from))
            .unwrap();
        assert!(address.starts_with("127.0.0.1:"), "{address}");
        Self { child, address, _stderr: said }
    }

    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn post(&self, origin: &str, body: &str) -> String {
        let length = body.len();
        self.send(&format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\ncontent-length: {length}\r\n\r\n{body}"
        ))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A workspace that has nothing for a crate to inherit but a stand-in for `grid-core`.
fn bare_workspace() -> Sandbox {
    let sandbox = Sandbox::empty();
    let members = "dependencies.grid-core.path = 'crates/core'\nmembers";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml").replace("members", members));
    sandbox.write("crates/core/Cargo.toml", "package.name = 'grid-core'");
    sandbox.write("crates/core/src/lib.rs", "");
    sandbox
}

#[test]
fn listening_takes_every_problem_of_a_contest() {
    let sandbox = bare_workspace();
    let mut listener = Listener::start(&sandbox, "1850");
    for (title, batch, status) in
        [("One", "x", "200"), ("Stray", "y", "400"), ("Two", "x", "200"), ("Three", "x", "200")]
    {
        let mut task = task(title);
        task["batch"] = json!({"id": batch, "size": 3});
        assert!(listener.post("moz-extension://1", &task.to_string()).contains(status), "{title}");
    }
    assert!(listener.child.wait().unwrap().success());
    for (name, title) in [("1850-a", "# One"), ("1850-b", "# Two"), ("1850-c", "# Three")] {
        assert!(sandbox.read(&format!("crates/{name}/README.md")).starts_with(title));
        assert_eq!(sandbox.read(&format!("testdata/{name}/samples/1.out")), "7\n");
    }
}

#[test]
fn listening_outlasts_bad_requests_and_takes_one_problem() {
    let sandbox = bare_workspace();
    let mut listener = Listener::start(&sandbox, "heard");
    let title = "A. \"방\" <b>{{link}}\n[lints]";
    let task = json!({
        "name": title,
        "url": "https://judge.example/a",
        "timeLimit": 1500,
        "memoryLimit": 128,
        "tests": [{"input": "1 \r\n", "output": "2"}],
    });
    assert!(listener.send("GET / HTTP/1.1\r\n\r\n").contains("expected a POST"));
    assert!(listener
        .send("POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n")
        .contains("256 MiB"));
    assert!(listener.post("https://page.example", &task.to_string()).contains("from a web page"));
    assert!(listener.post("moz-extension://1", "[").starts_with("HTTP/1.1 400"));
    assert!(listener.post("moz-extension://1", &task.to_string()).starts_with("HTTP/1.1 200"));
    assert!(listener.child.wait().unwrap().success());

    assert_eq!(sandbox.read("testdata/heard/samples/1.in"), "1 \r\n");
    assert_eq!(sandbox.read("testdata/heard/samples/1.out"), "2");
    let readme = sandbox.read("crates/heard/README.md");
    assert!(readme.starts_with("# A. \"방\" \\<b\\>{{link}} \\[lints\\]\n"), "{readme}");
    sandbox.xtask(&["list"]).exits(0).says(&title.replace('\n', " ")).says("1.5 s").says("128 MiB");
}
