//! Times `Scanner` against `split_ascii_whitespace` with `parse`, on a million integers.
//!
//! ```sh
//! cargo run --release -p grid-core --no-default-features --example reading-speed
//! ```
//!
//! Each run is a process of its own that
//! adds up a file on its stdin. The readers take turns, and the medians are shown. The exit status
//! is 1 if `Scanner` is the slower.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, io};

use grid_core::contest;
use grid_core::kit::generator::Choices;
use grid_core::kit::Result;

const COUNT: usize = 1_000_000;
const ROUNDS: usize = 41;
const READERS: [&str; 2] = ["scanner", "split"];

fn main() -> Result<ExitCode> {
    match env::args().nth(1).as_deref() {
        Some("scanner") => Ok(contest::run(|input, output| {
            let mut sum = 0;
            for _ in 0..COUNT {
                sum += input.read::<i64>()?;
            }
            write!(output, "{sum}")
        })),
        Some("split") => {
            let mut sum = 0;
            for word in io::read_to_string(io::stdin())?.split_ascii_whitespace() {
                sum += word.parse::<i64>()?;
            }
            print!("{sum}");
            Ok(ExitCode::SUCCESS)
        }
        _ => compare(),
    }
}

fn compare() -> Result<ExitCode> {
    let file = env::current_exe()?.with_extension("in");
    let mut status = ExitCode::SUCCESS;
    println!("| A million integers | `Scanner` | `split_ascii_whitespace` | Ratio |");
    println!("|---|---|---|---|");
    for (name, range, per_line) in [
        ("Within ±10^9, on one line", -1_000_000_000..=1_000_000_000, COUNT),
        ("Within ±10^9, a line each", -1_000_000_000..=1_000_000_000, 1),
        ("From 1 to 1000, in 1000 rows", 1..=1000, 1000),
    ] {
        let mut choices = Choices::from_seed(1);
        let mut text = String::new();
        let mut sum = 0;
        for place in 1..=COUNT {
            let number = choices.integer(range.clone());
            sum += number;
            text += &number.to_string();
            text.push(if place % per_line == 0 { '\n' } else { ' ' });
        }
        fs::write(&file, text)?;

        let [ours, theirs] = median_times(&file, sum)?;
        let ratio = ours.div_duration_f64(theirs);
        println!("| {name} | {ours:.1?} | {theirs:.1?} | {ratio:.2} |");
        if ours > theirs {
            status = ExitCode::FAILURE;
        }
    }
    fs::remove_file(file)?;
    Ok(status)
}

fn median_times(file: &Path, sum: i64) -> Result<[Duration; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (reader, times) in READERS.into_iter().zip(&mut times) {
            let mut command = Command::new(env::current_exe()?);
            command.arg(reader).stdin(File::open(file)?);
            let start = Instant::now();
            let output = command.output()?;
            times.push(start.elapsed());
            if output.stdout != sum.to_string().as_bytes() {
                return Err(format!("{reader} gave the wrong sum").into());
            }
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1))
}
