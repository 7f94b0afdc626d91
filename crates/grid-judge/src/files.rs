//! Paths, text files, and writing a file whole or not at all.

use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use tempfile::NamedTempFile;

/// Reads a text file, which is UTF-8 unless its byte order mark says otherwise.
pub fn read_text(path: &Path) -> Result<String> {
    decode(&fs::read(path)?).with_context(|| shown(path))
}

/// The text in a file's bytes.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "it is not {}; save it as UTF-8", encoding.name());
    ensure!(!text.contains('\0'), "it holds NUL characters, which no text does; save it as UTF-8");
    Ok(text.into_owned())
}

/// The text of a file that starts with a byte order mark. Any other file is not read.
pub(crate) fn read_if_marked(path: &Path) -> Result<Option<String>> {
    let is_marked = encoding_rs::Encoding::for_bom(&start_of(path, 3)?).is_some();
    is_marked.then(|| read_text(path)).transpose()
}

/// Whether a file is a program for Linux, macOS or Windows.
pub(crate) fn is_compiled(path: &Path) -> bool {
    const STARTS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90\0"];
    start_of(path, 4).is_ok_and(|start| STARTS.contains(&&start[..]))
}

/// The first bytes of a file.
pub(crate) fn start_of(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(length).read_to_end(&mut start)?;
    Ok(start)
}

/// Replaces `path` in one step, making its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_with(path, |draft| std::fs::write(draft, contents).with_context(|| cannot_write(path)))
}

/// Like [`write()`] for a path that the user chose, which may be a link, a device, a pipe or `-`.
pub fn write_chosen(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path == Path::new("-") {
        return Ok(io::stdout().write_all(contents.as_ref())?);
    }
    // /dev/stdout may lead to a regular file, which must not be replaced under the shell.
    let is_special = path.is_symlink() && path.starts_with("/dev");
    if is_special || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        let mut stream = fs::OpenOptions::new().append(true).open(path)?;
        return Ok(stream.write_all(contents.as_ref())?);
    }
    match fs::canonicalize(path) {
        Ok(target) if path.is_symlink() => write(&target, contents),
        _ => write(path, contents),
    }
}

/// Lets `fill` write a draft beside `path`, which takes the place of `path` only if it succeeds.
pub fn write_with(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let draft = draft_beside(path).with_context(|| cannot_write(path))?.into_temp_path();
    fill(&draft)?;
    if let Ok(old) = std::fs::metadata(path) {
        fs::set_permissions(&draft, old.permissions())?;
    }
    draft.persist(path).map_err(|refusal| refusal.error).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A path as the user would type it: from the current folder if it lies below that.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A relative path with `/` between its parts on every platform.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// An absolute path without `..`, which need not exist. Links are left as they are.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_default().components() {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            component => resolved.push(component),
        }
    }
    resolved
}

/// Whether a file of this name is hidden, as what editors and version control leave behind is.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Digits that give a scratch file a name of its own, the same in every run for the same `origin`.
pub fn tag(origin: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(origin);
    format!("{hash:016x}")
}

/// Deletes a file that may already be gone.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => Ok(result?),
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))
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
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }
}
