//! The log of `--verbose`.

use std::io::Write;
use std::time::Instant;

use crate::spelled_out;

/// If `is_verbose`, sends the records of the `log` crate to stderr, down to the level `debug`.
///
/// Each is one line, which starts with the seconds since this call: `[0.012 s] chose the sweep`.
pub fn start_log(is_verbose: bool) {
    if !is_verbose {
        return;
    }
    let start = Instant::now();
    let mut logger = env_logger::Builder::new();
    logger.filter_level(log::LevelFilter::Debug);
    logger.format(move |out, record| {
        let seconds = start.elapsed().as_secs_f64();
        writeln!(out, "[{seconds:.3} s] {}", spelled_out(&record.args().to_string()))
    });
    // A program that has a logger already keeps it.
    let _ = logger.try_init();
}
