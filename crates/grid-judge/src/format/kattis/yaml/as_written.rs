//! Keeping the spelling of scalars that are meant as text. To YAML the argument `1e9` is a number,
//! which would reach a validator as `1000000000.0`.
//!
//! The library gives the spelling to whoever asks for a string. So a document is read once for its
//! shape, and again with that as a guide.

use std::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_norway::{Mapping, Value};

/// The ends of the keys under which everything is text.
const TEXT_KEYS: [&str; 5] = ["flags", "args", "name", "message", "constants"];

/// Reads `value` again.
pub(super) struct AsWritten<'a> {
    pub(super) value: &'a Value,
    pub(super) is_text: bool,
}

impl<'de> DeserializeSeed<'de> for AsWritten<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        match self.value {
            Value::Sequence(_) => source.deserialize_seq(self),
            Value::Mapping(_) => source.deserialize_map(self),
            Value::Number(_) | Value::Bool(_) if self.is_text => {
                String::deserialize(source).map(Value::String)
            }
            other => IgnoredAny::deserialize(source).map(|_| other.clone()),
        }
    }
}

impl<'de> Visitor<'de> for AsWritten<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        for value in self.value.as_sequence().into_iter().flatten() {
            items.extend(source.next_element_seed(AsWritten { value, ..self })?);
        }
        Ok(Value::Sequence(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut entries = Mapping::new();
        for value in self.value.as_mapping().into_iter().flat_map(Mapping::values) {
            let Some(key) = source.next_key::<String>()? else { break };
            let is_text = self.is_text || TEXT_KEYS.iter().any(|end| key.ends_with(end));
            entries.insert(key.into(), source.next_value_seed(AsWritten { value, is_text })?);
        }
        Ok(Value::Mapping(entries))
    }
}
