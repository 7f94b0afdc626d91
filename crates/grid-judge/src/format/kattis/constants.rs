//! `constants`: values that stand for `{{name}}` in a package's programs and its groups' settings.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use fs_err as fs;
use serde::Deserialize;
use tempfile::TempDir;

use super::yaml::Text;
use crate::process::DataFile;
use crate::Scratch;

const PROGRAM_FOLDERS: [&str; 6] = [
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
    "graders",
    "submissions",
];

#[derive(Default, Deserialize)]
pub(super) struct Constants(BTreeMap<String, Constant>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a value, or a map of its variants")]
enum Constant {
    Value(Text),
    Variants(BTreeMap<String, Text>),
}

impl Constants {
    pub(super) fn fill_in(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, constant) in &self.0 {
            let variants = match constant {
                Constant::Value(value) => vec![("value", value)],
                Constant::Variants(all) => all.iter().map(|(key, value)| (&**key, value)).collect(),
            };
            for (variant, Text(value)) in variants {
                text = text.replace(&["{{", name, ".", variant, "}}"].concat(), value);
                if variant == "value" {
                    text = text.replace(&["{{", name, "}}"].concat(), value);
                }
            }
        }
        text
    }

    /// A copy of the package's programs with the constants filled in, if there are any.
    pub(super) fn copy_programs(
        &self,
        folder: &Path,
        scratch: &Scratch,
    ) -> Result<Option<TempDir>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let copy = scratch.temporary_folder()?;
        for name in PROGRAM_FOLDERS {
            let target = copy.path().join(name);
            for file in DataFile::all_in(&folder.join(name))? {
                file.copy_into(&target)?;
                let Ok(text) = String::from_utf8(fs::read(&file.original)?) else { continue };
                grid_cli::write_whole(&target.join(&file.name), self.fill_in(&text))?;
            }
        }
        Ok(Some(copy))
    }
}
