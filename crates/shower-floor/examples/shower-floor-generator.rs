//! Makes inputs for the shower floor: any size, with the drain anywhere.

use grid_core::kit::generator;

fn main() -> std::process::ExitCode {
    generator::main(&[], |choices, _, output| {
        let exponent = choices.count(1..=7);
        let side = 1 << exponent;
        let (x, y) = (choices.integer(1..=side), choices.integer(1..=side));
        Ok(writeln!(output, "{exponent}\n{x} {y}")?)
    })
}
