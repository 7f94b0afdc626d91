//! Says whether an input is within the limits of the shower floor.

use grid_core::kit::validator;

fn main() -> std::process::ExitCode {
    validator::main(|input| {
        let [exponent] = input.header([1..=7])?;
        input.integers(2, 1..=1 << exponent).map(drop)
    })
}
