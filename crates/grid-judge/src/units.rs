//! Times and sizes as people write and read them.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{de, Deserialize, Deserializer};

/// The bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;

/// Reads `2s`, `1.5s`, `500ms` or a bare number of seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    const ALLOWED: RangeInclusive<Duration> =
        Duration::from_millis(1)..=Duration::from_secs(86_400);
    let number = text.trim().trim_start_matches('+');
    let unit = if number.ends_with(char::is_alphabetic) { "" } else { "s" };
    // The 0 lets `.5s` stand for `0.5s`.
    match humantime::parse_duration(&format!("0{number}{unit}")) {
        Ok(time) if ALLOWED.contains(&time) => Ok(time),
        _ => Err(format!("{text:?} is not a time from 1 ms to a day, such as 2s or 500ms")),
    }
}

/// Reads `64M`, `64MB`, `64MiB` or `1.5G` as bytes. Units are powers of 1024, as on judges. A bare
/// number is refused: whoever writes one means megabytes, and would get `MLE` for it.
pub fn parse_size(text: &str) -> Result<u64, String> {
    const ALLOWED: RangeInclusive<u64> = 1024..=MIB * MIB;
    let size = text.trim().trim_start_matches('+');
    let has_unit = size.ends_with(char::is_alphabetic);
    match parse_size::Config::new().with_binary().parse_size(format!("0{size}")) {
        Ok(bytes) if has_unit && ALLOWED.contains(&bytes) => Ok(bytes),
        _ => Err(format!("{text:?} is not a size from 1K to 1024G, such as 64M")),
    }
}

/// A time in a manifest.
#[derive(Clone, Copy, Debug)]
pub struct Time(pub Duration);

/// A size in a manifest, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        parse_time(&String::deserialize(source)?).map(Time).map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        parse_size(&String::deserialize(source)?).map(Size).map_err(de::Error::custom)
    }
}

/// A time in full, as a manifest or a flag takes it.
pub fn exact_time(duration: Duration) -> String {
    format!("{}s", duration.as_secs_f64())
}

/// A size in full, as [`parse_size()`] reads it.
pub fn exact_size(bytes: u64) -> String {
    format!("{}M", bytes as f64 / MIB as f64)
}

/// A time to three significant digits: `0.84 ms`, `37.5 ms`, `2 s`.
pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.9995 => format!("{} ms", figure(seconds * 1e3)),
        seconds => format!("{} s", figure(seconds)),
    }
}

/// A size to three significant digits: `1.88 MiB`, `64 MiB`, `5 GiB`.
pub fn size(bytes: u64) -> String {
    match bytes as f64 / MIB as f64 {
        mebibytes if mebibytes < 1024.0 => format!("{} MiB", figure(mebibytes)),
        mebibytes => format!("{} GiB", figure(mebibytes / 1024.0)),
    }
}

/// A number to three significant digits, with its whole part in full and no zeros at the end.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as i32;
    let scale = 10f64.powi(decimals);
    ((value * scale).round() / scale).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_times_and_sizes() {
        assert_eq!(parse_time("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_time("250 ms"), Ok(Duration::from_millis(250)));
        assert_eq!(parse_time("2"), Ok(Duration::from_secs(2)));
        assert_eq!(parse_time(".5"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_time("1.5min"), Ok(Duration::from_secs(90)));
        assert_eq!(parse_size(".5G"), Ok(512 * MIB));
        for text in ["64M", "64mb", "64 MiB", "65536K"] {
            assert_eq!(parse_size(text), Ok(64 * MIB), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_a_limit() {
        for text in ["", "0", "-1s", "inf", "NaN", "1e99s", "2 years", "99999999999999999999999G"] {
            assert!(parse_time(text).is_err() && parse_size(text).is_err(), "{text}");
        }
        assert!(parse_size("2048").is_err(), "a bare number could be bytes or megabytes");
    }

    #[test]
    fn shows_three_digits() {
        assert_eq!(time(Duration::from_micros(842)), "0.842 ms");
        assert_eq!(time(Duration::from_micros(999_900)), "1 s");
        assert_eq!(time(Duration::ZERO), "0 ms");
        assert_eq!(size(64 * MIB), "64 MiB");
        assert_eq!(size(1536 * MIB), "1.5 GiB");
    }
}
