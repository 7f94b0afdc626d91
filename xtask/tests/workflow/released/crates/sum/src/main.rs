//! Solves the problem `sum`, whose statement is in the README.

use std::io::{self, Write};

use grid_core::{contest, Scanner};

fn main() -> std::process::ExitCode {
    contest::run(solve)
}

fn solve(input: &mut Scanner, output: &mut dyn Write) -> io::Result<()> {
    let sum = input.read::<i64>()? + input.read::<i64>()?;
    writeln!(output, "{sum}")
}
