//! The whole `main` of a solution.
//!
//! ```no_run
//! use std::io::{self, Write};
//!
//! use grid_core::{contest, Scanner};
//!
//! fn main() -> std::process::ExitCode {
//!     contest::run(solve)
//! }
//!
//! fn solve(input: &mut Scanner, output: &mut dyn Write) -> io::Result<()> {
//!     let first: i64 = input.read()?;
//!     let second: i64 = input.read()?;
//!     writeln!(output, "{}", first + second)
//! }
//! ```
//!
//! An error goes to stderr, and the exit status is then 1.

use std::fs;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use crate::scanner::Scanner;

/// A solution: it reads the input, and writes the output.
pub type Solve = fn(&mut Scanner, &mut dyn Write) -> io::Result<()>;

/// Reads stdin, and prints the output once `solve` has succeeded.
pub fn run(solve: Solve) -> ExitCode {
    exit(answer("stdin", io::stdin(), solve).and_then(|output| io::stdout().write_all(&output)))
}

/// Like [`run`], for a judge that names an input file, an output file or both.
///
/// ```no_run
/// grid_core::contest::run_on_files(Some("sort.in"), Some("sort.out"), |input, output| {
///     writeln!(output, "{}", input.word()?)
/// });
/// ```
pub fn run_on_files(input_file: Option<&str>, output_file: Option<&str>, solve: Solve) -> ExitCode {
    let named = |name: &str, cause: io::Error| io::Error::other(format!("{name}: {cause}"));
    let output = match input_file {
        Some(name) => match fs::File::open(name) {
            Ok(file) => answer(name, file, solve),
            Err(cause) => Err(named(name, cause)),
        },
        None => answer("stdin", io::stdin(), solve),
    };
    exit(output.and_then(|output| match output_file {
        Some(name) => fs::write(name, output).map_err(|cause| named(name, cause)),
        None => io::stdout().write_all(&output),
    }))
}

/// For an interactive problem: whatever was written is sent before each wait for the judge.
///
/// ```no_run
/// grid_core::contest::converse(|judge, output| {
///     writeln!(output, "? 50")?;
///     let reply: i32 = judge.read()?;
///     writeln!(output, "! {reply}")
/// });
/// ```
pub fn converse(solve: Solve) -> ExitCode {
    exit(solve(&mut Scanner::new("stdin", Replies), &mut io::stdout()))
}

/// Stdin, which flushes stdout before it is read.
struct Replies;

impl Read for Replies {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::stdout().flush()?;
        io::stdin().read(buffer)
    }
}

fn answer(name: &str, source: impl Read, solve: Solve) -> io::Result<Vec<u8>> {
    let mut output = Vec::new();
    solve(&mut Scanner::new(name, source), &mut output)?;
    Ok(output)
}

fn exit(outcome: io::Result<()>) -> ExitCode {
    match outcome.and(io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
