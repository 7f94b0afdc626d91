//! Paths, and reading files as people save them.

use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use sha2::{Digest, Sha256};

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

/// What follows the `#!` at the start of a script.
pub(crate) fn interpreter_line(path: &Path) -> Result<Option<String>> {
    let start = start_of(path, 256)?;
    let rest = start.strip_prefix(b"#!").map(String::from_utf8_lossy);
    Ok(rest.and_then(|rest| rest.lines().next().map(String::from)))
}

/// A file's SHA-256, in hexadecimal.
pub(crate) fn digest(path: &Path) -> Result<String> {
    let mut file = fs::File::open(path)?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hasher.finalize())),
            length => hasher.update(&buffer[..length]),
        }
    }
}

/// The first bytes of a file.
pub(crate) fn start_of(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(length).read_to_end(&mut start)?;
    Ok(start)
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

/// Whether a file of this name is hidden, as what editors and archivers leave behind is.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Whether Cargo, CMake, Python or npm made this folder for itself.
pub(crate) fn is_made_by_tool(folder: &Path) -> bool {
    const MARKERS: [&str; 3] = ["CACHEDIR.TAG", "CMakeCache.txt", "pyvenv.cfg"];
    folder.ends_with("node_modules") || MARKERS.iter().any(|name| folder.join(name).exists())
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
