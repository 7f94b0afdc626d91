//! The parts of the commands that are the same in every program that offers them.

pub mod answers;
mod command_line;
pub mod run;
mod save;
pub mod shard;
pub mod stress;
pub mod verify;
pub mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

pub use self::command_line::CommandLine;
use crate::judge::Judge;
use crate::problem::Allowance;
use crate::text;

/// Checks and sanitizers cost time and memory, so `--debug` allows this many times the limits.
const DEBUG_FACTOR: u32 = 10;

/// Gives a judge the limits that were asked for.
fn limit(judge: Judge, asked: Allowance, is_debug: bool) -> Judge {
    let limits = judge.limits().times(if is_debug { DEBUG_FACTOR } else { 1 });
    judge.with_limits(asked.applied_to(limits))
}

/// Prints a command's error, if it has one, and gives the exit status.
pub fn conclude(result: Result<ExitCode>) -> ExitCode {
    let error = match result {
        Ok(status) => return status,
        Err(error) => error,
    };
    // Whoever reads our output, such as `head`, has had enough.
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) && error.chain().count() == 1 {
        return ExitCode::SUCCESS;
    }
    print_error(&error);
    ExitCode::FAILURE
}

/// Prints an error and its causes on stderr.
pub fn print_error(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "error: {}", text::message(&format!("{error:#}")));
}
