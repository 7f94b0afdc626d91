//! Telling whether a file has changed since a build.
//!
//! Contents decide. But a C++ program includes hundreds of the system's headers, so a file whose
//! stamp is the same is not read. On Unix the stamp holds the time of the inode's last change,
//! which no program can set. Elsewhere there is no such time, and every file is read.

use std::path::Path;
use std::time::{Duration, SystemTime};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Dependencies;
use crate::files::digest;

/// The coarsest clock that a file system has. Two changes this close may get the same stamp.
const TICK: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub(super) struct Dependency {
    pub(super) path: String,
    /// `None` if there was no such file.
    digest: Option<String>,
    /// `None` if a change might leave it the same.
    stamp: Option<Stamp>,
}

/// A file's length, and when it last changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp(u64, Duration);

impl Stamp {
    pub(super) fn of(file: &Path) -> Option<Self> {
        let metadata = file.metadata().ok()?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32)
        };
        #[cfg(not(unix))]
        let changed = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Self(metadata.len(), changed))
    }

    fn changed(self) -> SystemTime {
        SystemTime::UNIX_EPOCH + self.1
    }
}

impl Dependency {
    /// The file as a build that began at `started` saw it, if that can be known.
    fn new(path: &Path, started: SystemTime) -> Option<Self> {
        let digest = digest(path).ok();
        let stamp = Stamp::of(path);
        let is_since = |time| stamp.is_some_and(|stamp| stamp.changed() > time);
        if is_since(started) && !is_since(SystemTime::now()) {
            return None;
        }
        let is_reliable = cfg!(unix) && !is_since(started - TICK);
        Some(Self { path: path.to_str()?.into(), digest, stamp: stamp.filter(|_| is_reliable) })
    }

    pub(super) fn is_unchanged(&self) -> bool {
        let path = Path::new(&self.path);
        self.stamp.is_some() && self.stamp == Stamp::of(path) || self.digest == digest(path).ok()
    }
}

/// What to record of a build's files. There is nothing if one changed during the build, or if the
/// compiler named one that cannot be found; such a build is used once.
pub(super) fn survey(files: &Dependencies, started: SystemTime) -> Option<Vec<Dependency>> {
    if !files.read.iter().all(|file| file.is_file()) {
        return None;
    }
    files
        .read
        .iter()
        .chain(&files.possible)
        .unique()
        .map(|file| Dependency::new(file, started))
        .collect()
}
