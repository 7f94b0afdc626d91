//! Saves a count in a folder, so that it can go on after its process has ended.
//!
//! A count is a series of [subproblems](super::subproblem), each of which gives one puzzle to one
//! engine. A checkpoint holds facts about them: the counts that one has found, and the layer of its
//! sweep or the unvisited subtrees of its search. To go on, the count starts from the beginning, and
//! each subproblem takes up what is known about it. No fact depends on how the engines are tuned.
//!
//! - [`store`] replaces one checkpoint in the [`folder`] with the next, in a single step.
//! - [`index`] is what the folder's main file holds, and [`encoding`] writes and reads it.
//! - [`states`] writes and reads the files that hold a layer.
//!
//! `docs/checkpoints.md` describes the format, which every later version must read.

mod encoding;
mod folder;
pub(crate) mod index;
pub(crate) mod states;
pub(crate) mod store;

use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh64::Xxh64;

/// Where and how often a count is saved, for [`Tiler::checkpoint`](crate::Tiler::checkpoint).
#[derive(Clone, Debug)]
pub struct Checkpoint {
    folder: PathBuf,
    interval: Option<Duration>,
}

impl Checkpoint {
    /// Saves in `folder`, which is made if it is missing.
    ///
    /// A save comes every ten minutes, or less often if saving would take over 4% of the time.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        Self { folder: folder.as_ref().to_owned(), interval: None }
    }

    /// Saves after each `interval` of work, however long a save takes.
    pub fn every(self, interval: Duration) -> Self {
        Self { interval: Some(interval), ..self }
    }

    /// Whether the folder holds a checkpoint, of any puzzle.
    pub fn exists(&self) -> bool {
        self.folder.join(folder::INDEX).exists()
    }
}

/// The XXH64 of some words in little-endian order. It is stored, so it must never change.
pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = Xxh64::new(0);
    for word in words {
        hasher.update(&word.to_le_bytes());
    }
    hasher.digest()
}
