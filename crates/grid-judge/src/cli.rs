//! The parts of `verify` and `stress` that are the same in every program that offers them.

mod command_line;
mod save;
pub mod shard;
pub mod stress;
pub mod verify;
pub mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

pub use self::command_line::CommandLine;
use crate::text;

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
