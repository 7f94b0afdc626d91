//! Amounts of memory, as people write them.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;

/// A number of bytes. `K`, `M`, `G` and `T` are powers of 1024, with or without `B` or `iB`.
///
/// ```
/// use grid_core::ByteSize;
///
/// assert_eq!("256M".parse(), Ok(ByteSize(256 << 20)));
/// assert_eq!(ByteSize(3 << 29).to_string(), "1.5 GiB");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteSize(pub u64);

impl ByteSize {
    /// The number of bytes, or the largest `usize` if it is more.
    pub fn to_usize(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

impl FromStr for ByteSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse_size::Config::new().with_binary().parse_size(text) {
            Ok(bytes) if bytes > 0 => Ok(Self(bytes)),
            _ => Err(format!("expected a size such as 256M or 4G, found {}", quoted(text))),
        }
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];
        let power = (self.0.max(1).ilog(1024) as usize).min(UNITS.len() - 1);
        let amount = format!("{:.1}", self.0 as f64 / 1024f64.powi(power as i32));
        let unit = UNITS[power];
        f.pad(&format!("{} {unit}", amount.trim_end_matches(".0")))
    }
}
