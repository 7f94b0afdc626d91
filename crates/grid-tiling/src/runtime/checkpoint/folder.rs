//! The files in a checkpoint's folder.
//!
//! ```text
//! index            says what is saved, and names the files of states
//! states-7-0.bin   layer 7, as rank 0 saved it
//! lock             is held by the run that uses the folder
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grid_core::printable;

use crate::error::CheckpointFault;
use crate::runtime::run_error::RunError;

pub(super) const INDEX: &str = "index";
const NEW_INDEX: &str = "index.new";
const LOCK: &str = "lock";

/// Keeps other runs out of the folder.
pub(super) struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread has forked holds the file too.
        let _ = self.0.unlock();
    }
}

pub(super) fn take_lock(folder: &Path) -> Result<Lock, RunError> {
    let path = folder.join(LOCK);
    let file = File::options().create(true).append(true).open(&path);
    let file = file.map_err(cannot("write", &path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(RunError::Checkpoint(folder.to_owned(), CheckpointFault::InUse))
        }
        // The file systems of many clusters have no locks.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(Lock(file)),
    }
}

/// Replaces the index in one step, by a rename.
pub(super) fn write_index(folder: &Path, bytes: &[u8]) -> Result<(), RunError> {
    let new = folder.join(NEW_INDEX);
    let replace = || {
        let mut file = File::create(&new)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&new, folder.join(INDEX))?;
        // If the machine stops, the old states must not be gone while the old index is still there.
        if cfg!(unix) {
            File::open(folder)?.sync_all()?;
        }
        Ok(())
    };
    replace().inspect_err(|_| drop(fs::remove_file(&new))).map_err(cannot("write", &new))
}

pub(super) fn states_name(layer: u64, rank: usize) -> String {
    format!("states-{layer}-{rank}.bin")
}

/// The files of states in `folder`, each with the number of its layer.
pub(super) fn states_files(folder: &Path) -> Result<Vec<(u64, PathBuf)>, RunError> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(cannot("read", folder))? {
        let path = entry.map_err(cannot("read", folder))?.path();
        if let Some(number) = layer_number(&path).filter(|_| !path.is_dir()) {
            files.push((number, path));
        }
    }
    Ok(files)
}

/// The layer that a file of states belongs to, unless it is some other file.
fn layer_number(path: &Path) -> Option<u64> {
    let name = path.file_name()?.to_str()?;
    let (layer, rank) = name.strip_prefix("states-")?.strip_suffix(".bin")?.split_once('-')?;
    rank.parse::<usize>().ok()?;
    layer.parse().ok()
}

/// Names what failed, and on which path.
pub(super) fn cannot<'p>(
    verb: &'static str,
    path: &'p Path,
) -> impl FnOnce(io::Error) -> RunError + 'p {
    move |cause| {
        let message = format!("cannot {verb} {}: {cause}", printable(&path.to_string_lossy()));
        RunError::Io(io::Error::new(cause.kind(), message))
    }
}
