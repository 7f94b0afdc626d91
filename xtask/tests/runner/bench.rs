//! `bench`. The targets here are absurdly easy or impossible, so that no result rests on timing.

use crate::support::{puppet, Sandbox, PUPPET_SOURCE};

fn with_benchmarks(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::with_puppet("");
    sandbox.write("crates/play/bench.toml", manifest.replace("PUPPET", puppet()));
    sandbox
}

#[test]
fn every_kind_of_input_and_yardstick() {
    let sandbox = with_benchmarks(
        r#"
        [[benchmark]]
        name = "a case"
        input.case = "judge/1"
        answer = "7"
        max-time = "10min"
        max-memory = "1G"
        against = [
            { baseline = "plain_one.rs", same-output = true, faster = 0.0001, memory-within = 100 },
            { command = ['PUPPET', "say 9"], within = 10000 },
            { nothing = true },
            { time-limit = true, within = 100 },
        ]

        [[benchmark]]
        name = "generated | piped"
        input.generate = ["say say 7"]
        pipe = true
        against = [{ benchmark = "a case", same-output = true }]

        [[benchmark]]
        name = "a path"
        input.text = "3"
        arguments = ["say 1"]
        against = [{ baseline = "size.rs", arguments = ["{input}"], same-output = true }]
        "#,
    );
    sandbox.case("judge/1", "say 7", "7");
    sandbox.write("crates/play/examples/play-generator.rs", PUPPET_SOURCE);
    sandbox.write("crates/play/baselines/plain_one.rs", "fn main() { println!(\"7\") }");
    let size = "fn main() { print!(\"{}\", std::fs::read(std::env::args().nth(1).unwrap()).unwrap().len()) }";
    sandbox.write("crates/play/baselines/size.rs", size);
    let run = sandbox
        .xtask(&["bench", "--runs=2"])
        .exits(0)
        .says("| plain_one.rs ")
        .says("0.0001x faster: met; 100x its memory: met; 600 s: met; 1 GiB: met")
        .says(r"| generated \| piped | 2 ");
    assert_eq!(run.stdout.lines().filter(|line| line.starts_with('|')).count(), 2 + 6, "{run}");
}

#[test]
fn programs_take_turns() {
    let sandbox = with_benchmarks(
        r#"[[benchmark]]
        name = "turns"
        arguments = ["say a", "note crates/play/log"]
        runs = 3
        against = [{ command = ['PUPPET', "say b", "note log"] }]"#,
    );
    sandbox.xtask(&["bench", "play"]).exits(0);
    let turns = sandbox.read("crates/play/log").replace("say ", "").replace('\n', "");
    assert!(turns.len() >= 6 && !turns.contains("aaa") && !turns.contains("bbb"), "{turns}");
}

#[test]
fn missed_targets_wrong_answers_and_crashes_fail() {
    let sandbox = with_benchmarks(
        r#"benchmark = [
            { name = "sleepy", arguments = ["sleep 20"], against = [{ nothing = true, faster = 1e6 }] },
            { name = "greedy", arguments = ["hold 20"], max-memory = "10M" },
            { name = "wrong", arguments = ["say 12"], answer = "1" },
            { name = "crash", arguments = ["exit 3"] },
            { name = "long", slow = true, input.text = "say 1" },
        ]"#,
    );
    let bench = |more: &[&str]| sandbox.xtask(&[&["bench", "--runs=1"], more].concat());
    bench(&["--only=sleep"]).exits(1).says("x faster: MISSED").never_says("greedy");
    bench(&["--only=greedy"]).exits(1).says("10 MiB: MISSED");
    bench(&["--only=wrong"]).exits(1).says("is not the declared answer");
    bench(&[]).exits(1).says("exited with status 3").says("| greedy").says("1 left out as slow");
    bench(&["--only=long"]).exits(1).says("found no benchmark");

    let guest = |solver: &str| bench(&["--only=long", "--slow", "--solver", solver]);
    guest(puppet()).exits(0).says("puppet");
    guest(&format!("\"{}\" 'say 2'", puppet())).exits(1).says("is not ours");
}
