//! Says whether an input is within the limits of BOARDCOVER.

use grid_core::kit::validator;

fn main() -> std::process::ExitCode {
    validator::main(|input| {
        let [boards] = input.header([1..=30])?;
        for _ in 0..boards {
            let [height, width] = input.header([1..=20, 1..=20])?;
            if input.rows(height, width, "#.")?.concat().matches('.').count() > 50 {
                return Err("the board has more than 50 white cells".into());
            }
        }
        Ok(())
    })
}
