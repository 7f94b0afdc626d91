//! Gridwork's runner, started as `cargo xtask`. Each command is a module; the other modules are
//! what the commands share.

mod accept;
mod add;
mod bench;
mod bundle;
mod case;
mod compare;
mod files;
mod import;
mod judge;
mod list;
mod new;
mod problem;
mod process;
mod program;
mod referee;
mod report;
mod review;
mod snapshot;
mod stress;
mod table;
mod text;
mod tools;
mod units;
mod verdict;
mod verify;
mod workspace;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Judges solutions, reviews snapshots and measures speed.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXAMPLES)]
enum Command {
    Verify(verify::Options),
    List(list::Options),
    Review(review::Options),
    Accept(accept::Options),
    New(new::Options),
    Add(add::Options),
    Stress(stress::Options),
    Bundle(bundle::Options),
    Bench(bench::Options),
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask verify                            check every solver on every case
  cargo xtask verify PROBLEM --solver mine.cpp  judge your own solution
  cargo xtask help verify                       more about one command";

fn main() -> ExitCode {
    #[cfg(unix)]
    process::serve_if_launcher();

    let result = match Command::parse() {
        Command::Verify(options) => verify::run(options),
        Command::List(options) => list::run(options),
        Command::Review(options) => review::run(options),
        Command::Accept(options) => accept::run(options),
        Command::New(options) => new::run(options),
        Command::Add(options) => add::run(options),
        Command::Stress(options) => stress::run(options),
        Command::Bundle(options) => bundle::run(options),
        Command::Bench(options) => bench::run(options),
    };
    result.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
            && error.chain().count() == 1
        {
            return ExitCode::SUCCESS;
        }
        let _ = writeln!(io::stderr(), "error: {}", text::message(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}
