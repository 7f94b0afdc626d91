//! `add`.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::ZipWriter;

use crate::files_in;
use crate::support::Sandbox;

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn case_files(sandbox: &Sandbox) -> Vec<String> {
    files_in(&sandbox.root.join("testdata/play")).into_keys().collect()
}

#[test]
fn bytes_are_kept_and_no_case_is_overwritten() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("judge/1", "mine", "kept");
    sandbox.write("testdata/play/judge/BIG.gen", "--seed 1");
    let odd = b"\xEF\xBB\xBF1 \r\n\xFF\x1A";
    sandbox.write("new/input1.txt", odd);
    sandbox.write("new/output1.txt", "");
    for (name, text) in
        [("big.in", "b"), ("big.ans", "B"), ("copy.in", "mine"), ("copy.out", "kept")]
    {
        sandbox.write(&format!("new/{name}"), text);
    }
    sandbox.write("new/my.out", "");

    sandbox
        .xtask(&["add", "play", "new"])
        .exits(0)
        .says("a copy of 1")
        .says("my.out, which has no input");
    let expected = ["1-2.in", "1-2.out", "1.in", "1.out", "BIG.gen", "big-2.in", "big-2.out"];
    assert_eq!(case_files(&sandbox), expected.map(|name| format!("judge/{name}")));
    let files = files_in(&sandbox.root.join("testdata/play"));
    assert_eq!((&files["judge/1.in"][..], &files["judge/1-2.in"][..]), (&b"mine"[..], &odd[..]));

    sandbox.xtask(&["add", "play", "new"]).exits(0).says("0 added").says("3 skipped");
    assert!(files_in(&sandbox.root.join("testdata/play")) == files);
}

#[test]
fn the_same_input_with_another_answer_is_another_case() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("samples/1", "in", "old");
    sandbox.write("task.json", r#"{"tests": [{"input": "in", "output": "new"}]}"#);
    sandbox.xtask(&["add", "play", "task.json", "--to", "samples"]).exits(0);
    assert_eq!(sandbox.read("testdata/play/samples/1.out"), "old");
    assert_eq!(sandbox.read("testdata/play/samples/1-2.out"), "new");
}

#[test]
fn no_name_leads_out_of_the_case_folder() {
    let sandbox = Sandbox::with_puppet("");
    let absolute = format!("{}/crates/root.in", sandbox.root.display());
    for name in ["../../up.in", r"..\back.in", &absolute] {
        sandbox.write("cases.zip", zip_of(&[(name, "1")]));
        let before = files_in(&sandbox.root);
        sandbox.xtask(&["add", "play", "cases.zip"]).exits(1).says("leads out of the package");
        assert!(files_in(&sandbox.root) == before);
    }
    sandbox.write("cases.zip", zip_of(&[("a/[2J b.in", "1")]));
    sandbox.xtask(&["add", "play", "cases.zip"]).exits(0);
    assert_eq!(case_files(&sandbox), ["judge/2J-b.in"]);
    sandbox.xtask(&["add", "play", "cases.zip", "--to", "../other"]).exits(2);
}

#[test]
fn only_folders_that_tell_cases_apart_go_into_their_names() {
    let sandbox = Sandbox::with_puppet("");
    let files = [
        ("p/sample/1.in", "a"),
        ("p/secret/1.in", "b"),
        ("p/secret/1.ans", "B"),
        ("__MACOSX/p/1.in", ""),
    ];
    sandbox.write("cases.zip", zip_of(&files));
    sandbox.xtask(&["add", "play", "cases.zip"]).exits(0).says("sample-1 (it has no answer)");
    assert_eq!(
        case_files(&sandbox),
        ["judge/sample-1.in", "judge/secret-1.in", "judge/secret-1.out"]
    );
}

#[test]
fn a_source_that_cannot_be_taken_whole_adds_nothing() {
    let sandbox = Sandbox::with_puppet("");
    let zip = zip_of(&[("1.in", "a"), ("2.in", "b"), ("2.out", "B"), ("2.ans", "not B")]);
    sandbox.write("two-answers.zip", &zip);
    sandbox.write("cut.zip", &zip[..zip.len() / 2]);
    sandbox.write("empty/notes.txt", "");
    sandbox.write("huge/1.in", "small");
    std::fs::File::create(sandbox.root.join("huge/2.in")).unwrap().set_len(257 << 20).unwrap();
    for (source, reason) in [
        ("two-answers.zip", "differ, but name one case"),
        ("cut.zip", "cannot take cases from cut.zip"),
        ("empty", "found no cases"),
        ("huge", "the limit of 256 MiB"),
    ] {
        sandbox.xtask(&["add", "play", source]).exits(1).says(reason);
        assert!(!sandbox.exists("testdata"));
    }
}

#[test]
fn one_input_brings_its_answer_and_not_its_neighbours() {
    let sandbox = Sandbox::with_puppet("");
    for name in ["1.in", "1.ans", "2.in", "2.ans"] {
        sandbox.write(name, name);
    }
    sandbox.xtask(&["add", "play", "2.in"]).exits(0);
    assert_eq!(case_files(&sandbox), ["judge/2.in", "judge/2.out"]);
    assert_eq!(sandbox.read("testdata/play/judge/2.out"), "2.ans");
}
