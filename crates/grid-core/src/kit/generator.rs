//! Generators: programs that print an input.
//!
//! A generator that takes all its decisions from [`Choices`] can be shrunk by
//! `cargo xtask stress` with no further code. [`Parameter`]s let a `.gen` case ask it for one
//! particular input, and `--largest` for one at the limits.
//!
//! ```no_run
//! use grid_core::kit::generator::{self, Parameter};
//!
//! fn main() -> std::process::ExitCode {
//!     let parameters = [Parameter::new("length", "how many numbers")];
//!     generator::main(&parameters, |choices, arguments, output| {
//!         let lengths = arguments.get("length")?.map_or(1..=1000, |length| length..=length);
//!         let numbers = choices.list(lengths, |choices| choices.integer(1..=99).to_string());
//!         Ok(writeln!(output, "{}\n{}", numbers.len(), numbers.join(" "))?)
//!     })
//! }
//! ```

use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;
use std::{env, fs};

pub use super::arguments::{Arguments, Parameter};
pub use super::choices::Choices;
use super::choices::{FULL_SIZE, RECORD_START};
use super::{in_file, Result};

/// What every generator accepts. The last three are how the runner drives it.
const COMMON: [Parameter; 5] = [
    Parameter::new("seed", "where the random choices start [default: 0]"),
    Parameter::switch("largest", "draw every size at the top of its range; takes no value"),
    Parameter::new("size", "from 0, for the smallest inputs, to 100 [default: 100]"),
    Parameter::new("record", "a file to write the choices to, as JSON"),
    Parameter::new("replay", "a file of numbers to use as the choices"),
];

/// The whole of a generator's `main`: reads the command line and has `generate` write to stdout.
pub fn main(
    parameters: &[Parameter],
    generate: impl FnOnce(&mut Choices, &Arguments, &mut dyn Write) -> Result,
) -> ExitCode {
    let parameters = [parameters, &COMMON].concat();
    let words: Vec<_> =
        env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let outcome = if words.iter().any(|word| word == "--help" || word == "-h") {
        print_help(&parameters)
    } else {
        match Arguments::parse(&words, &parameters).and_then(without_conflict) {
            Ok(arguments) => run(&arguments, generate),
            Err(error) => {
                eprintln!("error: {error}; try --help");
                return ExitCode::from(2);
            }
        }
    };
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match outcome {
        Err(error) if !error.downcast_ref().is_some_and(closed_pipe) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn without_conflict(arguments: Arguments) -> Result<Arguments> {
    match ["size", "replay"].into_iter().find(|other| arguments.has(other)) {
        Some(other) if arguments.has("largest") => {
            Err(format!("--largest does not go with --{other}").into())
        }
        _ => Ok(arguments),
    }
}

fn run(
    arguments: &Arguments,
    generate: impl FnOnce(&mut Choices, &Arguments, &mut dyn Write) -> Result,
) -> Result {
    let seed = arguments.get("seed")?.unwrap_or(0);
    let mut choices = match arguments.get::<String>("replay")? {
        Some(path) => {
            Choices::replaying(read_numbers(&path).map_err(|error| in_file(&path, error))?)
        }
        None if arguments.has("largest") => Choices::largest(seed),
        None => Choices::sized(seed, arguments.get("size")?.unwrap_or(FULL_SIZE)),
    };
    let record_path = arguments.get::<String>("record")?;
    if let Some(path) = &record_path {
        require_replaceable(path).map_err(|error| in_file(path, error))?;
        choices.start_recording();
    }

    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    generate(&mut choices, arguments, &mut output)?;
    output.flush()?;

    if let Some((path, json)) = record_path.zip(choices.record_as_json()) {
        fs::write(&path, json).map_err(|error| in_file(&path, error))?;
    }
    Ok(())
}

/// A record may replace only an empty file, or another record.
fn require_replaceable(path: &str) -> Result {
    if !fs::metadata(path).is_ok_and(|found| found.is_file()) {
        return Ok(());
    }
    let mut start = Vec::new();
    fs::File::open(path)?.take(RECORD_START.len() as u64).read_to_end(&mut start)?;
    if start.is_empty() || start == RECORD_START.as_bytes() {
        return Ok(());
    }
    Err("it exists and is not a record; choose another name, or delete it".into())
}

fn read_numbers(path: &str) -> Result<Vec<u64>> {
    fs::read_to_string(path)?.split_whitespace().map(|number| Ok(number.parse()?)).collect()
}

fn print_help(parameters: &[Parameter]) -> Result {
    let mut output = io::stdout().lock();
    writeln!(output, "Prints an input. A value follows its option, as in `--seed 7 --size 20`.\n")?;
    for Parameter { name, help, .. } in parameters {
        writeln!(output, "  --{name:<12}{help}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(words: &[&str]) -> Result<Arguments> {
        let words: Vec<_> = words.iter().map(|&word| word.to_owned()).collect();
        Arguments::parse(&words, &COMMON).and_then(without_conflict)
    }

    #[test]
    fn the_largest_input_has_no_other_size() {
        assert!(parse(&["--largest", "--seed", "3"]).is_ok());
        assert!(parse(&["--largest", "--size", "3"]).is_err());
    }

    #[test]
    fn a_record_replaces_only_a_record() {
        let path = env::temp_dir().join(format!("grid-core-record-{}", std::process::id()));
        let arguments = parse(&["--record", path.to_str().unwrap()]).unwrap();
        let record = || run(&arguments, |_, _, _| Ok(()));
        record().and_then(|()| record()).unwrap();
        fs::write(&path, "{}").unwrap();
        assert!(record().unwrap_err().to_string().contains("is not a record"));
        assert_eq!(fs::read(&path).unwrap(), b"{}");
        fs::remove_file(path).unwrap();
    }
}
