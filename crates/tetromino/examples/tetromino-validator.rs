//! Says whether an input is within the limits of Baekjoon's problem 14500.

use grid_core::kit::validator;

fn main() -> std::process::ExitCode {
    validator::main(|input| {
        let [rows, columns] = input.header([4..=500, 4..=500])?;
        (0..rows).try_for_each(|_| input.integers(columns, 1..=1000).map(drop))
    })
}
