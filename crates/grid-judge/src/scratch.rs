//! The judge's own folder.

use std::fs::{self, File, Permissions};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

const LOCK: &str = "lock";

/// A folder for built programs, generated inputs and temporary files. Anything in it can be made
/// again.
#[derive(Clone, Debug)]
pub struct Scratch {
    folder: PathBuf,
    /// Work folders that were left as they were found.
    spare: Arc<Mutex<Vec<(TempDir, Permissions)>>>,
    run_folder: Arc<Mutex<Option<RunFolder>>>,
}

/// The folder in `temporary/` that holds all of one run's temporary folders.
#[derive(Debug)]
struct RunFolder {
    /// A file in it. The system ends the lock however the run ends.
    _lock: File,
    folder: TempDir,
}

/// An empty folder for one run of a program.
pub(crate) struct WorkFolder<'a> {
    scratch: &'a Scratch,
    /// The folder, and the permissions that it was made with. It is taken only by `drop`.
    folder: Option<(TempDir, Permissions)>,
}

impl Scratch {
    /// Uses `folder`, an absolute path that need not exist yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), spare: Arc::default(), run_folder: Arc::default() }
    }

    /// The place of a file or a folder within it.
    pub fn join(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.join(path)
    }

    /// A new folder that is deleted when it is dropped, or with the last clone of this `Scratch`,
    /// or by the next run if this one is interrupted.
    pub fn temporary_folder(&self) -> Result<TempDir> {
        let mut run_folder = self.run_folder.lock().unwrap_or_else(PoisonError::into_inner);
        // A run that watches for changes may outlive the cache.
        run_folder.take_if(|run_folder| !run_folder.folder.path().exists());
        let run_folder = match &mut *run_folder {
            Some(run_folder) => run_folder,
            none => none.insert(RunFolder::new(&self.join("temporary"))?),
        };
        folder_in(run_folder.folder.path())
    }

    /// Like a temporary folder, but one that is left untouched is used again. Making and deleting
    /// a folder can take longer than running a program on a small case.
    pub(crate) fn work_folder(&self) -> Result<WorkFolder<'_>> {
        let mut folder = self.spare().pop();
        if folder.is_none() {
            let new = self.temporary_folder()?;
            let permissions = fs_err::metadata(new.path())?.permissions();
            folder = Some((new, permissions));
        }
        Ok(WorkFolder { scratch: self, folder })
    }

    fn spare(&self) -> MutexGuard<'_, Vec<(TempDir, Permissions)>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WorkFolder<'_> {
    pub(crate) fn path(&self) -> &Path {
        self.folder.as_ref().expect("it has not been dropped").0.path()
    }
}

impl Drop for WorkFolder<'_> {
    fn drop(&mut self) {
        let Some((folder, permissions)) = self.folder.take() else { return };
        let is_same = fs::symlink_metadata(&folder)
            .is_ok_and(|found| found.is_dir() && found.permissions() == permissions);
        if is_same && fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
            self.scratch.spare().push((folder, permissions));
        }
    }
}

impl RunFolder {
    /// Makes a folder in `parent`, and deletes those of runs that were interrupted.
    fn new(parent: &Path) -> Result<Self> {
        fs_err::create_dir_all(parent)?;
        // One run at a time, so that none sees another's folder before that is locked. Where the
        // file system has no locks, nothing is taken for abandoned.
        let turn = fs_err::File::create(parent.with_extension(LOCK))?.into_file();
        let _ = turn.lock();
        for entry in fs_err::read_dir(parent)?.flatten() {
            if is_abandoned(&entry.path()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let folder = folder_in(parent)?;
        let lock = fs_err::File::create(folder.path().join(LOCK))?.into_file();
        let _ = lock.lock();
        Ok(Self { _lock: lock, folder })
    }
}

fn is_abandoned(folder: &Path) -> bool {
    const DAY: Duration = Duration::from_secs(24 * 3600);
    if let Ok(lock) = File::options().write(true).open(folder.join(LOCK)) {
        return lock.try_lock().is_ok();
    }
    let changed = folder.metadata().and_then(|metadata| metadata.modified());
    changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > DAY))
}

fn folder_in(parent: &Path) -> Result<TempDir> {
    let folder = tempfile::tempdir_in(parent);
    folder.with_context(|| format!("cannot make a folder in {}", parent.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folders_of_a_run_that_is_still_going_are_kept() {
        let root = tempfile::tempdir().unwrap();
        let first = Scratch::new(root.path());
        let in_use = first.temporary_folder().unwrap();
        Scratch::new(root.path()).temporary_folder().unwrap();
        assert!(in_use.path().exists());
    }

    #[test]
    fn only_an_untouched_work_folder_is_used_again() {
        let root = tempfile::tempdir().unwrap();
        let scratch = Scratch::new(root.path());
        let first = scratch.work_folder().unwrap().path().to_owned();
        let again = scratch.work_folder().unwrap();
        assert_eq!(again.path(), first);
        assert_ne!(scratch.work_folder().unwrap().path(), first, "it is in use");

        fs::write(first.join("left behind"), "").unwrap();
        drop(again);
        assert!(!first.exists());
        drop(scratch);
        assert_eq!(fs::read_dir(root.path().join("temporary")).unwrap().count(), 0);
    }
}
