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
//! # The format
//!
//! This is version 1, which every later release will read. It describes the puzzle and not the
//! program: nothing in it depends on threads, ranks or the tuning of an engine. A later release
//! takes over the saved order of cells.
//!
//! The folder holds `index`, the files of states that it names, and an empty `lock`. Each file is a
//! series of little-endian 64-bit *words*. A list is its length and then its items. A *number* is a
//! list of digits in base 2^64, the least first. Checksums and hashes are XXH64 with seed 0.
//!
//! | Part | Words |
//! |---|---|
//! | `index` | The bytes `GRIDWORK`; the version; hashes of the board, of the tiles and of the rules; how many layers have been saved so far; a list of entries; the checksum of all that |
//! | Entry | The hash of its subproblem; its kind of counts; a list of the numbers that it has found; its standing |
//! | Kind of counts | 0 for exact ones, 2^64 − 1 for 64-bit floating point, and otherwise the modulus |
//! | Standing | 0: at the start. 1: sweeping, then a layer. 2: searching, then the number of tilings found and a layer. 3: finished |
//! | Layer | The order, a list of cells, each as 2^32 × row + column; how many of them are done; the window, a list of positions in the order; a list of counters, each a tile's index and a width in bits; the words in a count; the layer's number `L`; a list of files, each with its number of states and its checksum |
//! | `states-L-R.bin` | File `R` of layer `L`, from 0. For each state, in any order, a key and then a count |
//! | Key | From bit 0 of its first word, a bit for each cell of the window, set if that cell is covered. Then, for each counter, the copies used of its tile. Zeros fill the last word |
//!
//! A *subproblem* is one part of the board, or one board folded by a symmetry, where the least cell
//! of each orbit stands for it. Its hash covers its cells and its placements, in no order. A
//! state's count is the number of partial tilings that lead to it. In a search, it is the number of
//! tilings that each completion stands for, and a key may come more than once. If a tile has only a
//! minimum, its counter may stop there. A determinant has an entry of its own, named by a hash of
//! its matrix, whose numbers are its remainders modulo the primes below 2^62, the largest first.
//! `strategy/fingerprint.rs` defines the hashes, and boardcover's `tests/checkpoints` holds samples
//! that every release must finish.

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
