//! Reading files with errors that name them, and writing them whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a UTF-8 file, less the byte order mark that some editors add.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let text = String::from_utf8(read(path)?)
        .with_context(|| format!("{} is not UTF-8; save it as that", path.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Replaces `path` in one step, making its folder if need be.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let failure = || format!("cannot write {}", path.display());
    write_with(path, |draft| fs::write(draft, contents).with_context(failure))
}

/// Like [`write()`] for a path that the user chose, which may be a link, a device, a pipe or `-`.
pub(crate) fn write_chosen(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path == Path::new("-") {
        return Ok(io::stdout().write_all(contents.as_ref())?);
    }
    // /dev/stdout may lead to a regular file, which must not be replaced under the shell.
    let is_special = path.is_symlink() && path.starts_with("/dev");
    if is_special || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        let stream = fs::OpenOptions::new().append(true).open(path);
        let written = stream.and_then(|mut stream| stream.write_all(contents.as_ref()));
        return written.with_context(|| format!("cannot write {}", path.display()));
    }
    let target = path.is_symlink().then(|| fs::canonicalize(path).ok()).flatten();
    write(target.as_deref().unwrap_or(path), contents)
}

/// Lets `fill` write a draft beside `path`, which takes the place of `path` only if it succeeds.
pub(crate) fn write_with(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let failure = || format!("cannot write {}", path.display());
    let draft = draft_beside(path).with_context(failure)?.into_temp_path();
    fill(&draft)?;
    draft.persist(path).map_err(|refusal| refusal.error).with_context(failure)
}

/// An absolute path without `..`, which need not exist. Links are left as they are.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_default().components() {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            component => resolved.push(component),
        }
    }
    resolved
}

/// Deletes a file that may already be gone.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot delete {}", path.display())),
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        write(&path, "old").unwrap();
        let result = write_with(&path, |draft| {
            fs::write(draft, "half")?;
            anyhow::bail!("the disk is full")
        });
        assert!(result.is_err());
        assert_eq!(read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }
}
