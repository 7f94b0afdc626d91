//! Telling the programs in a folder from the headers, notes and templates that lie between them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::format::tree;
use crate::language::Language;

/// The extensions of the format's languages that are not built here. A program in one of them must
/// not be taken for no program.
const OTHER_LANGUAGES: &str = "4th a68 adb apl cl cob cr cs ctd d dart erl ex f90 forth frt fs fth \
    hs jl lisp lua m ml mod nim odin pas php pl pm rb rkt scala sh sim sno ss st swift ts vb viva zig";

pub(super) fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = tree::entries(folder)?;
    let is_program = |path: &&PathBuf| {
        if path.is_dir() {
            return !path.ends_with("__pycache__");
        }
        let is_built_from =
            |other: &PathBuf| is_source(other) && other.file_stem() == path.file_stem();
        let is_script =
            path.extension().is_none() && matches!(files::interpreter_line(path), Ok(Some(_)));
        is_source(path)
            || is_script
            || files::is_compiled(path) && !entries.iter().any(is_built_from)
    };
    Ok(entries.iter().filter(is_program).cloned().collect())
}

fn is_source(file: &Path) -> bool {
    let is_other = |extension: &OsStr| OTHER_LANGUAGES.split(' ').any(|known| extension == known);
    Language::of_file(file).is_some() || file.extension().is_some_and(is_other)
}
