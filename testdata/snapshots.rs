//! Runs `verify` as a test. Because this file lies in `testdata/`, `cargo insta` looks there for
//! snapshots.

use std::process::Command;

#[test]
fn every_case_passes() {
    let mut verify = Command::new(env!("CARGO_BIN_EXE_xtask"));
    // The workflow reports on its own run of `verify`, and once is enough.
    verify.arg("verify").env_remove("GITHUB_ACTIONS").env_remove("GITHUB_STEP_SUMMARY");
    let output = verify.output().expect("the runner starts");
    let report = String::from_utf8_lossy(&output.stdout);
    let failures = Vec::from_iter(report.lines().filter(|line| !line.starts_with("AC ")));
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "\n{}\n{notes}", failures.join("\n"));
}
