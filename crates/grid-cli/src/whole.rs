//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use crate::spelled_out;

/// Replaces `path` in one step, and makes its folder if need be. An error names the path.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |draft| fs::write(draft, contents).map_err(|cause| unwritable(path, &cause)))
}

/// Lets `fill` write a draft beside `path`, which takes the place of `path` only if that succeeds.
pub fn write_with<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let draft = draft_beside(path).map_err(|cause| unwritable(path, &cause))?;
    fill(&draft)?;
    replace(path, draft).map_err(|cause| unwritable(path, &cause).into())
}

fn draft_beside(path: &Path) -> io::Result<TempPath> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    draft_in(folder)
}

/// An empty file that is deleted when it is dropped.
pub(crate) fn draft_in(folder: &Path) -> io::Result<TempPath> {
    // `File::create_new` gives the usual permissions, where tempfile's own are private.
    let file = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    Ok(file.into_temp_path())
}

fn replace(path: &Path, draft: TempPath) -> io::Result<()> {
    if let Ok(old) = fs::metadata(path) {
        fs::set_permissions(&draft, old.permissions())?;
    }
    Ok(draft.persist(path)?)
}

pub(crate) fn unwritable(path: &Path, cause: &io::Error) -> io::Error {
    let name = spelled_out(&path.to_string_lossy());
    io::Error::new(cause.kind(), format!("cannot write {name}: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        write_whole(&path, "old").unwrap();
        let outcome = write_with(&path, |draft| {
            fs::write(draft, "half")?;
            Err(io::Error::other("the disk is full"))
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }
}
