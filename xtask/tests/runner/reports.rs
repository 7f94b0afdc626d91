//! What a failure shows, and that nothing a solver prints can act on its reader.

use std::process::Stdio;

use crate::support::{puppet, Finished, Sandbox};

#[test]
fn a_failure_shows_difference_input_stderr_and_a_command_that_repeats_it() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("judge/1", "say 1", "1");
    sandbox.case("judge/two", "say 1\nmutter n = 5\nbyte 255\nsay \t2", "1\n2\n");
    let run = sandbox
        .judge_puppet(&["--time-limit=1500ms", "--memory-limit=100M"])
        .says("why: line 2 differs\n")
        .says("    | expected \"2\"\n    | found    \"\\xff\\t2\"\n")
        .says("in testdata/play/judge/two.in:\n    | say 1\n")
        .says("end of stderr:\n    | n = 5\n")
        .says("--time-limit 1.5s --memory-limit 100M");
    let command =
        run.stdout.lines().find_map(|line| line.strip_prefix("  repeat: cargo xtask ")).unwrap();
    let words = shlex::split(command).unwrap();
    sandbox.xtask(&Vec::from_iter(words.iter().map(String::as_str))).gives(&["WA play/judge/two"]);
}

#[test]
fn debug_output_around_the_right_answer_is_pointed_out() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("1", "say read 5 rows\nsay 19", "19");
    sandbox.judge_puppet(&[]).gives(&["WA play/1"]).says("the right answer is there");
}

#[test]
fn hostile_output_and_names_stay_text_everywhere() {
    let sandbox = Sandbox::with_puppet("");
    let name = if cfg!(unix) { "a,b%`<i>&\x1b[2J\n::stop-commands::x" } else { "a,b%`&" };
    let hostile = r"\e[2J\n::error::forged\n##[error]forged\n```\n# forged ]]><b>";
    sandbox.write(&format!("testdata/play/{name}.in"), format!("say {hostile}\nbyte 0\nbyte 255"));
    sandbox.case("wrong", &format!("say {hostile}\nmutter {hostile}"), "1");
    let mut command = sandbox.command(&["verify", "--junit=r.xml", "--json=r.json"]);
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md");
    let log = Finished::of(&mut command).exits(1).to_string();
    let (summary, xml) = (sandbox.read("summary.md"), sandbox.read("r.xml"));

    for text in [&log, &summary, &xml] {
        assert!(text.contains("forged") && !text.contains("##["), "{text}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    }
    let commands = Vec::from_iter(log.lines().filter(|line| line.trim_start().starts_with("::")));
    assert_eq!(commands.len(), 2, "{log}");
    assert!(commands[0].starts_with("::error file=testdata/play/a%2Cb%25`"), "{log}");
    assert!(commands[1].starts_with("::error file=testdata/play/wrong.in,title=WA play/wrong::why"));
    assert!(!xml.contains("<b>") && !xml.contains("<i>"), "{xml}");
    assert_eq!(sandbox.json("r.json")["cases"][0]["name"], name);

    let mut fence = None;
    for line in summary.lines() {
        let ticks = line.len() - line.trim_start_matches('`').len();
        match fence {
            None if ticks >= 3 => fence = Some(ticks),
            None => assert!(!line.contains("forged"), "{summary}"),
            Some(opened) if ticks >= opened => fence = None,
            Some(_) => {}
        }
    }
}

#[test]
fn the_step_summary_gains_the_diff_and_the_command_that_applies_it() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("testdata/play/1.in", "say 20");
    sandbox.write("testdata/play/1.snap", "---\nsource: x\n---\n19\n");
    sandbox.write("summary.md", "earlier\n");
    let mut command = sandbox.command(&["verify"]);
    command
        .env("GITHUB_STEP_SUMMARY", "summary.md")
        .env("GITHUB_RUN_ID", "77")
        .env("RUNNER_OS", "macOS");
    Finished::of(&mut command).exits(1).never_says("::error");
    let summary = sandbox.read("summary.md");
    assert!(summary.starts_with("earlier\n## verify: 0 passed, 1 failed\n"), "{summary}");
    assert!(
        summary.contains("gh run download 77 --name snapshots-macOS --dir testdata"),
        "{summary}"
    );
    assert!(summary.contains("```diff\n@@ -1 +1 @@\n-19\n+20\n```"), "{summary}");
}

#[test]
fn json_has_the_promised_fields_and_no_others() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("samples/1", "sleep 50", "");
    sandbox.judge_puppet(&["--json=r.json"]).exits(0);
    let json = sandbox.json("r.json");
    let [cpu, wall, peak] =
        ["cpu_seconds", "wall_seconds", "peak_bytes"].map(|key| &json["cases"][0][key]);
    let expected = serde_json::json!({"cases": [{"problem": "play", "name": "samples/1",
        "verdict": "AC", "cpu_seconds": cpu, "wall_seconds": wall, "peak_bytes": peak}]});
    assert_eq!(json, expected);
    assert!(wall.as_f64().unwrap() >= 0.05 && cpu.is_f64() && peak.as_u64().unwrap() > 0);
}

#[test]
fn errors_and_missing_snapshots_are_in_both_reports() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("new", "say 1", "1");
    sandbox.write("testdata/play/without-input.out", "1");
    sandbox.xtask(&["verify", "--json=r.json", "--junit=r.xml"]).exits(1);
    let (json, xml) = (sandbox.json("r.json"), sandbox.read("r.xml"));
    assert_eq!(json["cases"][0]["verdict"], "NEW");
    assert_eq!(json["errors"][0]["problem"], "play");
    for piece in [
        r#"<testsuite name="play" tests="2" skipped="0" failures="1" errors="1">"#,
        r#"<testcase name="new" classname="play" time="#,
        r#"<failure message="NEW: right, but it has no snapshot yet" type="NEW">"#,
        r#"<error message="error: "#,
    ] {
        assert!(xml.contains(piece), "{piece} is not in {xml}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_hides_no_failure() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("1", "say 2", "1");
    for (arguments, status) in [(&["list"][..], 0), (&["verify", "--solver", puppet()], 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run =
            Finished::of(sandbox.command(arguments).stdout(Stdio::from(writer))).exits(status);
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn the_step_summary_has_the_failures_that_github_does_not_annotate() {
    let sandbox = Sandbox::with_puppet("");
    for number in 1..=12 {
        sandbox.case(&number.to_string(), "say 1", "1");
    }
    let mut command = sandbox.command(&["verify", "--shard=1/4"]);
    command.env("GITHUB_STEP_SUMMARY", "summary.md").env("RUNNER_OS", "Linux");
    Finished::of(&mut command).exits(1);
    let summary = sandbox.read("summary.md");
    assert_eq!(summary.matches("### NEW").count(), 12, "{summary}");
    assert!(summary.contains("annotates only 10") && summary.contains("snapshots-Linux-1 "));
}
