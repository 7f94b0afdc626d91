//! How many copies of a tile there are.

use std::fmt;

/// The least and most copies of a tile in a tiling. Displays as `2`, `0-1` or, with no most, `2-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Supply {
    least: u64,
    most: Option<u64>,
}

impl Supply {
    /// Any number of copies.
    pub const UNLIMITED: Self = Self { least: 0, most: None };

    /// From `least` to `most` copies, unless that range is empty.
    pub fn new(least: u32, most: Option<u32>) -> Option<Self> {
        let supply = Self { least: least.into(), most: most.map(u64::from) };
        supply.allows(supply.least).then_some(supply)
    }

    /// The copies that must be used.
    pub fn least(self) -> u64 {
        self.least
    }

    /// The copies that may be used, if they are limited.
    pub fn most(self) -> Option<u64> {
        self.most
    }

    /// Whether a tiling may use `copies` of the tile.
    pub fn allows(self, copies: u64) -> bool {
        (self.least..=self.most.unwrap_or(u64::MAX)).contains(&copies)
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once('-') {
            None => Self::new(number(text)?, number(text)),
            Some((least, "")) => Self::new(number(least)?, None),
            Some((least, most)) => Self::new(number(least)?, Some(number(most)?)),
        }
    }

    /// The item of a list that gives this supply to the tile `name`.
    pub(super) fn after(self, name: &str) -> String {
        if self == Self::UNLIMITED {
            name.to_owned()
        } else {
            format!("{name}:{self}")
        }
    }

    /// What is left after one copy is used, unless none may be.
    pub(super) fn less_one(self) -> Option<Self> {
        let most = match self.most {
            Some(most) => Some(most.checked_sub(1)?),
            None => None,
        };
        Some(Self { least: self.least.saturating_sub(1), most })
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let most = self.most.zip(other.most).map(|(ours, theirs)| ours.saturating_add(theirs));
        Self { least: self.least.saturating_add(other.least), most }
    }
}

impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            Some(most) if most == self.least => write!(f, "{most}"),
            Some(most) => write!(f, "{}-{most}", self.least),
            None => write!(f, "{}-", self.least),
        }
    }
}
