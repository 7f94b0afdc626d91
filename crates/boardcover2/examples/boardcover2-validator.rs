//! Says whether an input is within the limits of BOARDCOVER2.

use grid_core::kit::validator;
use grid_core::Polyomino;

fn main() -> std::process::ExitCode {
    validator::main(|input| {
        let [cases] = input.header([1..=100])?;
        for _ in 0..cases {
            let [height, width, rows, columns] = input.header([1..=10, 1..=10, 1..=10, 1..=10])?;
            if input.rows(height, width, "#.")?.concat().matches('.').count() > 50 {
                return Err("the board has more than 50 white cells".into());
            }
            let block = input.rows(rows, columns, "#.")?.join("/").parse::<Polyomino>();
            let block = block.map_err(|fault| format!("the block {fault}"))?;
            if !(3..=10).contains(&block.cells().len()) {
                return Err("the block must have 3 to 10 cells".into());
            }
        }
        Ok(())
    })
}
