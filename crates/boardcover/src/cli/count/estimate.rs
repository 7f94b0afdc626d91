//! Puts an estimate into words or into JSON.

use boardcover::Estimate;
use grid_core::cli::ByteSize;

/// A count of fewer digits is written out, and of one with more only the digits are counted.
const FEW_DIGITS: f64 = 6.0;
const MANY_DIGITS: f64 = 30.0;
const YEAR: f64 = 365.25 * 86_400.0;
/// Each is used from two of it on.
const UNITS_OF_TIME: [(f64, &str); 5] =
    [(YEAR, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "seconds")];
const TEBIBYTE: f64 = (1u64 << 40) as f64;

#[derive(serde::Serialize)]
struct Json {
    /// In the form `3.5e8`, since it may be too large for a number.
    rough_count: Option<String>,
    seconds: f64,
    bytes: f64,
    memory_limit: u64,
    fits: bool,
}

pub(super) fn json(estimate: &Estimate) -> String {
    let json = Json {
        rough_count: estimate.log_count.map(scientific),
        seconds: rounded(estimate.seconds),
        bytes: estimate.bytes.round(),
        memory_limit: estimate.memory_limit,
        fits: estimate.fits(),
    };
    serde_json::to_string(&json).expect("an estimate is plain data") + "\n"
}

pub(super) fn in_words(estimate: &Estimate) -> String {
    let count = estimate.log_count.map_or("unknown".to_owned(), count);
    let mut memory = memory(estimate.bytes);
    if !estimate.fits() {
        let limit = ByteSize(estimate.memory_limit);
        memory += &format!(", which is more than the memory limit of {limit} (--max-memory)");
    }
    format!("count:  {count}\ntime:   {}\nmemory: {memory}\n", time(estimate.seconds))
}

fn count(log: f64) -> String {
    match log {
        f64::NEG_INFINITY => "0".to_owned(),
        ..MANY_DIGITS => format!("about {}", number(10f64.powf(log))),
        _ => format!("about 10^{log:.0}"),
    }
}

fn time(seconds: f64) -> String {
    match UNITS_OF_TIME.iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) => format!("about {} {unit}", number(seconds / length)),
        None if seconds >= 1.0 => "a second or two".to_owned(),
        None => "under a second".to_owned(),
    }
}

fn memory(bytes: f64) -> String {
    if bytes >= 1000.0 * TEBIBYTE {
        return format!("about {} TiB", number(bytes / TEBIBYTE));
    }
    let unit = 1024f64.powf(bytes.log(1024.0).floor());
    format!("about {}", ByteSize((rounded(bytes / unit) * unit) as u64))
}

/// A positive number to two digits.
fn number(value: f64) -> String {
    if value.log10() < FEW_DIGITS {
        return rounded(value).to_string();
    }
    format!("{value:.1e}")
}

fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().expect("a number reads back")
}

/// The number with this decimal logarithm, to two digits.
fn scientific(log: f64) -> String {
    if log == f64::NEG_INFINITY {
        return "0".to_owned();
    }
    match rounded(10f64.powf(log - log.floor())) {
        10.0 => format!("1.0e{}", log.floor() + 1.0),
        leading => format!("{leading:.1}e{}", log.floor()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_of_every_size_are_short() {
        let logs = [f64::NEG_INFINITY, 0.0, 9356f64.log10(), 2.999, 8.549, 1265.4];
        let counts = ["0", "about 1", "about 9400", "about 1000", "about 3.5e8", "about 10^1265"];
        assert_eq!(logs.map(count), counts);
        assert_eq!(logs.map(scientific), ["0", "1.0e0", "9.4e3", "1.0e3", "3.5e8", "2.5e1265"]);

        let times =
            ["under a second", "about 90 seconds", "about 14 minutes", "about 3.2e12 years"];
        assert_eq!([0.01, 90.0, 864.0, 1e20].map(time), times);
        assert_eq!([3.96e8, 1e30].map(memory), ["about 380 MiB", "about 9.1e17 TiB"]);
    }
}
