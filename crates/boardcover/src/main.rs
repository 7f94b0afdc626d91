//! The `boardcover` command. Without default features, it is the submission for the judge.

use std::process::ExitCode;

#[cfg(feature = "full")]
mod cli;

#[cfg(feature = "full")]
fn main() -> ExitCode {
    grid_core::program::exit(cli::run())
}

#[cfg(not(feature = "full"))]
fn main() -> ExitCode {
    grid_core::program::run("Counts the tilings of boards by L-trominoes.", |reader| {
        let boards = grid_core::board::read_all(reader)?;
        let count = |board| boardcover::backtrack::count(board).map_err(|it| reader.error(it));
        boards.iter().map(|board| Ok(count(board)?.to_string() + "\n")).collect()
    })
}
