//! The `tetromino` command. Without default features, it is the submission for the judge.

use std::process::ExitCode;

#[cfg(feature = "full")]
mod cli;

#[cfg(feature = "full")]
fn main() -> ExitCode {
    grid_core::program::exit(cli::run())
}

#[cfg(not(feature = "full"))]
fn main() -> ExitCode {
    grid_core::program::run("Finds the largest sum that a tetromino covers.", |reader| {
        tetromino::dfs::answer(reader, |_| {})
    })
}
