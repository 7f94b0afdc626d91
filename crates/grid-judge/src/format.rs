//! Reading problems and cases from where people keep them.

mod archive;
mod collection;
mod folder;
mod kattis;
mod layout;
mod library_checker;
mod lone;
mod manifest;
mod naming;
mod pairs;
mod polygon;
pub mod settings;
pub mod testdata;
mod tree;
mod unread;

use std::path::Path;

use anyhow::{ensure, Context, Result};

pub use self::collection::problems_in;
pub use self::lone::{is_named_as_answer, lone_case};
pub use self::manifest::has_manifest;
pub use self::naming::answer_path;
pub use self::unread::Override;
use crate::files::{self, shown};
use crate::problem::Package;
use crate::Scratch;

/// Opens a folder or a zip: a Kattis or Polygon package, a problem of library-checker-problems, or cases with
/// or without a `problem.toml`. Nothing is written but in `scratch`.
pub fn open(path: &Path, scratch: &Scratch) -> Result<Package> {
    open_with(path, &[], scratch)
}

/// Like [`open`], which refuses cases that come with another judge's settings. This takes them if
/// those speak of nothing but `overrides`, which the caller then sets.
pub fn open_with(path: &Path, overrides: &[Override], scratch: &Scratch) -> Result<Package> {
    let path = files::resolved(path);
    ensure!(path.exists(), "there is no folder or zip {}", shown(&path));
    if path.is_dir() {
        let name = path.file_name().unwrap_or("cases".as_ref()).to_string_lossy();
        return open_folder(&name, &path, overrides, scratch);
    }
    let unpacked = scratch.temporary_folder()?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let root = archive::unpack(&path, unpacked.path())
        .with_context(|| format!("cannot unpack {}", shown(&path)))?;
    let mut package = open_folder(&name, &root, overrides, scratch)
        .with_context(|| format!("in {}", shown(&path)))?;
    package.copies.push((unpacked, scratch.clone()));
    Ok(package)
}

fn open_folder(
    name: &str,
    folder: &Path,
    overrides: &[Override],
    scratch: &Scratch,
) -> Result<Package> {
    let manifest = manifest::of(folder);
    log::debug!("reading {}, which has {}", folder.display(), manifest.unwrap_or("no manifest"));
    let package = match manifest {
        Some(manifest::KATTIS) => kattis::read(name, folder, scratch)?,
        Some(manifest::LIBRARY_CHECKER) => library_checker::read(name, folder, scratch)?,
        Some(manifest::POLYGON) => polygon::read(name, folder, scratch)?,
        _ => folder::read(name, folder)?,
    };
    if manifest.is_none() {
        unread::refuse(&package, overrides)?;
    }
    if manifest == Some(manifest::KATTIS) && !overrides.contains(&Override::Answers) {
        kattis::require_answers(&package)?;
    }
    for case in &package.cases {
        let answer = || case.answer.as_deref().map_or("no answer".into(), shown);
        log::debug!("the case {} is {}, with {}", case.name, shown(&case.file), answer());
    }
    Ok(package)
}
