//! `new`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::{Finished, Sandbox};
use crate::{files_in, sandbox_with_grid_core};

#[test]
fn a_new_problem_is_tidy_changes_nothing_else_and_fails_until_solved() {
    let sandbox = sandbox_with_grid_core();
    let before = files_in(&sandbox.root);
    sandbox.xtask(&["new", "two-rooms", "--url", "https://judge.example/1"]).exits(0).says("Next:");

    let mut after = files_in(&sandbox.root);
    assert!(after.remove("Cargo.lock").is_some());
    after.retain(|path, _| {
        !path.starts_with("crates/two-rooms/") && !path.starts_with("testdata/two-rooms/")
    });
    assert!(after == before);
    assert!(sandbox.read("crates/two-rooms/README.md").contains("https://judge.example/1"));

    for line in ["clippy --locked -p two-rooms -- -D warnings", "fmt -p two-rooms --check"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(line.split(' ')).current_dir(&sandbox.root);
        Finished::of(cargo.env("CARGO_TARGET_DIR", sandbox.root.join("target"))).exits(0);
    }
    sandbox.xtask(&["verify", "two-rooms"]).exits(1);
}

#[test]
fn a_refusal_writes_nothing() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("testdata/orphan/samples/1.in", "");
    sandbox
        .write("Cargo.lock", "version = 4\n[[package]]\nname = 'rayon-core'\nversion = '1.0.0'\n");
    sandbox.write("broken.json", "{\"tests\": [");
    sandbox.write("forever.json", json!({"tests": [], "memoryLimit": 9_000_000}).to_string());
    let before = files_in(&sandbox.root);
    for (arguments, reason) in [
        (&["../up"][..], "cannot name a problem"),
        (&["14500"], "cannot name a problem"),
        (&["Two Rooms"], "cannot name a problem"),
        (&[""], "cannot name a problem"),
        (&["match"], "is reserved"),
        (&["build"], "is reserved"),
        (&["nul"], "is reserved"),
        (&["play"], "is taken"),
        (&["orphan"], "is taken"),
        (&["rayon_core"], "is taken by the package rayon-core"),
        (&["fine", "--url", "judge.example"], "is not a web address"),
        (&["fine", "--from", "absent"], "cannot take cases from absent"),
        (&["fine", "--from", "broken.json"], "Competitive Companion's JSON"),
        (&["fine", "--from", "forever.json"], "is not a size"),
    ] {
        sandbox.xtask(&[&["new"], arguments].concat()).exits(1).says(reason);
        assert!(files_in(&sandbox.root) == before, "{arguments:?}");
    }
}

/// Ends the listener if a test fails before it has been sent a problem.
struct Listener(Child);

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

#[test]
fn listening_outlasts_bad_requests_and_takes_one_problem() {
    let sandbox = sandbox_with_grid_core();
    let mut command = sandbox.command(&["new", "heard", "--listen", "0"]);
    let mut listener =
        Listener(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let mut said = BufReader::new(listener.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let address =
        said.find_map(|line| line.strip_prefix("Listening on ").map(String::from)).unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{address}");

    let send = |request: String| {
        let mut stream = TcpStream::connect(&address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    };
    let post = |origin: &str, body: &str| {
        let length = body.len();
        send(format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\ncontent-length: {length}\r\n\r\n{body}"
        ))
    };
    let title = "A. \"방\" <b>{{link}}\n[lints]";
    let task = json!({
        "name": title,
        "url": "https://judge.example/a",
        "timeLimit": 1500,
        "memoryLimit": 128,
        "tests": [{"input": "1 \r\n", "output": "2"}],
    });
    assert!(send("GET / HTTP/1.1\r\n\r\n".into()).contains("expected a POST"));
    assert!(send("POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n".into()).contains("256 MiB"));
    assert!(post("https://page.example", &task.to_string()).contains("from a web page"));
    assert!(post("moz-extension://1", "[").starts_with("HTTP/1.1 400"));
    assert!(post("moz-extension://1", &task.to_string()).starts_with("HTTP/1.1 200"));
    assert!(listener.0.wait().unwrap().success());

    assert_eq!(sandbox.read("testdata/heard/samples/1.in"), "1 \r\n");
    assert_eq!(sandbox.read("testdata/heard/samples/1.out"), "2");
    let readme = sandbox.read("crates/heard/README.md");
    assert!(readme.starts_with("# A. \"방\" \\<b\\>{{link}} \\[lints\\]\n"), "{readme}");
    sandbox.xtask(&["list"]).exits(0).says(&title.replace('\n', " ")).says("1.5 s").says("128 MiB");
}
