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
    use grid_core::values::Value;

    grid_core::contest::run(|input, output| {
        let size = grid_core::Size::new(input.read()?, input.read()?);
        let grid = input.grid::<i32>(size)?.map(|&number| Value::from(number));
        let best = tetromino::dfs::best_sum(&grid).ok_or_else(|| input.error("no tile fits"))?;
        writeln!(output, "{best}")
    })
}
