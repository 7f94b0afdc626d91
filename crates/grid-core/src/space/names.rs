//! Reads a setting from the word that its flag takes.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Lattice, Wrap};
use crate::error::quoted;
use crate::symmetry::Turns;

/// A word that is none of a setting's values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(String);

impl UnknownName {
    /// The value of a `setting` that has this `name`, among its named `values`.
    pub fn look_up<T: Copy>(setting: &str, name: &str, values: &[(&str, T)]) -> Result<T, Self> {
        let found = values.iter().find(|(known, _)| *known == name);
        found.map(|&(_, value)| value).ok_or_else(|| {
            let known = values.iter().map(|(known, _)| known).join(", ");
            Self(format!("{setting} is one of {known}, and not {}", quoted(name)))
        })
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}

impl FromStr for Lattice {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let values = [("square", Self::Square), ("hex", Self::Hex), ("triangle", Self::Triangle)];
        UnknownName::look_up("lattice", name, &values)
    }
}

impl FromStr for Wrap {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let values = [Self::Cylinder, Self::Torus, Self::Moebius, Self::Klein];
        UnknownName::look_up("wrap", name, &values.map(|wrap| (wrap.name(), wrap)))
    }
}

impl FromStr for Turns {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let values = [("free", Self::Free), ("rotate", Self::Rotate), ("fixed", Self::Fixed)];
        UnknownName::look_up("turns", name, &values)
    }
}
