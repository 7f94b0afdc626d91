//! `stress`, on a problem whose input is a list of orders for the puppet.

use crate::sandbox_with_grid_core;
use crate::support::{puppet, Finished, Sandbox};

/// Prints lists of orders, among which is the one in the variable `ORDER`.
const GENERATOR: &str = r#"
fn main() -> std::process::ExitCode {
    let order = std::env::var("ORDER").unwrap();
    grid_core::kit::generator::main(&[], |choices, _, output| {
        let orders = choices.list(5..=20, |choices| choices.pick(&["say 1", "say 2", order.as_str()]));
        Ok(writeln!(output, "{}", orders.join("\n"))?)
    })
}"#;

fn stress(sandbox: &Sandbox, arguments: &[&str]) -> Finished {
    sandbox.xtask(&[&["stress", "play", "--solver", puppet()], arguments].concat())
}

/// The command line of a puppet that ignores its input and follows `order`.
fn obeying(order: &str) -> String {
    format!("'{}' '{order}'", puppet())
}

#[test]
fn crashes_and_timeouts_are_shrunk_and_keep_their_verdict() {
    let sandbox = sandbox_with_grid_core();
    sandbox.problem("play", "\n[dependencies]\ngrid-core.workspace = true", "fn main() {}");
    sandbox.write("crates/play/examples/play-generator.rs", GENERATOR);
    // Accepts any output, so that only the way the solver ends can fail a case.
    sandbox.write("crates/play/examples/play-checker.rs", "fn main() {}");
    let manifest =
        sandbox.read("crates/play/Cargo.toml").replace("title", "compare = 'checker'\ntitle");
    sandbox.write("crates/play/Cargo.toml", manifest);

    for (order, verdict) in [("exit 3", "RE on case"), ("spin", "TLE on case")] {
        let arguments = [
            "stress",
            "play",
            "--solver",
            puppet(),
            "--seed=1",
            "--time-limit=100ms",
            "--save=found.in",
        ];
        Finished::of(sandbox.command(&arguments).env("ORDER", order)).exits(1).says(verdict);
        assert_eq!(sandbox.read("found.in"), format!("{}{order}\n", "say 1\n".repeat(4)));
    }
}

#[test]
fn an_outside_generator_keeps_its_smallest_failing_input_unshrunk() {
    let sandbox = Sandbox::with_puppet("");
    // The three shortest inputs pass, so the fourth is the one to find.
    let generator = r#"fn main() {
        let length = std::env::args().nth(1).unwrap().parse::<usize>().unwrap() % 50;
        let word = if length < 3 { "right" } else { "wrong" };
        println!("say {word}{}", " ".repeat(length));
    }"#;
    sandbox.write("generator.rs", generator);
    let reference = obeying("say right");
    let arguments =
        ["--generator=generator.rs", "--reference", &reference, "--cases=150", "--seed=5"];
    let report =
        stress(&sandbox, &arguments).exits(1).says("WA on case").says("--seed 5 --cases 150");

    // The command that the report gives for keeping the case works.
    let keep =
        report.stdout.split_once("as a case: cargo xtask ").unwrap().1.lines().next().unwrap();
    sandbox.xtask(&Vec::from_iter(keep.split(' ').map(|word| word.trim_matches('\'')))).exits(0);
    assert_eq!(sandbox.read("testdata/play/judge/stress-5.in"), "say wrong   \n");
    assert_eq!(sandbox.read("testdata/play/judge/stress-5.out"), "right\n");
}

#[test]
fn a_missing_or_broken_tool_is_an_error_and_no_counterexample() {
    let sandbox = Sandbox::with_puppet("");
    stress(&sandbox, &[]).exits(1).says("examples/play-generator.rs").says("--generator");
    // The seed that follows `exit 0` is never read as an order.
    let generator = format!("{} 'exit 0'", obeying("say say 1"));
    stress(&sandbox, &["--generator", &generator]).exits(1).says("examples/play-reference.rs");
    stress(&sandbox, &["--generator", &generator, "--reference", puppet(), "--cases=5"])
        .exits(0)
        .says("no counterexample in 5 cases");
    stress(
        &sandbox,
        &["--generator", &generator, "--reference", &obeying("exit 4"), "--save=found.in"],
    )
    .exits(1)
    .says("the reference exited with status 4");
    stress(
        &sandbox,
        &["--generator", &obeying("exit 5"), "--reference", puppet(), "--save=found.in"],
    )
    .exits(1)
    .says("exited with status 5");
    assert!(!sandbox.exists("found.in"));
}

#[test]
fn saving_replaces_an_earlier_counterexample_and_nothing_else() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("judge/1", "say 1", "1");
    sandbox.write("notes.out", "precious");
    sandbox.write("mine.cpp", "precious");
    let (generator, reference) = (format!("{} 'exit 0'", obeying("say say 1")), obeying("say 2"));
    let save = |path| {
        stress(
            &sandbox,
            &["--generator", &generator, "--reference", &reference, "--cases=1", "--save", path],
        )
        .exits(1)
    };
    for _ in 0..2 {
        save("found.in").says("saved as: found.in and found.out");
    }
    for path in ["notes.in", "mine.cpp", "crates/../testdata/play/judge/1.in"] {
        save(path).says("exists").never_says("seed");
    }
    let kept =
        ["notes.out", "mine.cpp", "testdata/play/judge/1.out"].map(|path| sandbox.read(path));
    assert_eq!(kept, ["precious", "precious", "1"]);
}
