//! `--shard I/N`: one part of the work, for one of several machines.

use std::fmt;
use std::str::FromStr;

use crate::text;

/// One of several equal parts.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1 to `count`.
    number: usize,
    count: usize,
}

impl Shard {
    /// Which part it is, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// Deals the items out like cards, and keeps this shard's. Given the same list, the shards
    /// get every item exactly once between them.
    pub fn keep_own<T>(self, items: &mut Vec<T>) {
        let mut turns = (1..=self.count).cycle();
        items.retain(|_| turns.next() == Some(self.number));
        if items.is_empty() {
            text::note(format!("shard {self} has nothing to judge"));
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.parse(), count.parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 1/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
