//! Reading a package's YAML files, and the shapes of value that several of them share.

mod as_written;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::Deserialize;
use serde_norway::Value;

use self::as_written::AsWritten;
use crate::files::{self, shown};

/// The keys that a structure has no field for.
pub(super) type OtherKeys = BTreeMap<String, Value>;

/// Reads a file, after `edit` has had its text. One that is missing or empty gives the defaults.
pub(super) fn read<T: DeserializeOwned + Default>(
    path: &Path,
    edit: impl Fn(&str) -> String,
) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    parse(&edit(&files::read_text(path)?)).with_context(|| shown(path))
}

fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T> {
    // Only an error in reading the text itself says on which line it is.
    serde_norway::from_str::<Option<T>>(text)?;
    let value: Value = serde_norway::from_str(text)?;
    if value.is_null() {
        return Ok(T::default());
    }
    let shape = AsWritten { value: &value, is_text: false };
    let mut value = shape.deserialize(serde_norway::Deserializer::from_str(text))?;
    value.apply_merge()?;
    Ok(T::deserialize(value)?)
}

/// Notes each key that is not among those that have no bearing on judging.
pub(super) fn note_keys(path: &Path, keys: &OtherKeys, harmless: &[&str], notes: &mut Vec<String>) {
    for key in keys.keys().filter(|key| !harmless.contains(&key.as_str())) {
        notes.push(format!(
            "{}: left out the key `{key}`, which the format does not have",
            shown(path)
        ));
    }
}

/// A scalar of any type, as text.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Text(pub(super) String);

impl TryFrom<Value> for Text {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self(text)),
            Value::Number(number) => Ok(Self(number.to_string())),
            Value::Bool(truth) => Ok(Self(truth.to_string())),
            _ => Err("expected a string"),
        }
    }
}

/// A number, which may stand in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Text")]
pub(super) struct Number(pub(super) f64);

impl TryFrom<Text> for Number {
    type Error = String;

    fn try_from(Text(text): Text) -> Result<Self, Self::Error> {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Self).ok_or_else(|| format!("{text:?} is not a number"))
    }
}

/// Words, written as one string or as a sequence. A word may look like a number.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Words(pub(super) Vec<String>);

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let word = |value| match Text::try_from(value) {
            Ok(Text(word)) => Ok(word),
            Err(_) => Err("expected a string, or a sequence of strings"),
        };
        match value {
            Value::Null => Ok(Self::default()),
            Value::Sequence(items) => {
                items.into_iter().map(word).collect::<Result<_, _>>().map(Self)
            }
            one => Ok(Self(word(one)?.split_whitespace().map(String::from).collect())),
        }
    }
}

impl Words {
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.iter().any(|found| found == word)
    }
}

/// Arguments for every validator, or for some by name.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected arguments, or a map from validators to arguments")]
pub(super) enum Arguments {
    ForAll(Words),
    ForOne { name: String, flags: Words },
    ByName(BTreeMap<String, Words>),
}

impl Arguments {
    /// Those for the validator with this source. Its name may be given with its extension or without.
    pub(super) fn of(&self, source: &Path) -> Vec<String> {
        let is_named = |name: &str| {
            [source.file_name(), source.file_stem()].contains(&Some(std::ffi::OsStr::new(name)))
        };
        let words = match self {
            Self::ForAll(words) => Some(words),
            Self::ForOne { name, flags } => Some(flags).filter(|_| is_named(name)),
            Self::ByName(all) => {
                all.iter().find(|(name, _)| is_named(name)).map(|(_, words)| words)
            }
        };
        words.cloned().unwrap_or_default().0
    }
}
