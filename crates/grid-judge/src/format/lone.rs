//! One input, with the answer that lies beside it.

use std::path::Path;

use anyhow::{ensure, Result};

use super::layout::{self, Side};
use super::tree;
use crate::files::{self, shown};
use crate::problem::Case;

/// The case whose input is the file at `path`, if that is named as an input.
pub fn lone_case(path: &Path) -> Result<Option<Case>> {
    let name = tree::name_of(path);
    let Some((key, Side::Input)) = layout::classify(&name) else { return Ok(None) };
    let wanted = Some((key.clone(), Side::Answer));
    let mut answers = tree::entries(&files::resolved(path).with_file_name(""))?;
    answers.retain(|file| file.is_file() && layout::classify(&tree::name_of(file)) == wanted);
    for pair in answers.windows(2) {
        let are_equal = fs_err::read(&pair[0])? == fs_err::read(&pair[1])?;
        ensure!(are_equal, "{} and {} differ, but name one case", shown(&pair[0]), shown(&pair[1]));
    }
    // A file of any kind may be named by digits alone.
    if layout::is_bare_number(&name) && answers.is_empty() {
        return Ok(None);
    }
    Ok(Some(Case::new(&key.name, path, answers.pop())))
}
