//! One input, with the answer that lies beside it.

use std::path::Path;

use anyhow::Result;

use super::layout::{self, Side};
use super::{pairs, tree};
use crate::files;
use crate::problem::Case;

/// The case whose input is the file at `path`, if that is named as an input.
pub fn lone_case(path: &Path) -> Result<Option<Case>> {
    let name = tree::name_of(path);
    let Some((key, side @ (Side::Input | Side::MaybeInput))) = layout::classify(&name) else {
        return Ok(None);
    };
    let wanted = Some((key.clone(), Side::Answer));
    let mut answers = tree::entries(&files::resolved(path).with_file_name(""))?;
    answers.retain(|file| file.is_file() && layout::classify(&tree::name_of(file)) == wanted);
    pairs::require_equal(&answers)?;
    if side == Side::MaybeInput && answers.is_empty() {
        return Ok(None);
    }
    Ok(Some(Case::new(&key.name, path, answers.pop())))
}

/// Whether a path from a folder of cases is that of an answer, in any layout that the judge knows.
pub fn is_named_as_answer(path: &Path) -> bool {
    matches!(layout::classify(&files::with_slashes(path)), Some((_, Side::Answer)))
}
