//! One cell of a grid of integers.

use std::fmt;

/// An integer within ±10^15, or a blocked cell. Displays as the number or as `#`.
///
/// ```
/// use grid_core::values::Value;
///
/// assert_eq!(Value::from(-7).get(), Some(-7));
/// assert_eq!(Value::BLOCKED.get(), None);
/// assert_eq!(Value::new(Value::LIMIT + 1), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(i64);

impl Value {
    /// The largest magnitude. Sums of thousands of such values still fit an `i64`.
    pub const LIMIT: i64 = 1_000_000_000_000_000;
    /// A cell that no tile may cover.
    pub const BLOCKED: Self = Self(i64::MIN);

    /// `number`, unless it is past [`LIMIT`](Self::LIMIT).
    pub fn new(number: i64) -> Option<Self> {
        (-Self::LIMIT..=Self::LIMIT).contains(&number).then_some(Self(number))
    }

    /// The number, or `None` for a blocked cell.
    pub fn get(self) -> Option<i64> {
        (self != Self::BLOCKED).then_some(self.0)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(number) => number.fmt(f),
            None => f.pad("#"),
        }
    }
}
